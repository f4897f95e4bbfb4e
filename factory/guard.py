"""The one check that every command makes before it writes a file.

An output never goes inside a dataset, and never replaces an input, a file of another kind, or a
part of a book or of a run of dailies.
"""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from factory.errors import FactoryError
from factory.files import real_path

PART_NAME = re.compile(r"(\d{3,}[a-z0-9-]*)\.(\d{5})\.parquet")  # of a dataset's files
BOOK_LIST, DAILIES_LIST, SITE_LIST = ".puzzles.csv", "dailies.csv", "site.csv"

# For each kind of file: its usual endings, and how ours begin, for one that is named otherwise.
_KINDS = {
    "csv": ("csv", rb"id,puzzle,"),
    "jsonl": ("jsonl ndjson", rb'\{"id": '),
    "parquet": ("parquet", rb"PAR1"),
    "xlsx": ("xlsx", rb"PK.{28}docProps/"),
    "npz": ("npz", rb"PK.{28}\w+\.npy"),
    "sdm": ("sdm", rb"\d{81}\n"),
    "opensudoku": ("opensudoku xml", rb"<\?xml[^>]*>\n<opensudoku>"),
    "text": ("txt text", rb"Puzzle 1 \("),
    "json": ("json", rb"\[\n[\[{\"]"),
    "links": ("links", rb"https://sudokupad\.app/"),
    "ipuz": ("ipuz", rb'\{.*"http://ipuz\.org/'),
    "pdf": ("pdf", rb"%PDF"),
    "pptx": ("pptx", rb"PK.{28}\[Content_Types\]"),
    "svg": ("svg", rb"<svg"),
    "png": ("png", rb"\x89PNG"),
    "html": ("html htm", rb"(?i)<!doctype html"),
}
_LIST_HEADER = re.compile(rb"(?im)^\W*(number|date)\W+id\W+puzzle\W+level\W+(page|picture)\b")
_BOOK_FILE = re.compile(r"(.+?)(\.pdf|\.cover\.pdf|\.design\.toml|\.puzzles\.\w+)", re.IGNORECASE)
_DAILY_FILE = re.compile(r"(\d{4}-\d\d-\d\d(-answer)?|dailies)\.\w+")
_HEAD = 1024  # bytes
_ELSEWHERE = "choose another name, or delete it first"


def check_output(path: Path, kind: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse a place where a file of this kind, such as `"svg"`, cannot or must not go."""
    check_place(path, inputs)
    place = real_path(path)
    if not place.is_file() or not (head := head_of(place)):
        return
    if _LIST_HEADER.search(head.replace(b"\0", b"")):  # a spreadsheet may have saved it as UTF-16
        raise FactoryError(f"{path} is the list of a publication, and would be lost; {_ELSEWHERE}")
    endings, opening = _KINDS.get(kind, (kind, b"(?!)"))
    is_ours = re.match(opening, head, re.DOTALL)
    if (listed := _list_beside(place)) and not (listed == place and is_ours):
        raise FactoryError(f"{path} belongs to what {listed.name} lists; {_ELSEWHERE}")
    if not is_ours and place.suffix.lower().removeprefix(".") not in endings.split():
        raise FactoryError(f"{path} is a file of another kind than {kind}; {_ELSEWHERE}")


def check_place(path: Path, inputs: Iterable[Path] = ()) -> None:
    """As much of `check_output` as holds for a publication's own files."""
    if real_path(path) in map(real_path, inputs):
        raise FactoryError(f"{path} is also read, and would be replaced; choose another name")
    _check_writable(path, is_folder=False)


def check_book_name(path: Path) -> None:
    """Refuse a name for a book that is that of another's cover, or of a day's puzzle."""
    listed = _list_beside(real_path(path))
    if path.exists() and listed and listed != real_path(path).with_suffix(BOOK_LIST):
        raise FactoryError(f"{path} belongs to what {listed.name} lists; {_ELSEWHERE}")


def check_folder(folder: Path) -> None:
    """Refuse a folder, new or existing, that cannot or must not take files."""
    _check_writable(folder, is_folder=True)


def refuse_inside_dataset(path: Path) -> None:
    """Any other file in a dataset's folder, however deep, stops pandas from reading it."""
    place = real_path(path)
    nearest, *farther = (folder for folder in (place, *place.parents) if folder.is_dir())
    # Far above, one file that was copied out of a dataset does not make a home folder into one.
    for folder in (nearest, *(folder for folder in farther if any(folder.glob("[._]*.saved")))):
        if any(PART_NAME.fullmatch(part.name) for part in folder.glob("*.parquet")):
            raise FactoryError(f"{path} would be inside a dataset, and spoil it; put it elsewhere")


def head_of(path: Path) -> bytes:
    """How a file begins; nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(_HEAD)
    except OSError:
        return b""


def _check_writable(path: Path, is_folder: bool) -> None:
    try:
        if path.exists() and not (path.is_file() or path.is_dir() or is_folder):
            return  # a pipe or a device
        refuse_inside_dataset(path)
        if path.exists() and path.is_dir() != is_folder:
            cause = "a file; name a folder" if is_folder else "a folder; name a file"
            raise FactoryError(f"cannot write {path}: it is {cause}")
        if path.is_file():
            path.open("r+b").close()  # fails on Windows while a viewer holds the file
        place = real_path(path) / "file" if is_folder else real_path(path)
        tempfile.TemporaryFile(dir=next(filter(Path.exists, place.parents))).close()
    except OSError as error:
        raise FactoryError(f"cannot write {path}: {error.strerror}") from error


def _list_beside(path: Path) -> Path | None:
    """The list of the book or the dailies that a file is a part of."""
    book = _BOOK_FILE.fullmatch(path.name)
    names = [book[1] + BOOK_LIST] if book else []
    names += [DAILIES_LIST] if _DAILY_FILE.fullmatch(path.name) else []
    return next(filter(Path.is_file, map(path.with_name, names)), None)
