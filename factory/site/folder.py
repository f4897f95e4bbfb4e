"""Putting a site into its folder, which may also hold files that are not the site's."""

import re
from collections.abc import Collection, Sequence
from html import unescape
from pathlib import Path

from factory.errors import FactoryError, unknown
from factory.files import replacing
from factory.guard import DAILIES_LIST, check_folder, head_of
from factory.phrases.phrasebook import LANGUAGES
from factory.site.pages import (
    FRONT_PAGE,
    SIGNATURE,
    Heading,
    Page,
    shipped_language,
    site_files,
    site_names,
)

_NUMBERED, _DATED = re.compile(r"\d+"), re.compile(r"\d{4}-\d\d-\d\d")
_HEADING = re.compile(r'(?s)<html lang="(\w+)">.*?<meta name="application-name" content="([^"]*)"')
_LONGEST_TITLE = 200
_UNKNOWN = Heading("", "")


def heading_for(
    folder: Path, title: str | None, language: str | None, usual: Heading = _UNKNOWN
) -> Heading:
    """What is given; or else what is usual; or else what the site in the folder has."""
    if language is not None and not shipped_language(language):
        raise FactoryError(unknown("language", str(language), LANGUAGES))
    front = folder / FRONT_PAGE
    found = _is_ours(front) and _HEADING.search(front.read_text("utf-8", errors="replace"))
    old = Heading(unescape(found[2]), shipped_language(found[1])) if found else _UNKNOWN
    words = " ".join(str(usual.title or old.title if title is None else title).split())
    if len(words) > _LONGEST_TITLE:
        raise FactoryError(f"title: give one of at most {_LONGEST_TITLE} characters")
    return Heading(words, shipped_language(language) or usual.language or old.language or "en")


def check_site_folder(folder: Path, names: Collection[str]) -> None:
    """Refuse to replace a file that no site wrote, or to mix numbered puzzles with dailies."""
    check_folder(folder)
    check_folder(folder / "hints")
    for path in (folder / name for name in site_names(names)):
        if path.exists() and not _is_ours(path):
            raise FactoryError(
                f"{path} is in the way, and is from no earlier site; choose another folder"
            )
    if any(map(_DATED.fullmatch, names)):
        if _earlier(folder, _NUMBERED):
            raise FactoryError(f"{folder} holds a site of numbered puzzles; choose another folder")
    elif names and ((folder / DAILIES_LIST).exists() or _earlier(folder, _DATED)):
        raise FactoryError(f"{folder} holds dailies; choose another folder")


def site_days(folder: Path) -> set[str]:
    """The days that have a page, or the hints of one."""
    return {path.stem for path in _earlier(folder, _DATED)}


def write_site(
    folder: Path, pages: Sequence[Page], heading: Heading, workers: int | None = None
) -> None:
    """Write a site into a checked folder, then remove the pages of an earlier one that it lacks."""
    for name, content in site_files(pages, heading, workers):
        path = folder / name
        if not (path.is_file() and path.read_bytes() == content):  # so that an upload can skip it
            with replacing(path, durable=False) as draft:
                draft.write_bytes(content)
    names = {page.name for page in pages}
    for path in _earlier(folder, _NUMBERED) + _earlier(folder, _DATED):
        if path.stem not in names:
            path.unlink()


def _earlier(folder: Path, names: re.Pattern[str]) -> list[Path]:
    paths = (*folder.glob("*.html"), *folder.glob("hints/*.js"))
    return [path for path in paths if names.fullmatch(path.stem) and _is_ours(path)]


def _is_ours(path: Path) -> bool:
    return SIGNATURE.encode() in head_of(path)
