// Any component's face, by the name in its `draw`.

#import "look.typ": *
#import "boards.typ": tile
#import "cards.typ": cards, edges
#import "pieces.typ": pieces
#import "reference.typ": references

// The colour round a card, which may run on past the cut.
#let edge-of(face) = if "edge" in face { solid(edges.at(face.edge)) }

#let drawn(face, w, h) = block(width: w * 1mm, height: h * 1mm, fill: edge-of(face), {
  if "edge" in face { (cards + references).at(face.draw)(face) } else if "tile" in face { tile(face) } else {
    pieces.at(face.draw)(face, w, h)
  }
})
