"""Where CI turns bounds checking on, it must reach inner kernels, records and vector loads."""

import numba
import numpy as np
import pytest

from factory.compiled import lanes
from factory.compiled.jit import _OPTIONS, kernel
from factory.compiled.records import Ints, Record, array

pytestmark = pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="bounds checking is off")


class Store(Record):
    numbers: Ints = array(2)
    boards: Ints = array(2, lanes.LANES, of=np.uint32)
    after: Ints = array(100)


@kernel
def read(store, number, board):
    return store.numbers[number] + lanes.count_bits(lanes.load(store.boards, board))


@numba.njit(**_OPTIONS)
def read_first(stores, number, board):
    return read(stores[0], number, board)


@pytest.mark.parametrize("places", [(2, 1), (1, 2)])
def test_an_index_past_the_end_is_an_error(places):
    assert read_first(Store.zeros(), 1, 1) == 0
    with pytest.raises(IndexError):
        read_first(Store.zeros(), *places)
