"""Pictures in the place of digits: the sets that ship, and the user's own."""

import logging
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from factory.book.design import PICTURE_SETS, Design, Section, is_picture
from factory.book.pictures import embedded, open_picture
from factory.errors import FactoryError

_SETS = Path(__file__).with_name("picture_sets")
_MOST_PIXELS = 600
_GLANCE = 48  # pixels across: about what the eye takes in of a cell
_CONTRAST = 50  # of 255: a fifth of the way from white to black
_LEAST_DIFFERENCE = 0.01  # of a picture's area

_log = logging.getLogger("factory")


def symbols_of(design: Design, section: Section) -> str | tuple[str, ...]:
    """A set of pictures becomes its files: in colour, or else drawn in black lines."""
    if section.symbols not in PICTURE_SETS:
        return section.symbols
    folder = _SETS / str(section.symbols) / ("colour" if design.in_colour else "black")
    return tuple(sorted(map(str, folder.glob("*.svg"))))


def symbol_pictures(design: Design, sections: list[Section]) -> dict[str, str]:
    """Each picture as SVG, by its file. Refuses two that would look alike on the page."""
    drawn: dict[str, str] = {}
    for section in {section.symbols: section for section in sections}.values():
        names = [one for one in symbols_of(design, section) if is_picture(one)]
        if section.symbols in PICTURE_SETS:
            drawn |= {name: Path(name).read_text("utf-8") for name in names}
            continue
        pictures = {name: open_picture(Path(name)) for name in names}
        for picture in pictures.values():
            picture.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
        mode = _mode_for(design, pictures)
        drawn |= {name: embedded(picture, mode) for name, picture in pictures.items()}
    return drawn


def _mode_for(design: Design, pictures: dict[str, Image.Image]) -> str:
    """At home, pictures keep the colours that they need, unless the design forbids colour."""
    if alike := _alike(pictures, "RGB"):
        raise FactoryError(f"symbols: {alike} look alike, so the puzzles could not be played")
    if design.in_colour or not (alike := _alike(pictures, "L")):
        return design.picture_mode
    if design.rules.binding or design.colour is False:
        raise FactoryError(
            f"symbols: {alike} look alike in grey, so the puzzles could not be played; use"
            f" --colour, or pictures that differ in shape, such as {', '.join(PICTURE_SETS)}"
        )
    _log.warning("symbols: %s look alike in grey, so print the pages in colour", alike)
    return "RGB"


def _alike(pictures: dict[str, Image.Image], mode: str) -> str:
    """The first two that a glance cannot tell apart. An empty cell counts as one."""
    size = (_GLANCE, _GLANCE)
    seen = {name: ImageOps.pad(one, size, color="white") for name, one in pictures.items()}
    seen["an empty cell"] = Image.new("RGB", size, "white")
    tones = {name: np.atleast_3d(np.asarray(one.convert(mode), int)) for name, one in seen.items()}
    for one, other in combinations(tones, 2):
        if (abs(tones[one] - tones[other]).max(axis=2) > _CONTRAST).mean() < _LEAST_DIFFERENCE:
            return f"{one} and {other}"
    return ""
