"""Where the grader's compilations part: they are told apart by the type of their marks."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from factory.compiled.jit import inline_kernel, kernel_unless
from factory.compiled.records import fields
from factory.grading.board.capacity import (
    CLASSIC_CAPACITY,
    GENERAL_CAPACITY,
    MODERN_CAPACITY,
    Capacity,
)
from factory.grading.board.geometry import Geometry, outline, survey
from factory.grading.board.rules import Rules
from factory.puzzle.variant import CLASSIC

if TYPE_CHECKING:
    from factory.grading.board.marks import Marks

_CONSTANT = "classic_geometry"


def _capacity_of(marks: Any) -> Capacity:
    capacities = CLASSIC_CAPACITY, GENERAL_CAPACITY, MODERN_CAPACITY
    return next(
        capacity for capacity in capacities if marks.typeof("open").shape == (capacity["houses"],)
    )


@cache
def _classic_geometry() -> bytes:
    geometries = fields(outline(CLASSIC)).copy().view(np.recarray)
    survey(geometries[0])
    return geometries.tobytes()


@intrinsic
def _geometry_of(_: Any, marks: Any) -> Any:
    """For the classic it points into a constant, so that LLVM folds the sizes into the code."""
    capacity = _capacity_of(marks)
    geometry = numba.from_dtype(Geometry.dtype(**capacity))

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        pointer = context.get_value_type(geometry)
        if capacity is not CLASSIC_CAPACITY:
            field = cgutils.get_record_member(builder, args[0], 0, cgutils.intp_t)
            return builder.inttoptr(builder.load(field), pointer)
        if not (constant := builder.module.globals.get(_CONSTANT)):
            content = cgutils.make_bytearray(_classic_geometry())
            constant = cgutils.global_constant(builder, _CONSTANT, content, "linkonce_odr")
            constant.align = 8
        return builder.bitcast(constant, pointer)

    return geometry(marks), emit


geometry_of = cast("Callable[[Marks], Geometry]", _geometry_of)


@inline_kernel
def rules_of(marks: "Marks") -> Rules:
    return geometry_of(marks).rules[0]


# Kernels that only some kinds compile. The first argument of these two is the marks,
general_kernel = kernel_unless(lambda marks: _capacity_of(marks) is CLASSIC_CAPACITY)
modern_number = kernel_unless(lambda marks: _capacity_of(marks) is not MODERN_CAPACITY, otherwise=0)
# and of these an array of working space, which is empty for other kinds.
killer_kernel = modern_kernel = kernel_unless(lambda spaces: spaces.shape == (0,))


# How the classic techniques allow for modern rules. For other kinds each of these is 0.


@modern_number
def is_bound(marks: "Marks", cell: int) -> int:
    """Whether a rule cares which digit the cell holds, so that no swap of digits is safe there."""
    return np.int64(rules_of(marks).is_bound[cell])  # type: ignore[return-value]


@modern_number
def most_ties(marks: "Marks") -> int:
    return rules_of(marks).most_ties


@modern_number
def count_ties(marks: "Marks", cell: int) -> int:
    return rules_of(marks).tie_counts[cell]


@modern_number
def tied_cell(marks: "Marks", cell: int, tie: int) -> int:
    return np.int64(rules_of(marks).tied[cell, tie])  # type: ignore[return-value]


@modern_number
def tied_rivals(marks: "Marks", cell: int, tie: int, digit: int) -> int:
    """The tied cell's candidates that this one rules out, apart from its own digit."""
    rules = rules_of(marks)
    return rules.clashes[cell, tie, digit] & marks.candidates[rules.tied[cell, tie]]


@modern_number
def is_modern(marks: "Marks") -> int:
    """Whether the kind has constraints or bans."""
    return 1
