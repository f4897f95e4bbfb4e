// Modern: flush left, with solid bars and quarter circles.

#import "../../style.typ": *

#let edge = start

#let pip(size, filled, ink) = square(size: size, fill: if filled { ink }, stroke: thin + ink)
#let numeral(number, size) = display(fill: hue, size: 1.15 * size, str(number))
#let underscore = rect(width: 100%, height: 4pt, fill: hue)

// One of a few figures in a square: a quarter circle, a leaf, a disc or a triangle.
#let motif(number, side, ink) = {
  let turned(body) = rotate(90deg * calc.quo(number, 5), block(width: side, height: side, body))
  let (zero, bend) = (0pt, 0.448 * side)
  let arc = curve.cubic((side - bend, zero), (side, bend), (side, side))
  let back = curve.cubic((bend, side), (zero, side - bend), (zero, zero))
  let quarter = curve(fill: ink, arc, curve.line((zero, side)), curve.close(mode: "straight"))
  turned(place((
    quarter,
    circle(width: side, fill: ink),
    curve(fill: ink, arc, back),
    quarter,
    polygon(fill: ink, (zero, zero), (side, side), (zero, side)),
  ).at(calc.rem(number, 5))))
}

#let frieze(width, columns, rows, seed) = {
  let side = width / columns
  block(width: width, height: rows * side, for index in range(columns * rows) {
    let number = calc.rem((index + seed) * (index + 3) * 7 + 3 * index + seed, 23)
    let ink = (hue, tint, if book.colour == none { luma(130) } else { blend(hue, tint, 50%) }).at(calc.rem(index + calc.quo(index, columns) + seed, 3))
    at(calc.rem(index, columns) * side, calc.quo(index, columns) * side, motif(number, side, ink))
  })
}

#let emblem(width) = frieze(text-width, calc.ceil(2 * text-width / width), 2, 1)

#let closing(heading, room) = if room.height > 0.35 * text-height {
  let rows = calc.floor(0.75 * room.height / (text-width / 7))
  align(bottom, frieze(text-width, 7, rows, seed-of(heading)))
}

#let opening(heading, under, scale) = stack(
  frieze(text-width, int(7 / scale / scale), 1, seed-of(heading.first())),
  0.05 * scale * text-height,
  lettered(heading, scale * text-width / 5.6, text-width, 0.17 * scale * text-height, display, edge: start),
  0.04 * scale * text-height,
  grid(columns: (1fr, auto), align: horizon, ..under),
  0.02 * scale * text-height,
  underscore,
)
