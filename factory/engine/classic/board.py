"""Candidates as bits, and the deductions that every search makes before it guesses.

A lane of a `Board` holds the places that one digit still has in one band. Each row has a spare bit
above it to catch a carry, so one addition serves three rows.

    bit    29  28 ........ 20   19  18 ........ 10    9   8 7 6 5 4 3 2 1 0
         spare   third row    spare   second row    spare     first row
                                                         box 3  box 2  box 1

A *triad* is the three cells that a row shares with a box. A set of cells is a board with the same
lanes for every digit.
"""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.lanes import (
    LANES,
    LANES_PER_DIGIT,
    Board,
    band_of,
    for_every_digit,
    is_empty,
    load,
    next_band,
    occupied_lanes,
    tally,
)
from factory.compiled.records import Ints
from factory.puzzle.stack import Digits

DEAD, OPEN, SOLVED = range(3)

ROW_BITS = 10
_EACH_ROW = 1 | 1 << ROW_BITS | 1 << 2 * ROW_BITS  # times a row's bits: those bits in all three
_ROW = 0o777
_ROWS = _ROW * _EACH_ROW
_SPARES = (_ROW + 1) * _EACH_ROW
_TRIADS = 0o111 * _EACH_ROW  # a triad is marked by the bit of its first cell
_BAND_LANES = 0x777777777  # three lanes in every four, for nine digits
_FIRST_LANES = 0x111111111

_BAND = np.arange(81) // 27
_BIT = np.arange(81) % 27 // 9 * ROW_BITS + np.arange(81) % 9
_CELL_AT = np.zeros((3, 32), np.uint8)
_CELL_AT[_BAND, _BIT] = np.arange(81)
CELL_SETS = np.zeros((81, LANES_PER_DIGIT), np.uint32)  # row c is the set of cell c alone
CELL_SETS[np.arange(81), _BAND] = 1 << _BIT
_ALL_CELLS = np.bitwise_or.reduce(CELL_SETS)
_DIGIT_BOARDS = np.zeros((10, LANES), np.uint32)  # row d has all places of digit d; row 0, of all
_DIGIT_BOARDS[1:, :36] = np.kron(np.eye(9, dtype=np.uint32), _ALL_CELLS)
_DIGIT_BOARDS[0] = _DIGIT_BOARDS.sum(axis=0)


@inline_kernel
def blank_board() -> Board:
    return load(_DIGIT_BOARDS, 0)


@inline_kernel
def cell_set(cell: int) -> Board:
    return for_every_digit(CELL_SETS, cell)


@inline_kernel
def digit_places(digit: int) -> Board:
    return load(_DIGIT_BOARDS, digit)


@inline_kernel
def candidate(cell: int, digit: int) -> Board:
    """The board with one candidate."""
    return cell_set(cell) & load(_DIGIT_BOARDS, digit)


@inline_kernel
def place(board: Board, cell: int, digit: int) -> Board:
    """Leave a cell no other digit. `propagate` draws the consequences."""
    return board & (~cell_set(cell) | load(_DIGIT_BOARDS, digit))


@inline_kernel
def digit_set(board: Board, cell: int) -> int:
    """A cell's candidates, one bit each, numbered by their lanes; `first_digit` reads it."""
    return occupied_lanes(board & cell_set(cell))


@inline_kernel
def digits_in(board: Board) -> int:
    """The digits that have any place, each as the bit of its first lane."""
    lanes = occupied_lanes(board)
    return (lanes | lanes >> 1 | lanes >> 2) & _FIRST_LANES


@inline_kernel
def first_digit(lanes: int) -> int:
    return lowest(lanes) // LANES_PER_DIGIT + 1


@inline_kernel
def first_cell(cells: Board) -> int:
    """The first of a set of cells that is not empty."""
    upper = band_of(cells, 0) | band_of(cells, 1) << 32
    bit = lowest(upper) if upper else 64 + lowest(band_of(cells, 2))
    return int(_CELL_AT[bit >> 5, bit & 31])


@kernel
def from_digits(digits: Digits) -> Board:
    board = blank_board()
    for cell in range(81):
        board = place(board, cell, digits[cell])  # digit 0 leaves all nine
    return board


@kernel
def write_digits(solved: Ints, digits: Digits) -> None:
    """From the stored lanes of a solved board, in each of which a digit has three places."""
    for digit in range(9):
        for band in range(3):
            places = int(solved[LANES_PER_DIGIT * digit + band])
            for _ in range(3):
                digits[_CELL_AT[band, lowest(places)]] = digit + 1
                places &= places - 1


@inline_kernel
def propagate(board: Board) -> tuple[Board, int]:
    """Apply singles and locked candidates, for all digits at once, until nothing changes."""
    return propagate_hastily(board, 0)


@inline_kernel
def propagate_hastily(board: Board, haste: int) -> tuple[Board, int]:
    """`propagate`, which leaves the board open as soon as a round solves under `haste` cells."""
    were_open = 81 + haste
    while True:
        before = board
        filled, open_cells, _ = tally(board)
        naked_singles = board & ~open_cells
        if not is_empty(filled ^ for_every_digit(_ALL_CELLS, 0) | _all_but_first(naked_singles)):
            return board, DEAD  # a cell has no digit, or a row has one twice
        are_open = _count_cells(open_cells)
        if haste and are_open and were_open - are_open < haste:
            return board, OPEN
        were_open = are_open
        board = board & ~_rows_of(naked_singles) | naked_singles
        board = _lock_stacks(_lock_bands(board))
        if occupied_lanes(board) != _BAND_LANES:
            return board, DEAD
        board = _place_hidden_singles(board)
        if is_empty(board ^ before):
            return board, OPEN if are_open else SOLVED


@kernel
def apply_singles(board: Board) -> tuple[Board, int]:
    """`propagate` by naked and hidden singles alone, for a board that has a solution."""
    while True:
        before = board
        open_cells = tally(board)[1]
        if is_empty(open_cells):
            return board, SOLVED
        placed = board & ~open_cells
        board = board & ~houses_of(placed) | placed
        singles = board & ~(_rows_of(_all_but_first(board)) & _crowded_columns_and_boxes(board))
        board = board & (~tally(singles)[0] | singles)
        if is_empty(board ^ before):
            return board, OPEN


@inline_kernel
def _crowded_columns_and_boxes(board: Board) -> Board:
    """For each digit, the cells whose column and whose box both have it in two places or more."""
    second, third = board >> ROW_BITS, board >> 2 * ROW_BITS
    once, twice = (board | second | third) & _ROW, _majority(board, second, third) & _ROW
    boxes = (twice | twice >> 1 | twice >> 2 | _majority(once, once >> 1, once >> 2)) & 0o111
    columns = twice | next_band(twice | next_band(twice))
    columns |= _majority(once, next_band(once), next_band(next_band(once)))
    return (columns & (boxes << 3) - boxes) * _EACH_ROW


@inline_kernel
def _majority(first: Board, second: Board, third: Board) -> Board:
    return first & second | third & (first | second)


@inline_kernel
def _count_cells(cells: Board) -> int:
    return popcount(band_of(cells, 0) | band_of(cells, 1) << 32) + popcount(band_of(cells, 2))


@inline_kernel
def houses_of(places: Board) -> Board:
    """For each digit, the whole of every row, column and box that holds one of its places."""
    columns = (places | places >> ROW_BITS | places >> 2 * ROW_BITS) & _ROW
    boxes = (columns | columns >> 1 | columns >> 2) & 0o111
    below = next_band(columns)
    return _rows_of(places) | ((boxes << 3) - boxes | below | next_band(below)) * _EACH_ROW


@inline_kernel
def _rows_of(places: Board) -> Board:
    """The whole of each row that holds one of the places: any bit carries into the spare."""
    spares = (places + _ROWS) & _SPARES
    return spares - (spares >> 9)


@inline_kernel
def _all_but_first(places: Board) -> Board:
    """Clear the first place in each row: subtracting 1 flips it, or borrows from the spare."""
    return places & (places + (_SPARES - _EACH_ROW))


@inline_kernel
def _lock_bands(board: Board) -> Board:
    """Apply locked candidates in each band, where a digit pairs each row with a box of its own.

    So a triad keeps the digit only if the other two rows can share out the other two boxes, one
    way round or the other. That covers pointing, claiming, and the peers of a placed digit.
    """
    triads = (board | board >> 1 | board >> 2) & _TRIADS
    one_box_on = triads >> 3 & 0o011 * _EACH_ROW | triads << 6 & 0o100 * _EACH_ROW
    two_boxes_on = triads >> 6 & 0o001 * _EACH_ROW | triads << 3 & 0o110 * _EACH_ROW
    kept = _next_row(one_box_on & _next_row(two_boxes_on) | two_boxes_on & _next_row(one_box_on))
    return board & ((kept << 3) - kept)  # times 7: from a triad's mark to its three cells


@inline_kernel
def _next_row(places: Board) -> Board:
    """Rotate a band's rows. Stray bits above the band are left for the caller's `&` to clear."""
    return places >> ROW_BITS | places << 2 * ROW_BITS


@inline_kernel
def _lock_stacks(board: Board) -> Board:
    """The rule of `_lock_bands` on its side: in a stack, each column pairs with a box."""
    columns = (board | board >> ROW_BITS | board >> 2 * ROW_BITS) & _ROW
    one_on = columns >> 1 & 0o333 | columns << 2 & 0o444
    two_on = columns >> 2 & 0o111 | columns << 1 & 0o666
    return board & next_band(one_on & next_band(two_on) | two_on & next_band(one_on)) * _EACH_ROW


@inline_kernel
def _place_hidden_singles(board: Board) -> Board:
    """A digit's last place in a row takes that cell.

    Rows are enough: locking turns a last place in a box or a column into the last in its row.
    """
    singles = board & ~_rows_of(_all_but_first(board))
    taken, contested, _ = tally(singles)
    return board & (~taken | singles) & ~contested
