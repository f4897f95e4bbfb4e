"""A PDF of the user's, held to the printer's rules like the pages that we set ourselves."""

import ctypes
import io
import logging
import math
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from PIL import ImageChops
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.errors import PyPdfError

from factory.book.design import Design
from factory.book.layout import THINNEST_LINE, Frame
from factory.book.pictures import in_inks
from factory.book.printers import INCH
from factory.errors import FactoryError

_TOLERANCE = 1.0  # points
_GREY_ENOUGH = 12  # of 255, between the red, the green and the blue
_FLATTENED_DPI = 600
_PAGE_KEYS = {"/Type", "/Parent", "/MediaBox", "/Resources", "/Contents"}
_COLOUR_OPERATORS = {b"rg", b"RG", b"k", b"K", b"sh", b"Do", b"INLINE IMAGE"}

_log = logging.getLogger("factory")


def count_pages(path: Path, design: Design) -> int:
    with _opened(path) as document:
        if len(document) > design.rules.gutters[-1].up_to_pages:
            raise FactoryError(f"{path} has {len(document):,} pages, more than a book can")
        return len(document)


def inserted(path: Path, first_page: int, design: Design, frame: Frame) -> bytes:
    """The pages, bare of links and notes. What the printer would refuse is an error."""
    pages = PdfWriter()
    with _opened(path) as document:
        try:
            for index, page in enumerate(PdfReader(path).pages):
                place, seen = f"{path}, page {index + 1}", document[index]
                _check_size(seen, place, design, frame)
                if design.rules.binding:
                    _check_ink(seen, place, first_page + index, design, frame)
                    _check_objects(seen, place, frame)
                    if _must_be_flattened(seen, page, design):
                        _log.info("%s is flattened to a picture for the printer.", place)
                        page = _flattened(seen, design.picture_mode)
                _add_bare(pages, page, frame)
        except PyPdfError as error:
            raise FactoryError(f"cannot read {path}: {error}") from error
    saved = io.BytesIO()
    pages.write(saved)
    return saved.getvalue()


def _opened(path: Path) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(path.read_bytes())
    except OSError as error:
        raise FactoryError(f"cannot read {path}: {error.strerror}") from error
    except pypdfium2.PdfiumError as error:
        raise FactoryError(f"{path} is not a PDF, or is damaged or locked") from error


def _add_bare(pages: PdfWriter, page: PageObject, frame: Frame) -> None:
    """Upright and exactly the size of the rest, whatever its own boxes say."""
    page = pages.add_page(page, excluded_keys=["/Annots", "/B", "/Metadata", "/PieceInfo"])
    page.mediabox = page.cropbox
    if page.rotation:
        page.transfer_rotation_to_content()
    left, bottom = page.mediabox.lower_left
    page.mediabox.upper_right = (left + frame.width, bottom + frame.height)
    for key in page.keys() - _PAGE_KEYS:
        del page[key]


def _check_size(page: pypdfium2.PdfPage, place: str, design: Design, frame: Frame) -> None:
    width, height = page.get_size()
    if max(abs(width - frame.width), abs(height - frame.height)) > _TOLERANCE:
        raise FactoryError(
            f"{place} is {width / INCH:.4g}x{height / INCH:.4g} in, and the book is"
            f" {design.trim_name}; save it at the book's size, with no bleed"
        )


def _check_ink(
    page: pypdfium2.PdfPage, place: str, number: int, design: Design, frame: Frame
) -> None:
    picture = page.render(may_draw_forms=False, draw_annots=False).to_pil().convert("RGB")
    grey = picture.convert("L")
    if not design.in_colour and np.ptp(np.asarray(picture), axis=2).max() > _GREY_ENOUGH:
        _log.warning("%s has colour, which will print in grey", place)
    if not (ink := ImageChops.invert(grey).getbbox()):
        return
    margin, gutter = design.rules.margin * INCH, frame.inside - design.rules.ease * INCH
    left, right = (gutter, margin) if number % 2 else (margin, gutter)
    clear = {
        "left": (ink[0], left),
        "top": (ink[1], margin),
        "right": (grey.width - ink[2], right),
        "bottom": (grey.height - ink[3], margin),
    }
    for edge, (found, needed) in clear.items():
        if found < needed - _TOLERANCE:
            raise FactoryError(
                f"{place} prints {found / INCH:.2f} in from its {edge} edge; as page {number} of"
                f" this book, {design.printer} needs {needed / INCH:g} in there"
            )


def _check_objects(page: pypdfium2.PdfPage, place: str, frame: Frame) -> None:
    sizes, weights = [math.inf], [math.inf]
    measure, filled, stroked = ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    for one in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_PATH]):
        matrix = one.get_matrix()
        scale = math.hypot(matrix.c, matrix.d)
        if one.type == pdfium.FPDF_PAGEOBJ_TEXT:
            if not pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(one)):
                raise FactoryError(
                    f"{place} has a font that is not embedded; save it with its fonts"
                )
            pdfium.FPDFTextObj_GetFontSize(one, measure)
            sizes.append(measure.value * scale)
        elif pdfium.FPDFPath_GetDrawMode(one, filled, stroked) and stroked.value:
            pdfium.FPDFPageObj_GetStrokeWidth(one, measure)
            weights.append(measure.value * scale)
    for what, found, least in (("text", sizes, frame.smallest), ("a line", weights, THINNEST_LINE)):
        if round(min(found), 2) < least:
            _log.warning("%s has %s of %.2g pt; the least is %g", place, what, min(found), least)


def _must_be_flattened(seen: pypdfium2.PdfPage, page: PageObject, design: Design) -> bool:
    """No printer takes transparency, and PDF/X takes nothing here but plain grey."""
    if any(pdfium.FPDFPageObj_HasTransparency(one) for one in seen.get_objects()):
        return True
    content = page.get_contents()
    if not design.rules.pdfx or content is None:
        return False
    resources = page.get("/Resources", {})
    spaces = [one.get_object() for one in resources.get("/ColorSpace", {}).values()]
    return (
        any(operator in _COLOUR_OPERATORS for _, operator in content.operations)
        or any(
            operator.lower() in (b"sc", b"scn") and len(some) > 1
            for some, operator in content.operations
        )
        or any(space[0] != "/ICCBased" for space in spaces)
        or any(resources.get(key) for key in ("/XObject", "/Pattern"))
    )


def _flattened(page: pypdfium2.PdfPage, mode: str) -> PageObject:
    picture = page.render(
        scale=_FLATTENED_DPI / INCH, grayscale=mode == "L", draw_annots=False
    ).to_pil()
    saved = io.BytesIO()
    in_inks(picture, mode).save(saved, "PDF", resolution=_FLATTENED_DPI, quality=92)
    return PdfReader(saved).pages[0]
