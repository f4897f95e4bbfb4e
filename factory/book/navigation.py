"""The links, bookmarks and title of a PDF for a screen.

A long book is set in pieces, and Typst cannot link from one to another. So the templates link to
the address `page:N`, and here each such link is pointed at its page.
"""

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, BooleanObject, IndirectObject, NameObject

from factory.book.manuscript import Manuscript
from factory.book.plan import Plan

_SCHEME = "page:"  # as in `to-page` in style.typ


def make_navigable(document: PdfWriter, book: Manuscript, plan: Plan) -> None:
    pages = list(document.pages)
    for page in pages:
        for link in (one.get_object() for one in page.annotations or ()):
            address = link["/A"]["/URI"]
            if address.startswith(_SCHEME):
                target = pages[int(address.removeprefix(_SCHEME)) - 1].indirect_reference
                link[NameObject("/Dest")] = ArrayObject([target, NameObject("/Fit")])
                del link["/A"]
                link.pop("/Contents", None)  # which a viewer would show as a tip
    _add_bookmarks(document, book, plan)
    facts = {"/Title": book.design.title, "/Author": book.design.author}
    document.metadata = {key: " ".join(words.split()) for key, words in facts.items() if words}
    document.create_viewer_preferences()[NameObject("/DisplayDocTitle")] = BooleanObject(True)


def _add_bookmarks(document: PdfWriter, book: Manuscript, plan: Plan) -> None:
    """One for each heading, and under it one for each puzzle that follows."""

    def mark(title: str, page: int, parent: IndirectObject | None) -> IndirectObject:
        return document.add_outline_item(
            title=title, page_number=page - 1, parent=parent, is_open=False
        )

    runs, parent = {run.part["page"]: run for run in plan.puzzles}, None
    for part in plan.parts:
        if run := runs.get(part["page"]):
            for number in run.numbers:
                mark(book.say("puzzle", number=number), run.page_of(number), parent)
        elif part["kind"] == "lesson":
            mark(part["heading"], part["page"], parent)
        elif part.get("heading"):
            parent = mark(part["heading"], part["page"], None)
