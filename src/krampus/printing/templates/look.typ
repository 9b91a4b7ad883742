// The job, the palette, and the few shapes that everything is drawn with. Bare numbers are millimetres.

#let job = json(bytes(sys.inputs.job))
#let low-ink = job.low_ink

// A message of the catalogue, filled in. The templates have no words of their own, and the kits say any that need grammar.
#let say(key, ..args) = {
  job.words.at(key).replace(regex("\{(\w+)\}"), found => str(args.named().at(found.captures.first())))
}

// The page's colours, from web/base.css.
#let ink = rgb("#0b1026")
#let night = rgb("#16204a")
#let dusk = rgb("#2b3a75")
#let slate = rgb("#56679f")
#let frost = rgb("#b9cbea")
#let snow = rgb("#f6f1e4")
#let gold = rgb("#f2b84b")
#let amber = rgb("#c9822b")
#let blood = rgb("#c8323c")
#let wine = rgb("#7e1c2e")
#let pine = rgb("#2f7a62")
#let bark = rgb("#6b4430")
#let plum = rgb("#7a4f96")
#let seat-tint(seat) = if type(seat) == int {
  rgb(("#c9a8e0", "#f3a6a0", "#e08a3c", "#a9d8a0", "#a9c8ee", "#fbe7a1").at(calc.rem(seat, 6)))
} else { (krampus: blood, santa: pine, first: gold).at(seat) }

// One value in full colour, and another when saving ink.
#let inked(full, low) = if low-ink { low } else { full }
#let solid(colour) = inked(colour, none)
// For text and lines on a dark background, which is white when saving ink.
#let bright = inked(snow, night)
#let soft = inked(frost, slate)
#let gilt = inked(gold, amber)

#let lettering(body) = {
  set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: job.language.split("-").first(), ligatures: false)
  set par(leading: 0.55em, spacing: 0.95em)
  body
}

#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)
#let area(x, y, w, h, body, to: center + horizon) = at(x, y, block(width: w * 1mm, height: h * 1mm, align(to, body)))
#let around(x, y, body) = area(x - 150, y - 150, 300, 300, body)
#let plate(x, y, w, h, radius: 0, ..style) = at(x, y, rect(
  width: w * 1mm, height: h * 1mm, radius: radius * 1mm, stroke: none, ..style,
))
#let disc(x, y, r, ..style) = at(x - r, y - r, circle(radius: r * 1mm, stroke: none, ..style))
#let segment(x, y, to-x, to-y, stroke) = at(0, 0, line(
  start: (x * 1mm, y * 1mm), end: (to-x * 1mm, to-y * 1mm), stroke: stroke,
))
#let dashed(colour, thickness: 0.8pt) = (paint: colour, thickness: thickness, dash: (3pt, 3pt))

// One of our drawings, or a user's own picture.
#let drawing(name, w, h, fit: "contain") = image(
  if name in job.pictures { name } else { bytes(job.drawings.at(name)) }, width: w * 1mm, height: h * 1mm, fit: fit,
)
// Whether it is a picture with corners, which needs a frame. Drawings and cut-outs stand free.
#let is-photo(name) = name in job.pictures and not job.pictures.at(name).cut_out
#let photo(name, x, y, w, h, radius, stroke) = at(x - w / 2, y - h / 2, block(
  radius: radius * 1mm, clip: true, stroke: stroke, drawing(name, w, h, fit: "cover"),
))
// By its middle. A photograph keeps its shape, if that is at most `wide` and not very narrow.
#let art(name, x, y, size, wide: none) = if is-photo(name) {
  let h = if wide == none { size * 0.88 } else { size }
  let w = calc.clamp(job.pictures.at(name).aspect * h, 0.7 * h, if wide == none { h } else { wide })
  photo(name, x, y, w, h, h / 12, (0.4 + h / 30) * 1pt + inked(gold, slate))
} else { at(x - size / 2, y - size / 2, drawing(name, size, size)) }
#let icon(name, size) = box(drawing(name, size, size), baseline: 25%)

#let bold(words, size, fill) = text(words, size: size * 1pt, weight: "bold", fill: fill, bottom-edge: "baseline")
#let legend(words, size, fill) = text(upper(words), size: size * 1pt, weight: "bold", fill: fill, tracking: 0.14em)

// A number in a ring.
#let badge(number, x, y, r, fill: ink, ring: gilt) = {
  disc(x, y, r, fill: inked(fill, white), stroke: (0.35 + r / 8) * 1pt + ring)
  around(x, y, bold(str(number), r * 3.9, inked(snow, ink)))
}

#let sparkle(x, y, r, fill) = at(x, y, polygon(fill: fill, ..range(8).map(n => {
  let reach = if calc.even(n) { r } else { r * 0.3 } * 1mm
  (reach * calc.cos(n * 45deg), reach * calc.sin(n * 45deg))
})))

// A six-sided die, showing a number.
#let die(number, x, y, size) = {
  plate(x - size / 2, y - size / 2, size, size, radius: size / 5, fill: inked(snow, white), stroke: 0.8pt + ink)
  let pips = (
    if calc.odd(number) { ((0, 0),) }
      + if number > 1 { ((1, -1), (-1, 1)) }
      + if number > 3 { ((-1, -1), (1, 1)) }
      + if number > 5 { ((-1, 0), (1, 0)) }
  )
  for (across, down) in pips { disc(x + across * size * 0.26, y + down * size * 0.26, size * 0.095, fill: ink) }
}

// The dark background of a card's picture, with rings of light and stars.
#let night-sky(x, y, w, h, glow: slate) = if not low-ink {
  at(x, y, block(width: w * 1mm, height: h * 1mm, fill: night, clip: true, radius: (top: 2mm), {
    for (reach, share) in ((0.88, 22%), (0.66, 48%), (0.46, 80%)) {
      disc(w / 2, h / 2, reach * calc.max(h, 32), fill: color.mix((glow, share), (night, 100% - share)))
    }
    let stars = ((0.07, 0.14, 1.3), (0.17, 0.06, 0.6), (0.92, 0.17, 1), (0.96, 0.68, 0.7), (0.04, 0.72, 0.7))
    for (across, down, r) in stars {
      sparkle(w * across, h * down, r, gold)
    }
  }))
}
