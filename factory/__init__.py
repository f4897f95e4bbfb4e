"""Sudoku Factory: make, grade, analyse and print Sudoku puzzles by the thousand.

The names in `__all__` are the whole public interface; the modules behind them may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from factory.api import (
        check,
        count_solutions,
        disguise,
        explain,
        grade,
        grade_all,
        hint,
        minimise,
        minlex,
        puzzle_id,
        solve,
    )
    from factory.book.build import make_book
    from factory.dataset.reader import load
    from factory.errors import FactoryError
    from factory.export.dailies import make_dailies
    from factory.export.export import export_puzzles
    from factory.export.traces import explain_all
    from factory.pipeline.generate import generate, make
    from factory.pipeline.importer import import_puzzles
    from factory.pipeline.verify import verify
    from factory.publishing.used import publications
    from factory.puzzle.puzzle import Puzzle
    from factory.reading.reader import read_puzzles
    from factory.site.build import make_site
    from factory.stats.api import summarise, take_census

__all__ = [
    "FactoryError",
    "Puzzle",
    "check",
    "count_solutions",
    "disguise",
    "explain",
    "explain_all",
    "export_puzzles",
    "generate",
    "grade",
    "grade_all",
    "hint",
    "import_puzzles",
    "load",
    "make",
    "make_book",
    "make_dailies",
    "make_site",
    "minimise",
    "minlex",
    "publications",
    "puzzle_id",
    "read_puzzles",
    "solve",
    "summarise",
    "take_census",
    "verify",
]

# Each name is imported on first use, because Numba, Arrow and pandas take seconds between them.
_HOMES = {
    "FactoryError": "factory.errors",
    "Puzzle": "factory.puzzle.puzzle",
    "explain_all": "factory.export.traces",
    "export_puzzles": "factory.export.export",
    "generate": "factory.pipeline.generate",
    "import_puzzles": "factory.pipeline.importer",
    "load": "factory.dataset.reader",
    "make": "factory.pipeline.generate",
    "make_book": "factory.book.build",
    "make_dailies": "factory.export.dailies",
    "make_site": "factory.site.build",
    "publications": "factory.publishing.used",
    "read_puzzles": "factory.reading.reader",
    "summarise": "factory.stats.api",
    "take_census": "factory.stats.api",
    "verify": "factory.pipeline.verify",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'factory' has no attribute '{name}'")
    return getattr(importlib.import_module(_HOMES.get(name, "factory.api")), name)


def __dir__() -> list[str]:
    return __all__
