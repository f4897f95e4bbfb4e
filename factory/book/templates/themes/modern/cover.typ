// Modern: heavy type on a flat colour, over the first puzzle as a mosaic of quarter circles.

#import "../../jacket.typ": *
#import "pages.typ": motif

#let ink = if is-dark(ground) { white } else { night }
#let (yellow, red, blue, green, pink) = ("#ffcf24", "#e23b24", "#1747c8", "#00a077", "#f7a8c4").map(rgb)
#let accent = if is-dark(ground) { yellow } else { night }
#let on-accent = if is-dark(ground) { night } else { ground }
#let bright = if is-dark(ground) { yellow } else { ground } // what stands out on black
#let corners = 0pt
#let pairs = ((red, pink), (yellow, night), (blue, yellow), (pink, blue), (green, yellow), (night, red), (yellow, red))

#let pattern(number, side) = {
  let (back, fore) = pairs.at(calc.rem(number, pairs.len()))
  block(width: side, height: side, fill: back, motif(calc.rem(number, 20), side, fore))
}

#let scatter(row, column) = calc.rem(seed-of(cover.flavour) * (row + 1) + 31 * row * row + 17 * column * column + 11 * row * column + 5 * row + 3 * column, 97)

// Clues stay on white. Where cages or regions have to show, each takes one pale colour.
#let mosaic(row, column, clue, tint) = if not piece.plain {
  tile(blend((white, yellow, pink, green, blue).at(tint), white, (0%, 25%, 15%, 55%, 65%).at(tint)))
} else if clue > 0 { tile(white) } else { pattern(scatter(row, column), piece-cell) }

#let front = {
  let upper = 0.86 * height - piece-side
  let left = width - margin - piece-side
  let half = piece-side / 2
  topline(17, plain.with(weight: "bold"), accent, on-accent, corners, edge: start)
  titles(below-topline, upper / height - 0.035, 170, display, plain, edge: start)

  band(upper / height, 1, night)
  at(left, upper, showpiece(night, mosaic))
  let from = calc.max(safety, margin - 12 * unit)
  let inner = calc.min(left - from - 8 * unit, half) - 12 * unit
  let label(y, ..words) = at((from + left - inner) / 2, y + (half - inner) / 2, tally(..words))
  at(0pt, upper, rect(width: left, height: half, fill: white))
  label(upper, ..cover.tally, inner, fill: night)
  if cover.number == "" {
    let side = half / 2
    at(0pt, upper + half, block(width: left, height: half, clip: true, {
      for column in range(calc.ceil(left / side)) {
        for row in (0, 1) {
          let number = ((0, 5, 1), (16, 10, 2)).at(row).at(calc.rem(column, 3))
          at(left - (column + 1) * side, row * side, pattern(number, side))
        }
      }
    }))
  } else {
    at(0pt, upper + half, rect(width: left, height: half, fill: if ground == red { blue } else { red }))
    label(upper + half, cover.number, cover.volume-word, inner, word-first: true, fill: white)
  }
  let wide = if cover.author == "" { measure-width } else { 0.64 * measure-width }
  line-of(cover.level, 50, 0.88, 0.962, display.with(fill: bright), wide: wide, edge: start)
  let author = plain.with(weight: "bold", fill: white)
  line-of(cover.author, 14, 0.88, 0.962, author, x: margin + 0.67 * measure-width, wide: 0.33 * measure-width, edge: end)
}

#let backdrop = {
  let side = width / calc.ceil(width / (0.055 * height))
  for column in range(-1, int(calc.round(width / side))) {
    for row in (-2, -1, 0) { at(column * side, row * side, pattern(scatter(row + 2, column + 1), side)) }
  }
  imprint(display)
}

#let spine-backdrop = none
#let bullet(size) = motif(0, size, accent)
#let divider(width) = rect(width: width, height: 4 * unit, fill: accent)
