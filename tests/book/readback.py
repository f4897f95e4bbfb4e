"""Reading a finished PDF back as a printer and a solver would, knowing nothing of the plan."""

import csv
import ctypes
import math
from functools import cached_property
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from factory.book.design import PHRASES
from factory.phrases.phrasebook import shipped_phrases

_HEAD_AND_FOOT = 58  # points


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def distance(self, x, y):
        return math.hypot(
            max(self.left - x, 0, x - self.right), max(self.bottom - y, 0, y - self.top)
        )

    def overlaps(self, other):
        wide = min(self.right, other.right) - max(self.left, other.left)
        return wide > 0 and min(self.top, other.top) > max(self.bottom, other.bottom)


class Letter(NamedTuple):
    text: str
    box: Box
    size: float
    font: str


class Shape(NamedTuple):
    box: Box
    stroke: float | None  # the line's weight
    colours: list  # (red, green, blue, alpha) of the fill and of the stroke


class Grid(NamedTuple):
    box: Box
    letters: list  # those inside it
    caption: str  # the words nearer to this grid than to any other, each run followed by |

    def read(self, places, bold=False):
        """A character for each place, and the small print in the corners of cells."""
        pitch = (self.box.right - self.box.left) / (max(places)[0] + 1)
        cells, corners = {}, {}
        for letter in self.letters:
            x, y = letter.box.centre
            row, down = divmod((self.box.top - y) / pitch, 1)
            column, across = divmod((x - self.box.left) / pitch, 1)
            if down < 0.33:
                corners[row, column] = corners.get((row, column), "") + letter.text
            elif "Bold" in letter.font or not bold:
                assert max(abs(down - 0.52), abs(across - 0.5)) < 0.16, f"{letter} is off centre"
                assert (row, column) not in cells, "two digits in one cell"
                cells[row, column] = letter.text
        return "".join(cells.get(place, ".") for place in places), corners


class Page:
    def __init__(self, page):
        self.width, self.height = page.get_size()
        text = page.get_textpage()
        self.text = " ".join(text.get_text_range().split())
        self.pictures = [
            Box(*one.get_bounds()) for one in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])
        ]
        self.letters = list(_letters(text))
        self.shapes = [_shape(path) for path in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH])]

    @property
    def boxes(self):
        return [mark.box for mark in (*self.letters, *self.shapes)] + self.pictures

    @property
    def foot(self):
        """The letters of the lowest line."""
        lowest = min(self.letters, key=lambda letter: letter.box.bottom).box
        return [letter for letter in self.letters if letter.box.bottom < lowest.centre[1]]

    @cached_property
    def grids(self):
        """Whatever has a heavy square frame, in reading order."""
        frames = [
            shape.box
            for shape in self.shapes
            if (shape.stroke or 0) >= 1.5 and _is_large_square(shape.box)
        ]
        frames = [box for box in frames if not any(_is_inside(box, other) for other in frames)]
        frames.sort(key=lambda box: (-round(box.top), box.left))
        near = {box: [] for box in frames}
        for letter in self.letters if frames else []:
            x, y = letter.box.centre
            if _HEAD_AND_FOOT < y < self.height - _HEAD_AND_FOOT:
                near[min(frames, key=lambda box: box.distance(x, y))].append(letter)
        return [_grid(box, letters) for box, letters in near.items()]


def read_pages(path):
    with pypdfium2.PdfDocument(path) as document:
        return [Page(page) for page in document]


def read_list(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def book_phrases(language="en", theme=""):
    return shipped_phrases(language, *PHRASES, audience=theme)


def squeezed(text):
    return "".join(text.split())


def _is_large_square(box):
    return box.right - box.left > 60 and abs(box.right - box.left - box.top + box.bottom) < 0.5


def _is_inside(box, other):
    return other.distance(*box.centre) == 0 and box.right - box.left < other.right - other.left


def _letters(text):
    name = ctypes.create_string_buffer(100)
    for index in range(text.count_chars()):
        character = chr(pdfium.FPDFText_GetUnicode(text, index))
        if not character.isspace():
            pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
            size = pdfium.FPDFText_GetFontSize(text, index)
            yield Letter(character, Box(*text.get_charbox(index)), size, name.value.decode())


def _shape(path):
    filled, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    pdfium.FPDFPageObj_GetStrokeWidth(path, width)
    colours = []
    for used, read in (
        (filled, pdfium.FPDFPageObj_GetFillColor),
        (stroked, pdfium.FPDFPageObj_GetStrokeColor),
    ):
        channels = [ctypes.c_uint() for _ in range(4)]
        if used.value and read(path, *channels):
            colours.append(tuple(channel.value for channel in channels))
    box = Box(*path.get_bounds())
    if not stroked.value:
        return Shape(box, None, colours)
    matrix = path.get_matrix()
    weight = width.value * math.hypot(matrix.a, matrix.b)
    spare = weight / 2  # PDFium allows a whole line width around a path, and the ink takes half
    inked = Box(box.left + spare, box.bottom + spare, box.right - spare, box.top - spare)
    return Shape(inked, weight, colours)


def _grid(box, letters):
    inside, caption, before = [], "", None
    for letter in letters:
        x, y = letter.box.centre
        if not box.distance(x, y):
            inside.append(letter)
            continue
        if before and before.box.distance(x, y) > 1.2 * letter.size:
            caption += "|"
        caption, before = caption + letter.text, letter
    return Grid(box, inside, f"|{caption}|")
