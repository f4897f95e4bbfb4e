// The wraparound cover: back, spine and front on one sheet, with bleed all round.
// Each theme's cover.typ gives the same names: `front`; `backdrop` and `spine-backdrop`, which lie
// under the words; `bullet`, `divider` and `corners`; and the colours `ink`, `accent` and `on-accent`.

#import "jacket.typ": *
#import "theme.typ": pips
#import "themes/" + book.theme + "/cover.typ" as look

// Over the user's art, the words stand on panels, so that any picture leaves them legible.
#let panel(from, to, fill) = at(0.6 * margin, from * height, rect(
  width: width - 1.2 * margin,
  height: (to - from) * height,
  radius: look.corners,
  fill: fill,
))

#let front-over-art = {
  let joined(..words) = words.pos().filter(one => one != "").join(" · ", default: "")
  let above = joined(cover.series, cover.volume, cover.banner)
  panel(0.035, 0.33, ground)
  line-of(above, 24, 0.05, 0.095, display.with(fill: look.accent))
  titles(if above == "" { 0.06 } else { 0.11 }, 0.31, 110, display, aside)
  panel(0.85, 0.968, look.accent)
  let low = if cover.author == "" { 0.955 } else { 0.925 }
  line-of(joined(cover.count, cover.level), 32, 0.86, low, display.with(fill: look.on-accent))
  line-of(cover.author, 14, 0.925, 0.96, plain.with(weight: "bold", fill: look.on-accent))
}

#let hairline = thin + blend(ground, look.ink, 40%)

#let section-table(sections, dotted: true) = table(
  columns: (1fr, auto, auto),
  align: (start + horizon, horizon, end + horizon),
  inset: (column, row) => (y: 0.5em, left: (0em, 1em, if dotted { 1em } else { 0em }).at(column), right: 0em),
  stroke: (column, row) => (y: hairline),
  ..sections
    .map(((title, rank, count)) => (
      breakable(strong(title)),
      if dotted { pips(rank, 0.45 * scaled(12.5), ink: look.accent) },
      count,
    ))
    .flatten(),
)

// The ways to tell what is inside, from the fullest to the most compact.
#let insides(wide) = {
  let (sections, gutter) = (cover.sections, 18 * unit)
  let small = text.with(size: scaled(12.5))
  let fits-half((title, _, count)) = 2 * measure(small(strong(title) + h(1em) + count)).width + gutter < wide
  let halves = sections.chunks(calc.ceil(sections.len() / 2)).map(section-table.with(dotted: false))
  let ways = if sections.len() == 1 { (stack(spacing: 0.9em, section-table(sections), par(cover.about)),) } else {
    (section-table(sections),)
    if sections.all(fits-half) { (grid(columns: (1fr, 1fr), gutter: gutter, align: top, ..halves),) }
    (breakable(par(strong(sections.map(array.first).join(" / ")))),)
  }
  ways.map(small)
}

#let feature(words) = grid(
  columns: (auto, 1fr),
  gutter: 0.7em,
  align: top,
  pad(top: 0.05em, look.bullet(scaled(13) * 0.62)),
  par(leading: 0.45em, strong(words)),
)
#let features(columns) = grid(columns: (1fr,) * columns, gutter: 1.1em, ..cover.features.map(feature))

#let card(sample) = block(fill: white, inset: 6 * unit, radius: look.corners, stack(
  spacing: 6 * unit,
  fitted(sample.label, scaled(13), sample.board.side * 1pt, 2.4 * scaled(13), words => align(center, display(fill: night, words))),
  board(sample.board),
))

// The ways to show a row of samples: with the features beside it or under it, or alone.
#let displays(samples, wide) = {
  let cards = samples.map(card)
  let spare = wide - cards.map(one => measure(one).width).sum()
  let row = stack(dir: ltr, spacing: spare / calc.max(1, cards.len() - 1), ..cards)
  if cards.len() == 1 and spare > 9 * scaled(14) {
    ((grid(columns: (auto, 1fr), gutter: 18 * unit, align: horizon, row, features(1)),),)
  } else if spare >= 0pt {
    ((align(center, row), features(if wide > 20 * scaled(14) { 2 } else { 1 })),)
    if samples == cover.samples.last() { ((align(center, row),),) }
  }
}

#let barcode() = block(width: barcode-width, height: barcode-height, fill: white, {
  let (module, size) = (1.2pt, calc.max(smallest, 10pt))
  let along(modules) = barcode-width / 2 + (modules - 45.5) * module
  let depth = barcode-height - 16pt - size
  for (start, modules) in cover.barcode.bars {
    let guard = start < 3 or start in (46, 48) or start > 91
    at(along(start), 8pt, rect(width: modules * module, height: depth + if guard and size < 16pt { 6pt } else { 0pt }, fill: black))
  }
  let digits = cover.barcode.digits
  let groups = if size < 16pt { ((-8, 7, 0, 1), (3, 42, 1, 7), (50, 42, 7, 13)) } else { ((-14, 119, 0, 13),) }
  for (start, modules, ..places) in groups {
    let group = plain(size: size, fill: black, digits.slice(..places))
    at(along(start), depth + 12pt, box(width: modules * module, align(center, group)))
  }
})

// The blurb, and as much as there is room for of the samples, the features and the sections.
#let back = context {
  let x = 1.2 * margin
  let wide = width - 2 * x
  let y = 0.085 * height
  let room = calc.min(0.81 * height, height - barcode-height - barcode-inset - 12pt) - y
  set text(size: scaled(14))
  let words = stack(
    spacing: 13 * unit,
    fitted(cover.headline, scaled(34), wide, 0.18 * room, words => par(leading: 0.35em, display(words, fill: look.accent))),
    look.divider(wide),
    fitted(cover.blurb, scaled(14.5), wide, 0.66 * room, par),
  )
  context {
    let middles = (..cover.samples.map(samples => displays(samples, wide)), ()).join()
    let with-insides(middles) = insides(wide).map(inside => middles.map(parts => (..parts, inside))).join()
    let (last, gap) = (((features(1),),), 16 * unit)
    let whole(parts, gap) = block(width: wide, stack(spacing: gap, words, ..parts))
    let spare(parts) = room - measure(whole(parts, gap)).height
    let parts = (..with-insides(middles), ..middles, ..with-insides(last), ..last).find(parts => spare(parts) >= 0pt)
    let body = if parts == none { words } else { whole(parts, gap + calc.min(gap, spare(parts) / (parts.len() + 1))) }
    if cover.art != none and cover.art.wraps { panel(0.055, (y + room + 8pt) / height, ground) } else { look.backdrop }
    at(x, y, block(width: wide, height: room, align(start + horizon, body)))
  }
}

// The volume and the title, and then as many of the level, the series and the author as fit.
#let spine-words = context {
  let room = cover.spine-room * 1pt
  let badge = if cover.number == "" { 0pt } else { 44 * unit + margin }
  let length = height - margin - calc.max(margin, badge + 14 * unit)
  let at-size(size, words) = text(size: size, top-edge: "bounds", bottom-edge: "bounds", words)
  let largest(words, length) = {
    let natural = measure(at-size(100pt, words))
    calc.min(scaled(30), 96pt * calc.min(room / natural.height, length / natural.width))
  }
  let along(from, length, body) = at(0pt, from, block(width: spine, height: length, align(
    center + horizon,
    rotate(90deg, reflow: true, box(width: length, align(center, body))),
  )))
  let lesser(words) = plain(size: 0.72em, weight: "bold", fill: look.accent, words.replace("\n", " "))
  let extras = (cover.level, cover.series, cover.author).filter(words => words != "")
  let title = display(book.title.replace("\n", " "))
  let lines = range(extras.len(), -1, step: -1).map(kept => {
    let words = (title, ..extras.slice(0, kept).map(lesser)).join(h(1.3em))
    (words: words, size: largest(words, length), least: if kept > 0 { smallest / 0.72 } else { smallest })
  })
  let wanted = calc.min(lines.last().size, scaled(20))
  let line = lines.find(line => line.size >= calc.max(line.least, 0.8 * wanted))
  if line == none { return }
  if cover.art != none and cover.art.wraps { at(0pt, -bleed, rect(width: spine, height: height + 2 * bleed, fill: ground)) }
  along(height - margin - length, length, at-size(line.size, line.words))
  if badge > 0pt {
    let number = display(fill: look.on-accent, cover.number)
    at(0pt, -bleed, rect(width: spine, height: badge + bleed, fill: look.accent))
    let widest = range(10).map(digit => measure(at-size(100pt, display(str(digit) * cover.number.len()))).width)
    let upright = calc.min(scaled(40), 96pt * (room / calc.max(..widest))) // alike for all volumes
    if upright >= smallest {
      strip(margin / height, badge / height, at-size(upright, number), x: 0pt, wide: spine)
    } else {
      let size = calc.max(smallest, largest(number, badge - margin))
      along(margin, badge - margin, at-size(size, number))
    }
  }
}

#show: base
#set text(fill: look.ink)

// A panel with its bleed, beyond which nothing of it shows.
#let side(x, inset, body) = at(x, 0pt, block(
  width: width + trim-bleed,
  height: height + 2 * bleed,
  clip: true,
  at(inset, bleed, block(width: width, height: height, body)),
))

// For a screen the page is the front alone, and the rest lies off its left edge.
#let fold = if book.screen { 0pt } else { trim-bleed + width }
#let right-edge = fold + spine + width + trim-bleed
#set page(width: right-edge, height: height + 2 * bleed, margin: 0pt, fill: ground)

#if cover.art != none {
  let x = fold + if cover.art.wraps { -width - trim-bleed } else { spine }
  at(x, 0pt, image(bytes(cover.art.picture), width: right-edge - x, height: height + 2 * bleed, fit: "stretch"))
}
#if not book.screen and (cover.lettering or not cover.art.wraps) {
  side(0pt, trim-bleed, back)
  if cover.art == none { at(fold, bleed, look.spine-backdrop) }
  at(fold, bleed, block(width: spine, height: height, spine-words))
}
#if cover.lettering { side(fold + spine, 0pt, if cover.art == none { look.front } else { front-over-art }) }
#if not book.screen and cover.barcode != none {
  at(fold - safety - barcode-width, bleed + height - barcode-inset - barcode-height, barcode())
}
