// The book's interior: the parts that plan.py lists, each from the top of a new page.

#import "style.typ": *
#import "grids.typ": answer-page, puzzle-page
#import "keepsakes.typ": certificate, name-page
#import "prose.typ": *

#let setters = (
  title: title-page,
  copyright: copyright-page,
  name: name-page,
  own: own-page,
  how-to-play: how-to-play,
  contents: contents,
  opener: opener,
  lesson: lesson,
  puzzles: puzzle-page,
  certificate: certificate,
  hints: hints,
  answers: answer-page,
  blank: part => none,
)

#let unnumbered = ("title", "copyright", "name", "certificate", "blank")

// A long book is set in pieces, so this one may start on any page.
#let parts = json(bytes(sys.inputs.parts))
#let first-page = parts.first().page

// `body(number)`. Asking Typst for the page costs a second layout, so only a part that runs on does.
#let with-folio(part, body) = if part.pages == 1 { body(part.page) } else { context body(first-page + here().page() - 1) }

#let small = calc.max(smallest, calc.min(sized(0.85), 11pt))

// Cut short if need be. It is the same on many pages, so Typst sets it only once.
#let head-line(words, side) = place(top + side, dy: frame.edge * 1pt + 0.25 * small, context {
  let style(words) = aside(size: small, words)
  let words = words.replace("\n", " ")
  let letters = words.clusters()
  while measure(style(words)).width > text-width {
    letters = letters.slice(0, calc.floor(0.9 * letters.len()))
    words = letters.join().trim() + "…"
  }
  style(words)
})

// The title on the left-hand page and the section on the right.
#let running-head(part) = with-folio(part, number => if part.kind != "hints" or number != part.page {
  if is-recto(number) { head-line(part.head, right) } else { head-line(book.title, left) }
})

// A sheet has no other place for its title, or for the headings of its sections.
#let sheet-head(part) = place(top, dy: frame.edge * 1pt + 2pt, fitted(
  book.title + " – " + part.head,
  sized(1.1),
  text-width,
  0.8 * frame.band * 1pt,
  display,
))

// The page number at the outer edge, and the design's footer, with a sheet's author, at the inner.
#let foot(part) = with-folio(part, number => {
  let (inner, outer) = if is-recto(number) { (left, right) } else { (right, left) }
  let size = small
  let low(side, body) = place(bottom + side, dy: -frame.edge * 1pt - 0.3 * size, body)
  let words = (if book.sheet { book.author } else { "" }, book.footer, part.credit).filter(one => one != "")
  if words != () {
    let line = words.join(" · ").replace("\n", " ")
    low(inner, fitted(line, size, text-width - 3.2 * size, if part.credit == "" { 1.1 } else { 2.3 } * size, text))
  }
  low(outer, text(size: size, if part.home == none { str(number) } else { tappable(part.home, str(number)) }))
})

#show: base
#set par(leading: if book.language == "ja" { 0.85em } else { 0.66em }, linebreaks: "optimized")
#set text(costs: (runt: 400%))
#set page(
  width: frame.width * 1pt,
  height: frame.height * 1pt,
  binding: if calc.odd(first-page) { left } else { right },
  margin: (
    inside: frame.inside * 1pt,
    outside: frame.edge * 1pt,
    y: (frame.edge + frame.band) * 1pt,
  ),
)

#for part in parts {
  let slip = (kind: part.kind, page: part.page, credit: part.at("credit", default: ""))
  for key in ("pages", "home") { slip.insert(key, part.at(key, default: none)) }
  page(
    header: if "head" in part {
      (if book.sheet { sheet-head } else { running-head })((..slip, head: part.head))
    },
    footer: if part.kind not in unnumbered { foot(slip) },
    {
      setters.at(part.kind)(part)
      if slip.pages == none { place(context [#metadata(here().page()) <last-page>]) }
    },
  )
}
