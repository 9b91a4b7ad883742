// The mall's cards, 63 by 88 mm. Each kind has an edge colour and a front.

#import "look.typ": *
#import "fitting.typ": fitted, fit-text, snug

#let edges = (encounter: plum, item: pine, krampus: wine, monster: ink, list: bark, shopper: dusk, reference: night)

// A card's frame and title. faces.typ paints the edge colour, as that runs on past the cut.
#let framed(face, title, foot: 80) = {
  let edge = edges.at(face.draw)
  plate(3, 8.5, 57, foot - 8.5, radius: 2, fill: solid(snow), stroke: inked(none, 0.9pt + edge))
  fit-text(face.owner, 4, 2.3, 55, 6, upper(title), 8, weight: "bold", fill: inked(snow, edge), tracking: 0.14em)
}

#let card-text(face, y, h) = fitted(face.owner, 5, y, 53, h, put => {
  put(face.name, 14, weight: "bold", fill: inked(ink, edges.at(face.draw)))
  put(face.at("rules", default: "").replace(" ×", "\u{A0}×"), 10.5)
  put(face.flavour, 8.5, style: "italic", fill: bark)
})

// The height of a card's picture, which shrinks to make room for long text.
#let picture-height(face, most) = {
  let letters = 2 * face.name.len() + face.at("rules", default: "").len() + face.flavour.len()
  most - calc.clamp((letters - 170) / 14, 0, 11)
}

#let levels = (say("print.level.easy"), say("print.level.normal"), say("print.level.hard"))

// The numbers of players that use this copy, for each difficulty if they differ.
#let player-counts(face) = {
  let edge = edges.at(face.draw)
  let rows = face.games
  let run(row, x, y, step, size) = for (n, used) in row.enumerate() {
    if used {
      disc(x + n * step, y, step * 0.45, fill: solid(snow), stroke: inked(none, 0.4pt + edge))
      around(x + n * step, y, bold(str(n + 2), size, edge))
    } else { disc(x + n * step, y, 0.35, fill: inked(snow, edge)) }
  }
  if rows.dedup().len() == 1 {
    area(5, 80.4, 19, 4.6, to: right + horizon, text(7pt, inked(snow, edge), style: "italic", say("print.card.players")))
    run(rows.first(), 27.5, 82.7, 4.4, 8.5)
  } else {
    for (n, (name, row)) in levels.zip(rows).enumerate() {
      around(11.8 + n * 19.7, 80.9, text(6pt, inked(snow, edge), weight: "bold", name))
      run(row, 5.2 + n * 19.7, 83.6, 3.3, 7)
    }
  }
}

// A card that every game uses has nothing at its foot, and a longer frame.
#let frame-end(face) = if face.games != none { 79.5 } else if face.foot != "" { 78 } else { 85 }

#let deck-text(face, h) = {
  let edge = edges.at(face.draw)
  card-text(face, 9.5 + h, frame-end(face) - 10.5 - h)
  if face.games != none { player-counts(face) }
  if face.foot != "" { fit-text(face.owner, 4, 78.2, 55, 7.2, face.foot, 8, fill: inked(snow, edge)) }
}

#let deck-card(face) = {
  let h = picture-height(face, frame-end(face) - 41)
  framed(face, face.label, foot: frame-end(face))
  night-sky(3, 8.5, 57, h, glow: if face.draw == "krampus" { blood } else { slate })
  art(face.art, 31.5, 8.5 + h / 2, h - 5, wide: 52)
  deck-text(face, h)
}

// An encounter card. Its monsters stand in the order in which they are placed.
#let encounter(face) = {
  let (h, count) = (picture-height(face, frame-end(face) - 39), face.monsters.len())
  let (step, size) = (55 / count, calc.min((36, 26, 20.5, 16.5).at(count - 1), h - if count > 1 { 13 } else { 4 }))
  framed(face, face.label, foot: frame-end(face))
  night-sky(3, 8.5, 57, h)
  for (n, monster) in face.monsters.enumerate() {
    let x = 4 + step * (n + 0.5)
    let stagger = if count < 3 { 0 } else { calc.min(3.6, (h - 13 - size) / 2) * if calc.even(n) { 1 } else { -1 } }
    let (spread, lift) = (if count > 2 { 0.94 } else { 1 }, if count > 1 { 4.5 } else { 0 })
    art(monster.art, 31.5 + (x - 31.5) * spread, 8.5 + h / 2 - lift + stagger, size)
    if count > 1 {
      badge(n + 1, x, h + 0.2, 2.1)
      fit-text(monster.owner, x - step / 2 + 0.7, h + 2.3, step - 1.4, 6.2, monster.name, 7, fill: bright)
    }
  }
  deck-text(face, h)
}

#let monster(face) = {
  let h = picture-height(face, if face.rules != "" { 37 } else { 42 })
  framed(face, face.kind, foot: 72.5)
  night-sky(3, 8.5, 57, h)
  art(face.art, 31.5, 8.5 + h / 2, h - if is-photo(face.art) { 5 } else { 3 }, wide: 52)
  card-text(face, 9.2 + h, 62.6 - h)
  for (x, name, picture, figure, colour) in (
    (3, say("print.attack"), "sword", face.attack, blood),
    (32.2, say("print.defense"), "shield", face.defense, dusk),
  ) {
    plate(x, 74, 27.8, 11, radius: 2, fill: solid(colour), stroke: inked(none, 0.9pt + colour))
    art(picture, x + 5.2, 79.5, 8)
    around(x + 13.7, 79.5, bold(str(figure), if figure > 9 { 21 } else { 27 }, inked(white, colour)))
    snug(x + 22.4, 79.5, 9.4, text(7pt, inked(snow, colour), name))
  }
}

#let shopping-list(face) = {
  let picture = if face.gifts.len() > 4 { 8.5 } else { 14 }
  framed(face, say("print.card.list"), foot: 85)
  fitted(face.owner, 5, 9.5, 53, 74.5, put => {
    put(face.name, 13.5, weight: "bold", fill: inked(ink, bark))
    v(0.6mm)
    grid(
      columns: ((picture + 2) * 1mm, 1fr),
      align: left + horizon,
      inset: (y: if face.gifts.len() > 4 { 0.4mm } else { 1.5mm }),
      stroke: (y: 0.4pt + amber),
      ..face.gifts.map(wish => (
        block(width: picture * 1mm, height: picture * 1mm, {
          art(wish.art, picture / 2, picture / 2, picture)
          badge(wish.store, picture - 1.6, picture - 1.8, calc.max(2, picture / 5.6))
        }),
        put(wish.words, 10, width: 51 - picture),
      )).flatten(),
    )
    v(0.6mm)
    put(face.flavour, 8, style: "italic", fill: bark)
  })
}

#let portrait(face, x, y, r) = {
  let tint = seat-tint(face.seat)
  disc(x, y, r, fill: solid(tint), stroke: inked(1pt + snow, 1.5pt + tint))
  if is-photo(face.art) { photo(face.art, x, y, 1.84 * r, 1.84 * r, r, none) } else { art(face.art, x, y, r * 1.62) }
}

// A shopper's card, with a place for each heart token.
#let shopper(face) = {
  let (step, across) = (face.heart + 0.8, calc.floor(56 / (face.heart + 0.8)))
  let rows = calc.ceil(face.hp / across)
  let (top, h) = (84 - rows * step, (36, 28, 17).at(rows - 1) - if face.rules != "" and rows < 3 { 9 } else { 0 })
  framed(face, face.label, foot: 85)
  night-sky(3, 8.5, 57, h)
  portrait(face, 31.5, 8.5 + h / 2, h / 2 - 2)
  card-text(face, 9 + h, top - 9.5 - h)
  for (row, hearts) in range(face.hp).chunks(calc.ceil(face.hp / rows)).enumerate() {
    for n in range(hearts.len()) {
      let (x, y) = (31.5 + (n - (hearts.len() - 1) / 2) * step, top + (row + 0.5) * step)
      let side = face.heart
      plate(x - side / 2, y - side / 2, side, side, radius: 1.5, stroke: dashed(amber, thickness: 0.5pt))
      let r = side * 0.3mm
      at(x, y, curve(
        stroke: 0.8pt + blood,
        curve.move((0mm, r)),
        curve.cubic((-2 * r, -0.4 * r), (-0.5 * r, -1.5 * r), (0mm, -0.45 * r)),
        curve.cubic((0.5 * r, -1.5 * r), (2 * r, -0.4 * r), (0mm, r)),
        curve.close(mode: "straight"),
      ))
    }
  }
}

// A deck's back. Nothing is near the edge, where any misalignment of the two sides would show.
#let back(face) = {
  let edge = edges.at(face.edge)
  let trim = inked(gold, edge)
  plate(5, 5, 53, 78, radius: 3, stroke: 0.9pt + trim)
  if not low-ink {
    plate(6.3, 6.3, 50.4, 75.4, radius: 2, fill: edge.darken(22%), stroke: 0.3pt + gold)
    for n in range(24) {
      let angle = n * 15deg
      sparkle(31.5 + 22.4 * calc.cos(angle), 38 + 22.4 * calc.sin(angle), if calc.even(n) { 1.3 } else { 0.6 }, gold)
    }
    disc(31.5, 38, 19.8, fill: night, stroke: 1pt + gold)
    disc(31.5, 38, 16, fill: dusk)
  }
  for x in (10.5, 52.5) { for y in (10.5, 77.5) { sparkle(x, y, 2.2, trim) } }
  art(face.art, 31.5, 38, 29)
  snug(31.5, 68.5, 46, legend(face.title, 11, trim))
  if face.at("virtue", default: none) != none { badge(face.virtue, 31.5, inked(41.4, 41), 8, ring: amber) }
}

#let cards = (
  back: back,
  encounter: encounter,
  item: deck-card,
  krampus: deck-card,
  monster: monster,
  list: shopping-list,
  shopper: shopper,
)
