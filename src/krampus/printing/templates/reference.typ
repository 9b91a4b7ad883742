// The reference cards of both games.

#import "look.typ": *
#import "fitting.typ": fitted, snug

// Rows of a picture, a lead word and a line.
#let reminders(owner, x, y, w, h, rows, size, lead: wine, fill: ink) = fitted(owner, x, y, w, h, put => {
  let (picture-size, width) = (size * 0.95, w - size * 1.15)
  grid(
    columns: (1fr, width * 1mm),
    align: left + horizon,
    row-gutter: 1.8mm,
    ..rows.map(((picture, title, line)) => (
      drawing(picture, picture-size, picture-size),
      {
        put(title, size * 1.1, width: width, weight: "bold", fill: lead)
        v(-0.6mm)
        put(line, size, width: width, fill: fill)
      },
    )).flatten(),
  )
})

#let _card(face, body) = {
  plate(3, 8.5, 57, 76.5, radius: 2, fill: solid(snow), stroke: inked(none, 0.9pt + night))
  snug(31.5, 5.2, 55, legend(face.title, 8, bright))
  body
}
#let _reminder-card(face, rows) = _card(face, reminders(face.owner, 5, 10, 53, 73.5, rows, 10))

#let round-order(face) = (
  ("granny", say("print.round.players"), say("print.round.players.note")),
  ("monster", say("print.round.monsters"), face.prowling),
  ("krampus-face", say("print.round.krampus"), say("print.round.krampus.note")),
)

#let round(face) = _reminder-card(face, (
  ..round-order(face),
  ("present", say("print.round.win"), say("print.round.win.note")),
))

#let turn(face) = _reminder-card(face, (
  ("face-footprint", say("print.turn.move"), say("print.turn.move.note")),
  ("sword", say("print.turn.attack"), say("print.turn.attack.note")),
  ("item", say("print.turn.items"), say("print.turn.items.note", price: face.item_price)),
))

#let rolls(face) = _reminder-card(face, (
  ("clock", say("print.rolls.entry"), say("print.rolls.entry.note")),
  ("shield", say("print.rolls.attack"), say("print.rolls.attack.note")),
  ("sword", say("print.rolls.defend"), say("print.rolls.defend.note")),
  ("portal", say("print.rolls.rescue"), say("print.rolls.rescue.note")),
))

#let dice-legend(face) = _card(face, fitted(face.owner, 5, 10, 53, 73.5, put => grid(
  columns: (21mm, 1fr),
  align: (center + horizon, left + horizon),
  inset: (y: 1.5mm),
  stroke: (_, row) => if row > 0 { (top: 0.4pt + amber) },
  ..face.rows.map(row => (
    stack(dir: ltr, ..(drawing(row.art, 6.5, 6.5),) * row.count),
    put(row.words, 9.5, width: 32),
  )).flatten(),
)))

#let variants(face) = _card(face, {
  art("sleigh", 31.5, 17, 22)
  fitted(face.owner, 5, 28, 53, 55, put => for row in face.rows {
    put(row.name, 12, weight: "bold", fill: wine)
    put(row.words, 10)
    v(2mm)
  })
})

#let references = (round: round, turn: turn, rolls: rolls, legend: dice-legend, variants: variants)
