// The pages of words. Most may run on to further pages: plan.py measures them first.

#import "style.typ": *
#import "theme.typ": pips, theme

#let lead-size = sized(if book.large-print { 1 } else { 1.12 })
#let paragraph(words) = block(below: 1.2em, breakable(par(words)))
#let subheading(words, above: 1.7em) = block(above: above, below: 0.75em, sticky: true, breakable(
  display(words, size: sized(1.25), fill: hue),
))

#let fits-page(body) = measure(body, width: text-width).height <= text-height

#let page-heading(words) = {
  set par(leading: 0.35em)
  block(below: 1em, inset: (top: 0.3em), fitted(
    words,
    if book.large-print { 28pt } else { sized(2.6) },
    text-width,
    70pt,
    display,
  ))
  block(below: 1.5em, theme.underscore)
}

#let title-page(part) = block(width: 100%, height: 100%, {
  set align(theme.edge)
  let short(words, size, style) = fitted(words, size, text-width, 0.08 * text-height, style)
  let long(words, size, share, style) = {
    lettered(words, size, text-width, share * text-height, style, edge: theme.edge)
  }
  v(0.4fr)
  short(part.series, sized(1.2), words => text(tracking: 0.04em, words))
  v(0.7fr)
  long(part.title, text-width / 4.6, 0.3, display)
  v(0.55fr)
  long(part.subtitle, sized(if book.large-print { 1.2 } else { 1.5 }), 0.12, aside)
  if part.volume != "" { v(0.3fr) + short(part.volume, sized(1.5), display) }
  v(0.9fr)
  theme.emblem(0.22 * text-height)
  v(0.4fr)
  short(part.count + " " + part.with-answers, body-size, text)
  v(1.1fr)
  short(part.author, sized(1.4), display)
  v(0.2fr)
})

#let copyright-page(part) = {
  set text(size: sized(0.85))
  v(1fr)
  block(
    width: if book.large-print { 100% } else { 78% },
    {
      paragraph(strong(book.title))
      part.lines.map(paragraph).join()
    },
  )
}

#let centred(body) = block(width: 100%, above: 1.4em, below: 1.4em, breakable: false, align(center, body))

#let own-page(part) = {
  let span((words, slanted, bold)) = text(
    style: if slanted and book.italics { "italic" } else { "normal" },
    weight: if bold { "bold" } else { "regular" },
    if slanted and not book.italics { underline(offset: 0.2em, stroke: thin, words) } else { words },
  )
  if part.heading != "" { page-heading(part.heading) }
  if "image" in part {
    let (width, height) = points(..part.image-size)
    let picture = if "picture" in part { image(bytes(part.picture), width: width, height: height) }
    block(width: 100%, below: 1.6em, align(center, block(width: width, height: height, picture)))
  }
  for spans in part.paragraphs { paragraph(spans.map(span).join()) }
}

#let examples(rules) = if rules.examples != () {
  centred(grid(
    columns: rules.examples.map(((_, sketch)) => sketch.side * 1pt),
    column-gutter: 30pt,
    row-gutter: 0.8em,
    ..rules.examples.map(((_, sketch)) => board(sketch)),
    ..rules.examples.map(((label, _)) => aside(size: sized(0.9), label)),
  ))
}

// Words go beside a picture if there is room, and else under it.
#let beside(picture, side, words) = if text-width - side > 11 * body-size {
  block(above: 1.6em, below: 1.4em, breakable: false, grid(columns: (side, 1fr), gutter: 1.4em, picture, pad(top: 0.3em, words)))
} else { centred(picture) + words }

#let worked(rules) = {
  if rules.worked != "" and rules.examples.len() == 1 {
    let (label, sketch) = rules.examples.first()
    beside(board(sketch), sketch.side * 1pt, subheading(label) + paragraph(rules.worked))
  } else {
    examples(rules)
    if rules.worked != "" { paragraph(rules.worked) }
  }
  if rules.tip != "" { subheading(rules.tip-heading, above: 1.4em) + paragraph(rules.tip) }
}

#let kind-rules(rules) = subheading(rules.name) + paragraph(rules.text) + worked(rules)

#let techniques(part, share) = {
  if part.techniques != () {
    subheading(part.techniques-heading)
    block(below: 1em, sticky: true, rule())
    set text(size: sized(share))
    for (name, words) in part.techniques {
      block(breakable: false, paragraph(strong(name) + h(0.7em) + words), below: 1.1em)
    }
  }
  if part.earlier != "" { paragraph(aside(size: sized(calc.min(share, 0.9)), part.earlier)) }
}

// The techniques of a variety book follow, on a page of their own unless they all fit.
#let how-to-play(part) = context {
  let rules = {
    page-heading(part.heading)
    paragraph(text(size: lead-size, part.rules.text))
    worked(part.rules)
    if part.move != none {
      let words = subheading(part.move.heading) + paragraph(part.move.text)
      beside(board(part.move.board), part.move.board.side * 1pt, words)
    }
    for (heading, words) in part.topics { subheading(heading) + paragraph(words) }
  }
  let apart = part.techniques != () and not fits-page(rules + techniques(part, 0.9)) and fits-page(rules)
  rules + if apart { colbreak() } + techniques(part, 0.9)
}

// The entries close up to stay on one page, and then take two columns.
#let contents(part) = context {
  let entry(one, roomy, gap) = block(breakable: false, below: gap, {
    to-page(one.page, block(grid(
      columns: (1fr, auto, 2.6em),
      align: (start + horizon, end + horizon, end + horizon),
      {
        breakable(display(one.title, size: sized(if roomy { 1.3 } else { 1.05 })))
        if roomy and one.range != "" { block(above: 0.65em, aside(one.range)) }
      },
      pips(one.rank, 0.45 * body-size),
      text(size: sized(if roomy { 1.15 } else { 1 }), tappable(one.page, str(one.page))),
    )))
    block(above: gap, line(length: 100%, stroke: thin + tint))
  })
  let column(entries, ..spacing) = entries.map(one => entry(one, ..spacing)).join()
  let halves = part.entries.chunks(calc.ceil(part.entries.len() / 2))
  let ways = (
    ..((true, 1em), (true, 0.7em), (false, 0.7em), (false, 0.45em), (false, 0.3em)).map(spacing => column(part.entries, ..spacing)),
    ..(0.7em, 0.35em).map(gap => grid(columns: (1fr, 1fr), gutter: 1.6em, ..halves.map(half => column(half, false, gap)))),
  ).map(way => page-heading(part.heading) + way)
  (ways.find(fits-page), ways.at(2)).find(way => way != none)
}

// The sets of digits that make each sum, side by side if there is room.
#let combinations(part) = if part != none {
  subheading(part.heading)
  paragraph(aside(size: sized(0.85), part.text))
  set text(font: book.fonts.digits, size: sized(0.75))
  set par(leading: 0.45em)
  let row((total, sets)) = (strong(str(total)), if sets.len() == 1 { strong(sets.first()) } else { sets.join("\u{2002}") })
  let one((heading, sums)) = table(
    columns: (auto, 1fr),
    align: (end, start),
    inset: (x: 0.35em, y: 0.32em),
    stroke: (column, line) => (bottom: thin + if line == 0 { hue } else { tint }),
    table.header(table.cell(colspan: 2, align: start, strong(heading))),
    ..sums.map(row).flatten(),
  )
  for pair in part.tables.map(one).chunks(2) {
    block(below: 1.4em, breakable: book.large-print, grid(columns: (2fr, 3fr), gutter: 1.4em, ..pair))
  }
}

// Words are set smaller to stay on the page. Failing that, the techniques all go to the next.
#let opener(part) = context {
  let under = (breakable(aside(part.range, size: sized(1.15))), pips(part.rank, 0.6 * body-size))
  let scale = if part.rules.any(rules => rules.examples != ()) { 0.6 } else { 1 }
  let heads = (1, 0.93, 0.86, 0.8).map(share => {
    block(below: 2em * scale, theme.opening(part.title, under.filter(one => one != none), scale))
    set text(size: sized(share))
    if part.text != "" { paragraph(text(size: calc.max(smallest, share * lead-size), part.text)) }
    if part.times != "" { paragraph(aside(part.times)) }
    part.rules.map(kind-rules).join()
  })
  let head = heads.find(fits-page)
  if head == none { head = heads.first() }
  let closing = block(width: 100%, height: 1fr, layout(room => block(..room, theme.closing(part.heading, room))))
  let share = (1, 0.9, 0.82).find(share => fits-page(head + techniques(part, share)))
  head
  if share == none and fits-page(head) and fits-page(techniques(part, 1)) { closing + colbreak() }
  techniques(part, if share == none { 1 } else { share })
  if part.combinations == none { closing } else {
    let table = combinations(part.combinations)
    if share != none and not fits-page(head + techniques(part, share) + table) { closing + colbreak() }
    table
  }
}

#let lesson(part) = {
  page-heading(part.heading)
  paragraph(part.about)
  centred(board(part.board))
  for line in part.reason.split("\n") { paragraph(line.trim()) }
  paragraph(aside(size: sized(0.88), part.key))
}

#let hints(part) = {
  page-heading(part.heading)
  paragraph(aside(part.text))
  v(0.6em)
  set text(size: sized(0.92))
  let links = part.at("links", default: part.items.map(_ => none))
  for ((number, technique, nudge, more), page) in part.items.zip(links) {
    block(breakable: false, below: 1.3em, grid(
      columns: (2.6em, 1fr),
      row-gutter: 0.7em,
      strong(tappable(page, str(number))),
      strong(technique) + h(0.7em) + nudge,
      ..if more != "" { (none, text(size: sized(0.76), more)) },
    ))
  }
}
