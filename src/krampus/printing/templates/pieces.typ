// Standees, tokens and stickers. Each function takes a face and its size.

#import "look.typ": *
#import "fitting.typ": fitted, fit-text, snug

// A piece that folds into a tent: foot, side, side and foot. The far side is upside down until it is folded.
// One that is `upright` is a single side.
#let tent(face, w, h, colour, side) = if face.at("upright", default: false) {
  plate(0, 0, w, h, fill: colour)
  side(h)
} else {
  let foot = 14
  let tall = h / 2 - foot
  let panel = block(width: w * 1mm, height: tall * 1mm, side(tall))
  plate(0, foot, w, 2 * tall, fill: solid(colour))
  at(0, foot, rotate(180deg, panel))
  at(0, h / 2, panel)
  for y in (foot, h / 2, h - foot) { segment(0, y, w, y, dashed(ink, thickness: 0.4pt)) }
  snug(w / 2, foot / 2, w - 2, text(6.5pt, slate, style: "italic", say("print.glue")))
  snug(w / 2, h - foot / 2, w - 2, text(6.5pt, slate, style: "italic", say("print.fold")))
}

#let standee(face, w, h) = tent(face, w, h, seat-tint(face.seat), tall => {
  art(face.art, w / 2, (tall - 8.5) / 2, calc.min(w - if is-photo(face.art) { 0 } else { 1.5 }, tall - 10))
  plate(0, tall - 8.5, w, 8.5, fill: solid(night))
  if low-ink { plate(0, tall - 8.9, w, 0.8, fill: seat-tint(face.seat)) }
  fit-text(face.owner, 0.7, tall - 8.4, w - 1.4, 8.3, face.name, 8, weight: "bold", fill: bright)
})

#let sleigh(face, w, h) = tent(face, w, h, frost, tall => art("sleigh", w / 2, tall / 2 - 4, w - 5))

#let token(w, h, colour, body) = {
  plate(0, 0, w, h, fill: solid(colour))
  body
}

#let gift(face, w, h) = token(w, h, snow, {
  art(face.art, w / 2, h / 2, w - 4)
  if face.number != none { badge(face.number, w - 3.8, h - 3.8, 2.6) }
})

#let virtue(face, w, h) = token(w, h, if face.value == 1 { night } else { pine }, {
  art("virtue", w / 2, h / 2, w - 2.5)
  let (fill, ring) = if face.value == 1 { (ink, amber) } else { (pine, inked(amber, pine)) }
  badge(face.value, w / 2, h / 2 + 1.9, 4, fill: fill, ring: ring)
})

#let marker(face, w, h) = token(w, h, (store: plum, monster: wine).at(face.on), {
  art(face.art, w / 2, 7.2, 11.5)
  snug(w / 2, h - 3.3, w - 2, bold(face.name, 8, bright))
})

// A small monster. Its picture gives way to its abilities, and the coin beside it is its Virtue.
#let stand-in(face, w, h) = token(w, h, ink, {
  let lines-of(words) = calc.ceil(words.clusters().len() / 26)
  let lines = lines-of(face.rules)
  let (top, foot) = (3.4 + 2.4 * calc.min(4, lines-of(face.name) + lines-of(face.kind)), h - 8)
  let tall = foot - top - if lines > 0 { 2.3 * lines + 1.2 } else { 0.4 }
  if not low-ink { disc(w / 2, top + tall / 2, tall / 2, fill: slate) }
  art(face.art, w / 2, top + tall / 2, tall - 0.6)
  art("virtue", w - 4.4, top + 3.2, 7.4)
  badge(face.virtue, w - 4.4, top + 4.2, 2.2, ring: amber)
  fitted(face.owner, 1, 0.7, w - 2, top - 0.7, put => {
    put(face.name, 8.5, weight: "bold", fill: bright)
    put(face.kind, 6, style: "italic", fill: soft)
  })
  fit-text(face.owner, 1, top + tall, w - 2, foot - top - tall, face.rules, 6, fill: bright)
  let wide = w / 2 - 1.8
  for (x, picture, figure, colour) in ((1.3, "sword", face.attack, blood), (w / 2 + 0.5, "shield", face.defense, dusk)) {
    plate(x, foot, wide, 6.7, radius: 1.4, fill: solid(colour), stroke: inked(none, 0.7pt + colour))
    art(picture, x + 3.5, foot + 3.35, 5.2)
    around(x + 10, foot + 3.35, bold(str(figure), 17, inked(white, colour)))
  }
})

// A row of stickers for each die. The small number is the face that a sticker goes on.
#let stickers(face, w, h) = {
  let side = face.side
  snug(w / 2, 3.8, w - 6, bold(say("print.stickers", size: face.die), 9, night))
  for (row, pictures) in face.dice.enumerate() {
    for (n, picture) in pictures.enumerate() {
      let (x, y) = (w / 2 + (n - 3) * side, 26.7 + (row - 1.5) * side)
      plate(x, y, side, side, stroke: 0.3pt + slate)
      art(picture, x + side * 0.55, y + side * 0.54, side * 0.72)
      around(x + 1.5, y + 1.8, bold(str(n + 1), 6, ink))
    }
  }
}

#let pieces = (
  standee: standee,
  sleigh: sleigh,
  gift: gift,
  virtue: virtue,
  heart: (face, w, h) => token(w, h, snow, art("heart", w / 2, h / 2, w - 3)),
  marker: marker,
  stand-in: stand-in,
  stickers: stickers,
  drawing: (face, w, h) => at(0, 0, drawing(face.art, w, h, fit: "cover")),
  ground: (face, w, h) => plate(0, 0, w, h, fill: snow),
)
