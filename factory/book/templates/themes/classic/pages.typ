// Classic: centred, with fine rules and lozenges.

#import "../../style.typ": *

#let edge = center
#let lozenge(size, ..style) = shape(spiky(2, 1), size, ..style)

#let pip(size, filled, ink) = circle(width: size, fill: if filled { ink }, stroke: thin + ink)
#let numeral(number, size) = display(fill: hue, size: 1.12 * size, str(number))

#let flourish(width, size: 7pt, ink: hue) = box(width: width, grid(
  columns: (1fr, auto, auto, auto, 1fr),
  column-gutter: 0.6 * size,
  align: horizon,
  rule(ink: ink),
  ..(0.6, 1.2, 0.6).map(share => lozenge(share * size, fill: ink)),
  rule(ink: ink),
))

#let underscore = stack(spacing: 2.6pt, rule(weight: 1.4pt, ink: hue), rule(ink: hue))

// Nine boxes of nine, stood on a corner.
#let emblem(width) = block(width: width, height: width, for cell in range(81) {
  let (row, column) = (calc.quo(cell, 9), calc.rem(cell, 9))
  let along(index) = (index + 0.35 * calc.quo(index, 3)) * width / 19.4
  let ring = calc.max(calc.abs(row - 4), calc.abs(column - 4))
  let dark = ring == 0 or ring == 2 or (ring == 4 and calc.even(row + column))
  at(
    width / 2 + along(column) - along(row) - width / 23,
    along(column) + along(row),
    lozenge(width / 11.5, fill: if dark { hue } else { tint }),
  )
})

#let closing(heading, room) = if room.height > 0.3 * text-height {
  align(center + horizon, emblem(0.13 * text-height))
}

#let opening(heading, under, scale) = block(width: 100%, stroke: 1.4pt + hue, inset: 3.5pt, outset: -0.7pt, block(
  width: 100%,
  stroke: thin + hue,
  inset: (x: 14pt, y: 0.045 * scale * text-height),
  align(center, stack(
    spacing: 0.03 * scale * text-height,
    lettered(heading, scale * text-width / 7.5, text-width - 40pt, 0.15 * scale * text-height, display),
    flourish(0.42 * text-width),
    ..under,
  )),
))
