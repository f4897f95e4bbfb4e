"""Lines without their dress: drawn frames, LaTeX, Markdown and tags give way to plain cells."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator

from factory.reading.text.shape import Shape

_KEYCAP = "\ufe0f\u20e3"  # makes an emoji of the digit before it
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\u200b-\u200f\u2060\ufeff]")
_BOX_DRAWING = dict.fromkeys(range(9472, 9600), "+")
_LOOKALIKES = _BOX_DRAWING | {
    ord(lookalike): plain
    for plain, lookalikes in {
        ".": "\u00b7\u2022\u2219\u22c5\u30fb\u3002\u3007\u25a1\u25cb\u00d7"  # dots, rings, a cross
        "\u30ad",  # the middle dot of Western Windows, if its file is taken for Japanese
        "0": "\u2b1b\u2b1c",  # emoji squares
        "-": "\u2010\u2012\u2013\u2014\u2212\u30fc",  # dashes
        "=": "─━═┄┅┈┉╌╍",
        "|": "│┃║┆┇┊┋╎╏¦",
        ",": "、",
        '"': "\u201c\u201d",
    }.items()
    for lookalike in lookalikes
}
_DRESSED = re.compile(r"[\\<&`]|\[/?[a-z]|\*\w|_\w|\d[eE]\+?0|\|\.\s*(%|$)")
_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|code|pre|br)\s*/?>|\[/?(?:b|i|u|code|color[=#\w]{0,20})\]"
)
_SAVED_FLOAT = re.compile(r"(?<![\w.])\d(?:\.\d+[eE]\+?|[eE]\+)0?[01](?![\w.])")
_EMPHASIS = re.compile(r" *(\*{1,3}|_{1,2}|`)(\w\w?)\1 *")
_LATEX_ROW_END = r"\\\\(?:\[[\w.]*\])?"
_LATEX_RULE = re.compile(
    r"\\(?:hline|\w+rule|cline|hhline|noalign|cellcolor|rowcolor|color|textcolor|[hv]?phantom)"
    r"(?:\[\w*\])?(?:\{[^{}]{0,40}\})?|\\multicolumn\{1\}\{[^{}]{0,9}\}|" + _LATEX_ROW_END
)
_LATEX_DRESS = re.compile(r"\\[A-Za-z]+|\\[ ,;:]?|[{}$~\s]|%.*")
_LATEX_OPENING = re.compile(r"\\(?:begin|end)\{[\w*-]+\}(?:\{[^&]{0,200}[lcr|]\}+)?")
_LONGEST_ROW = 2000
is_drawn = re.compile(r"[\d\s<>^v\\/]*+(?:[+|].*)?").fullmatch  # as a line of a picture is


def plain(line: str) -> str:
    """A line with full-width digits, drawn frames and the like in ASCII, and nothing unseen."""
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).translate(_LOOKALIKES).replace(_KEYCAP, "")
    return line if line.isprintable() else _INVISIBLE.sub("", line)


def latex_rows(line: str) -> list[str]:
    """The rows of a table that is all on one line; or else the line."""
    rows = re.split(_LATEX_ROW_END, line)
    return rows if sum("&" in row for row in rows) > 1 else [line]


def undrawn(lines: Iterable[tuple[int, str]], size: int) -> Iterator[tuple[int, str]]:
    """A picture as `solve` prints it, with 4 by 8 characters to a cell, leaves only its clues."""
    border = re.compile(rf"(?:.-{{7}}){{{size}}}")
    for _, group in itertools.groupby(lines, lambda it: not is_drawn(it[1])):
        run = list(group)
        for top, found in ((at, border.search(it)) for at, (_, it) in enumerate(run[:4])):
            if found and len(run) > (bottom := top + 4 * size):
                rows = [(at, it.ljust(100)[found.start() + 4 : found.end() : 8]) for at, it in run]
                yield from ((at, re.sub(r"\D", ".", it)) for at, it in rows[top + 2 : bottom : 4])
                run = list(itertools.dropwhile(lambda it: "+" not in it[1], run[bottom + 1 :]))
                break
        yield from run


def undressed(line: str, shape: Shape) -> str | None:
    """A plain line without its markup, or None if that was all there was of a table's rule."""
    if (side := shape.side) > shape.size and re.fullmatch(rf"(?:[#\d.] ?){{{side}}}", line):
        return line.replace("#", " ")  # gaps between grids, blacked out as in a crossword
    if not _DRESSED.search(line):
        return line
    line = _SAVED_FLOAT.sub(lambda number: f"{float(number[0]):g}", line)
    if len(line) > _LONGEST_ROW:
        return line
    line = _TAG.sub("", line.replace("&nbsp;", " "))
    if line.count("&") >= side - 1 and "://" not in line:
        bare = _LATEX_RULE.sub("", _LATEX_OPENING.sub("", line))
        cells = [_LATEX_DRESS.sub("", cell) for cell in bare.split("&")]
        return "\t".join(cells) if 2 * sum(len(cell) <= 2 for cell in cells) > side else line
    if "\\" in line:
        if len(groups := re.findall(r"\{ ?(\w{0,2}) ?\}", line)) == side and "," not in line:
            return "\t".join(groups)  # a macro with an argument for each cell
        line = _LATEX_RULE.sub("", line)
        if not line.strip():
            return None
    line = re.sub(r"(?<=\|\.)\s*%.*", "", line)
    fields = line.split("|")
    if len(fields) == side + 2 and fields[-1].strip() == "." and not fields[0].strip():
        return line.rstrip(". ")  # LaTeX's `sudoku` ends each row with a full stop
    cells = [found[2] if (found := _EMPHASIS.fullmatch(it)) else it for it in fields]
    is_table = len(cells) >= side and 4 * sum(len(it.strip()) > 2 for it in cells) < side
    return "|".join(cells) if is_table else line
