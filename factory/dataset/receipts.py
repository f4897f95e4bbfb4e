"""Empty files whose names record what must outlast the loss of a Parquet file.

Each order has a series of numbered files. A gap in the numbers shows that one was lost. To show
the loss of the last one, a receipt is named after it. One more has the dataset's seed.

They begin with a dot, since Hugging Face `datasets` reads every other file. Before format 3 they
began with an underscore.
"""

import re
from contextlib import suppress
from pathlib import Path

from factory.dataset.footer import IMPORTS, series_name

RECEIPT_NAME = re.compile(r"[._](\d{3,}[a-z0-9-]*)\.(\d{5})\.saved")
_SEED_NAME = re.compile(r"[._]seed\.(-?\d+)\.saved")


def is_receipt(name: str) -> bool:
    return bool(RECEIPT_NAME.fullmatch(name) or _SEED_NAME.fullmatch(name))


def receipts(folder: Path) -> list[Path]:
    return [path for path in folder.glob("[._]*.saved") if is_receipt(path.name)]


def migrate_receipts(folder: Path) -> None:
    for path in receipts(folder):
        if path.name.startswith("_"):
            with suppress(OSError):
                path.replace(path.with_name(f".{path.name[1:]}"))


def leave_receipt(path: Path) -> None:
    """Record that a file exists, in place of the receipts of those before it."""
    series, _, number = path.stem.partition(".")
    with suppress(OSError):  # the rows are safe without one
        path.with_name(f".{path.stem}.saved").touch()
        for older in range(int(number)):
            path.with_name(f".{series}.{older:05}.saved").unlink(missing_ok=True)


def record_seed(folder: Path, seed: int) -> None:
    with suppress(OSError):
        (folder / f".seed.{seed}.saved").touch()


def recorded_seed(folder: Path) -> int | None:
    names = (_SEED_NAME.fullmatch(path.name) for path in receipts(folder))
    return next((int(name[1]) for name in names if name), None)


def repeat_advice(path: Path) -> str:
    """How to get the same rows again. With no sound file left, a run would draw a new seed."""
    advice = "repeat the command that made it"
    if path.name.startswith(series_name(IMPORTS, "imported")):
        return advice
    seed = recorded_seed(path.parent)
    return f"{advice}, with {'the seed that it printed' if seed is None else f'--seed {seed}'}"
