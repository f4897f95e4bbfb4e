"""The geometry of a page, in points: its margins, and the size of its grids and captions.

A puzzle's caption goes wherever leaves the larger grid, and by choice leaves it centred:

      12       Easy          12   +-------+              12    +-------+
      +-----------+          Easy |flanked|              Easy  |       |
      |  around   |               |       | time               |beside |
      +-----------+               +-------+ answer       time  |       |
      time   answer                                      answer+-------+
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from factory.book.design import ANSWER_ARRANGEMENTS, ARRANGEMENTS, Design
from factory.book.printers import INCH, Gutter, trim_size
from factory.errors import FactoryError
from factory.puzzle.variant import CLASSIC, Variant

THINNEST_LINE = 0.75

_SMALLEST_TEXT = 7.0
_LARGE_PRINT_TEXT = 16.0
_EDGE = 0.5 * INCH + 2  # the strictest printer's margin, and room for ink that overhangs its box
_GAP = 20.0  # between two puzzles
_CELLS_APART = 4  # between the answers of puzzles that have several grids
_QR_SIDE = 50.0
_CAPTION_EMS = 8.6  # the width of "Answer p. 1234", in units of its type size
_FLANK_EMS = 5.6  # of the longest word of a caption
_ANSWER_CAPTION_EMS = 6.5  # of "123  p. 123"


@dataclass(frozen=True)
class Frame:
    """The page, its margins, and its sizes of type."""

    width: float
    height: float
    inside: float
    edge: float  # nothing prints nearer than this to the top, the bottom or the outside
    band: float  # the depth, within that, of the running head and of the page number
    smallest: float
    body: float

    @property
    def text_width(self) -> float:
        return self.width - self.inside - self.edge

    @property
    def text_height(self) -> float:
        return self.height - 2 * (self.edge + self.band)

    def under(self, depth: float) -> "Frame":
        """What is left for the grids, below some words at the top of the page."""
        return replace(self, height=self.height - depth)


class Need(NamedTuple):
    """The sides that the grids of one kind ask for."""

    kind: Variant
    least: float
    roomy: float


@dataclass(frozen=True)
class Layout:
    """Equal slots in columns and rows, each with a grid and room around it for the caption."""

    columns: int
    rows: int
    text: float  # the caption's size
    side: float = 0  # of the grid
    above: float = 0
    below: float = 0
    beside: float = 0
    flanks: int = 0  # how many of the grid's sides have that room beside them
    gap: float = 0  # the least between two slots
    stacked: bool = False  # the target time and the answer's page take a line each
    qr: float = 0

    @property
    def per_page(self) -> int:
        return self.columns * self.rows


def smallest_text(design: Design) -> float:
    return _LARGE_PRINT_TEXT if design.large_print else _SMALLEST_TEXT


def frame_for(design: Design, gutter: Gutter) -> Frame:
    width, height = (inches * INCH for inches in trim_size(design.trim_name))
    inside = _EDGE if design.rules.screen else (gutter.inches + design.rules.ease) * INCH
    if design.large_print:
        return Frame(width, height, inside, _EDGE, 32, _LARGE_PRINT_TEXT, _LARGE_PRINT_TEXT)
    body = max(9.5, round(min(height, 1.65 * width) / 29) / 2)
    return Frame(width, height, inside, _EDGE, 24, _SMALLEST_TEXT, body)


def puzzle_layout(design: Design, frame: Frame, need: Need, per_page: int | None) -> Layout:
    """By default as many as stay roomy, and no more than two of the usual size or above.

    Other kinds than the classic take `per_page` as the most, since it may be meant for that.
    """
    offered = [1] if len(need.kind.grids) > 1 else ARRANGEMENTS
    layouts = {number: _best_layout(design, frame, need, number) for number in offered}
    fitting = [number for number, layout in layouts.items() if layout.side >= need.least]
    if not fitting:
        raise _too_small(design, f"a {need.kind} puzzle does not fit on {design.trim_name}")
    if per_page is None:
        usual = 1 if design.rules.screen else 2  # a stylus wants more room than a pencil
        most = usual if need.kind.size >= CLASSIC.size else max(ARRANGEMENTS)
        roomy = [one for one in fitting if one <= most and layouts[one].side >= need.roomy]
        return layouts[max(roomy, default=1)]
    if per_page not in fitting and need.kind == CLASSIC:
        reason = "large print" if design.large_print else "a pencil"
        raise FactoryError(
            f"{per_page} puzzles a page on {design.trim_name} leave cells too small for {reason};"
            f" use --per-page {max(fitting)}, or a larger trim" + ", or qr = false" * design.qr
        )
    return layouts[max((number for number in fitting if number <= per_page), default=fitting[0])]


def answer_layout(design: Design, frame: Frame, need: Need, count: int) -> Layout:
    """By default as many as stay legible, up to three across and four down.

    A sheet's few answers, which number `count`, fill their page.
    """
    text = max(frame.smallest, 0.7 * frame.body)
    above = gap = 1.5 * text
    if len(need.kind.grids) > 1:  # with so ragged an outline, neighbours would seem to merge
        gap = max(gap, _CELLS_APART * need.least / need.kind.side)
    gap = max(gap, _GAP * design.sheet)
    least = max(need.least, _ANSWER_CAPTION_EMS * text)

    def arranged(columns: int, rows: int) -> Layout:
        return _grown(Layout(columns, rows, text, above=above), frame, gap)

    layouts = {number: arranged(*shape) for number, shape in ANSWER_ARRANGEMENTS.items()}
    fitting = [number for number, layout in layouts.items() if layout.side >= least]
    if not fitting:
        raise _too_small(design, f"a {need.kind} answer does not fit on {design.trim_name}")
    if wanted := design.answers_per_page:
        if wanted not in fitting and need.kind == CLASSIC:
            raise FactoryError(
                f"answers_per_page: {wanted} on {design.trim_name} would be too small to read;"
                f" use {max(fitting)}, or a larger trim"
            )
        return layouts[max(number for number in fitting if number <= wanted)]
    if design.sheet and (enough := [number for number in fitting if number >= max(count, 4)]):
        return layouts[enough[0]]
    side = max(least, need.roomy)
    columns = int((frame.text_width + gap) // (side + gap))
    rows = int((frame.text_height + gap) // (side + above + gap))
    return arranged(min(max(columns, 1), 3), min(max(rows, 1), 4))


def _too_small(design: Design, fault: str) -> FactoryError:
    return FactoryError(f"{fault}; use a larger trim" + ", or no large print" * design.large_print)


def _best_layout(design: Design, frame: Frame, need: Need, per_page: int) -> Layout:
    share = 1 if design.look.young else {1: 0.9, 2: 0.75}.get(per_page, 0.68)
    text = max(frame.smallest, share * frame.body)
    qr = _QR_SIDE if design.has_code(need.kind) else 0
    plain = Layout(*ARRANGEMENTS[per_page], text, qr=qr)
    caption, above = _CAPTION_EMS * text, 2.5 * text
    # Each candidate comes with the least side of grid that its caption needs.
    stacked = replace(plain, above=above, below=max(3.2 * text, qr + 8), stacked=True)
    candidates = [(stacked, caption + qr)]
    if not qr:
        one_line = replace(plain, above=above, below=1.8 * text)
        candidates.append((one_line, 2 * caption if design.timed else caption))
    if design.sheet and not (qr or design.timed):  # there is nothing to put under the grid
        candidates.append((replace(plain, above=above), caption))
    if plain.columns == 1:  # between two grids, a caption could belong to either
        flank = max(_FLANK_EMS * text, qr) + 12
        candidates.append((replace(plain, beside=flank, flanks=2), 11 * text + qr))
        candidates.append((replace(plain, beside=caption + 12, flanks=1), 11 * text + qr))
    grown = [(_grown(layout, frame, _GAP), needed) for layout, needed in candidates]
    usable = [layout for layout, needed in grown if layout.side >= max(needed, need.least)]
    lopsided = 0.75 if design.large_print else 0.95  # what a side is worth if it is off centre

    def worth(layout: Layout) -> tuple[float, float]:
        return layout.side * (lopsided if layout.flanks == 1 else 1), -layout.below

    best = max(usable, key=worth, default=plain)
    spare = frame.text_width - best.side
    if best.flanks == 2 or (best.flanks and spare < 1.5 * best.beside):
        return replace(best, beside=spare / best.flanks)  # flush with the page number
    return best


def _grown(layout: Layout, frame: Frame, gap: float) -> Layout:
    """The layout with the largest grid that its slots hold."""
    width = (frame.text_width + gap) / layout.columns - gap - layout.flanks * layout.beside
    height = (frame.text_height + gap) / layout.rows - gap - layout.above - layout.below
    return replace(layout, side=min(width, height), gap=gap)
