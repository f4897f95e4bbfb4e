// Kids: round corners, stars, and shapes with faces. In black and white they can be coloured in.

#import "../../style.typ": *

#let edge = center
#let pen(weight, ink) = (paint: ink, thickness: calc.max(thin, weight), join: "round", cap: "round")

#let (coral, sun, leaf, violet, orange, sky) = ("#ff5a5f", "#ffd52e", "#4cc764", "#a478f0", "#ff9a2e", "#3fb6f2").map(rgb)
#let paints = (coral, sky, leaf, sun, rgb("#ff7fb5"), violet, orange, sun, coral)

#let star(size, ..style) = shape(spiky(5, 0.5), size, ..style)
#let pip(size, filled, ink) = star(1.7 * size, fill: if filled { ink }, stroke: pen(thin, ink))
#let numeral(number, size) = display(fill: hue, size: 1.1 * size, str(number))
#let underscore = line(start: (1.5pt, 0pt), length: 100% - 3pt, stroke: (..pen(3pt, hue), dash: (0pt, 7pt)))

// Shape `number` of the puzzles' shapes, with a face.
#let friend(number, size, fill: auto, ink: black, cheeks: none) = box(width: size, height: size, {
  let fill = if fill != auto { fill } else if book.colour == none { white } else { paints.at(number) }
  let (drop, scale) = ((0, 1.15), (0, 1.15), (0.17, 0.8), (0.04, 0.74), (-0.04, 1)).at(number, default: (0, 0.6))
  let (x, y, unit) = (size / 2, (0.5 + drop) * size, scale * size / 100)
  place(top + left, shape(book.shapes.at(number), size, fill: fill, stroke: pen(calc.min(size / 26, 5pt), ink)))
  for side in (-1, 1) {
    if cheeks != none { disc(x + side * 22 * unit, y + 6 * unit, 6 * unit, fill: cheeks) }
    disc(x + side * 13 * unit, y - 7 * unit, 5.2 * unit, fill: ink)
    disc(x + (side * 13 + 1.6) * unit, y - 8.8 * unit, 1.7 * unit, fill: white)
  }
  at(x, y, curve(
    stroke: pen(3.8 * unit, ink),
    curve.move((-11 * unit, 6 * unit)),
    curve.quad((0pt, 21 * unit), (11 * unit, 6 * unit)),
  ))
})

#let friends(numbers, size) = box(inset: 0.1 * size, stack(dir: ltr, spacing: 0.16 * size, ..numbers
  .enumerate()
  .map(((place, number)) => rotate((-8deg, 7deg).at(calc.rem(place, 2)), friend(number, size)))))

#let emblem(width) = friends((0, 2, 3, 4, 1), text-width / 6.2)

// Someone to colour in.
#let closing(heading, room) = if room.height > 0.25 * text-height {
  let number = (3, 4, 0, 2).at(calc.rem(seed-of(heading), 4))
  align(center + horizon, friend(number, 0.72 * calc.min(room.width, room.height)))
}

#let opening(heading, under, scale) = align(center, stack(
  friends(range(3).map(step => calc.rem(seed-of(heading.first()) + 2 * step, 5)), 0.105 * scale * text-height),
  0.02 * text-height,
  block(width: 100% - 3pt, stroke: 3pt + hue, radius: 22pt, inset: (x: 14pt, y: 0.04 * scale * text-height), stack(
    spacing: 0.028 * scale * text-height,
    lettered(heading, text-width / 8, text-width - 40pt, 0.13 * scale * text-height, display),
    ..under,
  )),
))
