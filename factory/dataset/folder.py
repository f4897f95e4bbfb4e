"""What a dataset's folder holds, and what is missing from it."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from factory.dataset.footer import IMPORTS
from factory.dataset.parts import NewerFormatError, Part, open_part
from factory.dataset.publications import RECORD_NAME
from factory.dataset.receipts import RECEIPT_NAME, is_receipt, repeat_advice
from factory.errors import FactoryError
from factory.guard import PART_NAME

_HARMLESS = {RECORD_NAME, "lost+found", "Thumbs.db", "desktop.ini"}


class Survey(NamedTuple):
    parts: list[Part]  # the sound files, in the order of their rows
    faults: list[str]  # a message for each other Parquet file
    lost: list[Path]


def survey(folder: Path) -> Survey:
    """Open every file. Only a newer format is an error here."""
    names = _names(folder)
    parts, faults = [], []
    for name in names:
        if name.endswith(".parquet") and not name.startswith((".", "_")):
            try:
                parts.append(open_part(folder / name))
            except NewerFormatError:
                raise
            except FactoryError as error:
                faults.append(str(error))
    parts.sort(key=lambda part: (part.footer.series, part.footer.part))
    # A listing taken while a run renames a file can miss that file, so look again.
    lost = [folder / name for name in _expected(names) if not (folder / name).exists()]
    # A file that is being made again is as good as lost until it is full.
    for (path, footer), (_, following) in pairwise(parts):
        if footer.series == following.series != IMPORTS and not footer.full:
            lost.append(path)
    return Survey(parts, faults, lost)


def survey_dataset(folder: Path) -> Survey:
    """Survey a folder that has to be a dataset."""
    if not folder.is_dir():
        cause = "a dataset is a folder" if folder.exists() else "there is no such folder"
        raise FactoryError(f"{folder} is not a dataset: {cause}")
    found = survey(folder)
    if not any(found):
        raise FactoryError(
            f"{folder} is not a dataset: it has no Parquet files. `generate` and `import` make one"
        )
    return found


def loss_message(path: Path) -> str:
    return (
        f"{path} is {'incomplete' if path.exists() else 'missing'}. Restore it from a copy,"
        f" or {repeat_advice(path)}"
    )


def strangers(folder: Path) -> list[str]:
    """The names of the visible files that are not ours."""
    return [
        name
        for name in _names(folder)
        if not (name.startswith(".") or name in _HARMLESS or _numbered(name) or is_receipt(name))
    ]


def _names(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir())
    except OSError as error:
        raise FactoryError(f"cannot read {folder}: {error.strerror}") from error


def _numbered(name: str) -> re.Match[str] | None:
    return PART_NAME.fullmatch(name) or RECEIPT_NAME.fullmatch(name)


def _expected(names: list[str]) -> list[str]:
    last: dict[str, int] = {}
    for match in filter(None, map(_numbered, names)):
        last[match[1]] = max(int(match[2]), last.get(match[1], 0))
    return [f"{series}.{part:05}.parquet" for series in last for part in range(last[series] + 1)]
