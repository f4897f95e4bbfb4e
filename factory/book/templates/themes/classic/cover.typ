// Classic: gilt lettering on cloth, over a still life of a puzzle, a pencil and a prop that suits the book.

#import "../../jacket.typ": *
#import "pages.typ": flourish, lozenge
#import "props.typ": cream, gold, props

#let ink = if is-dark(ground) { cream } else { night }
#let accent = if is-dark(ground) { gold } else { blend(ground, night, 75%) }
#let on-accent = if is-dark(ground) { blend(ground, night, 35%) } else { cream }
#let deep = blend(ground, night, if is-dark(ground) { 35% } else { 14% })
#let shadow = blend(deep, black, 40%)
#let corners = 2 * unit

#let (prop, weave) = props.at(cover.flavour)

#let cloth(from, to) = at(0pt, from * height, block(
  width: width + bleed,
  height: (to - from) * height,
  fill: deep,
  clip: true,
  {
    let pitch = 27 * unit
    for row in range(calc.ceil((to - from) * height / pitch) + 1) {
      for column in range(calc.ceil(width / pitch) + 2) {
        let fill = blend(deep, ground, 75%)
        at((column - 0.5) * pitch, (row - 0.5) * pitch, shape(weave, pitch, fill: fill))
      }
    }
  },
))

#let sheet = {
  let washes = ("#fff8e8", "#fadf96", "#c5e3d6", "#f8cdb8", "#cfdaf2").map(rgb)
  let wash(row, column, clue, tint) = tile(washes.at(tint))
  let paper(fill, ..body) = block(fill: fill, inset: 9 * unit, radius: corners, ..body)
  at(5 * unit, 7 * unit, paper(shadow, box(width: piece-side, height: piece-side)))
  paper(cream, showpiece(blend(ground, night, if is-dark(ground) { 45% } else { 85% }), wash))
}

#let seal(x, y, radius, figure, word, fill, ink, ..order) = {
  let rosette(dx, fill) = at(x - radius + dx, y - radius + 1.4 * dx, shape(spiky(28, 0.92), 2 * radius, fill: fill))
  rosette(3 * unit, shadow)
  rosette(0pt, fill)
  disc(x, y, 0.83 * radius, stroke: thin + ink)
  at(x - 0.62 * radius, y - 0.64 * radius, tally(figure, word, 1.24 * radius, fill: ink, ..order))
}

#let spaced(words, ..style) = text(weight: "bold", tracking: 0.06em, ..style, words)

#let front = {
  cloth(0.43, 0.84)
  at(0pt, 0.43 * height, rule(length: width + bleed, weight: 1.5 * unit, ink: accent))
  topline(19, spaced.with(fill: accent), accent, on-accent, corners)
  titles(below-topline, 0.385, 130, display, aside.with(fill: accent))
  let middle = width / 2 + 14 * unit
  at(middle - piece-side / 2 - 9 * unit, 0.635 * height - piece-side / 2 - 9 * unit, rotate(-4deg, sheet))
  at(middle + piece-side / 2 + 34 * unit, 0.535 * height, prop(56 * unit, shadow))
  turned(middle + piece-side / 2 + 16 * unit, 0.82 * height, -66deg, pencil(160 * unit, gold))
  let left = calc.max(margin + 44 * unit, middle - piece-side / 2 - 36 * unit)
  seal(left, 0.52 * height, 62 * unit, ..cover.tally, gold, blend(ground, night, if is-dark(ground) { 35% } else { 85% }))
  band(0.84, 0.925, accent)
  let label = (cover.level, cover.volume).filter(words => words != "").join("  ·  ")
  line-of(label, 38, 0.85, 0.915, display.with(fill: on-accent))
  line-of(cover.author, 17, 0.932, 0.966, spaced)
}

#let backdrop = {
  at(-bleed, 0pt, {
    cloth(-(bleed + 2pt) / height, 0.045)
    at(0pt, 0.045 * height, rule(length: width + bleed, weight: 1.5 * unit, ink: accent))
  })
  imprint(display.with(fill: accent))
}

#let spine-backdrop = none
#let bullet(size) = lozenge(size, fill: accent)
#let divider(width) = flourish(width, size: 7 * unit, ink: accent)
