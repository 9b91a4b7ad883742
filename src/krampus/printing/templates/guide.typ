// The first pages: what to print, how to put it together, and what goes in each deck.

#import "look.typ": *
#import "boards.typ": tall, tile, wide
#import "cards.typ": levels
#import "fitting.typ": fit-text, snug
#import "prose.typ": wrappable, prose, ruled-table, keep-together
#import "sheets.typ": mark-part, bookmark

#let _page-range(found) = {
  let (first, last) = (found.first().location().page(), found.last().location().page())
  link(found.first().location(), if first == last [#first] else [#first–#last])
}

#let _what-to-print = context {
  set text(11pt)
  let marks = query(<part>)
  let row(sides, title, how) = {
    let found = marks.filter(mark => mark.value.side in sides)
    let inside = found.map(mark => mark.value.part).dedup()
    let details = inside.map(part => [#job.parts.at(part)~#_page-range(found.filter(mark => mark.value.part == part))])
    if found.len() == 0 { return () }
    (
      bold(_page-range(found), 13, wine),
      [*#title* #if inside.len() > 1 [\ #text(9pt, slate, details.map(box).join(h(3mm, weak: true) + "\u{200B}"))]],
      how,
    )
  }
  ruled-table(
    columns: (19mm, 1fr, 66mm),
    inset: (x: 1.2mm, y: 3mm),
    ..(say("print.guide.pages"), say("print.guide.what"), say("print.guide.how")).map(title => legend(title, 8, slate)),
    ..row(("guide",), say("print.guide.this"), say("print.guide.this.how")),
    ..row(("text",), job.parts.rulebook, say("print.guide.rulebook.how")),
    ..row(("tile",), job.parts.board, say("print.guide.board.how")),
    ..row(("pieces",), say("print.guide.pieces"), say("print.guide.pieces.how")),
    ..row(("fronts", "backs"), say("print.guide.cards"), [*#say("print.guide.cards.how")* #say("print.guide.cards.note")]),
  )
}

#let _ruler = block(width: 101.6mm, height: 15mm, {
  let pen = 0.4pt + ink
  segment(0, 7.5, 101.6, 7.5, pen)
  for n in range(101) {
    segment(n, 7.5, n, if calc.rem(n, 10) == 0 { 4 } else if calc.rem(n, 5) == 0 { 5.2 } else { 6.2 }, pen)
  }
  for n in range(11) { around(n * 10, 2, text(7pt)[#n#if n == 10 [ #say("print.guide.cm")]]) }
  for n in range(17) { segment(n * 6.35, 7.5, n * 6.35, if calc.rem(n, 4) == 0 { 11 } else { 9 }, pen) }
  for n in range(5) { around(n * 25.4, 13, text(7pt)[#n#if n == 4 [ #say("print.guide.inches")]]) }
})

#let _cover(guide) = {
  bookmark(say("print.guide.bookmark"))
  mark-part("guide", "guide")
  block(width: 180mm, height: 122mm, radius: 4mm, clip: true, fill: solid(ink), stroke: inked(none, 0.9pt + night), {
    if low-ink and guide.scene.art not in job.pictures {
      let cast = guide.characters
      for (n, name) in cast.enumerate() { art(name, 34 + 56 * n, ..if n == 1 { (48, 66) } else { (58, 44) }) }
    } else { at(0, 0, drawing(guide.scene.art, 180, 90, fit: "cover")) }
    snug(90, 101, 168, bold(job.title, 33, inked(gold, wine)))
    fit-text(guide.owner, 10, 109, 160, 9, guide.subtitle, 13, style: "italic", fill: soft)
  })
  v(1fr)
  align(center, text(12pt, guide.needs))
  v(1fr)
  _what-to-print
  v(1fr)
  grid(
    columns: (1fr, auto),
    column-gutter: 8mm,
    align: horizon,
    [*#say("print.guide.scale")* #say("print.guide.scale.note", paper: if job.paper.first() == 210 { "A4" } else { "Letter" })],
    pad(right: 4mm, _ruler),
  )
}

#let _columns(guide) = guide.board.first().grid.first()

// A small picture of the whole board, with each tile's page number.
#let _assembly(guide) = {
  let factor = if _columns(guide) == 1 { 0.33 } else { 0.2 }
  grid(columns: _columns(guide), gutter: 0.6mm, ..guide.board.enumerate().map(((n, face)) => {
    block(width: wide * factor * 1mm, height: tall * factor * 1mm, {
      at(0, 0, scale(factor * 100%, origin: top + left, tile(face)))
      context {
        let printed = query(<part>).filter(mark => mark.value.side == "tile")
        if printed.len() == guide.board.len() {
          let (x, y) = (wide * factor / 2, tall * factor * 0.58)
          plate(x - 8, y - 2.7, 16, 5.4, radius: 2.7, fill: white, stroke: 0.8pt + gilt)
          around(x, y, bold(say("print.guide.page", number: printed.at(n).location().page()), 9, ink))
        }
      }
    })
  }))
}

#let _recipe(cards) = {
  let figures(counts, ..style) = counts.map(count => {
    align(center, if count == 0 { text(slate)[·] } else { text(str(count), ..style) })
  })
  let rows(name, recipe, ..style) = if recipe.dedup().len() == 1 {
    (text(name, ..style), figures(recipe.first(), ..style))
  } else {
    levels.zip(recipe).map(((level, counts)) => (text(..style)[#name, _#(level)_], figures(counts, ..style)))
  }
  heading(say("print.recipe"))
  say("print.recipe.note")
  set text(9pt)
  columns(2, gutter: 8mm, for part in cards.map(card => card.part).dedup() {
    let deck = cards.filter(card => card.part == part)
    let totals = range(3).map(level => range(5).map(n => deck.map(card => card.recipe.at(level).at(n)).sum()))
    keep-together(ruled-table(
      columns: (1fr,) + (7mm,) * 5,
      inset: (x: 1mm, y: 1.28mm),
      table.header(bold(job.parts.at(part), 11, wine), ..figures((2, 3, 4, 5, 6), weight: "bold", fill: wine)),
      ..deck.map(card => rows(wrappable(card.name), card.recipe)).flatten(),
      ..rows(say("print.recipe.total"), totals, weight: "bold").flatten(),
    ))
  })
}

#let guide(guide) = {
  _cover(guide)
  pagebreak()
  heading(say("print.guide.assembly"))
  v(1mm)
  if _columns(guide) == 1 {
    grid(columns: (1fr, auto), column-gutter: 8mm, text(11.5pt, prose(guide.notes)), _assembly(guide))
  } else {
    align(center, _assembly(guide))
    let last = guide.notes.len() - 2 // the last heading and its list
    grid(columns: (1fr, 1fr), column-gutter: 8mm, prose(guide.notes.slice(0, last)), prose(guide.notes.slice(last)))
  }
  if guide.recipe != () {
    pagebreak()
    _recipe(guide.recipe)
  }
  mark-part("guide", "guide")
  [#metadata(none) <one-sided>]
}
