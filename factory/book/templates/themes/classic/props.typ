// What lies beside the puzzle on a classic cover, seen from above. Each prop is drawn about the
// origin, within a radius `r`. blurb.py names the flavours.

#import "../../jacket.typ": *

#let cream = rgb("#fff8e8")
#let gold = rgb("#f2c14e")
#let brass = rgb("#b9862b")
#let red = rgb("#c8372d")

#let toward(angle, reach) = (reach * calc.sin(angle), -reach * calc.cos(angle))
#let round(radius, ..style) = disc(0pt, 0pt, radius, ..style)
#let rounded(weight, paint) = (paint: paint, thickness: calc.max(thin, weight), cap: "round", join: "round")
#let spoke(angle, from, to, weight, paint) = at(0pt, 0pt, curve(
  stroke: rounded(weight, paint),
  curve.move(toward(angle, from)),
  curve.line(toward(angle, to)),
))
#let patch(fill, ..corners) = at(0pt, 0pt, polygon(fill: fill, ..corners))
#let shaded(r, body) = at(0.06 * r, 0.09 * r, body)
#let glint(r, paint) = at(0pt, 0pt, curve(
  stroke: rounded(r / 9, paint),
  curve.move((-0.72 * r, -0.12 * r)),
  curve.quad((-0.6 * r, -0.64 * r), (-0.1 * r, -0.72 * r)),
))

#let cup(r, shadow, rim, drink) = {
  shaded(r, round(r, fill: shadow))
  round(r, fill: cream)
  round(0.92 * r, stroke: rounded(r / 40, gold))
  shaded(0.7 * r, round(0.7 * r, fill: rgb("#dfd3ba")))
  spoke(142deg, 0.6 * r, 0.88 * r, 0.24 * r, rgb("#cdbf9f"))
  spoke(142deg, 0.6 * r, 0.88 * r, 0.2 * r, white)
  for (share, fill) in ((0.66, "#ffffff"), (0.57, rim), (0.5, drink)) { round(share * r, fill: rgb(fill)) }
}

#let coffee(r, shadow) = cup(r, shadow, "#c8925a", "#4f2a14") + glint(r / 2, rgb("#a9744a"))

#let tea(r, shadow) = cup(r, shadow, "#e0a04a", "#b85c17") + at(-0.1 * r, -0.08 * r, {
  round(0.31 * r, fill: rgb("#f7d534"))
  round(0.27 * r, fill: cream)
  round(0.24 * r, fill: rgb("#fbe77e"))
  for step in range(8) { spoke(step * 45deg, 0pt, 0.24 * r, r / 40, cream) }
})

#let lens(r, shadow, paint) = {
  shaded(r, round(r, fill: shadow))
  round(r, fill: rgb("#cfe3ee"), stroke: rounded(r / 7, paint))
  glint(r, white)
}

#let spectacles(r, shadow) = turned(-0.1 * r, 0.1 * r, 62deg, {
  for side in (-1, 1) {
    at(side * 1.0 * r, 0pt, spoke(-side * 52deg, 0pt, 1.3 * r, r / 13, brass))
  }
  at(0pt, -0.1 * r, spoke(90deg, -0.2 * r, 0.2 * r, r / 13, gold))
  for side in (-1, 1) { at(side * 0.58 * r, 0pt, lens(0.44 * r, shadow, gold)) }
})

#let magnifier(r, shadow) = at(-0.1 * r, -0.1 * r, {
  shaded(r, spoke(155deg, 0.7 * r, 1.7 * r, 0.26 * r, shadow))
  spoke(155deg, 0.7 * r, 1.7 * r, 0.26 * r, rgb("#8a4b22"))
  spoke(155deg, 0.7 * r, 0.95 * r, 0.28 * r, gold)
  lens(0.72 * r, shadow, gold)
})

#let dial(r, shadow, marks, face) = {
  at(..toward(25deg, 1.04 * r), round(0.17 * r, stroke: rounded(r / 14, gold)))
  shaded(r, round(0.86 * r, fill: shadow))
  round(0.86 * r, fill: gold)
  round(0.74 * r, fill: cream, stroke: rounded(r / 30, brass))
  for step in range(marks) { spoke(25deg + step * 360deg / marks, 0.58 * r, 0.66 * r, r / 28, night) }
  face
  round(0.06 * r, fill: brass)
}

#let watch(r, shadow) = dial(r, shadow, 12, {
  spoke(-35deg, 0pt, 0.36 * r, r / 14, night)
  spoke(85deg, 0pt, 0.52 * r, r / 20, night)
})

#let compass(r, shadow) = dial(r, shadow, 16, for (turn, paint) in ((90deg, gold), (270deg, gold), (180deg, night), (0deg, red)) {
  let point(angle, reach) = toward(25deg + turn + angle, reach * r)
  patch(paint, (0pt, 0pt), point(-45deg, 0.15), point(0deg, 0.54), point(45deg, 0.15))
})

#let die(side, shadow, spots) = {
  let face(fill) = at(-side / 2, -side / 2, square(size: side, radius: side / 6, fill: fill))
  shaded(side, face(shadow))
  face(red)
  for spot in spots {
    disc((calc.rem(spot, 3) - 1) * 0.27 * side, (calc.quo(spot, 3) - 1) * 0.27 * side, side / 11, fill: cream)
  }
}

#let dice(r, shadow) = {
  turned(-0.15 * r, -0.42 * r, 18deg, die(0.86 * r, shadow, (0, 2, 6, 8)))
  turned(0.12 * r, 0.66 * r, -24deg, die(0.86 * r, shadow, (0, 2, 4, 6, 8)))
}

#let fan(r, shadow) = turned(-0.25 * r, 0.7 * r, 22deg, {
  let edges = range(11).map(fold => (fold - 5) * 11deg)
  shaded(r, patch(shadow, (0pt, 0pt), ..edges.map(angle => toward(angle, 1.5 * r))))
  for angle in edges { spoke(angle, -0.15 * r, 0.7 * r, r / 16, gold) }
  for (fold, (one, other)) in edges.windows(2).enumerate() {
    let leaf(paint, from, to) = patch(paint, ..((one, from), (one, to), (other, to), (other, from)).map(((angle, reach)) => toward(angle, reach * r)))
    leaf(blend(red, night, calc.rem(fold, 2) * 18%), 0.6, 1.5)
    leaf(blend(cream, night, calc.rem(fold, 2) * 12%), 1.25, 1.36)
  }
  round(0.07 * r, fill: cream)
})

// Each side is a shoulder, a knob that goes out or in, and another shoulder.
#let jigsaw-piece(side, fill) = at(0pt, 0pt, curve(fill: fill, curve.move((-side / 2, -side / 2)), ..range(4).map(turn => {
  let (angle, out) = (turn * 90deg, if calc.even(turn) { 1 } else { -0.85 })
  let point(along, away) = {
    let (x, y) = (along * side, -(0.5 + out * away) * side)
    (x * calc.cos(angle) - y * calc.sin(angle), x * calc.sin(angle) + y * calc.cos(angle))
  }
  (curve.line(point(-0.1, 0)), curve.cubic(point(-0.42, 0.42), point(0.42, 0.42), point(0.1, 0)), curve.line(point(0.5, 0)))
}).flatten()))

#let pieces(r, shadow) = for (x, y, angle, paint) in ((-0.1, -0.45, 65deg, gold), (0.1, 0.7, -20deg, red)) {
  shaded(r, turned(x * r, y * r, angle, jigsaw-piece(0.8 * r, shadow)))
  turned(x * r, y * r, angle, jigsaw-piece(0.8 * r, paint))
}

// For each flavour, its prop and the figure that is woven into the cloth.
#let props = (
  easy: (coffee, spiky(2, 1)),
  medium: (tea, spiky(16, 1)),
  hard: (spectacles, spiky(4, 0.4)),
  expert: (watch, spiky(3, 1)),
  master: (magnifier, spiky(8, 0.72)),
  extreme: (magnifier, ((0, -1), (1, 1), (-1, 1))),
  cages: (dice, ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8))),
  grids: (fan, ((-1, 0), (0, -1), (1, 0), (1, 1), (0, 0), (-1, 1))),
  regions: (pieces, ((-1, -1), (0, -1), (0, 0), (1, 0), (1, 1), (-1, 1))),
  rule: (watch, spiky(6, 0.58)),
  variety: (compass, spiky(4, 0.6)),
)
