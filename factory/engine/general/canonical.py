"""A name for a puzzle of any kind that is the same however the puzzle is disguised.

No list of moves is needed. A puzzle is its cells and the *groups* that they form: lines, boxes,
extra houses, cages, and the cells of each digit. Two puzzles are equivalent when some pairing of
their cells takes clues to clues and each group to one of the same sort; since it takes lines to
lines, such a pairing can only turn, reflect and reorder them.

Each cell gets a *colour*, a hash that is refined by the colours in its groups until no more cells
can be told apart. If all then differ, the colours spell out the whole puzzle, and their sum names
it. If some tie, each of those is singled out in turn, and the least of the results is the name.

Ids are stored in datasets and in books' lists, so nothing here may change its results.
"""

import hashlib
from functools import cache

import numpy as np

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.compiled.rng import new_stream, scramble
from factory.engine.general.geometry import MOST_CELLS
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import Variant

_BUCKETS = 2048
_MOST_GROUPS = 512
_LABELS = 128  # room for the regions, the digits or the cages of a puzzle

_Trace = tuple[tuple[int, ...], ...]  # the sums of the colours after each cell was singled out


class _Work(Record):
    totals: Ints = array(_MOST_GROUPS, of=np.uint64)
    buckets: Ints = array(_BUCKETS, of=np.uint64)
    used: Ints = array(MOST_CELLS)


def puzzle_ids(puzzles: Puzzles, solutions: Digits) -> list[str]:
    """A letter and 96 bits of hash for each puzzle; each must have exactly one solution."""
    variant, given = puzzles.variant, (puzzles.clues != 0).astype(np.uint64)
    boxes = puzzles.regions if variant.has_regions else _tables(variant)[0]
    labels = np.stack(np.broadcast_arrays(boxes, solutions), axis=2)
    if variant.has_cages:  # the digits fix the sums, and only a reversal keeps those
        labels[:, :, 1] = puzzles.cages
        readings = (solutions, variant.size + 1 - solutions)
        forms = list(map(min, *(_forms(variant, labels, given + 2 * each) for each in readings)))
    else:
        forms = _forms(variant, labels, given)
    kind = str(variant).encode()
    return [f"s{hashlib.blake2b(kind + form, digest_size=12).hexdigest()}" for form in forms]


@cache
def _tables(variant: Variant) -> tuple[Digits, Ints, Ints]:
    """Each cell's box; the cells of the other houses; and a hash of each one's sort."""
    boxes, others = np.zeros(variant.cells, np.uint8), []
    for number, house in enumerate(variant.houses()):
        if house.kind == "box":
            boxes[list(house.cells)] = number
        else:
            others.append(house)
    sorts = ["line" if house.kind in ("row", "column") else house.kind for house in others]
    houses = np.array([house.cells for house in others], np.uint16)
    return boxes, houses, np.concatenate([new_stream(sort) for sort in sorts])


def _forms(variant: Variant, labels: Digits, colours: Ints) -> list[bytes]:
    sums, are_distinct = _refine(variant, labels, colours)
    for index in np.flatnonzero(~are_distinct):
        sums[index] = _TieBreak(variant, labels[index]).least(colours[index])
    return [row.tobytes() for row in sums.astype("<u8")]


def _refine(variant: Variant, labels: Digits, colours: Ints) -> tuple[Ints, Ints]:
    """Refine each row of colours in place. Return two sums of each, and whether no two tie."""
    sums, are_distinct = np.zeros((len(colours), 2), np.uint64), np.zeros(len(colours), np.bool_)
    _refine_all(_Work.zeros(), *_tables(variant)[1:], labels, colours, sums, are_distinct)
    return sums, are_distinct


class _TieBreak:
    """The search for the least trace. Only puzzles with great regularity need it."""

    def __init__(self, variant: Variant, labels: Digits) -> None:
        self._variant, self._labels = variant, labels
        self._best: _Trace = ()
        self._best_path: tuple[int, ...] = ()

    def least(self, colours: Ints) -> tuple[int, ...]:
        self._explore(colours, (), ())
        return self._best[-1]

    def _explore(self, colours: Ints, path: tuple[int, ...], trace: _Trace) -> int:
        """Single out each cell of one tie, and return the depth at which to go on.

        A trace equal to the best shows an automorphism, which maps the whole branch since the two
        paths parted onto one that is already explored.
        """
        values, counts = np.unique(colours, return_counts=True)
        tied = np.flatnonzero(colours == values[counts.argmax()])
        children = np.tile(colours, (len(tied), 1))
        children[np.arange(len(tied)), tied] += np.uint64(1)
        labels = np.tile(self._labels, (len(tied), 1, 1))
        sums, are_distinct = _refine(self._variant, labels, children)
        for child in np.flatnonzero(sums[:, 0] == sums[:, 0].min()):
            further, longer = (*path, tied[child]), (*trace, tuple(sums[child].tolist()))
            if self._best and longer > self._best[: len(longer)]:
                continue
            if not are_distinct[child]:
                depth = self._explore(children[child], further, longer)
            elif longer == self._best:
                depth = int(np.argmax(np.not_equal(further, self._best_path)))
            else:
                self._best, self._best_path, depth = longer, further, len(path)
            if depth < len(path):
                return depth
        return len(path)


@entry_kernel
def _refine_all(
    works: Records[_Work],
    houses: Ints,
    sorts: Ints,
    labels: Digits,
    colours: Ints,
    sums: Ints,
    are_distinct: Ints,
) -> None:
    for index in range(len(colours)):
        before, count = -1, 0
        while count > before:
            _recolour(works[0], houses, sorts, labels[index], colours[index])
            before, count = count, _count_colours(works[0], colours[index])
        are_distinct[index] = count == colours.shape[1]
        for colour in colours[index]:
            sums[index, 0] += colour
            sums[index, 1] += scramble(colour)


@kernel
def _recolour(work: _Work, houses: Ints, sorts: Ints, labels: Digits, colours: Ints) -> None:
    """Sums ignore order, so no disguise shows. A cell's two labels name two more of its groups."""
    totals = work.totals
    for cell in range(len(colours)):
        colours[cell] = scramble(colours[cell])
        totals[labels[cell, 0]], totals[_LABELS + labels[cell, 1]] = 0, 1
    for cell in range(len(colours)):
        totals[labels[cell, 0]] += colours[cell]
        totals[_LABELS + labels[cell, 1]] += colours[cell]
    for house in range(len(houses)):
        total = sorts[house]
        for place in range(houses.shape[1]):
            total += colours[houses[house, place]]
        totals[2 * _LABELS + house] = scramble(total)
    for cell in range(len(colours)):
        colours[cell] += scramble(totals[labels[cell, 0]])
        colours[cell] += scramble(totals[_LABELS + labels[cell, 1]])
    for house in range(len(houses)):
        for place in range(houses.shape[1]):
            colours[houses[house, place]] += totals[2 * _LABELS + house]
    for cell in range(len(colours)):
        colours[cell] = scramble(colours[cell])


@kernel
def _count_colours(work: _Work, colours: Ints) -> int:
    count = 0
    for colour in colours:
        bucket = np.int64(colour % np.uint64(_BUCKETS))
        while work.buckets[bucket] and work.buckets[bucket] != colour:
            bucket = (bucket + 1) % _BUCKETS
        if not work.buckets[bucket]:
            work.buckets[bucket], work.used[count] = colour, bucket
            count += 1
    for turn in range(count):
        work.buckets[work.used[turn]] = 0
    return count
