// What the interior and the cover share. All words arrive as JSON strings, never as markup.

#import "/drawing/board.typ": at, draw

#let book = json(bytes(sys.inputs.book))
#let frame = book.frame
#let smallest = frame.smallest * 1pt
#let body-size = if book.large-print { smallest } else { book.text-scale * frame.body * 1pt }
#let text-width = (frame.width - frame.inside - frame.edge) * 1pt
#let text-height = (frame.height - 2 * (frame.edge + frame.band)) * 1pt
#let thin = 0.75pt  // the thinnest line that printers allow
#let grey = luma(110)
#let blend(colour, other, share) = color.mix((colour, 100% - share), (other, share), space: rgb)

// Ornaments are black and grey or, in a book in colour, shades of its cover. The grey is just
// over the lightest that printers allow.
#let (hue, tint) = if book.colour == none { (black, luma(200)) } else {
  let (lightness, chroma, angle, _) = oklch(rgb(book.colour)).components()
  let shade(lightness, most) = rgb(oklch(lightness, calc.min(1.3 * chroma, most), angle))
  (shade(calc.clamp(lightness / 1%, 40, 52) * 1%, 0.17), shade(82%, 0.09))
}

#let is-recto(page) = book.screen or calc.odd(page)

// On a screen, a link; navigation.py points it at its page.
#let to-page(number, body) = if book.screen and number != none { link("page:" + str(number), body) } else { body }
#let tappable(number, words) = if book.screen and words != "" {
  to-page(number, underline(offset: 0.2em, stroke: thin + hue, text(fill: hue, words)))
} else { words }

#let points(..numbers) = numbers.pos().map(number => number * 1pt)

// A size relative to the body text, but never under the book's least.
#let sized(ratio) = calc.max(smallest, ratio * body-size)

#let base(body) = {
  set document(date: none)
  set text(font: book.fonts.text, fallback: false, size: body-size, lang: book.language)
  set text(number-type: "lining")
  set block(spacing: 0pt)
  body
}

#let display(body, ..style) = text(font: book.fonts.headings, weight: "bold", ..style, body)
#let plain(body, ..style) = text(font: book.fonts.digits, ..style, body)
#let aside(body, ..style) = text(
  style: if book.italics and not book.large-print { "italic" } else { "normal" },
  ..style,
  body,
)

// Words as a line breaker sees them: these scripts need no spaces in order to break.
#let word-character = "[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
#let word = regex(word-character + "+")
#let endless = 26  // a word of so many letters may break anywhere
#let endless-word = regex(word-character + "{" + str(endless) + ",}")

#let breakable(body) = {
  show endless-word: run => run.text.clusters().map(box).join()
  body
}

// Stops the build; typeset.py turns this into a message for the user.
#let too-long(words) = panic("too long: " + words)

// `style(words)` at the largest size, down from `size`, that fits in the width and the height.
#let fitted(words, size, width, height, style) = context {
  let unbroken = text(size: size, style(words))
  let natural = measure(unbroken)
  if natural.width <= width and natural.height <= height { return block(width: width, unbroken) }
  let size = size
  while true {
    let whole = block(width: width, breakable(text(size: size, style(words))))
    let may-break = size < 24pt
    let too-wide = words
      .matches(word)
      .any(((text: one, ..)) => {
        let breaks = may-break and one.contains(endless-word)
        not breaks and measure(text(size: size, style(one))).width > width
      })
    if not too-wide and measure(whole).height <= height { return whole }
    if size <= smallest { too-long(words) }
    size = calc.max(smallest, size * 0.94)
  }
}

// A title, broken in whichever of the ways from titles.py sets largest, up to `size`.
#let lettered((words, settings), size, width, height, style, edge: center) = context {
  let tall = if words.contains(regex("[\p{Lu}--A-Z]|\p{Lo}")) { 0.12 } else { 0 } // É, or kanji
  let set-at(size, lines) = stack(..lines
    .enumerate()
    .map(((row, (line, share))) => {
      let (above, larger) = lines.at(row - 1)
      let hanging = if above.contains(regex("[gjpqyQ,]")) { 0.27 } else { 0.12 }
      let gap = if row > 0 { (0.12 + tall + hanging * larger) * size } else { 0pt }
      pad(top: gap, align(edge, text(size: share * size, style(line))))
    }))
  let tried = settings.map(((lines, merit)) => {
    let natural = measure(set-at(100pt, lines))
    let most = calc.min(size, 99pt * calc.min(width / natural.width, height / natural.height))
    (size: most, worth: most * merit, lines: lines)
  })
  let usable = tried.filter(one => one.lines.all(line => line.last() * one.size >= smallest))
  let best = usable.sorted(key: one => -one.worth).at(0, default: none)
  if best == none or best.size < calc.min(0.3 * size, 16pt) {
    set align(edge)
    set par(leading: 0.35em)
    fitted(words, size, width, height, style)
  } else {
    block(width: width, set-at(best.size, best.lines))
  }
}

#let pictures = json(bytes(sys.inputs.pictures))
#let picture(name, side) = image(bytes(pictures.at(name)), width: side, height: side, fit: "contain")

// A grid, as `Boards.draw` gives it.
#let board = draw.with(font: book.fonts.digits, picture: picture)

// A closed outline of points about the origin, such as one of `book.shapes`, in a square.
#let shape(outline, size, ..style) = box(width: size, height: size, place(polygon(
  ..style,
  ..outline.map(point => point.map(length => (1 + length) * size / 2)),
)))

// The outline of a star, a rosette or a burst.
#let spiky(spikes, depth) = range(2 * spikes).map(corner => {
  let (angle, reach) = (corner * 180deg / spikes, if calc.even(corner) { 1 } else { depth })
  (reach * calc.sin(angle), -reach * calc.cos(angle))
})

// A number that differs from one heading to the next, to vary an ornament by.
#let seed-of(words) = array(bytes(words)).sum(default: 0)

#let rule(length: 100%, weight: thin, ink: black) = line(length: length, stroke: weight + ink)
#let disc(x, y, radius, ..style) = at(x - radius, y - radius, circle(radius: radius, ..style))
