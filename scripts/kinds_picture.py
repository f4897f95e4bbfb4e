"""Draw the README's picture of the kinds of puzzle, from puzzles made on the spot.

python scripts/kinds_picture.py [docs/images/kinds.png]
"""

import io
import sys
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

import factory
from factory.dataset.columns import KIND_COLUMNS
from factory.drawing.figure import figure_of
from factory.drawing.sketch import sketch_of
from factory.drawing.style import Style
from factory.drawing.typeset import FONTS, as_png

TILE, GAP, CAPTION = 300, 28, 46  # pixels
ACROSS = 4  # small tiles; the samurai stands beside them, two rows tall
POINTS_A_PIXEL = 0.8
KINDS: dict[str, dict[str, Any]] = {
    "4x4, in shapes": {"size": 4, "level": "easy"},
    "Classic": {},
    "Jigsaw X": {"variant": "x+jigsaw"},
    "Killer": {"variant": "killer"},
    "Thermo": {"variant": "thermo"},
    "Arrow": {"variant": "arrow"},
    "Dots and whispers": {"variant": "kropki-pairs+whisper"},
    "Sandwich": {"variant": "sandwich"},
    "Samurai": {"variant": "samurai"},
}


def tile(caption: str, pixels: int) -> Image.Image:
    order: dict[str, Any] = {"level": "medium", "seed": 1, "workers": 1} | KINDS[caption]
    row = factory.make(1, **order).iloc[0]
    puzzle = factory.Puzzle.of(*row[["puzzle", *KIND_COLUMNS]])
    style = Style("shapes" if "shapes" in caption else "digits", thinnest=0.7)
    sketch = sketch_of(figure_of(puzzle), POINTS_A_PIXEL * pixels, style)
    return Image.open(io.BytesIO(as_png(sketch))).resize((pixels, pixels), Image.Resampling.BOX)


def main(out: Path) -> None:
    large = 2 * TILE + GAP + CAPTION
    sheet = Image.new(
        "L", (ACROSS * (TILE + GAP) + large + 2 * GAP, large + CAPTION + 2 * GAP), 255
    )
    font = ImageFont.truetype(FONTS / "inter" / "Inter-Bold.otf", 26)
    for number, caption in enumerate(KINDS):
        is_last = number == len(KINDS) - 1
        (row, column), side = ((0, ACROSS), large) if is_last else (divmod(number, ACROSS), TILE)
        x, y = GAP + column * (TILE + GAP), GAP + row * (TILE + GAP + CAPTION)
        sheet.paste(tile(caption, side), (x, y))
        ImageDraw.Draw(sheet).text((x + side / 2, y + side + 12), caption, 0, font, anchor="mt")
    sheet.quantize(16).save(out, optimize=True, bits=4)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/images/kinds.png"))
