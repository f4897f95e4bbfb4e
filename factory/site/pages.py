"""The files of a site: a front page, and for each puzzle a page and a script of its hints."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from tqdm import tqdm

from factory.drawing.figure import figure_of
from factory.phrases.kinds import kind_name, rules_text
from factory.phrases.phrasebook import LANGUAGES, SHARED, Phrasebook
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import rule_for
from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import CLASSIC, SYMBOLS, Variant
from factory.site.clashes import clash_tables
from factory.site.hints import hint_steps
from factory.site.picture import board_svg, script_measures
from factory.workers.pool import ordered_map, worker_count

FRONT_PAGE = "index.html"
SIGNATURE = "A Sudoku Factory site"  # near the top of each file, so that a build knows its own
PHRASES = Path(__file__).with_name("languages")

_HERE = Path(__file__).parent
_MODULES = ("page", "front", "game", "hints", "board", "player", "main")
_SCRIPT_WORDS = re.compile(r'words(?:\.(\w+)|\["([\w-]+)"\])')
_PAGES_A_TASK = 25
_MOST_ALONE = 200  # pages that are done before workers would have started
_LONGEST_KEY_ROW, _LONGEST_PLAIN_LIST = 10, 60
_ADDRESS, _HINTS_ADDRESS = "{}.html", "hints/{}.js"


class Heading(NamedTuple):
    title: str = ""  # if empty, the language's word for Sudoku
    language: str = "en"


class Page(NamedTuple):
    """A puzzle with its place in a site."""

    name: str  # its number, or its day as in 2027-01-04
    puzzle: Puzzle
    solution: str
    level: str

    @property
    def day(self) -> str:
        return "" if self.name.isdecimal() else self.name

    @property
    def address(self) -> str:
        return _ADDRESS.format(self.name)

    @property
    def hints_address(self) -> str:
        return _HINTS_ADDRESS.format(self.name)

    @property
    def key(self) -> str:
        """Progress is kept under this, and not the name, which a later build may give another."""
        return _digest(str(self.puzzle))


def shipped_language(language: object) -> str:
    """The one that a code such as `de` or `de-AT` stands for, or else nothing."""
    code = re.split("[-_]", str(language).lower())[0]
    return code if code in LANGUAGES else ""


def listing_order(kind: Variant, level: str) -> tuple[Any, ...]:
    """Sorts as the front page does: by kind, with the classic first, and then by level."""
    return kind != CLASSIC, kind.rules, kind.size, list(LEVELS).index(level)


def site_names(names: Iterable[str]) -> list[str]:
    """The paths that `site_files` gives for pages of these names, without the work."""
    own = [form.format(name) for name in names for form in (_HINTS_ADDRESS, _ADDRESS)]
    return [*_assets(), *own, FRONT_PAGE]


def site_files(
    pages: Sequence[Page], heading: Heading, workers: int | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file's path within the site, and its content. The front page comes last."""
    yield from ((name, text.encode()) for name, text in _assets().items())
    task = partial(_puzzle_files, heading=heading)
    chunks = [pages[at : at + _PAGES_A_TASK] for at in range(0, len(pages), _PAGES_A_TASK)]
    alone = len(pages) <= _MOST_ALONE or worker_count(workers) == 1
    done = (task(one) for one in chunks) if alone else ordered_map(task, chunks, workers)
    bar = tqdm(total=len(pages), unit=" puzzles", disable=None, delay=2, leave=False)
    with closing(done), bar:
        for chunk, files in zip(chunks, done, strict=True):
            yield from files
            bar.update(len(chunk))
    yield FRONT_PAGE, _front_page(pages, heading.title, _phrasebook(heading.language))


def _puzzle_files(pages: Sequence[Page], heading: Heading) -> list[tuple[str, bytes]]:
    say, files = _phrasebook(heading.language), []
    for page in pages:
        steps = hint_steps(page.puzzle, page.solution, say)
        hints = f"/* {SIGNATURE} */\nwindow.steps={_json(steps)}\n"
        files.append((page.hints_address, hints.encode()))
        files.append((page.address, _puzzle_page(page, heading.title, _digest(hints), say)))
    return files


def _puzzle_page(page: Page, title: str, hints_digest: str, say: Phrasebook) -> bytes:
    puzzle, variant = page.puzzle, page.puzzle.variant
    figure = figure_of(puzzle, coordinates=True)
    name = page.day or say("numbered", number=page.name)
    spoken = (one or other for one, other in _SCRIPT_WORDS.findall(_assets()["site.js"]))
    data = {
        "key": page.key,
        "day": page.day,
        "symbols": variant.symbols,
        "clues": _digits(puzzle.clues),
        "solution": _digits(page.solution),
        "places": variant.places,
        **clash_tables(puzzle),
        "labels": list(_labels(puzzle, say)),
        "measures": script_measures(figure),
        "hints": f"{page.hints_address}?{hints_digest}",
        "words": {key: say(key, time="{time}", row="{row}", column="{column}") for key in spoken},
    }
    body = _filled(
        "puzzle.html",
        say,
        name=escape(name),
        about=escape(f"{kind_name(variant, say)} · {say(page.level)}"),
        rules=_rules(variant, say),
        hidden=" hidden" * bool(page.day),  # until the script has looked at the date
        lines=variant.side,
        key_columns=-(-variant.size // -(-variant.size // _LONGEST_KEY_ROW)),
        keys="".join(f"<button>{symbol}</button>" for symbol in variant.symbols),
        board=board_svg(figure),
        data=_json(data).replace("<", "\\u003c"),  # which could end its element
    )
    return _document(title, body, say, name)


def _rules(kind: Variant, say: Phrasebook) -> str:
    """What differs from plain Sudoku is in bold."""
    whole, own = (escape(rules_text(kind, say, brief=brief)) for brief in (False, True))
    return whole if own == whole else whole.replace(own, f"<b>{own}</b>")


def _labels(puzzle: Puzzle, say: Phrasebook) -> Iterator[tuple[str, Sequence[int]]]:
    """What the picture shows beyond rows, columns and boxes, for those who cannot see it."""
    variant = puzzle.variant
    for house in puzzle.houses:
        if house.shaded or house.kind == "region":
            yield say("area", cells=" ".join(map(variant.cell_name, house.cells))), house.cells
    for constraint in puzzle.layout.drawn:
        key = f"mark-{constraint.kind}"
        name = say(key if key in say else f"kind-{rule_for(constraint.kind)}")
        yield constraint._replace(kind=name).text(puzzle.board), constraint.cells


def _front_page(pages: Sequence[Page], title: str, say: Phrasebook) -> bytes:
    daily = any(page.day for page in pages)
    body = _filled(
        "front.html",
        say,
        title=escape(title or say("sudoku")),
        today_card=_filled("today.html", say) * daily,
        sections="\n".join(_by_month(pages, say) if daily else _by_kind(pages, say)),
    )
    return _document(title, body, say)


def _by_kind(pages: Sequence[Page], say: Phrasebook) -> Iterator[str]:
    """A long list comes under a table of contents."""
    kinds: dict[Variant, dict[str, list[Page]]] = {}
    for page in sorted(pages, key=lambda page: listing_order(page.puzzle.variant, page.level)):
        kinds.setdefault(page.puzzle.variant, {}).setdefault(page.level, []).append(page)
    if len(pages) > _LONGEST_PLAIN_LIST:
        yield "<nav>"
        for kind, levels in kinds.items():
            jumps = (f'<a href="#{_anchor(kind, one)}">{escape(say(one))}</a>' for one in levels)
            yield f"<p><b>{escape(kind_name(kind, say))}</b>{''.join(jumps)}</p>"
        yield "</nav>"
    for kind, levels in kinds.items():
        yield f"<h2>{escape(kind_name(kind, say))}</h2>"
        for level, some in levels.items():
            links = (f'<a href="{it.address}" data-key="{it.key}">{it.name}</a>' for it in some)
            yield f'<h3 id="{_anchor(kind, level)}">{escape(say(level))}</h3>'
            yield f'<div class="list">{"".join(links)}</div>'


def _anchor(kind: Variant, level: str) -> str:
    return f"{kind.name}-{kind.size}-{level}"


def _by_month(pages: Sequence[Page], say: Phrasebook) -> Iterator[str]:
    """Newest first, and all hidden: the script shows the days that have come, and names them."""
    one_kind = len({page.puzzle.variant for page in pages}) == 1
    newest_first = sorted(pages, key=lambda page: page.day, reverse=True)
    for _, some in groupby(newest_first, lambda page: page.day[:7]):
        yield '<section hidden><h2></h2><div class="list days">'
        for page in some:
            about = [kind_name(page.puzzle.variant, say)] * (not one_kind) + [say(page.level)]
            yield (
                f'<a hidden href="{page.address}" data-key="{page.key}" data-day="{page.day}">'
                f"<b></b><small>{escape(' · '.join(about))}</small></a>"
            )
        yield "</div></section>"


def _document(title: str, body: str, say: Phrasebook, name: str = "") -> bytes:
    """The assets' address changes with their content, so a browser never uses a stale copy."""
    page = _filled(
        "page.html",
        say,
        language=say.language,
        signature=SIGNATURE,
        site_title=escape(title),
        title=escape(" · ".join(filter(None, (name, title or say("sudoku"))))),
        edition=_edition(),
        body=body,
    )
    return page.encode(errors="xmlcharrefreplace")


def _filled(name: str, say: Phrasebook, /, **markup: object) -> str:
    """A template, in which each slot that is not given is the key of a phrase."""
    template = _template(name)
    keys = (slot for slot in template.get_identifiers() if slot not in markup)
    return template.substitute({key: escape(say(key.replace("_", "-"))) for key in keys}, **markup)


@cache
def _template(name: str) -> Template:
    return Template((_HERE / name).read_text("utf-8"))


@cache
def _assets() -> dict[str, str]:
    """A page on the disk may not import modules, so they are joined into one plain script."""
    modules = "\n".join((_HERE / "script" / f"{name}.js").read_text("utf-8") for name in _MODULES)
    script = re.sub(r"^import [^;]*;\n|^export ", "", modules, flags=re.MULTILINE)
    style = (_HERE / "site.css").read_text("utf-8")
    texts = {"site.js": f'"use strict";\n{script}', "site.css": style}
    return {name: f"/* {SIGNATURE} */\n{text}" for name, text in texts.items()}


@cache
def _edition() -> str:
    return _digest("".join(_assets().values()))


@cache
def _phrasebook(language: str) -> Phrasebook:
    return Phrasebook(language, (SHARED, PHRASES))


def _json(value: Any) -> str:
    """In ASCII, since a host may serve a script in any encoding."""
    return json.dumps(value, separators=(",", ":"))


def _digits(cells: str) -> list[int]:
    return [SYMBOLS.find(symbol) + 1 for symbol in cells]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
