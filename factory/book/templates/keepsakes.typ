// The name page and the certificate of a children's book.

#import "style.typ": *
#import "themes/kids/pages.typ": friend, friends, pen, star

#let to-write-on(width) = line(length: width, stroke: (..pen(1.5pt, black), dash: (0pt, 4.5pt)))
#let words-in(words, size, share, style) = fitted(words, size, 0.8 * text-width, share * text-height, style)

#let name-page(part) = block(width: 100%, height: 100%, {
  set align(center)
  v(1fr)
  friend(3, 0.27 * text-height)
  v(0.7fr)
  words-in(part.words, text-width / 12, 0.14, display)
  v(1fr)
  to-write-on(0.85 * text-width)
  v(0.7fr)
  words-in(part.age, sized(1.5), 0.06, display)
  v(0.25fr)
  circle(width: 0.13 * text-height, stroke: 2pt + black)
  v(1fr)
})

#let certificate(part) = block(width: 100%, height: 100%, {
  let (heading, awarded, reason, date, signed) = part.words
  let size = text-width / 24
  let (across, down) = (text-width, text-height).map(length => calc.floor(length / size / 1.35))
  for column in range(across + 1) {
    for row in if column in (0, across) { range(down + 1) } else { (0, down) } {
      let (x, y) = (column / across * (text-width - size), row / down * (text-height - size))
      at(x, y, star(size, fill: if calc.even(row + column) { hue } else { tint }))
    }
  }
  set align(center)
  v(1.5fr)
  friends((0, 3, 4), 0.12 * text-height)
  v(0.7fr)
  words-in(heading, text-width / 7, 0.13, display)
  v(0.8fr)
  words-in(awarded, sized(1.4), 0.08, text)
  v(1.2fr)
  to-write-on(0.7 * text-width)
  v(0.5fr)
  words-in(reason, sized(1.4), 0.16, text)
  v(1.5fr)
  grid(
    columns: (0.38 * text-width,) * 2,
    row-gutter: 0.8em,
    ..(to-write-on(0.32 * text-width),) * 2,
    date, signed,
  )
  v(1.4fr)
})
