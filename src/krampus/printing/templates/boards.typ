// The boards, a tile of 264 by 194 mm at a time.

#import "look.typ": *
#import "fitting.typ": fitted, fit-text, snug
#import "reference.typ": reminders, round-order

#let (wide, tall) = (264, 194)
#let shade = solid(ink.transparentize(25%))
#let outline = inked(1pt + slate, 0.7pt + slate)

// A dashed outline on which to lay a card.
#let card-place(x, y, body, sideways: false, fill: shade) = {
  let (w, h) = if sideways { (88, 63) } else { (63, 88) }
  plate(x - 0.4, y - 0.4, w + 0.8, h + 0.8, radius: 3, fill: fill, stroke: dashed(soft))
  area(x + 4, y, w - 8, h, body)
}
#let titled(picture, title, note) = stack(
  spacing: 3mm,
  drawing(picture, 24, 24),
  legend(title, 11, gilt),
  block(height: 11mm, align(top, text(10.5pt, soft, style: "italic", note))),
)

#let awning(colour) = for n in range(12) {
  at(n * 22, 0, rect(
    width: 22mm, height: 19mm, radius: (bottom: 11mm), stroke: 0.7pt + colour,
    fill: if calc.even(n) { inked(colour, colour.lighten(84%)) } else { solid(snow) },
  ))
}

#let store(face) = {
  let colour = (amber, plum, blood, pine, bark, slate).at(face.number - 1)
  if face.art in job.pictures {
    // Low, so that the sign hides little of it, and faded, so that the lines and words on it can be read.
    at(0, 29, drawing(face.art, wide, tall - 29, fit: "cover"))
    plate(0, 0, wide, tall, fill: inked(ink.transparentize(62%), white.transparentize(35%)))
    awning(colour)
  } else if low-ink { awning(colour) } else {
    // Higher and taller than the tile, so that the awning is over the sign and the shelves behind the monsters.
    at(0, -8, drawing(face.art, wide, tall + 24, fit: "cover"))
  }
  plate(24, 29, 144, 35, radius: 6, fill: inked(ink, white), stroke: 1.5pt + gilt)
  disc(25, 43, 22, fill: inked(snow, white), stroke: 2pt + gilt)
  art(face.gift_art, 25, 38, 25)
  fit-text(face.owner, 10, 50.6, 30, 8.4, face.gift, 11, weight: "bold", fill: ink)
  around(156, 46.5, bold(str(face.number), 68, gilt))
  fitted(face.owner, 51, 30.5, 94, 32, to: left + horizon, put => {
    put(face.name, 29, weight: "bold", fill: bright)
    put(face.flavour, 11.5, style: "italic", fill: soft)
  })
  let encounter = titled("encounter", say("print.board.encounter"), say("print.board.encounter.note"))
  card-place(172.6, 2.6, sideways: true, fill: inked(night, white), encounter)
  for slot in range(4) {
    let x = 2.4 + slot * 65.4
    card-place(x, 68.4, fill: none, none)
    plate(x + 14.5, 143, 34, 9, radius: 4.5, fill: solid(ink))
    snug(x + 31.5, 147.5, 30, legend(say("print.board.slot", number: slot + 1), 10, soft))
    plate(x, 159.6, 63, 31.4, radius: 6, fill: solid(dusk), stroke: 1.2pt + gilt)
    at(x + 31.5, 157, polygon(fill: gilt, (0mm, -0.6mm), (3.4mm, 2.7mm), (-3.4mm, 2.7mm)))
    around(x + 31.5, 175.3, legend(say("print.board.space", number: slot + 1), 10, soft))
  }
}

// One third of the backdrop that the three middle tiles share.
#let backdrop(column) = if not low-ink { at(-wide * column, 0, drawing("lobby", 3 * wide, tall, fit: "stretch")) }

// The clock, which Krampus's standee goes round. Beside each hour is the roll needed to enter a store.
#let clock(face) = {
  let (x, y) = (98, 97)
  backdrop(0)
  disc(x, y, 93, fill: solid(ink), stroke: 2.5pt + gilt)
  disc(x, y, 52, fill: solid(night), stroke: 0.8pt + gilt)
  art("krampus", x, y - 14, 60)
  around(x, y + 23, legend(say("print.board.countdown"), 13, gilt))
  area(x - 32, y + 28, 64, 14, text(11pt, soft, style: "italic", say("print.board.countdown.note")))
  for hour in range(1, 13) {
    let (x, y) = (x + 72.5 * calc.sin(hour * 30deg), y - 72.5 * calc.cos(hour * 30deg))
    if hour == 12 {
      disc(x, y, 17.5, fill: solid(blood), stroke: 1.5pt + inked(gold, blood))
      around(x, y - 4, bold("12", 42, inked(snow, blood)))
      snug(x, y + 7.5, 27, legend(say("print.board.midnight"), 9, inked(snow, blood)))
    } else {
      let (start, played) = (hour == face.starting_hour, hour >= face.starting_hour)
      let ground = if start { pine } else if played { dusk } else { ink }
      disc(x, y, 17.5, fill: solid(ground), stroke: if start { 2pt + gilt } else { outline })
      around(x, y - 8, bold(str(hour), 32, if played { bright } else { slate }))
      if played { die(face.dice.at(hour - 1), x, y + 4.6, 12) }
      if start { snug(x, y + 13.8, 16, legend(say("print.board.start"), 8, inked(snow, pine))) }
    }
  }
  card-place(196.5, 5, titled("pocket-watch", say("print.board.stopped"), say("print.board.stopped.note")))
  plate(196.1, 99, 63.8, 90, radius: 3, fill: solid(dusk), stroke: outline)
  around(228, 106, legend(say("print.reference.round"), 11, gilt))
  reminders(face.owner, 199, 111, 58, 75, round-order(face), 11.5, lead: gilt, fill: bright)
}

#let lobby(face) = {
  backdrop(1)
  plate(6, 30, 118, 150, radius: 12, fill: solid(gold.transparentize(86%)), stroke: 2pt + gilt)
  plate(27, 21, 76, 18, radius: 9, fill: inked(ink, white), stroke: 1.5pt + gilt)
  snug(65, 30, 68, bold(say("print.board.lobby"), 29, bright))
  plate(14, 156, 102, 18, radius: 5, fill: solid(ink))
  area(18, 156, 94, 18, text(12pt, soft, style: "italic", say("print.board.lobby.note")))
  art("fountain", 195, 116, 108)
  art("portal", 195, 77, 98)
  plate(157, 8, 76, 18, radius: 9, fill: inked(ink, white), stroke: 1.5pt + blood)
  snug(195, 17, 68, bold(say("print.board.portal"), 29, bright))
  plate(139, 171, 112, 18, radius: 5, fill: solid(ink))
  area(143, 171, 104, 18, text(12pt, soft, style: "italic", say("print.board.portal.note")))
}

#let decks(face) = {
  let discards(picture) = titled(picture, say("print.board.discards"), say("print.board.discards.note"))
  let playing = titled("chains", say("print.board.in_force"), say("print.board.in_force.note"))
  backdrop(2)
  let places = (
    titled("encounter", say("print.board.encounters"), say("print.board.encounters.note")), discards("encounter"),
    titled("item", say("print.board.items"), say("print.board.items.note", price: face.item_price)), discards("item"),
    playing, playing,
    titled("krampus-face", say("print.board.krampus"), say("print.board.krampus.note")), discards("krampus-face"),
  )
  for (n, body) in places.enumerate() { card-place(2.4 + calc.rem(n, 4) * 65.4, 6 + calc.quo(n, 4) * 94, body) }
}

#let night-map(face) = at(0, -tall * face.tile, block(width: wide * 1mm, height: 2 * tall * 1mm, {
  let here(y) = calc.floor(y / tall) == face.tile
  let shelf(x, y, picture, title) = if here(y) {
    plate(x, y, 84, 46, radius: 5, fill: solid(night), stroke: 1.2pt + gilt)
    area(x + 3, y + 1.5, 78, 9, [#icon(picture, 7.5) #h(1mm) #legend(title, 10, gilt)])
  }
  if not low-ink { at(0, 0, drawing("night-map", wide, 2 * tall, fit: "cover")) }
  for (from, to) in face.paths {
    segment(..from, ..to, (paint: soft, thickness: inked(4pt, 3pt), cap: "round", dash: (0pt, 8pt)))
  }
  for (number, at: (x, y)) in face.spaces.filter(space => here(space.at.last())) {
    let pole = face.poles.position(pole => pole == number)
    if pole == none {
      disc(x, y, 25, fill: inked(night, white), stroke: inked(1.8pt + frost, 1.2pt + slate))
      around(x, y, bold(str(number), 44, soft))
      if number == face.start {
        art("sleigh", x, y - 16, 14)
        snug(x, y + 13, 38, text(10pt, gilt, style: "italic", say("print.map.start")))
      }
    } else {
      disc(x, y, 29, fill: inked(dusk, white), stroke: 2.2pt + gilt)
      art(("north-pole", "south-pole").at(pole), x, y - 5, 38)
      around(x, y + 19, legend((say("print.map.north"), say("print.map.south")).at(pole), 10, bright))
      badge(number, x - 24, y + 16, 5)
    }
  }
  if here(0) {
    plate(6, 6, 84, 22, radius: 11, fill: solid(night), stroke: 1.2pt + gilt)
    snug(48, 16.6, 76, bold(job.title, 28, inked(gold, wine)))
  }
  shelf(174, 6, "santa-face", say("print.map.santa"))
  shelf(6, 2 * tall - 52, "krampus-face", say("print.map.krampus"))
  shelf(174, 2 * tall - 52, "sleigh", say("print.map.aboard"))
}))

// Half a diamond on each edge that meets another tile.
#let alignment-marks(face) = {
  let (columns, rows) = face.grid
  let (column, row) = (calc.rem(face.tile, columns), calc.quo(face.tile, columns))
  let diamond(x, y) = at(x, y, polygon(fill: gilt, (-1.8mm, 0mm), (0mm, -1.8mm), (1.8mm, 0mm), (0mm, 1.8mm)))
  if column > 0 { diamond(0, tall / 2) }
  if column < columns - 1 { diamond(wide, tall / 2) }
  if row > 0 { diamond(wide / 2, 0) }
  if row < rows - 1 { diamond(wide / 2, tall) }
}

#let tile(face) = block(width: wide * 1mm, height: tall * 1mm, fill: solid(night), clip: true, {
  (store: store, clock: clock, lobby: lobby, decks: decks, map: night-map).at(face.draw)(face)
  if not face.at("joined", default: false) { alignment-marks(face) }
  if low-ink or face.draw == "store" { plate(0, 0, wide, tall, stroke: 0.6pt + slate) } // white needs an edge to cut
})
