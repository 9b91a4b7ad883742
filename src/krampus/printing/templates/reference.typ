// The reference cards of both games. They have no backs, and are cut out with the pieces.

#import "look.typ": *
#import "fitting.typ": fitted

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

#let _card(title, body) = {
  plate(0, 0, 63, 88, fill: solid(night))
  plate(3, 8.5, 57, 76.5, radius: 2, fill: solid(snow), stroke: inked(none, 0.9pt + night))
  around(31.5, 5.2, legend(title, 8, bright))
  body
}
#let _reminder-card(face, title, rows) = _card(title, reminders(face.owner, 5, 10, 53, 73.5, rows, 10))

#let round-order(face) = (
  ("granny", "1. Players", "Each may move, and then attack or rescue."),
  ("monster", "2. Monsters", "They attack. Then a d6 picks the store for one " + face.prowler + "."),
  ("krampus-face", "3. Krampus", "Discard his two cards, and play two more."),
)

#let round(face, w, h) = _reminder-card(face, "A round", (
  ..round-order(face),
  ("present", "To win", "Finish every list before the clock reaches 12."),
))

#let turn(face, w, h) = _reminder-card(face, "Your turn", (
  ("face-footprint", "Move", "Into a store, to another space in it, or back to the lobby."),
  ("sword", "Then attack", "Beat the last monster of an encounter, and all in the store get the gift or an item."),
  (
    "item",
    "At any point",
    "Buy items for " + str(face.item_price) + " Virtue each, play them, or give them to a friend who is with you.",
  ),
))

#let rolls(face, w, h) = _reminder-card(face, "Match or beat", (
  ("clock", "Enter a store: d6", "Against the clock’s die."),
  ("shield", "Attack: d10", "Plus 1 for each friend on your space, plus items, against its Defense."),
  ("sword", "Defend: d10", "Plus the same, against its Attack. Less costs 1 HP."),
  ("portal", "Rescue: d6", "Plus 1 for each friend in the lobby, against the clock’s die."),
))

#let dice-legend(face, w, h) = _card("Roll up to three times", fitted(face.owner, 5, 10, 53, 73.5, put => grid(
  columns: (21mm, 1fr),
  align: (center + horizon, left + horizon),
  inset: (y: 1.5mm),
  stroke: (_, row) => if row > 0 { (top: 0.4pt + amber) },
  ..face.rows.map(row => (
    stack(dir: ltr, ..(drawing(row.art, 6.5, 6.5),) * row.count),
    put(row.words, 9.5, width: 32),
  )).flatten(),
)))

#let variants(face, w, h) = _card("Three ways to play", {
  art("sleigh", 31.5, 17, 22)
  fitted(face.owner, 5, 28, 53, 55, put => for row in face.rows {
    put(row.name, 12, weight: "bold", fill: wine)
    put(row.words, 10)
    v(2mm)
  })
})
