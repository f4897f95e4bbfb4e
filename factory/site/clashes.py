"""A puzzle's rules as tables, so that the script can show a clash and know no rule.

A *group* is cells whose digits differ. A *graph* has a layer for each cell of a constraint, and a
path through the layers for each way to fill the cells. A layer is a string with a character for
each state and digit: the state that follows, counted from `(`, or a space where none does.
"""

from typing import Any

from factory.puzzle.puzzle import Puzzle

_FIRST_STATE = ord("(")


def clash_tables(puzzle: Puzzle) -> dict[str, Any]:
    """`groups`, `tables` and `graphs` of types.d.ts."""
    cages = puzzle.layout.cages
    graphs: dict[tuple[str, ...], int] = {}
    tables = [
        (cells, graphs.setdefault(_sum_graph(len(cells), total, puzzle.size), len(graphs)))
        for cells, total in cages
    ]
    groups = [one.cells for one in (*puzzle.houses, *cages)]
    return {"groups": groups, "tables": tables, "graphs": list(graphs)}


def _sum_graph(length: int, total: int, size: int) -> tuple[str, ...]:
    return tuple(
        "".join(
            chr(_FIRST_STATE + made + digit) if left <= total - made - digit <= left * size else " "
            for made in range(total)
            for digit in range(1, size + 1)
        )
        for left in reversed(range(length))
    )
