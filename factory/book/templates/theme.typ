// The theme's ornaments. Each theme's pages.typ gives the same names:
//   pip(size, filled, ink)    one dot of the mark of a level
//   numeral(number, size)     a puzzle's number
//   underscore                the line under a page's heading
//   emblem(width)             the title page's picture
//   opening(heading, under, scale)   the top of a section's first page, less deep above an example
//   closing(heading, room)    what fills the room that is left on that page
//   edge                      how the title page is aligned

#import "style.typ": *
#import "themes/" + book.theme + "/pages.typ" as theme

// The book's scale of levels as a row of dots, of which `rank` are filled.
#let pips(rank, size, ink: hue) = if book.dots > 0 and rank > 0 {
  let dots = range(book.dots).map(dot => theme.pip(size, dot < rank, ink))
  box(stack(dir: ltr, spacing: 0.55 * size, ..dots))
}
