// Making a pack's words fit: first smaller, then with long words broken, and at last cut short, with a warning.

#import "look.typ": *

#let smallest = 6pt

#let _shortened(words, limit) = {
  let letters = words.clusters()
  if letters.len() > limit { letters.slice(0, limit).join().trim() + "…" } else { words }
}

#let breakable(word) = word.clusters().join("\u{200B}")

// Needs a context. A word that is wider than its line would otherwise run out of the card.
#let _wrapped(words, size, width, ..style) = {
  let width-of(word, size) = measure(text(word, size: size, ..style)).width
  // No glyph is much wider than its size, and a byte count is never too low.
  let long = words.split(" ").filter(word => word.len() * size * 1.2 > width)
  let widest = calc.max(width, ..long.map(word => width-of(word, size)))
  let shrunk = size * (width / widest)
  if widest == width { return text(words, size: size, ..style) }
  if shrunk >= calc.max(smallest, size * 0.65) { return text(words, size: shrunk * 0.99, ..style) }
  let pieces = words.split(" ").map(word => {
    if word in long and width-of(word, size) > width { breakable(word) } else { word }
  })
  text(pieces.join(" "), size: size, ..style)
}

// The first choice that is good, or else the last. By halving, as Typst keeps every layout that it has measured.
#let _first(choices, good) = {
  if choices.len() == 1 { return choices.first() }
  let half = calc.quo(choices.len(), 2)
  _first(if good(choices.at(half - 1)) { choices.slice(0, half) } else { choices.slice(half) }, good)
}

// Fills a box with `body(put)`, where `put(words, size, ..style)` sets a string at whatever scale is being tried.
#let fitted(owner, x, y, w, h, body, to: center + horizon) = area(x, y, w, h, to: to, context {
  let attempt(scale, limit) = block(width: w * 1mm, {
    set par(leading: 0.42em, spacing: 0pt)
    set text(size: smallest, overhang: false)
    body((words, size, width: w, ..style) => if words != "" {
      let size = calc.max(smallest, size * scale * 1pt)
      set text(size: size)
      block(
        width: width * 1mm,
        inset: (y: 0.33em),
        spacing: 0pt,
        _wrapped(if limit == none { words } else { _shortened(words, limit) }, size, width * 1mm, ..style),
      )
    })
  })
  let fits(content) = measure(content).height <= h * 1mm
  if fits(attempt(1, none)) { return attempt(1, none) }
  if fits(attempt(0, none)) {
    attempt(_first((0.92, 0.84, 0.76, 0.68, 0.58, 0.45, 0), scale => fits(attempt(scale, none))), none)
  } else {
    [#metadata(owner) <cut>]
    attempt(0, _first((160, 125, 95, 65, 40, 24, 12, 4), limit => fits(attempt(0, limit))))
  }
})

// One string in a box.
#let label-in(owner, x, y, w, h, words, size, ..style) = fitted(owner, x, y, w, h, put => put(words, size, ..style))

// Needs a context. Typst draws a letter that no font has as a box, without a word, so look for that box's outline.
#let missing(letters) = {
  let outline(letter) = measure(text(letter, size: 100pt, top-edge: "bounds", bottom-edge: "bounds"))
  let empty-box = outline("\u{10FFFD}")
  letters.filter(letter => outline(letter) == empty-box)
}
