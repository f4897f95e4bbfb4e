"""Turn a rule's machine into a layered graph, whose paths are the arrangements that it accepts."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

from factory.compiled.records import Ints, Record, array
from factory.propagation.subsets import DIGITS

MOST_NODES = 2000


class Node(Record):
    """The first node is the start, and the last the one end. Edges lead only to later nodes."""

    position: np.int16  # that of the cell whose digit leads on from here
    digits: np.int16  # those that do
    next: Ints = array(DIGITS, of=np.int16)  # [digit]


@cache  # for good, since parts hold its address
def graph_of(
    start: Hashable,
    step: Callable[[Any, int], Hashable | None],
    accept: Callable[[Any], bool],
    length: int,
    size: int,
) -> Ints:
    """The nodes, without dead ends, and with states merged where their futures are equal."""
    moves = _moves(step, size)
    layers = [{start: None}]
    for _ in range(length):
        layers.append(
            {after: None for at in layers[-1] for after in moves(at) if after is not None}
        )
    # Nodes are numbered from the end, from 1, and turned round afterwards.
    rows, later = [(length, *[0] * size)], {state: 1 for state in layers.pop() if accept(state)}
    for position in reversed(range(length)):
        numbers: dict[tuple[int, ...], int] = {}
        futures = {
            state: tuple([later.get(it, 0) for it in moves(state)]) for state in layers.pop()
        }
        later = {
            state: numbers.setdefault(future, len(rows) + len(numbers) + 1)
            for state, future in futures.items()
            if any(future) or not position
        }
        rows += [(position, *future) for future in numbers]
    if len(rows) > MOST_NODES:
        raise ValueError(f"{step.__qualname__} needs more than {MOST_NODES} states")
    table, nodes = np.array(rows[::-1]), np.zeros(len(rows), Node.dtype())
    nodes["position"], nodes["next"][:, :size] = table[:, 0], len(rows) - table[:, 1:]
    nodes["digits"] = (table[:, 1:] != 0) @ (1 << np.arange(size))
    return nodes


@cache
def _moves(step: Callable[[Any, int], Any], size: int) -> Callable[[Hashable], list[Any]]:
    """From a state to where each digit leads. A machine's graphs have most states in common."""
    return cache(lambda state: [step(state, digit) for digit in range(1, size + 1)])


@intrinsic
def node_at(_: Any, address: Any, index: Any) -> Any:
    """`node_at(address, index)`: one of a graph's nodes."""
    node = numba.from_dtype(Node.dtype())

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return builder.gep(builder.inttoptr(args[0], context.get_value_type(node)), [args[1]])

    return node(numba.int64, numba.int64), emit
