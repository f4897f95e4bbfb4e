// Kids: bouncing letters in a sunny sky, over a puzzle and its friends on a hill.

#import "../../jacket.typ": *
#import "pages.typ": coral, friend, leaf, orange, paints, pen, sky, star, sun, violet

#let navy = rgb("#1d2a5b")
#let grass = rgb("#43b955")
#let ink = if is-dark(ground) { white } else { navy }
#let accent = if is-dark(ground) { sun } else { navy }
#let on-accent = if is-dark(ground) { navy } else { sun }
#let corners = 10 * unit
#let outline = pen(3 * unit, navy)

#let painted(number, size) = friend(number, size, fill: paints.at(number), ink: navy, cheeks: blend(paints.at(number), white, 50%))

// Each letter has a colour and a tilt of its own, unless its script joins letters up.
#let bouncing(words) = context {
  let joined = words.contains(regex("[^\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Hiragana}\p{Katakana}\p{Common}]"))
  let large = words.contains(regex("(?i)sudoku|数独|ナンプレ")) or text.size > 60 * unit
  let letters(paint) = if joined or text.size < 24pt { display(..paint(1), words) } else {
    box(stack(dir: ltr, spacing: 0.015em, ..words.clusters().enumerate().map(((place, letter)) => {
      let swing = if large { (-1, 1).at(calc.rem(place, 2)) } else { 0 }
      if letter == " " { 0.25em } else {
        move(dy: swing * 0.025em, rotate(swing * 4deg, display(..paint(place), letter)))
      }
    })))
  }
  let edged = letters(_ => (fill: navy, stroke: pen(0.17 * text.size, navy)))
  let colours = if large { (coral, sun, leaf, orange, rgb("#ff7fb5"), blend(violet, white, 25%)) } else { (white,) }
  box(inset: (x: 0.09em, y: 0.06em), {
    place(dy: 0.045em, edged)
    place(edged)
    letters(place => (fill: colours.at(calc.rem(place, colours.len()))))
  })
}

#let cloud(x, y, size) = for (across, down, radius) in ((-0.62, 0.12, 0.3), (-0.22, -0.1, 0.44), (0.28, 0, 0.4), (0.66, 0.16, 0.26), (0, 0.14, 0.3)) {
  disc(x + across * size, y + down * size, radius * size, fill: white)
}

#let hill(from, crest, to, fill) = at(0pt, 0pt, curve(
  fill: fill,
  curve.move((-bleed, from * height)),
  curve.quad((width / 2, crest * height), (width + bleed, to * height)),
  curve.line((width + bleed, height + bleed)),
  curve.line((-bleed, height + bleed)),
  curve.close(mode: "straight"),
))

#let rays = for ray in range(12) {
  turned(width / 2, 0.6 * height, ray * 30deg + 7deg, place(polygon(
    fill: blend(ground, white, 22%),
    (0pt, 0pt),
    (height, -0.13 * height),
    (height, 0.13 * height),
  )))
}

#let card = {
  let under(row, column, clue, tint) = tile(
    blend((sun, white, white, sky, coral).at(tint), white, 72%),
    if piece.shapes and clue > 0 { align(center + horizon, painted(clue - 1, 0.74 * piece-cell)) },
  )
  block(fill: white, stroke: outline, inset: 8 * unit, radius: 14 * unit, showpiece(navy, under))
}

#let front = {
  rays
  cloud(0.08 * width, 0.42 * height, 62 * unit)
  cloud(0.97 * width, 0.62 * height, 58 * unit)
  hill(0.84, 0.62, 0.7, rgb("#8fdc6a"))
  hill(0.84, 0.7, 0.75, grass)
  topline(19, display, accent, on-accent, corners)
  titles(below-topline, 0.375, 130, bouncing, display)

  let (x, y) = ((width - piece-side) / 2, 0.615 * height - piece-side / 2)
  at(x - 8 * unit, y - 8 * unit, rotate(3deg, card))
  at(x - 84 * unit, 0.69 * height, rotate(-12deg, painted(3, 104 * unit)))
  turned(x + piece-side + 20 * unit, 0.83 * height, -76deg, pencil(165 * unit, coral, outline: pen(1.8 * unit, navy)))
  let burst(x, y, radius, spikes, fill, ..words) = {
    at(x - radius, y - radius, shape(spiky(spikes, 0.84), 2 * radius, fill: fill, stroke: outline))
    at(x - 0.6 * radius, y - 0.62 * radius, tally(..words, 1.2 * radius, fill: navy))
  }
  burst(calc.min(width - margin - 34 * unit, x + piece-side + 40 * unit), y + 44 * unit, 60 * unit, 14, sun, ..cover.tally)
  if cover.number != "" {
    let x = calc.max(margin + 26 * unit, x - 40 * unit)
    burst(x, y + 44 * unit, 50 * unit, 10, white, cover.number, cover.volume-word, word-first: true)
  }
  let wide = calc.min(measure-width, 330 * unit)
  at((width - wide) / 2, 0.845 * height, rect(width: wide, height: 0.078 * height, radius: 26 * unit, fill: navy))
  line-of(cover.level, 38, 0.855, 0.913, display.with(fill: sun), x: (width - 0.88 * wide) / 2, wide: 0.88 * wide)
  line-of(cover.author, 16, 0.933, 0.966, display.with(fill: navy))
}

#let backdrop = {
  cloud(0.95 * width, 0.02 * height, 60 * unit)
  cloud(0.04 * width, 0.01 * height, 44 * unit)
  hill(0.84, 0.81, 0.84, grass)
  for (place, number) in (0, 2, 4).enumerate() {
    if margin + (place + 1) * 54 * unit > width - barcode-width - safety { break }
    at(margin + place * 54 * unit, 0.87 * height, rotate((place - 1) * 8deg, painted(number, 46 * unit)))
  }
}

#let spine-backdrop = at(-0.5pt, 0.84 * height, rect(width: spine + 1pt, height: 0.16 * height + bleed, fill: grass))
#let bullet(size) = star(1.5 * size, fill: sun, stroke: pen(thin, navy))
#let divider(width) = line(length: width, stroke: (..pen(4 * unit, accent), dash: (0pt, 10 * unit)))
