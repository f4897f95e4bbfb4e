"""PDF/X-1a:2001, which Typst does not write: a press's inks, and the structure that names them."""

import numpy as np
from numpy.typing import NDArray
from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    RectangleObject,
    TextStringObject,
)

_MOST_INK = 2.39  # all four together; the limit is 240%
_OUTPUT_INTENT = {
    "/Type": NameObject("/OutputIntent"),
    "/S": NameObject("/GTS_PDFX"),
    "/OutputCondition": TextStringObject("SWOP (Publication) printing in USA"),
    "/OutputConditionIdentifier": TextStringObject("CGATS TR 001"),  # registered: needs no profile
    "/RegistryName": TextStringObject("http://www.color.org"),
}


def to_cmyk(rgb: NDArray[np.float64], most_ink: float = _MOST_INK) -> NDArray[np.float64]:
    """Along the last axis, from 0 to 1. Black takes all it can, so a grey has no other ink."""
    light = rgb.max(axis=-1, keepdims=True)
    colours = (light - rgb) / np.maximum(light, 1e-6)
    black = 1 - light
    room = (most_ink - black) / np.maximum(colours.sum(axis=-1, keepdims=True), 1e-6)
    return np.concatenate([colours * np.minimum(room, 1), black], axis=-1)


def repaint(page: PageObject, *, in_colour: bool) -> None:
    """Put a page in CMYK, or else in grey.

    Typst sets each colour as a space, and then one number for a grey or three for RGB.
    """
    if (content := page.get_contents()) is None:
        return
    operations = []
    for operands, operator in content.operations:
        if operator in (b"scn", b"SCN"):
            rgb = np.resize(np.array(operands, float), 3)
            inks, setter = (to_cmyk(rgb), b"k") if in_colour else ([rgb.mean()], b"g")
            operands = [FloatObject(round(ink, 3)) for ink in inks]
            operator = setter if operator == b"scn" else setter.upper()
        if operator not in (b"cs", b"CS"):
            operations.append((operands, operator))
    content.operations = operations
    page.replace_contents(content)
    page.compress_content_streams()
    _resources(page).pop("/ColorSpace", None)


def make_pdfx(document: PdfWriter, title: str, year: int | None, bleed: float) -> None:
    """The standard wants dates. They come from the design, so that a build can be repeated."""
    for page in document.pages:
        _drop_profiles(page)
        left, bottom, right, top = page.mediabox
        page.bleedbox = page.mediabox
        page.trimbox = RectangleObject((left + bleed, bottom + bleed, right - bleed, top - bleed))
        page.pop("/ArtBox", None)
    date = f"D:{min(max(year or 2000, 1000), 9999)}0101000000Z"
    document.metadata = {
        "/Title": " ".join(title.split()),
        "/CreationDate": date,
        "/ModDate": date,
        "/GTS_PDFXVersion": "PDF/X-1:2001",
        "/GTS_PDFXConformance": "PDF/X-1a:2001",
    }
    assert document._info is not None  # `metadata` would turn this name into a string
    document._info[NameObject("/Trapped")] = NameObject("/False")
    intent = DictionaryObject({NameObject(key): value for key, value in _OUTPUT_INTENT.items()})
    document.root_object[NameObject("/OutputIntents")] = ArrayObject([intent])
    document.pdf_header = "%PDF-1.3"
    document.generate_file_identifiers()


def _drop_profiles(page: PageObject) -> None:
    """Typst's greys come with a profile, and the standard allows only a device's own inks."""
    resources, grey = _resources(page), NameObject("/DeviceGray")
    spaces = resources.get("/ColorSpace", DictionaryObject()).get_object()
    spaces.update(dict.fromkeys(spaces, grey))
    for reference in resources.get("/XObject", DictionaryObject()).get_object().values():
        image = reference.get_object()
        if image["/ColorSpace"] != "/DeviceCMYK":
            image[NameObject("/ColorSpace")] = grey


def _resources(page: PageObject) -> DictionaryObject:
    return page.get("/Resources", DictionaryObject()).get_object()
