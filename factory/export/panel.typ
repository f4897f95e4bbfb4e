// Sketches at their places on a page. panel.py has worked out the layout.

#import "/drawing/board.typ": at, draw

#let (width, height, sketches, font) = json(bytes(sys.inputs.content))
#set page(width: width * 1pt, height: height * 1pt, margin: 0pt)
#for (x, y, sketch) in sketches {
  at(x * 1pt, y * 1pt, box(height: sketch.side * 1pt, draw(sketch, font: font)))
}
