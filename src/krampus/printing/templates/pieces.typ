// Standees, tokens and stickers. Each function takes a face and its size.

#import "look.typ": *
#import "fitting.typ": fit-text
#import "reference.typ": dice-legend, rolls, round, turn, variants

// A piece that folds into a tent: foot, side, side and foot. The far side is upside down until it is folded.
#let tent(w, h, colour, side) = {
  let foot = 14
  let tall = h / 2 - foot
  let panel = block(width: w * 1mm, height: tall * 1mm, side(tall))
  plate(0, foot, w, 2 * tall, fill: solid(colour))
  at(0, foot, rotate(180deg, panel))
  at(0, h / 2, panel)
  for y in (foot, h / 2, h - foot) { segment(0, y, w, y, dashed(ink, thickness: 0.4pt)) }
  around(w / 2, foot / 2, text(6.5pt, slate, style: "italic")[glue here])
  around(w / 2, h - foot / 2, text(6.5pt, slate, style: "italic")[fold under])
}

#let standee(face, w, h) = tent(w, h, seat-tint(face.seat), tall => {
  art(face.art, w / 2, (tall - 8.5) / 2, calc.min(w - 1.5, tall - 10))
  plate(0, tall - 8.5, w, 8.5, fill: solid(night))
  if low-ink { plate(0, tall - 8.9, w, 0.8, fill: seat-tint(face.seat)) }
  fit-text(face.owner, 0.7, tall - 8.4, w - 1.4, 8.3, face.name, 8, weight: "bold", fill: bright)
})

#let sleigh(face, w, h) = tent(w, h, frost, tall => art("sleigh", w / 2, tall / 2 - 4, w - 5))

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

#let marker(w, h, colour, picture, words) = token(w, h, colour, {
  art(picture, w / 2, 7.2, 11.5)
  around(w / 2, h - 3.3, bold(words, 8, bright))
})

#let stand-in(face, w, h) = token(w, h, dusk, {
  art(face.art, w / 2, 6.8, 12)
  fit-text(face.owner, 0.7, 12.7, w - 1.4, 6.1, face.name, 6, fill: bright)
})

// A row of stickers for each die. The small number is the face that a sticker goes on.
#let stickers(face, w, h) = {
  let side = face.side
  area(3, 0.8, w - 6, 6, bold("For " + str(face.die) + " mm dice: one row to a die", 9, night))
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
  lull: (face, w, h) => marker(w, h, plum, "carols", "Asleep"),
  weaken: (face, w, h) => marker(w, h, plum, "shield", "−" + str(face.amount) + " Defense"),
  hit: (face, w, h) => marker(w, h, wine, "sword", "Hit"),
  stand-in: stand-in,
  stickers: stickers,
  legend: dice-legend,
  variants: variants,
  round: round,
  turn: turn,
  rolls: rolls,
)
