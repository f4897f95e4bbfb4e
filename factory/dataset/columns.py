"""The columns of a dataset, for code that has no need of Arrow. docs/dataset.md explains each."""

from typing import Any

from factory.puzzle.kind import Kind
from factory.puzzle.variant import CLASSIC

STRINGS = "list of string"
COLUMN_TYPES = {
    "id": "string",
    "puzzle": "string",
    "solution": "string",
    "clues": "int32",
    "symmetry": "string",
    "minimal": "bool",
    "rating": "float64",
    "level": "string",
    "hardest": "string",
    "techniques": STRINGS,
    "steps": "int32",
    "depth": "int32",
    "minutes": "float64",
    "order": "string",
    "batch": "int64",
    "size": "int32",
    "variant": "string",
    "regions": "string",
    "cages": "string",
    "pearl": "float64",
    "diamond": "float64",
    "constraints": "string",
}
PUZZLE_COLUMNS = tuple(name for name in COLUMN_TYPES if name not in ("order", "batch"))
KIND_COLUMNS = Kind._fields  # what `Puzzle.of` takes after `puzzle`

# For each format after the first: the columns that it added, and their values in older rows.
ADDED_COLUMNS: dict[int, dict[str, Any]] = {
    2: {"size": CLASSIC.size, "variant": CLASSIC.name}
    | dict.fromkeys(["regions", "cages", "pearl", "diamond"]),
    3: {"constraints": None},
}
FORMAT_VERSION = max(ADDED_COLUMNS)

Columns = dict[str, list[Any]]


def added_since(version: int) -> dict[str, Any]:
    """The columns that a format lacks, with the values that stand for them."""
    later = (columns for added_in, columns in ADDED_COLUMNS.items() if added_in > version)
    return {name: value for columns in later for name, value in columns.items()}
