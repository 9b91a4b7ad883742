// Fits a pack's text in a box: by shrinking it, then by breaking long words and joining lines, and last by cutting it with a warning.

#import "look.typ": *

#let smallest = 6pt

#let _shortened(words, limit) = {
  let letters = words.replace(regex("\n+"), " ").clusters()
  if letters.len() > limit { letters.slice(0, limit).join().trim() + "…" } else { letters.join() }
}

#let breakable(word) = word.clusters().join("\u{200B}")

// Text in which a word wider than its line is shrunk or broken, so that it stays on the card. Needs a context.
#let _wrapped(words, size, width, ..style) = {
  let width-of(word, size) = measure(text(word, size: size, ..style)).width
  // No glyph is much wider than its size, and a byte count is never too low.
  let long = words.split(regex("[ \n]")).filter(word => word.len() * size * 1.2 > width)
  let widest = calc.max(width, ..long.map(word => width-of(word, size)))
  let shrunk = size * (width / widest)
  if widest == width { return text(words, size: size, ..style) }
  if shrunk >= calc.max(smallest, size * 0.65) { return text(words, size: shrunk * 0.99, ..style) }
  let broken = words.replace(regex("[^ \n]+"), ((text: word)) => {
    if word in long and width-of(word, size) > width { breakable(word) } else { word }
  })
  text(broken, size: size, ..style)
}

// The first choice that is good, or else the last. A binary search, as Typst keeps each measured layout in memory.
#let _bisect(choices, good) = {
  if choices.len() == 1 { return choices.first() }
  let half = calc.quo(choices.len(), 2)
  _bisect(if good(choices.at(half - 1)) { choices.slice(0, half) } else { choices.slice(half) }, good)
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
  for limit in (none, calc.inf) { // the second gives up line breaks, but no word
    if fits(attempt(0, limit)) {
      return attempt(_bisect((0.92, 0.84, 0.76, 0.68, 0.58, 0.45, 0), scale => fits(attempt(scale, limit))), limit)
    }
  }
  [#metadata(owner) <cut>]
  attempt(0, _bisect((160, 125, 95, 65, 40, 24, 12, 4), limit => fits(attempt(0, limit))))
})

// Fits one string in a box.
#let fit-text(owner, x, y, w, h, words, size, ..style) = fitted(owner, x, y, w, h, put => put(words, size, ..style))

// One line of ours, centred on a point, and narrowed if a translation makes it wider than its room.
#let snug(x, y, room, body) = around(x, y, context {
  let width = measure(body).width
  if width > room * 1mm { scale(room * 1mm / width * 100%, body) } else { body }
})

// The letters that no font has. Typst silently draws each as a box, so look for that box's outline. Needs a context.
#let _missing(letters) = {
  let outline(letter) = measure(text(letter, size: 100pt, top-edge: "bounds", bottom-edge: "bounds"))
  let empty-box = outline("\u{10FFFD}")
  letters.filter(letter => outline(letter) == empty-box)
}

// What typeset.py asks for when all is set.
#let report = context [#metadata((
  pages: counter(page).final().first(),
  cut: query(<cut>).map(found => found.value).dedup(),
  missing: _missing(job.letters),
)) <report>]
