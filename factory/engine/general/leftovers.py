"""Sums that nobody drew: whole houses have a known total, and so has what drawn sums leave of them.

An *area* is a house, or some neighbouring boxes, rows or columns. Each drawn sum is subtracted from
it, or added, if that leaves fewer cells to count. What remains has its innies added and its outies
subtracted, and is kept if it is short.
"""

from factory.compiled.jit import kernel
from factory.compiled.records import Ints
from factory.engine.general.geometry import Geometry
from factory.propagation.parts import SUM, Part, Parts, find_apart

MOST_LEFTOVERS = 192
_MOST_CELLS = 8


@kernel
def add_leftovers(own: Parts, geometry: Geometry, times: Ints) -> None:
    """Append them to the parts. `times` is scratch: how often each cell is counted."""
    size, drawn = geometry.size, own.count
    for first in range(geometry.houses):
        last = (first // size + 1) * size if first < 3 * size else first + 1
        for end in range(first + 1, last + 1):
            for cell in range(geometry.cells):
                times[cell] = 0
            for house in range(first, end):
                for place in range(size):
                    times[geometry.cell_at[house, place]] = 1
            if own.count < drawn + MOST_LEFTOVERS:
                _add_leftover(own, drawn, geometry, times, end - first)


@kernel
def _add_leftover(own: Parts, drawn: int, geometry: Geometry, times: Ints, houses: int) -> None:
    size = geometry.size
    total, count = houses * size * (size + 1) // 2, houses * size
    while True:
        best, best_sign, most = 0, 0, 0
        for at in range(2 * drawn):
            part, sign = own.parts[at >> 1], 1 - 2 * (at & 1)
            if part.form == SUM:
                saved = _subtract(part, sign, times)
                _subtract(part, -sign, times)
                if saved > most:
                    best, best_sign, most = at >> 1, sign, saved
        if not most:
            break
        count -= _subtract(own.parts[best], best_sign, times)
        total -= best_sign * own.parts[best].total
    if count == houses * size or count > _MOST_CELLS or not (count or total):
        return
    part = own.parts[own.count]
    own.count += 1
    part.form, part.total, part.count = SUM, total, 0
    for sign in (1, -1):
        part.added = part.count
        for cell in range(geometry.cells):
            for _ in range(sign * times[cell]):
                part.cells[part.count] = cell
                part.count += 1
    if not count:  # the sums contradict the houses, as does one cell that adds up to nothing
        part.cells[0], part.count, part.added, part.total = 0, 1, 1, 0
    find_apart(part, own.sees)


@kernel
def _subtract(part: Part, sign: int, times: Ints) -> int:
    """Take a sum from the area, or add it, and return how many fewer cells are then counted."""
    saved = 0
    for position in range(part.count):
        cell = part.cells[position]
        saved += abs(times[cell])
        times[cell] -= sign if position < part.added else -sign
        saved -= abs(times[cell])
    return saved
