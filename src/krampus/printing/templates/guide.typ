// The first pages: what to print, how to put it together, and what goes in each deck.

#import "look.typ": *
#import "boards.typ": tall, tile, wide
#import "fitting.typ": fit-text
#import "prose.typ": wrappable, prose, ruled-table, keep-together
#import "sheets.typ": mark-part, bookmark, parts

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
    let details = inside.map(part => [#parts.at(part)~#_page-range(found.filter(mark => mark.value.part == part))])
    if found.len() == 0 { return () }
    (
      bold(_page-range(found), 13, wine),
      [*#title* #if inside.len() > 1 and "fronts" in sides [\ #text(9pt, slate, details.map(box).join[ · ])]],
      how,
    )
  }
  ruled-table(
    columns: (19mm, 1fr, 66mm),
    inset: (x: 1.2mm, y: 3mm),
    ..([Pages], [What], [How]).map(title => legend(title, 8, slate)),
    ..row(("guide",), [This guide], [Plain paper, or read it on a screen]),
    ..row(("text",), [Rulebook], [Plain paper, one side or both]),
    ..row(("tile",), [Board], [One-sided. These pages are landscape.]),
    ..row(("pieces",), [#job.guide.pieces and reference cards], [One-sided, on card]),
    ..row(("fronts", "backs"), [Cards], [
      *Two-sided, flipped on the long edge,* on card. Try the first sheet, and hold it up to the light.
    ]),
  )
}

#let _ruler = block(width: 101.6mm, height: 15mm, {
  let pen = 0.4pt + ink
  segment(0, 7.5, 101.6, 7.5, pen)
  for n in range(101) {
    segment(n, 7.5, n, if calc.rem(n, 10) == 0 { 4 } else if calc.rem(n, 5) == 0 { 5.2 } else { 6.2 }, pen)
  }
  for n in range(11) { around(n * 10, 2, text(7pt)[#n#if n == 10 [ cm]]) }
  for n in range(17) { segment(n * 6.35, 7.5, n * 6.35, if calc.rem(n, 4) == 0 { 11 } else { 9 }, pen) }
  for n in range(5) { around(n * 25.4, 13, text(7pt)[#n#if n == 4 [ in]]) }
})

#let _cover(guide) = {
  bookmark("What to print")
  mark-part("guide", "guide")
  block(width: 180mm, height: 122mm, radius: 4mm, clip: true, fill: solid(ink), stroke: inked(none, 0.9pt + night), {
    if low-ink {
      let cast = guide.characters
      for (n, name) in cast.enumerate() { art(name, 34 + 56 * n, ..if n == 1 { (48, 66) } else { (58, 44) }) }
    } else { at(0, 0, drawing(guide.scene, 180, 90)) }
    around(90, 101, bold(job.title, 33, inked(gold, wine)))
    fit-text(guide.owner, 10, 109, 160, 9, guide.subtitle, 13, style: "italic", fill: soft)
  })
  v(1fr)
  align(center, text(12pt)[Besides these pages, you need #guide.needs.])
  v(1fr)
  _what-to-print
  v(1fr)
  grid(
    columns: (1fr, auto),
    column-gutter: 8mm,
    align: horizon,
    [
      *Print at 100%* (“Actual size”), never “Fit to page”, on #if job.paper.first() == 210 [A4] else [Letter]
      paper. Check this ruler against a real one first.
    ],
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
          around(x, y, bold([page #printed.at(n).location().page()], 9, ink))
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
    let levels = ("easy", "normal", "hard").zip(recipe)
    levels.map(((level, counts)) => (text(..style)[#name, _#(level)_], figures(counts, ..style)))
  }
  heading[What goes in each deck]
  [Copies of each card, by the number of players. A card that only some games use says so on its foot.]
  set text(9pt)
  columns(2, gutter: 8mm, for part in cards.map(card => card.part).dedup() {
    let deck = cards.filter(card => card.part == part)
    let totals = range(3).map(level => range(5).map(n => deck.map(card => card.recipe.at(level).at(n)).sum()))
    keep-together(ruled-table(
      columns: (1fr,) + (7mm,) * 5,
      inset: (x: 1mm, y: 1.28mm),
      table.header(bold(parts.at(part), 11, wine), ..figures((2, 3, 4, 5, 6), weight: "bold", fill: wine)),
      ..deck.map(card => rows(wrappable(card.name), card.recipe)).flatten(),
      ..rows("In all", totals, weight: "bold").flatten(),
    ))
  })
}

#let guide(guide) = {
  _cover(guide)
  pagebreak()
  heading[Putting it together]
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
