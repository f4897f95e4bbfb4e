"""The user's own pages, in front of the puzzles or behind the answers."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from factory.book.design import Design, OwnPage
from factory.book.inserts import count_pages
from factory.book.layout import Frame
from factory.book.pictures import at_size, embedded, open_picture
from factory.book.typeset import Part

_EMPHASIS = MarkdownIt("zero").enable(["emphasis", "escape"])


def own_parts(design: Design, place: str, frame: Frame) -> list[Part]:
    return [_part(page, design, frame) for page in design.pages if page.place == place]


def with_picture(part: Part, design: Design) -> Part:
    """Pictures go in last, so that measuring the pages neither carries them nor warns twice."""
    if not part.get("image"):
        return part
    path, size = part["image"], part["image-size"]
    return part | {
        "picture": embedded(at_size(open_picture(path), path, *size), design.picture_mode)
    }


def _part(page: OwnPage, design: Design, frame: Frame) -> Part:
    if page.pdf:
        pages = count_pages(page.pdf, design)
        return {"kind": "insert", "heading": page.title, "pdf": page.pdf, "pages": pages}
    paragraphs = [list(_spans(text)) for text in re.split(r"\n\s*\n", page.text) if text]
    part: Part = {"kind": "own", "heading": page.title, "paragraphs": paragraphs}
    if page.image:
        width, height = open_picture(page.image).size
        room = frame.text_height * (0.5 if page.text else 0.8 if page.title else 1)
        scale = min(frame.text_width / width, room / height)
        part |= {"image": page.image, "image-size": (scale * width, scale * height)}
    return part


def _spans(paragraph: str) -> Iterator[tuple[str, bool, bool]]:
    """Each stretch of words, and whether it is *slanted* and **bold**. No other mark is markup."""
    depth = {"em": 0, "strong": 0}
    for token in _EMPHASIS.parseInline(paragraph)[0].children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.content:
            yield token.content, depth["em"] > 0, depth["strong"] > 0
