"""A puzzle's rules as tables, so that the script can show a clash and know no rule.

A *group* is cells whose digits differ. Any other part of a rule becomes a *graph*, with a layer for
each of its cells and a path through the layers for each way to fill them. A layer is a string with
a character for each state and digit: the next state, counted from `(`, or a space for none.
"""

import operator
from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import Any

from factory.puzzle.constraints import banned_pairs
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import type_of
from factory.puzzle.rules.parts import Pair, Part, Sum, Test

Graph = tuple[str, ...]

_FIRST_STATE = ord("(")


def clash_tables(puzzle: Puzzle) -> dict[str, Any]:
    """`groups`, `tables` and `graphs` of types.d.ts."""
    groups, tables = [house.cells for house in puzzle.houses], []
    graphs: dict[Graph, int] = {}
    for part in _parts(puzzle):
        if isinstance(part, Pair) and part.test is operator.ne:
            groups.append(part.cells)
        else:
            anywhere = part._replace(cells=(0,) * len(part.cells))
            graph = _graph(type(part).__name__, anywhere, puzzle.size)
            tables.append((part.cells, graphs.setdefault(graph, len(graphs))))
    return {"groups": groups, "tables": tables, "graphs": list(graphs)}


def _parts(puzzle: Puzzle) -> Iterator[Part]:
    drawn = puzzle.layout.drawn
    for constraint in drawn:
        parts = list(type_of(constraint.kind).lower(constraint, puzzle.board))
        yield from (*parts, *_across_blanks(parts, puzzle.size))
    for ban in puzzle.variant.bans.values():
        yield from (Pair(pair, ban.test) for pair in banned_pairs(puzzle.variant, ban, drawn))


def _across_blanks(parts: list[Part], size: int) -> Iterator[Pair]:
    """What a run of pairs says of its two ends, which may clash before the rest is filled in."""
    pairs = [one for one in parts if isinstance(one, Pair) and one.test is not operator.ne]
    for at, ((first, _), test) in enumerate(pairs):
        for before, pair in pairwise(pairs[at : at + size]):
            if before.cells[1] != pair.cells[0]:
                break
            test = _joined(test, pair.test, size)
            yield Pair((first, pair.cells[1]), test)


@cache
def _joined(one: Test, other: Test, size: int) -> Test:
    trios = product(range(1, size + 1), repeat=3)
    ends = {(a, c) for a, b, c in trios if one(a, b) and other(b, c)}
    return lambda a, c: (a, c) in ends


@lru_cache(maxsize=4096)
def _graph(_: str, part: Part, size: int) -> Graph:
    """A part's layers. Its type is named for the cache, to which all parts are tuples.

    States are found forwards, then numbered backwards, so that those with one future merge.
    """
    start, step, accept = _machine(part)
    digits, reached = range(1, size + 1), [[start]]
    for at in range(len(part.cells)):
        moves = (step(at, state, digit) for state, digit in product(reached[-1], digits))
        reached.append([state for state in dict.fromkeys(moves) if state is not None])
    codes = {state: chr(_FIRST_STATE) for state in reached.pop() if accept(state)}
    layers = []
    for at, states in reversed(list(enumerate(reached))):
        rows = {
            state: "".join(codes.get(step(at, state, digit), " ") for digit in digits)
            for state in states
        }
        kept = list(dict.fromkeys(filter(str.strip, rows.values())))
        codes = {
            state: chr(_FIRST_STATE + kept.index(row)) for state, row in rows.items() if row.strip()
        }
        layers.append("".join(kept))
    return tuple(reversed(layers))


def _machine(part: Part) -> tuple[Hashable, Callable[[int, Any, int], Any], Callable[[Any], bool]]:
    """Any part as a start, a step from a place, a state and a digit, and a test of the end."""
    if isinstance(part, Pair):
        return 0, lambda at, first, digit: part.test(first, digit) if at else digit, bool
    if isinstance(part, Sum):
        added = len(part.cells) - part.subtracted
        return (
            0,
            lambda at, made, digit: made + (digit if at < added else -digit),
            part.total.__eq__,
        )
    return part.start, lambda at, state, digit: part.step(state, digit), part.accept
