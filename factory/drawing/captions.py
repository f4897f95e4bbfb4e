"""The lines above a grid in text, which say what its digits cannot."""

import textwrap

from factory.puzzle.puzzle import Puzzle

_WIDEST = 100  # characters


def kind_lines(puzzle: Puzzle) -> list[str]:
    """Whatever is not classic about a puzzle, in words that read back with a grid below them."""
    return textwrap.wrap(
        str(puzzle).removeprefix(puzzle.clues).strip(),
        _WIDEST,
        break_long_words=False,
        break_on_hyphens=False,
    )
