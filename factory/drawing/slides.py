"""Sketches on PowerPoint slides, as shapes and text that can be edited there."""

from typing import IO, Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_LINE_DASH_STYLE
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Pt

from factory.drawing.ink import BLACK, Disc, Ink, Lines, Path, Polygons, Sketch, Words

_FACE = "Arial"  # a slide cannot carry its fonts, and this one is everywhere
_TITLE_ONLY = 5  # among the layouts of python-pptx's template


class Deck:
    """Lengths are in points. Whatever is added goes on the newest slide."""

    def __init__(self, width: float, height: float) -> None:
        self._deck = Presentation()
        self._deck.slide_width, self._deck.slide_height = Pt(width), Pt(height)
        about = self._deck.core_properties  # the template has its maker's
        about.title = about.last_modified_by = about.comments = ""

    def new_slide(self, title: str, left: float, top: float, width: float) -> None:
        self._shapes: Any = self._deck.slides.add_slide(
            self._deck.slide_layouts[_TITLE_ONLY]
        ).shapes
        box = self._shapes.title
        box.left, box.top, box.width, box.height = map(Pt, (left, top, width, 36))
        _set_text(box, title, 24, bold=True)

    def write(self, text: str, left: float, top: float, width: float) -> None:
        box = self._shapes.add_textbox(*map(Pt, (left, top, width, 24)))
        _set_text(box, text, 12)

    def draw(self, sketch: Sketch, left: float, top: float) -> None:
        """As one group, so that it can be moved or copied whole."""
        self._shapes.turbo_add_enabled = True  # or each new shape searches all others for an id
        parts = [shape for ink in sketch.inks for shape in self._add(ink)]
        self._shapes.turbo_add_enabled = False
        group = self._shapes.add_group_shape(parts)
        group.name = "Grid"
        group.left, group.top = group.left + Pt(left), group.top + Pt(top)

    def save(self, file: IO[bytes]) -> None:
        self._deck.save(file)

    def _add(self, ink: Ink) -> list[Any]:
        match ink:
            case Lines(paths, colour, weight, dash, is_round):
                shape = _painted(self._freeform(paths, close=False), None, colour, weight)
                if dash:
                    shape.line.dash_style = MSO_LINE_DASH_STYLE.DASH
                cap = "rnd" if is_round else "flat" if dash else "sq"
                shape.line._ln.set("cap", cap)  # python-pptx has no word for it
                return [shape]
            case Polygons(paths, fill, colour, weight):
                return [_painted(self._freeform(paths, close=True), fill, colour, weight)]
            case Disc(x, y, radius, fill, colour, weight):
                disc = self._shapes.add_shape(MSO_SHAPE.OVAL, *_square(x, y, 2 * radius))
                return [_painted(disc, fill, colour, weight)]
            case Words(_, y, _, size, colour, bold):
                boxes = []
                for x, word in ink.placed():
                    boxes.append(
                        self._shapes.add_textbox(*_square(x, y, (0.7 + 0.7 * len(word)) * size))
                    )
                    _set_text(boxes[-1], word, size, colour, bold=bold, centred=True)
                return boxes
        raise TypeError(f"a slide cannot hold {ink}")

    def _freeform(self, paths: tuple[Path, ...], close: bool) -> Any:
        contours = [[(Pt(x), Pt(y)) for x, y in path] for path in paths]
        pen = self._shapes.build_freeform(*contours[0][0])
        for number, (first, *rest) in enumerate(contours):
            if number:
                pen.move_to(*first)
            pen.add_line_segments(rest, close)
        return pen.convert_to_shape()


def _square(x: float, y: float, side: float) -> list[Pt]:
    return [Pt(x - side / 2), Pt(y - side / 2), Pt(side), Pt(side)]


def _painted(shape: Any, fill: str | None, colour: str | None, weight: float) -> Any:
    for paint, hue in ((shape.fill, fill), (shape.line.fill, colour)):
        if hue:
            paint.solid()
            paint.fore_color.rgb = RGBColor.from_string(hue[1:])
        else:
            paint.background()
    shape.line.width = Pt(weight)
    shape.element.remove(shape.element.find("{*}style"))  # the template's, which has a shadow
    return shape


def _set_text(
    box: Any,
    text: str,
    size: float,
    colour: str = BLACK,
    *,
    bold: bool = False,
    centred: bool = False,
) -> None:
    frame = box.text_frame
    frame.auto_size, frame.word_wrap = MSO_AUTO_SIZE.NONE, True
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE if centred else MSO_ANCHOR.TOP
    paragraph = frame.paragraphs[0]
    paragraph.alignment = PP_ALIGN.CENTER if centred else PP_ALIGN.LEFT
    run = paragraph.add_run()
    run.text = text
    font = run.font
    font.name, font.size, font.bold = _FACE, Pt(size), bold
    font.color.rgb = RGBColor.from_string(colour[1:])
