"""The user's pictures, made fit to print: upright, opaque, and in the inks of their page."""

import base64
import io
import logging
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from factory.book.pdfx import to_cmyk
from factory.book.printers import INCH
from factory.errors import FactoryError

_LEAST_DPI = 300
_MOST_DPI = 600
_JPEG_QUALITY = 92
_STRIP = 32  # rows of pixels

_log = logging.getLogger("factory")


def open_picture(path: Path) -> Image.Image:
    """On white, since printers allow no transparency."""
    try:
        with Image.open(path) as file:
            picture = ImageOps.exif_transpose(file)
            if picture.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip
                picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
            if not picture.has_transparency_data:
                return picture if picture.mode == "RGB" else picture.convert("RGB")
            picture = picture.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "not a whole PNG, JPEG or TIFF of a usable size"
        raise FactoryError(f"cannot read the picture {path}: {cause}") from error
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def at_size(picture: Image.Image, path: Path, width: float, height: float) -> Image.Image:
    """Cropped about its middle to fill so many points, with no more pixels than can print."""
    dpi = INCH * min(picture.width / width, picture.height / height)
    if round(dpi) < _LEAST_DPI:
        needed = "{} x {}".format(*(round(side * _LEAST_DPI / INCH) for side in (width, height)))
        _log.warning(
            "%s will print at %d dpi, and may look blurred; %d dpi takes %s pixels",
            *(path, round(dpi), _LEAST_DPI, needed),
        )
    scale = min(dpi, _MOST_DPI) / INCH
    return ImageOps.fit(picture, (max(1, round(width * scale)), max(1, round(height * scale))))


def in_inks(picture: Image.Image, mode: str) -> Image.Image:
    """In L, RGB or CMYK, the last with no more ink than a press takes."""
    if mode != "CMYK":
        return picture if picture.mode == mode else picture.convert(mode)
    inks = Image.new(mode, picture.size)
    for top in range(0, picture.height, _STRIP):  # a strip at a time, to spare memory
        strip = picture.crop((0, top, picture.width, top + _STRIP)).convert("RGB")
        tints = (255 * to_cmyk(np.asarray(strip) / 255, most_ink=2.2)).astype(np.uint8)
        inks.paste(Image.frombytes(mode, strip.size, tints.tobytes()), (0, top))
    return inks


def embedded(picture: Image.Image, mode: str) -> str:
    """Typst takes only text from us, so a JPEG goes inside an SVG."""
    saved = io.BytesIO()
    in_inks(picture, mode).save(saved, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    size = f'width="{picture.width}" height="{picture.height}"'
    source = f"data:image/jpeg;base64,{base64.b64encode(saved.getvalue()).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{source}"/></svg>'
