"""Sketches through Typst: as data for board.typ, and from there as PDF and PNG."""

import io
import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import typst

from factory.drawing.ink import Ink, Sketch, Words

ROOT = Path(__file__).parents[1]  # with this root, a template can import "/drawing/board.typ"
FONTS = Path(__file__).with_name("fonts")
_FACES = ["Inter", "M PLUS 1"]
TEXT_WIDTH = 490  # of a document's page, in points
_DPI = 300
_RUNS_A_PIECE = 12_000


def as_typst(sketch: Sketch) -> dict[str, Any]:
    """What `draw` in board.typ takes, ready for JSON."""
    inks: list[Any] = []
    rows: dict[tuple[Any, ...], list[Any]] = {}  # words in one type go together, above the rest
    for ink in sketch.inks:
        if isinstance(ink, Words):
            rows.setdefault((round(ink.size, 3), *ink[4:]), []).extend(_runs(ink))
        else:
            inks.append(_fields(ink))
    inks += [("words", runs, *face) for face, runs in rows.items()]
    return {"side": sketch.side, "inks": inks}


def as_pdf(sketch: Sketch) -> bytes:
    return typeset("drawing/picture.typ", sketch=as_typst(sketch))


def as_png(sketch: Sketch) -> bytes:
    return finished_png(typeset("drawing/picture.typ", "png", sketch=as_typst(sketch)))


def finished_png(data: bytes) -> bytes:
    """Typst's PNG, marked as 300 pixels to the inch, and in one channel unless it has colour."""
    from PIL import Image

    picture = Image.open(io.BytesIO(data)).convert("RGB")
    red, green, _ = picture.split()
    saved = io.BytesIO()
    (red if red == green else picture).save(saved, "PNG", dpi=(_DPI, _DPI))
    return saved.getvalue()


def document(template: str, items: Iterable[dict[str, Any]], **content: Any) -> bytes:
    """A PDF of any number of items, each with a `sketch`, on the page that pages.typ gives."""
    from pypdf import PdfReader, PdfWriter

    whole = PdfWriter()
    for piece in _pieces(items):
        place = {"first-page": len(whole.pages) + 1, "text-width": TEXT_WIDTH}
        pages = PdfReader(io.BytesIO(typeset(template, items=piece, **place, **content)))
        whole.pdf_header = pages.pdf_header
        whole.append_pages_from_reader(pages)
        forget_layouts()
    saved = io.BytesIO()
    whole.write(saved)
    return saved.getvalue()


def forget_layouts() -> None:
    """Typst keeps each layout until ten compiles have not used it; no call frees it sooner."""
    for _ in range(11):
        typst.compile(b"", font_paths=_fonts())


def typeset(template: str, format_name: Any = "pdf", **content: Any) -> bytes:
    """Run a template, which takes all its words as JSON and never as markup."""
    inputs = {"content": json.dumps({"font": _FACES, **content})}
    compiler = typst.Compiler(ROOT / template, root=ROOT, font_paths=_fonts(), sys_inputs=inputs)
    data = compiler.compile(format=format_name, ppi=_DPI, timestamp=0, pdf_tags=False)
    assert isinstance(data, bytes)
    return data


@cache
def _fonts() -> typst.Fonts:
    """Never the system's, so that a picture is the same on every machine."""
    return typst.Fonts(False, False, [FONTS])


def _pieces(items: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    """Typst needs memory for all that it sets at once. An item that `joins` shares a page."""
    piece: list[dict[str, Any]] = []
    runs = 0
    for item in items:
        if runs > _RUNS_A_PIECE and not item.get("joins"):
            yield piece
            piece, runs = [], 0
        piece.append(item)
        runs += sum(len(ink[1]) if ink[0] == "words" else 1 for ink in item["sketch"]["inks"])
    yield piece


def _runs(row: Words) -> list[tuple[float, float, str, str]]:
    """A row whose characters should all be as wide as one sample is a single run."""
    placed, y = row.placed(), round(row.y, 3)
    run = "".join([word or " " for word in row.words]).strip()
    if len(placed) > 1 and run.isascii() and all(len(word) == 1 for _, word in placed):
        for sample, alike in (("8", "123456789"), (run[0], run[0])):
            if run[0].isalnum() and not run.strip(f" {alike}"):
                return [(round(placed[0][0], 3), y, run, sample)]
    return [(round(x, 3), y, word, "") for x, word in placed]


@lru_cache(maxsize=256)
def _fields(ink: Ink) -> tuple[Any, ...]:
    return type(ink).__name__.lower(), *map(_rounded, ink)


def _rounded(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_rounded, value))
    return round(value, 3) if isinstance(value, float) else value
