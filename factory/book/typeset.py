"""Running Typst on the templates, which are static and take the book as JSON."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from factory.book.blurb import ground_of
from factory.book.fonts import Typefaces
from factory.book.layout import Frame
from factory.book.manuscript import Manuscript
from factory.book.symbols import symbol_pictures
from factory.drawing.shapes import SHAPES
from factory.drawing.typeset import ROOT, forget_layouts
from factory.errors import FactoryError

Part = dict[str, Any]  # one or more pages; its `kind` names the template function that sets it

_TEMPLATES = Path(__file__).with_name("templates")
_GRIDS_A_PIECE = 120
_TOO_LONG = "panicked with: too long: "  # from `too-long` in style.typ


class Typesetter:
    def __init__(self, book: Manuscript, typefaces: Typefaces) -> None:
        design = book.design
        self._library = typefaces.library
        self._shared = {
            "title": design.title,
            "author": design.author,
            "footer": design.footer,
            "language": design.language,
            "theme": design.theme,
            "text-scale": design.look.text_scale,
            "large-print": design.large_print,
            "sheet": design.sheet,
            "screen": design.rules.screen,
            "colour": ground_of(book) if design.in_colour else None,
            "dots": book.dots,
            "fonts": typefaces.stacks,
            "italics": typefaces.italics,
            "shapes": [shape.outline for shape in SHAPES] if design.look.young else [],
        }
        self._pictures = symbol_pictures(design, [one.section for one in book.chapters])

    def page_counts(self, frame: Frame, parts: list[Part]) -> list[int]:
        """How many pages each part takes."""
        with _errors_in_plain_words():
            found = self._compiler("interior", frame, parts=parts).query("<last-page>", "value")
        forget_layouts()
        ends = json.loads(found)
        return [end - before for before, end in zip([0, *ends], ends, strict=False)]

    def interior(self, frame: Frame, parts: Iterable[Part | bytes]) -> Iterator[bytes]:
        """The pages, as a series of PDFs. Typst needs memory for each grid that it holds."""
        for piece in _pieces(parts):
            if isinstance(piece, bytes):
                yield piece
            elif piece[0]["kind"] == "cover":
                yield self.cover(frame, piece[0])
            else:
                yield self._pdf("interior", frame, parts=piece)
            forget_layouts()

    def cover(self, frame: Frame, cover: Part) -> bytes:
        return self._pdf("cover", frame, cover=cover)

    def _pdf(self, template: str, frame: Frame, **content: Any) -> bytes:
        with _errors_in_plain_words():
            pdf = self._compiler(template, frame, **content).compile(timestamp=0, pdf_tags=False)
        assert isinstance(pdf, bytes)
        return pdf

    def _compiler(self, template: str, frame: Frame, **content: Any) -> typst.Compiler:
        """Typst hashes all of a value for each closure that uses it, so `book` is kept small."""
        values = {"book": self._shared | {"frame": asdict(frame)}, "pictures": self._pictures}
        inputs = {key: json.dumps(one, default=str) for key, one in (values | content).items()}
        path = _TEMPLATES / f"{template}.typ"
        return typst.Compiler(path, root=ROOT, font_paths=self._library, sys_inputs=inputs)


def _pieces(parts: Iterable[Part | bytes]) -> Iterator[list[Part] | bytes]:
    piece: list[Part] = []
    for part in parts:
        grids = sum(len(one.get("grids", ())) for one in piece)
        is_full = grids >= _GRIDS_A_PIECE or any(one["kind"] == "cover" for one in piece)
        if is_full or (piece and isinstance(part, bytes)):
            yield piece
            piece = []
        if isinstance(part, bytes):
            yield part
        else:
            piece.append(part)
    if piece:
        yield piece


@contextmanager
def _errors_in_plain_words() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        message = getattr(error, "message", str(error))
        if _TOO_LONG not in message:
            raise FactoryError(f"the book cannot be typeset: {message}") from error
        words = message.partition(_TOO_LONG)[2].splitlines()[0]
        shown = words if len(words) <= 80 else f"{words[:80]}..."
        raise FactoryError(
            f"'{shown}' does not fit its place even in the smallest type allowed;"
            " shorten it, or use a larger trim or fewer puzzles a page"
        ) from error
