"""A Numba type for a *family* of sets of digits, held in 512 bits: bit s stands for the set s.

Adding digit d to a set that lacks it adds 2^d to its number. So one shift and one mask add that
digit to every set of a family at once, and all the arrangements of nine cells take 81 such steps.
Digits count from 0 here.
"""

import operator
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from factory.compiled.jit import inline_kernel
from factory.compiled.records import Ints

DIGITS = 9
WORDS = 8  # in a family
MOST_TOTAL = sum(range(DIGITS + 1))

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)


class Family(Protocol):
    """How kernels annotate a value of this type, which exists only in compiled code."""

    def __and__(self, other: "Family") -> "Family": ...
    def __or__(self, other: "Family") -> "Family": ...
    def __lshift__(self, bits: int) -> "Family": ...  # word by word
    def __rshift__(self, bits: int) -> "Family": ...


class _FamilyType(types.Type):
    pass


_FAMILY = _FamilyType("Family")
register_model(_FamilyType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(symbol: Any, instruction: str, right: type) -> None:
    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        other = args[1]
        if right is types.Integer:
            other = builder.insert_element(_VECTOR(None), other, _WORD(0))
            other = builder.shuffle_vector(other, other, ir.VectorType(ir.IntType(32), WORDS)(None))
        return getattr(builder, instruction)(args[0], other)

    type_callable(symbol)(lambda _: lambda left, other: _FAMILY if left == _FAMILY else None)
    lower_builtin(symbol, _FamilyType, right)(emit)


_define(operator.and_, "and_", _FamilyType)
_define(operator.or_, "or_", _FamilyType)
_define(operator.lshift, "shl", types.Integer)
_define(operator.rshift, "lshr", types.Integer)


def _pointer(context: Any, builder: Any, call: Any, args: Any) -> Any:
    data = context.make_array(call.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), _VECTOR.as_pointer())


@intrinsic
def _read(_: Any, words: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, call, args), align=8)

    return _FAMILY(words, types.int64), emit


@intrinsic
def put(_: Any, families: Any, row: Any, family: Any) -> Any:
    """`put(families, row, family)`: store it in an int64 array that is `WORDS` wide."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> None:
        start = builder.mul(args[1], _WORD(WORDS))
        builder.store(args[2], _pointer(context, builder, call, [args[0], start]), align=8)

    return types.void(families, types.int64, _FAMILY), emit


@intrinsic
def has_any(_: Any, family: Any) -> Any:
    """Whether there is a set in it."""

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", args[0], _VECTOR(None))
        byte = ir.IntType(WORDS)
        return builder.icmp_unsigned("!=", builder.bitcast(flags, byte), byte(0))

    return types.boolean(_FAMILY), emit


def _families(members: Any) -> Ints:
    return np.packbits(members, axis=1, bitorder="little").view(np.int64)


_HAS = np.arange(1 << DIGITS) >> np.arange(DIGITS)[:, np.newaxis] & 1  # [digit, set]
HOLDING, LACKING = _families(_HAS), _families(1 - _HAS)  # [digit]: the sets that do
TOTALLING = _families(np.arange(1, DIGITS + 1) @ _HAS == np.arange(MOST_TOTAL + 1)[:, np.newaxis])
NO_SETS, JUST_EMPTY = 0, 1  # rows of `SIMPLE`
SIMPLE = _families(np.arange(1 << DIGITS) < np.arange(2)[:, np.newaxis])


@inline_kernel
def get(families: Ints, row: int) -> Family:
    return _read(families, row * WORDS)


@inline_kernel
def added(families: Ints, row: int, digit: int) -> Family:
    """Those sets of a row that lack a digit, with it added. There must be a row before this one."""
    distance = 1 << digit
    return _read(families, row * WORDS - (distance >> 6)) << (distance & 63) & get(HOLDING, digit)


@inline_kernel
def removed(families: Ints, row: int, digit: int) -> Family:
    """Those sets of a row that hold a digit, less that. There must be a row after this one."""
    distance = 1 << digit
    return _read(families, row * WORDS + (distance >> 6)) >> (distance & 63) & get(LACKING, digit)
