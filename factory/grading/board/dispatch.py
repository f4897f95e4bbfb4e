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
from factory.grading.board.geometry import Geometry, outline, survey
from factory.grading.board.rooms import CLASSIC_ROOM, GENERAL_ROOM, MODERN_ROOM, Room
from factory.grading.board.rules import Rules
from factory.puzzle.variant import CLASSIC

if TYPE_CHECKING:
    from factory.grading.board.marks import Marks

_CONSTANT = "classic_geometry"


def _room_of(marks: Any) -> Room:
    rooms = CLASSIC_ROOM, GENERAL_ROOM, MODERN_ROOM
    return next(room for room in rooms if marks.typeof("open").shape == (room["houses"],))


@cache
def _classic_geometry() -> bytes:
    geometries = fields(outline(CLASSIC)).copy().view(np.recarray)
    survey(geometries[0])
    return geometries.tobytes()


@intrinsic
def _geometry_of(_: Any, marks: Any) -> Any:
    """For the classic it points into a constant, so that LLVM folds the sizes into the code."""
    room = _room_of(marks)
    geometry = numba.from_dtype(Geometry.dtype(**room))

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        pointer = context.get_value_type(geometry)
        if room is not CLASSIC_ROOM:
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
general_kernel = kernel_unless(lambda marks: _room_of(marks) is CLASSIC_ROOM)
modern_number = kernel_unless(lambda marks: _room_of(marks) is not MODERN_ROOM, otherwise=0)
# and of these an array of working space, which is empty in other rooms.
killer_kernel = modern_kernel = kernel_unless(lambda spaces: spaces.shape == (0,))
