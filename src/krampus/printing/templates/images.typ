// A page for each image of an export. images.py has said where everything goes, in pixels, which here are points.

#import "look.typ": *
#import "faces.typ": drawn, edge-of
#import "fitting.typ": report

#show: lettering

#for (n, (size, cells)) in job.images.enumerate() {
  let fill = edge-of(job.faces.at(cells.first().face))
  page(width: size.first() * 1pt, height: size.last() * 1pt, margin: 0pt, fill: if fill == none { night } else { fill }, {
    for cell in cells {
      let (x, y, w, h) = cell.box.map(pixels => pixels * 1pt)
      let (across, down) = cell.size
      let face = drawn(job.faces.at(cell.face), across, down)
      let stretch = (x: w / (across * 1mm) * 100%, y: h / (down * 1mm) * 100%)
      place(top + left, dx: x, dy: y, scale(..stretch, origin: top + left, face))
    }
    if n == 0 { report }
  })
}
