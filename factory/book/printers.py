"""What each printer accepts. Lengths here are in inches, as the printers state them."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from factory.errors import unknown

INCH = 72  # points
PAPERS = ("white", "cream")
GREY_SCREENS = ("remarkable", "scribe")
BLEED = 0.125  # of the cover, on every side

Trim = tuple[float, float]  # a page's width and height

_NAMED_TRIMS = {
    "letter": (8.5, 11.0),
    "a4": (210 / 25.4, 297 / 25.4),
    "a5": (148 / 25.4, 210 / 25.4),
    "pocket": (4.25, 6.875),
    "remarkable": (1404 / 226, 1872 / 226),  # a tablet's pixels, over its pixels to the inch
    "scribe": (1860 / 300, 2480 / 300),
    "ipad": (1640 / 264, 2360 / 264),
}


def trim_size(name: str) -> Trim:
    """The size of a trim such as `6x9` or `a4`."""
    if sides := re.fullmatch(r"(\d{1,3}(?:\.\d+)?)x(\d{1,3}(?:\.\d+)?)(?:in)?", name):
        return float(sides[1]), float(sides[2])
    if name not in _NAMED_TRIMS:
        raise ValueError(unknown("trim", name, [*_NAMED_TRIMS, "WxH in inches such as 6x9"]))
    return _NAMED_TRIMS[name]


def is_one_of(trim: Trim, names: tuple[str, ...]) -> bool:
    return any(math.dist(trim, trim_size(name)) < 0.01 for name in names)


class Gutter(NamedTuple):
    up_to_pages: int
    inches: float


class Binding(NamedTuple):
    """How a paperback's spine grows with its pages, and when it may be lettered."""

    page_thickness: Mapping[str, float]  # by stock; empty if the printer publishes none
    allowance: float
    lettered_from_pages: int
    clearance: float  # between the lettering and each fold
    safety: float = 0.25  # between any text on the cover and the trim

    def spine(self, pages: int, stock: str) -> float | None:
        if not self.page_thickness:
            return None
        return pages * self.page_thickness[stock] + self.allowance


class Printer(NamedTuple):
    name: str
    fewest_pages: int
    gutters: tuple[Gutter, ...]  # the least inside margins; the last one ends at the most pages
    ease: float  # what we add to the least inside margin, to leave room for a pencil
    margin: float  # the least at the other three edges
    binding: Binding | None  # loose sheets have no cover, and no use for blank pages
    any_trim: tuple[Trim, Trim] | None  # the smallest and the largest, if all between will do
    trims: tuple[str, ...] = ()
    doubtful_trims: tuple[str, ...] = ()  # built, with a warning
    page_limits: Mapping[tuple[str, str], int] = {}  # lower ones, by (class of trim, stock)
    pdfx: bool = False  # PDF/X-1a, with a blank last page
    screen: bool = False  # no facing pages; the cover comes first, and there are links

    def most_pages(self, trim: str, stock: str) -> int:
        size = trim_size(trim)
        group = "a4" if is_one_of(size, ("a4",)) else "wide" if size[0] > 8.12 else "narrow"
        return self.page_limits.get((group, stock), self.gutters[-1].up_to_pages)

    def check_trim(self, name: str) -> None:
        trim = trim_size(name)
        if is_one_of(trim, self.trims + self.doubtful_trims):
            return
        offered = list(self.trims)
        if self.any_trim:
            least, most = self.any_trim
            if all(low <= side <= high for low, side, high in zip(least, trim, most, strict=True)):
                return
            offered.append("any size from {:g}x{:g} to {:g}x{:g} inches".format(*least, *most))
        raise ValueError(f"trim: {self.name} has no {name}; it offers {', '.join(offered)}")


def _gutters(inches: Mapping[int, float]) -> tuple[Gutter, ...]:
    return tuple(Gutter(*pair) for pair in inches.items())


PRINTERS = {
    printer.name: printer
    for printer in (
        Printer(
            name="home",
            fewest_pages=1,
            gutters=_gutters({2000: 0.5}),
            ease=0.125,
            margin=0,
            binding=None,
            any_trim=((4, 6), (17, 17)),
        ),
        Printer(
            name="screen",
            fewest_pages=1,
            gutters=_gutters({10_000: 0}),
            ease=0,
            margin=0,
            binding=None,
            any_trim=((4, 6), (17, 17)),
            screen=True,
        ),
        Printer(
            name="kdp",
            fewest_pages=24,
            gutters=_gutters({150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}),
            ease=0.25,
            margin=0.25,
            binding=Binding(
                {"white": 0.002252, "cream": 0.0025, "colour": 0.002347}, 0.0, 80, clearance=0.0625
            ),
            any_trim=((4, 6), (8.5, 11.69)),
            trims=("a4",),
            page_limits={
                ("narrow", "cream"): 776,
                ("wide", "white"): 590,
                ("wide", "cream"): 550,
                ("wide", "colour"): 590,
                ("a4", "colour"): 590,
                ("a4", "white"): 780,
                ("a4", "cream"): 730,
            },
        ),
        Printer(
            name="lulu",
            fewest_pages=32,
            gutters=_gutters({60: 0.5, 150: 0.625, 400: 1.0, 600: 1.125, 800: 1.25}),
            ease=0.0625,
            margin=0.5,
            binding=Binding(
                dict.fromkeys((*PAPERS, "colour"), 1 / 444), 0.06, 81, 0.125, safety=0.5
            ),
            any_trim=None,
            trims=(
                *("pocket", "5x8", "5.5x8.5", "a5", "6x9", "6.14x9.21"),
                *("7x10", "7.44x9.68", "8.5x8.5", "8.5x11", "a4"),
            ),
            doubtful_trims=("8x10",),
        ),
        Printer(
            name="ingram",
            fewest_pages=18,
            gutters=_gutters({150: 0.5, 400: 0.625, 600: 0.75, 840: 0.875}),
            ease=0.125,
            margin=0.25,
            binding=Binding({}, 0.0, 48, clearance=0.0625),
            any_trim=((4, 6), (8.5, 11)),
            trims=("a4",),
            pdfx=True,
        ),
    )
}
