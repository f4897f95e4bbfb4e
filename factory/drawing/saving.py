"""One figure as a picture file."""

from pathlib import Path

from factory.drawing.figure import Figure
from factory.drawing.ink import Sketch
from factory.drawing.sketch import sketch_of
from factory.drawing.style import Style
from factory.drawing.svg import as_svg
from factory.errors import FactoryError
from factory.files import replacing
from factory.guard import check_output

PICTURE_FORMATS = ("pdf", "svg", "png")
IN_COLOUR = Style(colour=True, entry_grey=90)
FOR_PRINT = Style(thinnest=0.75, lightest=215)


def picture(sketch: Sketch, format_name: str) -> bytes:
    if format_name == "svg":
        return as_svg(sketch).encode()
    from factory.drawing.typeset import as_pdf, as_png

    return as_pdf(sketch) if format_name == "pdf" else as_png(sketch)


def check_picture_path(path: Path, formats: tuple[str, ...] = PICTURE_FORMATS) -> str:
    """The format that a file's name asks for, if a picture may go there."""
    format_name = path.suffix.lower().removeprefix(".")
    if format_name not in formats:
        endings = " or ".join(f".{name}" for name in formats)
        raise FactoryError(f"--out must name a {endings} file, not {path}")
    check_output(path, format_name)
    return format_name


def save_figure(figure: Figure, path: Path, style: Style = IN_COLOUR) -> None:
    data = picture(sketch_of(figure, style=style), check_picture_path(path))
    with replacing(path) as draft:
        draft.write_bytes(data)
