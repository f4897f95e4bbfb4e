// What every theme's cover is made with. Lengths are from the top left of a trimmed panel.

#import "style.typ": *

#let cover = json(bytes(sys.inputs.cover))

// The themes keep their words 0.25 in inside a panel. Where a printer wants more, the panel is
// that much shorter at each end, its margins are wider, and what lies beyond it counts as bleed.
#let safety = calc.max(0.25in, cover.safety * 1pt)
#let (width, spine, trim-bleed) = points(frame.width, cover.spine, cover.bleed)
#let height = frame.height * 1pt - 2 * (safety - 0.25in)
#let bleed = trim-bleed + safety - 0.25in
#let unit = calc.min(width / 432, height / 648)  // one point on a 6x9 cover
#let scaled(size) = calc.max(smallest, size * unit)
#let margin = calc.max(safety + 4pt, 34 * unit)
#let measure-width = width - 2 * margin

#let is-dark(colour) = oklab(colour).components().first() < 66%
#let ground = rgb(cover.colour)
#let night = rgb("#0d0e11")

// `body` in the middle of a strip of the panel, between two shares of its height.
#let strip(from, to, body, x: margin, wide: measure-width, edge: center) = at(
  x,
  from * height,
  block(width: wide, height: (to - from) * height, align(edge + horizon, body)),
)

// A strip of words, as large as fit up to `size`. On a short cover it rises clear of the trim.
#let line-of(words, size, from, to, style, wide: measure-width, ..where) = if words != "" {
  set par(leading: 0.35em)
  let body = fitted(words, scaled(size), wide, (to - from) * height, style)
  context {
    let lowest = (from + to) / 2 * height + measure(body).height / 2 + 0.26 * scaled(size)
    let rise = calc.max(0, (lowest + 0.25in - height) / height)
    strip(from - rise, to - rise, wide: wide, ..where, body)
  }
}

// A colour from edge to edge of the front, and on into the bleed at the top or the bottom.
#let band(from, to, fill) = {
  let (top, bottom) = (if from == 0 { -bleed } else { from * height }, to * height)
  at(0pt, top, rect(
    width: width + bleed,
    height: bottom - top + if to == 1 { bleed } else { 0pt },
    fill: fill,
  ))
}

// The lower right of the back is the barcode's, whether we draw it or the printer does.
#let (barcode-width, barcode-height, barcode-inset) = (2in, 1.2in, 0.25in)

// The series and the author, beside the barcode, if they fit there.
#let imprint(style) = context {
  let lines = (cover.series, cover.volume, cover.author).filter(words => words != "")
  let wide = width - 1.2 * margin - barcode-width - safety - 12pt
  let whole = text(size: scaled(15), stack(spacing: 0.7em, ..lines.map(style)))
  let size = measure(whole)
  if size.width <= wide and size.height <= barcode-height - 12pt {
    at(1.2 * margin, height - barcode-inset - (barcode-height + size.height) / 2, whole)
  }
}

// The series. Large print is the first thing that its buyers look for, so that gets a flag.
#let topline(size, style, flag, ink, radius, ..where) = if cover.banner == "" {
  line-of(cover.series, size, 0.045, 0.09, style, ..where)
} else {
  let words = (cover.banner, cover.series).filter(one => one != "").join(" · ")
  line-of(words, 26, 0.048, 0.088, ..where, words => box(
    fill: flag,
    radius: radius,
    inset: (x: 0.6em),
    outset: (y: 0.38em),
    display(fill: ink, words),
  ))
}
#let below-topline = if cover.banner != "" { 0.125 } else if cover.series != "" { 0.105 } else { 0.055 }

// The title over its subtitle, which share a strip.
#let titles(from, to, size, style, substyle, edge: center, wide: measure-width) = {
  let room = (to - from) * height
  let under = if cover.subtitle.first() == "" { 0pt } else { calc.max(0.2 * room, 2.3 * smallest) }
  let gap = calc.min(under, 26 * unit)
  strip(from, to, edge: edge, wide: wide, x: if edge == center { (width - wide) / 2 } else { margin }, {
    lettered(cover.title, size * unit, wide, room - under - gap, style, edge: edge)
    if under > 0pt {
      v(gap)
      lettered(cover.subtitle, scaled(21), wide, under, substyle, edge: edge)
    }
  })
}

// A large figure with a word, such as 200 over "puzzles", within a square.
#let tally(figure, word, side, word-first: false, ..style) = block(width: side, height: side, {
  let large = fitted(figure, calc.max(smallest, 0.7 * side), side, 0.6 * side, display.with(..style))
  let small = context {
    let most = calc.max(smallest, 0.25 * side)
    let size = calc.min(most, 0.98 * most * (side / measure(display(size: most, word + " ")).width))
    if word != "" and size >= smallest { display(size: size, ..style, word) }
  }
  let lines = if word-first { (small, large) } else { (large, small) }
  align(center + horizon, stack(spacing: if word == "" { 0pt } else { 0.09 * side }, ..lines))
})

// The showpiece: `under(row, column, clue, tint)` fills each cell, and the grid goes over that.
#let piece = cover.showpiece
#let (piece-side, piece-cell) = points(piece.board.side, piece.cell)
#let showpiece(ink, under) = block(width: piece-side, height: piece-side, {
  for (row, column, clue, tint) in piece.cells {
    let (x, y) = (column, row).map(line => piece.origin * 1pt + line * piece-cell)
    at(x, y, under(row, column, clue, tint))
  }
  let paint(hex) = blend(ink, white, calc.pow(luma(rgb(hex)).components().first() / 100%, 2) * 100%)
  at(0pt, 0pt, board(piece.board, paint: paint))
})
#let tile(fill, ..body) = block(width: piece-cell, height: piece-cell, fill: fill, ..body)

// A pencil that lies to the right of its point.
#let pencil(length, paint, outline: none) = {
  let (girth, cone) = (length / 13, length / 7)
  let part(fill, ..corners) = place(top + left, polygon(fill: fill, stroke: outline, ..corners))
  let barrel(fill, from, to, top: -0.5, bottom: 0.5) = part(
    fill,
    ..((from, top), (to, top), (to, bottom), (from, bottom)).map(((x, y)) => (x, y * girth)),
  )
  let point(fill, reach) = part(fill, (0pt, 0pt), ..(-1, 1).map(side => (
    reach * cone,
    side * reach * girth / 2,
  )))
  at(0.88 * length, -girth / 2, rect(width: 0.12 * length, height: girth, radius: 0.3 * girth, fill: rgb("#f08c86"), stroke: outline))
  barrel(paint, cone, 0.86 * length)
  barrel(blend(paint, white, 35%), cone, 0.86 * length, bottom: -0.18)
  barrel(blend(paint, night, 18%), cone, 0.86 * length, top: 0.18)
  barrel(rgb("#c9ccd2"), 0.85 * length, 0.92 * length)
  point(rgb("#f3d9b1"), 1)
  point(night, 0.36)
}

// `body` turned about the point where it is put.
#let turned(x, y, angle, body) = at(x, y, rotate(angle, origin: top + left, box(width: 0pt, height: 0pt, body)))
