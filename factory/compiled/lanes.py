"""A Numba type that holds a whole board in vector registers, and its few operations.

A `Board` is a row of 32-bit lanes: four for each digit, of which three are its bands and one is
idle, and further idle ones to fill the last register. In registers of eight lanes:

    register       0                       1            ...      4
    digit      1           2           3           4         9         idle
    band     0 1 2 -     0 1 2 -     0 1 2 -     0 1 2 -   0 1 2 -    - - - -

The operators `& | ^ ~ + - * << >>` work lane by lane, and an integer on the right stands for that
number in every lane. Only LLVM's portable vector instructions are used, so the same code runs, with
the same results, on AVX-512, AVX2, SSE2 and NEON. Nothing here knows the rules of Sudoku.
"""

import math
import operator
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any, Protocol

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# AVX-512 from before this extension slows the processor's clock, which costs more than it gains.
_WIDTH = 16 if "+avx512vbmi2" in _FEATURES else 8

LANES_PER_DIGIT = 4
LANES = math.ceil(9 * LANES_PER_DIGIT / _WIDTH) * _WIDTH

_REGISTERS = range(LANES // _WIDTH)
_LANE = ir.IntType(32)
_REGISTER = ir.VectorType(_LANE, _WIDTH)
_ALL_REGISTERS = ir.ArrayType(_REGISTER, len(_REGISTERS))
_ZERO = _REGISTER(None)


class Board(Protocol):
    """How kernels annotate a value of this type, which exists only in compiled code."""

    def __and__(self, other: "Board | int") -> "Board": ...
    def __or__(self, other: "Board | int") -> "Board": ...
    def __xor__(self, other: "Board | int") -> "Board": ...
    def __add__(self, other: "Board | int") -> "Board": ...
    def __sub__(self, other: "Board | int") -> "Board": ...
    def __mul__(self, other: "Board | int") -> "Board": ...
    def __lshift__(self, other: "Board | int") -> "Board": ...
    def __rshift__(self, other: "Board | int") -> "Board": ...
    def __invert__(self) -> "Board": ...


class _BoardType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Board")


@register_model(_BoardType)
class _BoardModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _ALL_REGISTERS)


_BOARD = _BoardType()


def _split(builder: Any, board: Any) -> list[Any]:
    return [builder.extract_value(board, index) for index in _REGISTERS]


def _join(builder: Any, registers: Iterable[Any]) -> Any:
    board = _ALL_REGISTERS(ir.Undefined)
    for index, register in enumerate(registers):
        board = builder.insert_value(board, register, index)
    return board


def _shuffle(builder: Any, vector: Any, source: Callable[[int], int]) -> Any:
    """A register in which each lane has the value of the vector's lane `source(lane)`."""
    return builder.shuffle_vector(vector, vector, _REGISTER(list(map(source, range(_WIDTH)))))


def _address(context: Any, builder: Any, call: Any, args: Any, row_type: Any) -> Any:
    """Where row `args[1]` of the uint32 array `args[0]` starts."""
    array = context.make_array(call.args[0])(context, builder, args[0])
    if context.enable_boundscheck:
        row_lanes = array.nitems.type(context.get_abi_sizeof(row_type) * 8 // _LANE.width)
        cgutils.do_boundscheck(context, builder, args[1], builder.udiv(array.nitems, row_lanes))
    return builder.gep(builder.bitcast(array.data, row_type.as_pointer()), [args[1]])


def _define_operator(symbols: Iterable[Callable[..., Any]], instruction: str) -> None:
    def typer(left: Any, right: Any) -> Any:
        return _BOARD if left == _BOARD else None

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        if call.args[1] == _BOARD:
            right = _split(builder, args[1])
        else:
            number = context.cast(builder, args[1], call.args[1], types.uint32)
            first_lane = builder.insert_element(_ZERO, number, _LANE(0))
            right = [_shuffle(builder, first_lane, lambda lane: 0)] * len(_REGISTERS)
        return _join(builder, map(getattr(builder, instruction), _split(builder, args[0]), right))

    for symbol in symbols:
        type_callable(symbol)(lambda _: typer)
        lower_builtin(symbol, _BoardType, _BoardType)(emit)
        lower_builtin(symbol, _BoardType, types.Integer)(emit)


_define_operator([operator.and_, operator.iand], "and_")
_define_operator([operator.or_, operator.ior], "or_")
_define_operator([operator.xor], "xor")
_define_operator([operator.add], "add")
_define_operator([operator.sub], "sub")
_define_operator([operator.mul], "mul")
_define_operator([operator.lshift], "shl")
_define_operator([operator.rshift], "lshr")
type_callable(operator.invert)(lambda _: lambda board: _BOARD if board == _BOARD else None)


@lower_builtin(operator.invert, _BoardType)
def _invert(context: Any, builder: Any, call: Any, args: Any) -> Any:
    ones = _REGISTER([-1] * _WIDTH)
    return _join(builder, (builder.xor(register, ones) for register in _split(builder, args[0])))


@intrinsic
def load(_: Any, boards: Any, row: Any) -> Any:
    """`load(boards, row)`: the board in one row of a uint32 array that is `LANES` wide."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, call, args, _ALL_REGISTERS), align=4)

    return _BOARD(boards, types.int64), emit


@intrinsic
def store(_: Any, boards: Any, row: Any, board: Any) -> Any:
    """`store(boards, row, board)`: the reverse of `load`."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, call, args, _ALL_REGISTERS), align=4)

    return types.void(boards, types.int64, _BOARD), emit


@intrinsic
def for_every_digit(_: Any, sets: Any, row: Any) -> Any:
    """`for_every_digit(sets, row)`: one row of an array four lanes wide, for each digit."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        address = _address(context, builder, call, args, ir.VectorType(_LANE, LANES_PER_DIGIT))
        register = _shuffle(builder, builder.load(address, align=4), lambda lane: lane % 4)
        return _join(builder, [register] * len(_REGISTERS))

    return _BOARD(sets, types.int64), emit


@intrinsic
def next_band(_: Any, board: Any) -> Any:
    """Each band's lane takes the value of the band below, and the last that of the first."""

    def below(lane: int) -> int:
        return lane + (1, 1, -2, 0)[lane % LANES_PER_DIGIT]

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return _join(builder, (_shuffle(builder, each, below) for each in _split(builder, args[0])))

    return _BOARD(_BOARD), emit


@intrinsic
def tally(_: Any, board: Any) -> Any:
    """The bits that at least one, two and three digits have set, each repeated for every digit."""
    result = types.UniTuple(_BOARD, 3)

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        both, either = builder.and_, builder.or_

        def add(left: list[Any], right: list[Any]) -> list[Any]:
            once = either(left[0], right[0])
            twice = [left[1], right[1], both(left[0], right[0])]
            thrice = [left[2], right[2], both(left[0], right[1]), both(left[1], right[0])]
            return [once, reduce(either, twice), reduce(either, thrice)]

        sums = reduce(add, ([register, _ZERO, _ZERO] for register in _split(builder, args[0])))
        apart = _WIDTH
        while (apart := apart // 2) >= LANES_PER_DIGIT:  # fold the digits within a register
            sums = add(sums, [_shuffle(builder, one, partial(operator.xor, apart)) for one in sums])
        totals = [_join(builder, [total] * len(_REGISTERS)) for total in sums]
        return context.make_tuple(builder, result, totals)

    return result(_BOARD), emit


@intrinsic
def is_empty(_: Any, board: Any) -> Any:
    """Whether every lane is zero."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        used = builder.icmp_unsigned("!=", reduce(builder.or_, _split(builder, args[0])), _ZERO)
        flags = builder.bitcast(used, ir.IntType(_WIDTH))
        return builder.icmp_unsigned("==", flags, flags.type(0))

    return types.boolean(_BOARD), emit


@intrinsic
def count_bits(_: Any, board: Any) -> Any:
    """The number of bits that are set."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        whole = ir.IntType(_LANE.width * _WIDTH)
        counts = (builder.ctpop(builder.bitcast(each, whole)) for each in _split(builder, args[0]))
        return builder.trunc(reduce(builder.add, counts), ir.IntType(64))

    return types.int64(_BOARD), emit


@intrinsic
def occupied_lanes(_: Any, board: Any) -> Any:
    """The lanes that are not zero, as the bits of an integer. No lane may use its top bit."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        result = ir.IntType(64)
        lanes = result(0)
        for index, register in enumerate(_split(builder, args[0])):
            flags = builder.bitcast(builder.icmp_signed(">", register, _ZERO), ir.IntType(_WIDTH))
            flags = builder.shl(builder.zext(flags, result), result(_WIDTH * index))
            lanes = builder.or_(lanes, flags)
        return lanes

    return types.int64(_BOARD), emit


@intrinsic
def band_of(_: Any, board: Any, band: Any) -> Any:
    """`band_of(board, band)`: the first digit's lane for a band, as an integer."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        lane = builder.extract_element(builder.extract_value(args[0], 0), args[1])
        return builder.zext(lane, ir.IntType(64))

    return types.int64(_BOARD, types.int64), emit
