"""Putting a site into its folder, which may also hold files that are not the site's."""

import re
from collections.abc import Sequence
from pathlib import Path

from factory.errors import FactoryError
from factory.files import replacing
from factory.guard import check_folder, head_of
from factory.site.pages import SIGNATURE, Page, site_files, site_names

_NUMBERED, _DATED = re.compile(r"\d+"), re.compile(r"\d{4}-\d\d-\d\d")


def check_site_folder(folder: Path, pages: Sequence[Page]) -> None:
    """Refuse to replace a file that no site wrote, or to mix numbered puzzles with dailies."""
    check_folder(folder)
    check_folder(folder / "hints")
    for path in (folder / name for name in site_names(pages)):
        if path.exists() and not _is_ours(path):
            raise FactoryError(
                f"{path} is in the way, and is from no earlier site; choose another folder"
            )
    is_daily = any(page.day for page in pages)
    if _earlier(folder, _NUMBERED if is_daily else _DATED):
        other = "numbered puzzles" if is_daily else "dailies"
        raise FactoryError(f"{folder} holds a site of {other}; choose another folder")


def write_site(
    folder: Path,
    pages: Sequence[Page],
    title: str = "",
    language: str = "en",
    workers: int | None = None,
) -> None:
    """Write a site into a checked folder, then remove the pages of an earlier one that it lacks."""
    for name, content in site_files(pages, title, language, workers):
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
