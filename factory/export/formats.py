"""The formats of `export`: what each needs, what it can hold, and what writes it."""

import logging
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from factory.dataset.columns import COLUMN_TYPES
from factory.drawing.figure import figure_of
from factory.drawing.saving import FOR_PRINT, picture
from factory.drawing.sketch import sketch_of
from factory.errors import FactoryError, unknown
from factory.export import arrays, lists, pages, playable, tables
from factory.export.selection import ENTRY_COLUMNS, Entry
from factory.phrases.kinds import rules_text
from factory.puzzle.variant import CLASSIC, Variant


class Format(NamedTuple):
    """It has either `write`, for one file of all the puzzles, or `files`, for each puzzle's own."""

    write: Callable[..., None] | None = None
    files: Callable[[Entry], dict[str, bytes]] | None = None  # by what each adds to the name
    columns: tuple[str, ...] = ENTRY_COLUMNS  # besides the solution
    answers: bool | None = False  # whether it has them unless asked; None if it has no place
    is_text: bool = False
    titled: bool = False  # `write` takes a `name` for the collection
    holds: Callable[[Variant], bool] | None = None  # if not every kind
    most: int | None = None  # if it is built in memory
    one_size: bool = False
    is_picture: bool = False  # of the grid alone, with no words

    @property
    def holds_all(self) -> bool:
        return not (self.holds or self.most or self.is_picture)


def pictures_of(entry: Entry, format_name: str) -> dict[str, bytes]:
    figures = {"": figure_of(entry.puzzle)}
    if entry.solution:
        figures["-answer"] = figure_of(entry.puzzle, entry.solution)
    return {
        ending: picture(sketch_of(figure, style=FOR_PRINT), format_name)
        for ending, figure in figures.items()
    }


def _is_one_grid(variant: Variant) -> bool:
    return len(variant.grids) == 1


def _fits_ipuz(variant: Variant) -> bool:
    """It has houses and cages with sums, and no way to state any other rule."""
    return _is_one_grid(variant) and not variant.is_modern


_table = partial(Format, columns=tuple(COLUMN_TYPES.keys() - {"solution"}), answers=True)
_digits = partial(Format, columns=("puzzle",), answers=None, is_text=True, holds=CLASSIC.__eq__)

FORMATS = {
    "csv": _table(tables.write_csv, is_text=True),
    "jsonl": _table(tables.write_jsonl, is_text=True),
    "parquet": _table(tables.write_parquet),
    "xlsx": _table(tables.write_xlsx),
    "npz": _table(arrays.write_npz, holds=_is_one_grid, one_size=True, most=5_000_000),
    "sdm": _digits(lists.write_sdm),
    "opensudoku": _digits(lists.write_opensudoku, titled=True),
    "text": Format(lists.write_grids, is_text=True),
    "json": Format(lists.write_boards, is_text=True),
    "links": Format(lists.write_links, is_text=True, holds=_is_one_grid),
    "pdf": Format(pages.write_pdf, most=10_000),
    "pptx": Format(pages.write_pptx, most=500),
    "ipuz": Format(files=lambda one: {"": playable.ipuz(one)}, answers=True, holds=_fits_ipuz),
    "svg": Format(files=partial(pictures_of, format_name="svg"), is_picture=True),
    "png": Format(files=partial(pictures_of, format_name="png"), is_picture=True),
}
_OTHER_NAMES = {"txt": "text", "xml": "opensudoku", "ndjson": "jsonl"}


def format_for(out: Path, format_name: str | None) -> str:
    word = str(format_name or out.suffix).lower().removeprefix(".")
    name = _OTHER_NAMES.get(word, word)
    if name in FORMATS:
        return name
    if format_name:
        raise FactoryError(unknown("format", format_name, FORMATS))
    raise FactoryError(
        f"cannot tell a format from the name {out}; end it in one of {', '.join(FORMATS)},"
        " or give --format"
    )


def columns_for(name: str, answers: bool | None) -> list[str]:
    kind = FORMATS[name]
    if answers and kind.answers is None:
        raise FactoryError(f"--answers: the format {name} has no place for them")
    with_answers = kind.answers if answers is None else answers
    wanted = {*kind.columns, *(["solution"] if with_answers else [])}
    return [column for column in COLUMN_TYPES if column in wanted]


def check_fit(name: str, kinds: Mapping[Variant, int]) -> None:
    """Refuse puzzles, counted by kind, that a format cannot hold."""
    holds, most = FORMATS[name].holds, FORMATS[name].most
    if most and (total := sum(kinds.values())) > most:
        raise FactoryError(
            f"the format {name} takes at most {most:,} puzzles, and {total:,} were chosen;"
            " use --count or a filter"
        )
    if FORMATS[name].one_size and len(sizes := sorted({kind.size for kind in kinds})) > 1:
        flags = " or ".join(f"--size {size}" for size in sizes)
        raise FactoryError(f"the format {name} holds puzzles of one size; choose with {flags}")
    unfit = [kind for kind in sorted(kinds) if holds and not holds(kind)]
    if not unfit:
        return
    listed = ", ".join(f"{kind} puzzles ({kinds[kind]:,})" for kind in unfit)
    flags = _filters_for([kind for kind in sorted(kinds) if kind not in unfit] or [CLASSIC], unfit)
    raise FactoryError(
        f"the format {name} cannot hold {listed}; choose others with {flags},"
        " or use a format such as jsonl"
    )


def tell_unseen_rules(kinds: Iterable[Variant]) -> None:
    """Give the words for a rule that holds all over the grid, as no picture can show it."""
    for kind in sorted(kind for kind in set(kinds) if kind.bans):
        logging.getLogger("factory").warning(
            "A picture cannot show all the rules of %s. Print them beside it: %s",
            kind,
            rules_text(kind, brief=True),
        )


def _filters_for(fit: list[Variant], unfit: list[Variant]) -> str:
    flags = [f"--variant {kind.name}" for kind in fit]
    if {kind.name for kind in fit} & {kind.name for kind in unfit} or fit == [CLASSIC]:
        flags = [f"--size {kind.size}" for kind in fit] + flags
    return " ".join(dict.fromkeys(flags))
