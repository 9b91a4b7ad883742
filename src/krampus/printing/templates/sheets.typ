// The sheets to cut up. sheets.py has already said where everything goes.

#import "look.typ": *
#import "faces.typ": drawn, edge-of

// Marks the current page as one of a part's, so that the guide can list it.
#let mark-part(part, side) = [#metadata((part: part, side: side)) <part>]
#let bookmark(title) = place(hide(heading(title)))

#let _extent(cells) = (
  cells.map(cell => (cell.x, cell.x + cell.width)).flatten().dedup(key: x => calc.round(x, digits: 2)).sorted(),
  cells.map(cell => (cell.y, cell.y + cell.height)).flatten().dedup(key: y => calc.round(y, digits: 2)).sorted(),
)

#let cut-marks(cells, clear) = {
  let (xs, ys) = _extent(cells)
  let (near, far, pen) = (clear, clear + 4, 0.35pt + black)
  for x in xs {
    segment(x, ys.first() - far, x, ys.first() - near, pen)
    segment(x, ys.last() + near, x, ys.last() + far, pen)
  }
  for y in ys {
    segment(xs.first() - far, y, xs.first() - near, y, pen)
    segment(xs.last() + near, y, xs.last() + far, y, pen)
  }
}

// A sheet's caption: above the cells, or beside them if a printer could not reach. It fits between two cut marks.
#let caption(cells, clear, words) = context {
  let (xs, ys) = _extent(cells)
  let line = text(6.5pt, slate)[#here().page() · #words]
  let top = ys.first()
  if top > 10.5 { at(xs.first() + 1.5, top - clear - 2.2, line) } else {
    at(xs.first() - clear - 2.2, top + 1.5, rotate(-90deg, reflow: true, line))
  }
}

#let cards(sheet) = {
  let face(cell) = (if sheet.side == "backs" { job.backs } else { job.faces }).at(cell.component)
  // Without bleed the cards touch, and only the outside of the block has colour to spare.
  let spare = if job.bleed > 0 { job.bleed } else { inked(0.6, 0) }
  for cell in sheet.cells {
    plate(cell.x - spare, cell.y - spare, cell.width + 2 * spare, cell.height + 2 * spare, fill: edge-of(face(cell)))
  }
  for cell in sheet.cells { at(cell.x, cell.y, rotate(cell.turn * 1deg, reflow: true, drawn(face(cell), 63, 88))) }
  if sheet.side == "fronts" {
    // A cross at every corner, as the marks in the margin are lost with the first cut.
    let pen = 0.35pt + inked(white, slate)
    for cell in sheet.cells {
      if low-ink and job.bleed == 0 { plate(cell.x, cell.y, cell.width, cell.height, stroke: 0.25pt + frost) }
      for x in (cell.x, cell.x + cell.width) {
        for y in (cell.y, cell.y + cell.height) {
          segment(x - 1.2, y, x + 1.2, y, pen)
          segment(x, y - 1.2, x, y + 1.2, pen)
        }
      }
    }
    cut-marks(sheet.cells, spare + 0.1)
  }
  caption(sheet.cells, spare + 0.6, if sheet.side == "backs" { say("print.sheet.backs") } else { say("print.sheet.fronts") })
}

#let _loose-pieces(sheet) = {
  for cell in sheet.cells { at(cell.x, cell.y, drawn(job.faces.at(cell.component), cell.width, cell.height)) }
  for cell in sheet.cells { plate(cell.x, cell.y, cell.width, cell.height, stroke: 0.3pt + slate) }
  caption(sheet.cells, 1, say("print.sheet.pieces"))
}

#let _board-tile(sheet) = {
  let (cell,) = sheet.cells
  let face = job.faces.at(cell.component)
  let columns = face.grid.first()
  at(cell.x, cell.y, drawn(face, cell.width, cell.height))
  cut-marks(sheet.cells, 0.5)
  let (row, column) = (calc.quo(face.tile, columns) + 1, calc.rem(face.tile, columns) + 1)
  caption(sheet.cells, 1, say("print.sheet.tile", row: row, column: column))
}

// Adds an empty page if need be, as fronts must be on odd pages to have their backs behind them.
#let _pad-to-odd-page = context {
  let ends = query(<one-sided>)
  if ends.len() > 0 and calc.odd(ends.last().location().page()) {
    page(footer: none, align(center + horizon, text(slate, style: "italic", say("print.sheet.empty"))))
  }
}

#let sheets() = {
  let first-fronts = job.sheets.position(sheet => sheet.side == "fronts")
  let seen = ()
  for (n, sheet) in job.sheets.enumerate() {
    let starts = sheet.parts.filter(part => part not in seen)
    seen += starts
    if n == first-fronts { _pad-to-odd-page }
    page(margin: 0mm, flipped: sheet.side == "tile", footer: none, {
      for part in starts { bookmark(job.parts.at(part)) }
      for part in sheet.parts { mark-part(part, sheet.side) }
      if sheet.side in ("fronts", "backs") { cards(sheet) } else {
        (tile: _board-tile, pieces: _loose-pieces).at(sheet.side)(sheet)
        [#metadata(none) <one-sided>]
      }
    })
  }
}
