// Typesets the trees that prose.py makes from Markdown.

#import "look.typ": *
#import "fitting.typ": breakable

// Running text in which a very long word, such as a pack may have, can break anywhere.
// A translation's words may be long by nature, so they are hyphenated instead.
#let wrappable(words) = {
  let translated = job.language != "en"
  set text(hyphenate: true) if translated
  let longest = if translated { 26 } else { 14 }
  words.split(" ").map(word => if word.clusters().len() > longest { breakable(word) } else { word }).join(" ")
}

#let aside(colour, body) = block(
  width: 100%,
  inset: (x: 3mm, y: 2.6mm),
  fill: solid(snow),
  stroke: (left: 2pt + colour),
  breakable: false,
  body,
)

// Keeps its body in one column, unless it is so tall that it might not fit in any.
#let keep-together(body) = layout(room => block(breakable: measure(body, width: room.width).height > 130mm, body))

#let ruled-table(..cells) = table(
  stroke: (_, row) => (bottom: if row == 0 { 0.8pt + amber } else { 0.3pt + frost }),
  inset: (x: 1.2mm, y: 1.5mm),
  align: left + horizon,
  ..cells,
)

#let prose(nodes) = for (n, node) in nodes.enumerate() {
  let tag = node.tag
  let inside = if "children" in node and tag not in ("table", "ul", "ol") { prose(node.children) }
  if tag == "text" { wrappable(node.text) } else if tag == "img" {
    box(drawing(node.art, 7, 7), baseline: 30%, inset: (y: -0.7mm))
  } else if tag == "strong" { strong(inside) } else if tag == "em" { emph(inside) } else if tag == "p" {
    let leads-a-list = n + 1 < nodes.len() and nodes.at(n + 1).tag in ("ul", "ol")
    if leads-a-list { block(sticky: true, inside) } else { inside + parbreak() }
  } else if tag in ("h1", "h2", "h3") { heading(level: int(tag.last()), inside) } else if tag in ("ul", "ol") {
    (ul: list, ol: enum).at(tag)(..node.children.map(item => prose(item.children)), tight: false, spacing: 0.8em)
  } else if tag == "blockquote" and node.children.map(child => child.tag) == ("p", "p", "ul") {
    // A title, a sentence and a list make a warning. Any other quotation is an example.
    let (title, sentence, items) = node.children.map(child => child.children)
    let lines = items.map(item => prose(item.children.first().children))
    aside(blood)[#legend(prose(title), 9, blood) \ #prose(sentence) #list(..lines)]
  } else if tag == "blockquote" { aside(gold, emph(inside)) } else if tag == "table" {
    let (head, ..rows) = node.children.map(row => row.children.map(cell => prose(cell.children)))
    set text(9.5pt)
    // A picture needs no heading.
    let titles = node.children.first().children.zip(head).map(((cell, title)) => {
      if cell.children.all(part => part.text != "Picture") { text(wine, weight: "bold", size: 8.5pt, title) }
    })
    let widths = if head.len() > 3 { (auto, 1fr, 1fr, ..(auto,) * (head.len() - 3)) } else {
      (..(auto,) * (head.len() - 1), 1fr)
    }
    keep-together(ruled-table(columns: widths, table.header(..titles), ..rows.flatten()))
  } else { panic("the rulebook uses Markdown that cannot be printed: " + tag) }
}
