"""Aligned pair and triplet exclusion.

List the ways to fill two or three *base* cells. A way is dead if it repeats a digit in cells that
see each other, or if it takes every candidate of an *excluder*: a cell that sees the whole base.
A candidate that is in no surviving way can go. The scale asks for at least two excluders, each
with no more candidates than the base has cells.
"""

from typing import Any

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import Geometry, lies_in, sees, ways_of
from factory.grading.board.hint import CODES, NO_HOUSE, Hint, conclude, remove_from_cell
from factory.grading.board.marks import Marks

PAIR, TRIPLET = CODES["aligned-pair-exclusion"], CODES["aligned-triplet-exclusion"]
NO_CELL = -1
NO_DIGIT = 1 << 30  # the one candidate of a pair's missing third cell; it clashes with nothing
_NO_TURN = 1 << 62

Base = tuple[int, int, int]


class Excluders(Record):
    turn: int  # the place of the best base so far in the scale's order
    opened: Ints = array("cell_words")
    small: Ints = array("cell_words")  # the cells that have an excluder's size
    paired: Ints = array("houses", "size")  # the digits in the house's two-digit cells with this
    seconds: Ints = array("cell_words")  # the cells that may follow a triplet's first
    count: int
    cells: Ints = array("cells")  # those that see all of the base but its last cell
    digits: Ints = array("cells")  # the candidates of those that the whole base could empty


@kernel
def find_aligned_pair(marks: Marks, hint: Hint, excluders: Excluders) -> None:
    """The trace is the base. The scale takes pairs by their later cell, then their earlier."""
    geo = geometry_of(marks)
    _size_up(marks, excluders, 2)
    _pair_digits(marks, excluders)
    for cell in range(geo.cells):
        digits = _hemming_digits(marks, excluders, cell) if marks.candidates[cell] else 0
        if digits and _list_excluders(geo, excluders, cell, cell):
            for word in range(geo.cell_words):
                partners = _seeing_two(marks, excluders, digits, word)
                while partners:
                    partner, partners = WORD * word + lowest(partners), partners & (partners - 1)
                    if partner != cell and marks.candidates[partner] & digits:
                        base: Any = cell, partner, np.int64(NO_CELL)  # a literal would compile anew
                        _exclude(marks, hint, excluders, base)


@kernel
def find_aligned_triplet(marks: Marks, hint: Hint, excluders: Excluders) -> None:
    """The trace is the base."""
    geo = geometry_of(marks)
    _size_up(marks, excluders, 3)
    for first in range(geo.cells):
        if not (marks.candidates[first] and _list_excluders(geo, excluders, first, first)):
            continue
        for word in range(geo.cell_words):
            excluders.seconds[word] = _seeing_two(marks, excluders, -1, word) & _after(first, word)
        for word in range(geo.cell_words):
            seconds = excluders.seconds[word]
            while seconds:
                _try_thirds(marks, hint, excluders, first, WORD * word + lowest(seconds))
                seconds &= seconds - 1


@inline_kernel
def _try_thirds(marks: Marks, hint: Hint, excluders: Excluders, first: int, second: int) -> None:
    """On a classic board, cells of just one house have all their excluders in it.

    Whatever they could show, a naked or a hidden set has shown already.
    """
    geo = geometry_of(marks)
    _list_excluders(geo, excluders, first, second)
    houses = geo.house_set[first, 0] & geo.house_set[second, 0] * geo.is_classic
    for word in range(second // WORD, geo.cell_words):
        thirds = _seeing_two(marks, excluders, -1, word) & _after(second, word)
        while thirds:
            third, thirds = WORD * word + lowest(thirds), thirds & (thirds - 1)
            if popcount(houses & geo.house_set[third, 0]) != 1:
                _exclude(marks, hint, excluders, (first, second, third))


@inline_kernel
def _after(cell: int, word: int) -> int:
    """One word of the set of the later cells."""
    return -2 << (cell & WORD - 1) if word == cell >> 6 else -(word > cell >> 6)


@kernel
def _size_up(marks: Marks, excluders: Excluders, size: int) -> None:
    geo, excluders.turn = geometry_of(marks), _NO_TURN
    for word in range(geo.cell_words):
        opened = small = 0
        for bit in range(min(WORD, geo.cells - WORD * word)):
            count = popcount(marks.candidates[WORD * word + bit])
            opened, small = opened | (count > 0) << bit, small | (count <= size) << bit
        excluders.opened[word], excluders.small[word] = opened, small & opened


@inline_kernel
def _pair_digits(marks: Marks, excluders: Excluders) -> None:
    geo = geometry_of(marks)
    for house in range(geo.houses + geo.cages):
        for digit in range(geo.size):
            excluders.paired[house, digit] = 0
    for word in range(geo.cell_words):
        cells = excluders.small[word]
        while cells:
            cell, cells = WORD * word + lowest(cells), cells & (cells - 1)
            digits = marks.candidates[cell]
            for way in range(ways_of(geo, cell)):
                house = geo.houses_of[cell, way]
                excluders.paired[house, lowest(digits)] |= digits
                excluders.paired[house, lowest(digits & (digits - 1) or digits)] |= digits


@inline_kernel
def _hemming_digits(marks: Marks, excluders: Excluders, cell: int) -> int:
    """Those that a cell's partner might lose: excluders pair them with each of the cell's own.

    If the cell has only such a digit and one more, it would be in a naked pair.
    """
    geo, digits = geometry_of(marks), marks.candidates[cell]
    common = ~digits if popcount(digits) == 2 else -1
    while digits:
        paired = 1 << lowest(digits)
        for way in range(ways_of(geo, cell)):
            paired |= excluders.paired[geo.houses_of[cell, way], lowest(digits)]
        common &= paired
        digits &= digits - 1
    return common


@inline_kernel
def _list_excluders(geo: Geometry, excluders: Excluders, cell: int, other: int) -> bool:
    """List those that see both cells, and say whether they are enough."""
    count = 0
    for word in range(geo.cell_words):
        cells = excluders.small[word] & geo.peers[cell, word] & geo.peers[other, word]
        while cells:
            excluders.cells[count] = WORD * word + lowest(cells)
            count, cells = count + 1, cells & (cells - 1)
    excluders.count = count
    return count >= 2


@inline_kernel
def _seeing_two(marks: Marks, excluders: Excluders, digits: int, word: int) -> int:
    """One word of the set of open cells that see two listed excluders with any of these digits."""
    once = twice = 0
    for index in range(excluders.count):
        cell = excluders.cells[index]
        peers = geometry_of(marks).peers[cell, word] * (marks.candidates[cell] & digits != 0)
        once, twice = once | peers, twice | once & peers
    return twice & excluders.opened[word]


@kernel
def _exclude(marks: Marks, hint: Hint, excluders: Excluders, base: Base) -> None:
    """Try each way to fill the first two cells, and see what it leaves for the third."""
    geo, (first, second, third) = geometry_of(marks), base
    is_pair, last = third == NO_CELL, second if third == NO_CELL else third
    firsts, seconds = marks.candidates[first], marks.candidates[second]
    thirds, count = NO_DIGIT if is_pair else marks.candidates[last], 0
    for index in range(excluders.count):  # one with a digit that the base lacks is never emptied
        cell = excluders.cells[index]
        digits = excluders.digits[count] = marks.candidates[cell]
        count += sees(geo, last, cell) & (digits & ~(firsts | seconds | thirds) == 0)
    if count <= is_pair:
        return
    are_peers = sees(geo, first, second)
    sees_first, sees_second = sees(geo, first, last), sees(geo, second, last)
    untried = firsts  # the other three are left with the candidates that no way has used
    all_seconds, all_thirds = seconds, thirds
    while untried:
        one = untried & -untried
        untried ^= one
        others = all_seconds & ~(one * are_peers)
        while others and firsts & one | seconds | thirds:
            other = others & -others
            others ^= other
            left = all_thirds & ~(one * sees_first | other * sees_second)
            for index in range(count):
                spare = excluders.digits[index] & ~(one | other)
                left &= ~(spare * (popcount(spare) == 1)) * (spare != 0)
            firsts, seconds = firsts & ~(one * (left != 0)), seconds & ~(other * (left != 0))
            thirds &= ~left
    if firsts | seconds | thirds:
        _offer(marks, hint, excluders, base, (firsts, seconds, thirds))


@kernel
def _offer(marks: Marks, hint: Hint, excluders: Excluders, base: Base, dead: Base) -> None:
    """Conclude, unless the scale would not try this base, or would have found another sooner."""
    geo, size = geometry_of(marks), 2 if base[2] == NO_CELL else 3
    best, best_base = excluders.turn, base
    for role in range(2 if size == 2 else 0, 3):
        one, other, third = base[(role + 1) % 3], base[(role + 2) % 3], base[role]
        first, second = min(one, other), max(one, other)
        turn = (second * geo.cells + first) << 32
        if size == 3:
            is_near = sees(geo, first, third) | sees(geo, second, third)
            if not is_near or popcount(marks.candidates[third]) > 3:
                continue
            turn |= _turn_of(geo, first, second, third) << 16 | third
        if turn < best:
            best, best_base = turn, (first, second, third)
    if best == excluders.turn:
        return
    for index in range(size):
        remove_from_cell(marks, hint, base[index], dead[index])
        hint.trace[index] = best_base[index]
    hint.length = size
    if conclude(hint, PAIR if size == 2 else TRIPLET, NO_HOUSE, 0, 0):
        excluders.turn = best


@inline_kernel
def _turn_of(geo: Geometry, first: int, second: int, third: int) -> int:
    """A third has an excluder's size. They come by the first cell's houses, then the second's."""
    near, earlier = (first, 0) if sees(geo, first, third) else (second, geo.most_ways)
    ways = 0
    for way in range(ways_of(geo, near)):
        ways |= lies_in(geo, third, geo.houses_of[near, way]) << way
    return earlier + lowest(ways)
