// The whole PDF. Everything that varies comes in `job`, as data: no string in it is ever read as markup.

#import "look.typ": *
#import "fitting.typ": report
#import "guide.typ": guide
#import "prose.typ": prose
#import "sheets.typ": mark-part, sheets

#show: lettering
#set document(title: say("print.document", title: job.title), date: none)
#set page(
  width: job.paper.first() * 1mm,
  height: job.paper.last() * 1mm,
  margin: (x: (job.paper.first() - 180) / 2 * 1mm, top: 14mm, bottom: 18mm),
  footer: context align(center, text(8pt, slate)[#job.title · #here().page()]),
)
#set list(marker: text(amber)[•])
#show heading.where(level: 1): set text(24pt, night)
#show heading.where(level: 2): set text(15pt, wine)
#show heading.where(level: 3): set text(11.5pt, pine)

#if job.guide != none { page(guide(job.guide)) }

#if job.rulebook != none {
  let (title, ..rest) = job.rulebook
  page(columns: 2, {
    place(top + center, scope: "parent", float: true, clearance: 6mm, {
      mark-part("rulebook", "text")
      stack(dir: ltr, spacing: 4mm, drawing("krampus-face", 14, 14), align(horizon, prose((title,))))
      v(-1mm)
      line(length: 100%, stroke: 1pt + amber)
    })
    set text(10pt)
    prose(rest)
    mark-part("rulebook", "text")
    [#metadata(none) <one-sided>]
  })
}

#sheets()

#report
