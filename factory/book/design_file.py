"""A design's TOML file: read with the flags laid over it, and written beside each book."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from factory.book.design import Design, Inherited, is_picture
from factory.errors import FactoryError
from factory.files import real_path
from factory.guard import head_of
from factory.publishing.lists import output_of
from factory.puzzle.filters import KEYS, Filters
from factory.settings import Settings, read_toml

Table = dict[str, Any]

_HEADING = "# The design of this book, as last built. `book --from` its list reads it.\n"
_NAMING_KEYS = (
    "level",
    "size",
    "variant",
)  # a flag picks sections by these, and never rewrites one
_AS_THEY_ARE = ("minimal", "order")
_GRADE_KEYS = ("level", "rating", "technique", "hardest", "only", "pearl", "diamond", "without")


def load_design(source: Path | Mapping[str, Any] | None, flags: Mapping[str, Any]) -> Design:
    """The design in a file or a table, if there is one, with the flags overriding it."""
    path = source if isinstance(source, Path) else None
    table = read_toml(source) if isinstance(source, Path) else dict(source or {})
    name = path or "the design"
    if _tables(table.get("order")):
        raise FactoryError(f"{name} is a recipe, for `generate`; a design has [[section]] tables")
    for key in ("section", "page"):
        if path and isinstance(table.get(key), dict):
            raise FactoryError(f"{path}: write [[{key}]], with two brackets, above each {key}")
    if path:
        _rename_files(table, lambda name: str(path.parent / Path(name).expanduser()))
    if path and is_written_by_us(path) and flags.get("printer") not in (None, table.get("printer")):
        table.pop("spine", None)  # it was measured on another printer's paper
    table |= flags
    if sections := _tables(table.get("section")):
        table["section"] = _inherit(sections, table, flags)
        if not table["section"]:
            asked = Filters.parse({key: flags[key] for key in Filters.model_fields if key in flags})
            wanted = ", ".join(map(" ".join, asked.words().items()))
            raise FactoryError(f"{name} has no section for {wanted}")
    return Design.parse(table, path)


def design_beside(path: Path) -> Path:
    """Where the design of a book is kept, given the book or its list."""
    return output_of(path).with_suffix(".design.toml")


def is_written_by_us(path: Path) -> bool:
    return _HEADING.strip().encode() in head_of(path)


def stored_design(path: Path) -> Design | None:
    """The design that is kept at `path`, if there is one that can be read."""
    with suppress(FactoryError):
        return load_design(path, {})
    return None


def as_toml(design: Design, path: Path) -> bytes:
    """The keys that were given, as a file that gives the same book when it stands at `path`."""

    def relative(name: str) -> str:
        place = real_path(Path(name))
        with suppress(ValueError):  # on another drive
            return Path(os.path.relpath(place, real_path(path.parent))).as_posix()
        return str(place)

    table = _plain(design)
    _rename_files(table, relative)
    return (_HEADING + "".join(_lines(table))).encode(errors="replace")


def _plain(value: Any) -> Any:
    """Checked settings as the plain values that they can be read from."""
    if isinstance(value, Settings):
        given, fields = value.table(), type(value).model_fields
        if isinstance(value, Filters):  # TOML has no open range
            words = {key: text for key, text in value.words().items() if key not in _AS_THEY_ARE}
            given = {key: one for key, one in given.items() if one != () or key not in KEYS} | words
        return {fields[key].alias or key: _plain(given[key]) for key in fields if key in given}
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Path) else value


def _lines(table: Table) -> Iterator[str]:
    """JSON writes strings, numbers, switches and lists of them just as TOML does."""
    inner = {key: one for key, one in table.items() if isinstance(one, dict) or _tables(one)}
    for key in (key for key in table if key not in inner):
        yield f"{key} = {json.dumps(table[key], ensure_ascii=False)}\n"
    for key, value in inner.items():
        for one in _tables(value) or [value]:
            yield f"\n[{key}]\n" if one is value else f"\n[[{key}]]\n"
            yield from _lines(one)


def _tables(value: Any) -> list[Table]:
    is_array = isinstance(value, list | tuple) and all(isinstance(one, dict) for one in value)
    return list(value) if is_array else []


def _rename_files(design: Table, renamed: Callable[[str], str]) -> None:
    """Change the name of each file in a design, which names them from its own folder."""

    def anchored(name: object) -> str:
        return renamed(str(name))

    for table in (design, *_tables(design.get("section")), *_tables(design.get("page"))):
        for key in ("cover_image", "image", "pdf"):
            if isinstance(table.get(key), str):
                table[key] = anchored(table[key])
        if isinstance(symbols := table.get("symbols"), list):
            table["symbols"] = [anchored(one) if is_picture(one) else one for one in symbols]
    fonts = design.get("fonts")
    if isinstance(fonts, dict) and isinstance(names := fonts.get("folders"), list | str):
        fonts["folders"] = list(map(anchored, [names] if isinstance(names, str) else names))


def _inherit(sections: list[Table], book: Table, flags: Mapping[str, Any]) -> list[Table]:
    """Sections over the book's settings and under the flags, less those that the flags rule out."""
    defaults = {key: book[key] for key in Inherited.model_fields if key in book}
    overrides = {key: flags[key] for key in Inherited.model_fields if key in flags}
    asked = Filters.parse({key: flags[key] for key in Filters.model_fields if key in flags})
    kept = []
    for section in sections:
        try:
            own = Filters.parse({k: v for k, v in section.items() if k in Filters.model_fields})
        except FactoryError:
            kept.append(section)  # the design's own check names the fault, and its place
            continue
        shared = {
            key: [value for value in getattr(own, key) if value in getattr(asked, key)]
            for key in _NAMING_KEYS
            if getattr(own, key) and getattr(asked, key)
        }
        if all(shared.values()) and _ratings_meet(own.given() | asked.given() | shared):
            kept.append(defaults | section | overrides | shared)
    return kept


def _ratings_meet(filters: Table) -> bool:
    graded: Table = {key: tuple(filters[key]) for key in _GRADE_KEYS if key in filters}
    return bool(Filters.model_construct(**graded).rating_bands())
