// Draws a sketch, as `as_typst` in typeset.py gives it. Typst remembers the result of each call,
// so ink that repeats from figure to figure, such as the ruling, is built only once.

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

// A grey stays a grey in the PDF, where it takes black ink alone.
#let ink-of(hex) = {
  let colour = rgb(hex)
  let (red, green, blue, _) = colour.components()
  if red == green and green == blue { luma(red) } else { colour }
}

#let moves(paths, closed) = for path in paths {
  let (first, ..rest) = path.map(((x, y)) => (x * 1pt, y * 1pt))
  (curve.move(first), ..rest.map(curve.line))
  if closed { (curve.close(mode: "straight"),) }
}

#let lines(paint, paths, colour, weight, dash, round) = at(0pt, 0pt, curve(
  stroke: (
    paint: paint(colour),
    thickness: weight * 1pt,
    ..if round { (cap: "round", join: "round") } else if dash == () { (cap: "square") } else {
      (dash: dash.map(length => length * 1pt))
    },
  ),
  ..moves(paths, false),
))

#let painted(paint, fill, colour, weight) = (
  fill: if fill != none { paint(fill) },
  stroke: if colour != none { (paint: paint(colour), thickness: weight * 1pt, join: "round") },
)

#let polygons(paint, paths, ..inks) = at(0pt, 0pt, curve(
  ..painted(paint, ..inks),
  ..moves(paths, true),
))

#let disc(paint, x, y, radius, ..inks) = at((x - radius) * 1pt, (y - radius) * 1pt, circle(
  radius: radius * 1pt,
  ..painted(paint, ..inks),
))

// A run is one word or, if it has a `sample`, characters and spaces that stand `pitch` apart.
#let words(paint, runs, size, colour, bold, pitch) = {
  set text(size: size * 1pt, fill: paint(colour), weight: if bold { "bold" } else { "regular" })
  context {
    let (width, height) = measure("8")
    let even = (
      calc.abs(measure("1").width - width) + calc.abs(measure("47").width - 2 * width) < 0.01pt
    )
    let put(x, y, width, body) = place(
      top + left,
      dx: x * 1pt - width / 2,
      dy: y * 1pt - height / 2,
      block(width: 100cm, body),
    )
    for (x, y, run, sample) in runs {
      if sample == "" {
        let word = if run.len() > 1 { text(number-width: "proportional", run) } else { run }
        put(x, y, measure(word).width, word)
      } else if even or sample != "8" {
        // If all have one width, a space as wide stands for a blank and tracking does the rest.
        let width = if sample == "8" { width } else { measure(sample).width }
        put(x, y, width, text(spacing: 0% + width, tracking: pitch * 1pt - width, run))
      } else {
        for (index, digit) in run.clusters().enumerate() {
          if digit != " " { put(x + index * pitch, y, measure(digit).width, digit) }
        }
      }
    }
  }
}

// `font` is the face of the symbols; by default, that of the text around the figure.
// `paint` turns "#rrggbb" into a colour. `picture` draws a user's symbol in a square.
#let draw(
  sketch,
  font: none,
  paint: ink-of,
  picture: (name, side) => image(name, width: side, height: side, fit: "contain"),
) = block(width: sketch.side * 1pt, height: sketch.side * 1pt, breakable: false, {
  set text(font: font) if font != none
  set par(justify: false, first-line-indent: 0pt, linebreaks: "simple")
  set text(
    dir: ltr,
    lang: "en",
    style: "normal",
    tracking: 0pt,
    overhang: false,
    number-type: "lining",
    number-width: "tabular",
    kerning: false,
    ligatures: false,
    top-edge: "cap-height",
    bottom-edge: "baseline",
  )
  let pens = (lines: lines, polygons: polygons, disc: disc, words: words)
  for (kind, ..fields) in sketch.inks {
    if kind == "picture" {
      let (name, x, y, side) = fields
      at((x - side / 2) * 1pt, (y - side / 2) * 1pt, picture(name, side * 1pt))
    } else {
      pens.at(kind)(paint, ..fields)
    }
  }
})
