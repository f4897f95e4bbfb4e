// Pages of puzzles and of answers. layout.py has worked out every size.

#import "style.typ": *
#import "theme.typ": pips, theme

// The first of `choices` that fits the width; the last is shrunk if it must be.
#let one-line(words, width, size, ..choices) = context {
  for choice in choices.pos() {
    if measure(text(size: size, choice)).width <= width {
      return block(width: width, text(size: size, choice))
    }
  }
  let needed = measure(text(size: size, choices.pos().last())).width
  let shrunk = size * ((width - 1pt) / needed)
  if shrunk < smallest { too-long(words) }
  block(width: width, text(size: shrunk, choices.pos().last()))
}

#let ends(first, last) = first + h(0.6em) + h(1fr) + last
#let blank-line(label) = label + h(0.4em) + box(width: 1fr, line(length: 100%, stroke: thin + grey))
#let qr-code(item, size) = image(bytes(item.qr), format: "svg", width: size)

#let caption-around(item, layout) = {
  let (side, size, above, qr) = points(layout.side, layout.text, layout.above, layout.qr)
  let (indent,) = points(item.indent)
  let width = side - indent
  let number = theme.numeral(item.number, 1.7 * size)
  let mark = h(0.6em) + pips(item.rank, 0.55 * size)
  let headings = (ends(number, item.level + mark), ends(number, item.level))
  at(indent, 0.4 * size, one-line(item.level, width, size, ..headings))
  at(0pt, above, board(item.board))
  let y = above + side + 0.7 * size
  if layout.stacked {
    for (row, words) in (item.target, item.answer).filter(words => words != "").enumerate() {
      at(indent, y + 1.4 * size * row, one-line(words, width - qr, size, if words == item.answer { tappable(item.link, words) } else { words }))
    }
  } else {
    let both = ends(item.target, tappable(item.link, item.answer))
    at(indent, y, one-line(item.target + " " + item.answer, width, size, both))
  }
  if qr > 0pt { at(side - qr, above + side + 8pt, qr-code(item, qr)) }
}

#let flank-words(size, width, words, style) = if words != "" {
  fitted(words, size, width, 3.6 * size, style)
}

// A lone flank is the one nearer the binding, which keeps the pencil out of the gutter.
#let caption-beside(item, layout, recto) = {
  let (side, size, beside, qr) = points(layout.side, layout.text, layout.beside, layout.qr)
  let (indent,) = points(item.indent)
  let width = beside - 12pt
  let both = layout.flanks == 2
  let x = if both or recto { beside } else { 0pt }
  let wrapped = flank-words.with(size, width)
  let flank(is-left, level, ..lines) = at(
    if is-left { 0pt } else { x + side + 12pt },
    indent,
    block(width: width, height: side - indent - 0.25 * size, {
      set par(leading: 0.4em)
      align(level + if is-left { right } else { left }, stack(
        spacing: 0.8 * size,
        ..lines.pos().filter(line => line != none),
      ))
    }),
  )
  at(x, 0pt, board(item.board))
  flank(
    both or recto,
    top,
    theme.numeral(item.number, calc.min(2.7 * size, 32pt, width / 2.7)),
    wrapped(item.level, strong),
    pips(item.rank, calc.min(0.62 * size, width / 13)),
  )
  flank(
    recto and not both,
    bottom,
    if qr > 0pt { qr-code(item, qr) },
    wrapped(item.target, text),
    wrapped(item.answer, tappable.with(item.link)),
  )
}

// Ruled lines in the room that one puzzle leaves on its page.
#let notes(labels, layout, room) = {
  let size = layout.text * 1pt
  let pitch = calc.max(24pt, 1.9 * size)
  let lines = calc.floor((room - 10pt) / pitch)
  for row in range(lines) {
    let label = labels.at(row, default: "")
    place(bottom + left, dy: -(lines - 1 - row) * pitch - 0.25 * size, one-line(
      label,
      layout.side * 1pt,
      size,
      if label == "" { line(length: 100%, stroke: thin + grey) } else { blank-line(label) },
    ))
  }
}

// The head of a page: a worksheet's lines to fill in, and the rule. rules.py has left it room.
#let brief(words) = if words.depth > 0 {
  let (size, above, depth, _) = points(words.size, ..words.depths)
  if words.blanks != () {
    at(0pt, 0.6 * size, text(size: size, grid(columns: (2fr, 1fr), gutter: 2em, ..words.blanks.map(blank-line))))
  }
  let named(rule) = if words.name != "" { strong(text(fill: hue, words.name)) + h(0.7em) } + rule
  set par(leading: 0.5em)
  at(0pt, above, fitted(words.text, size, text-width, depth, named))
  if words.strip != none { at((text-width - words.strip.side * 1pt) / 2, above + depth, board(words.strip)) }
}

// One page of slots, spread evenly over the text block, below `under`.
#let slots(items, layout, draw, under: 0pt, extra: none) = {
  let text-height = text-height - under
  let width = (layout.side + layout.flanks * layout.beside) * 1pt
  let height = (layout.side + layout.above + layout.below) * 1pt
  let spread(index, count, size, whole) = {
    let gap = if count > 1 { calc.min(calc.max(36pt, layout.gap * 1pt), (whole - count * size) / (count - 1)) } else { 0pt }
    (whole - count * size - (count - 1) * gap) / 2 + index * (size + gap)
  }
  set par(linebreaks: "simple")
  set text(font: book.fonts.digits, top-edge: "cap-height")
  at(0pt, under, block(width: 100%, height: text-height, {
    for (index, item) in items.enumerate() {
      let x = spread(calc.rem(index, layout.columns), layout.columns, width, text-width)
      let y = spread(calc.quo(index, layout.columns), layout.rows, height, text-height)
      let room = text-height - height
      if layout.columns * layout.rows == 1 and room > 50pt and extra != none {
        at(x, 0pt, block(width: width, height: text-height, draw(item) + extra(room)))
      } else {
        at(x, y, block(width: width, height: height, draw(item)))
      }
    }
  }))
}

#let puzzle-page(part) = {
  let layout = part.layout
  brief(part.brief)
  slots(
    part.grids,
    layout,
    under: part.brief.depth * 1pt,
    extra: room => notes(part.labels, layout, room),
    item => {
      if layout.beside > 0 {
        caption-beside(item, layout, is-recto(part.page))
      } else {
        caption-around(item, layout)
      }
    },
  )
}

#let answer-page(part) = slots(part.grids, part.layout, item => {
  let (side, size, above) = points(part.layout.side, part.layout.text, part.layout.above)
  let words = item.label + " " + item.back
  let caption(label) = ends(to-page(item.link, strong(label)), tappable(item.link, item.back))
  at(0pt, 0.2 * size, if 0.7 * size * words.len() < side {  // too short to be worth measuring
    block(width: side, text(size: size, caption(item.label)))
  } else {
    one-line(words, side, size, caption(item.label), caption(str(item.number)))
  })
  at(0pt, above, board(item.board))
})
