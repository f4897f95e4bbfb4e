"""The one way to run a long job in a kernel: in calls short enough for Ctrl-C to get between."""

import math
from collections.abc import Callable
from typing import Any


def run_in_calls(
    kernel: Callable[..., int], count: int, *arguments: Any, most_stalls: float = math.inf
) -> int:
    """Call `kernel(done, *arguments)`, which returns how many items are done, until all are.

    Return how many that is: fewer, if so many calls in a row finished none.
    """
    done = stalls = 0
    while done < count and stalls < most_stalls:
        before, done = done, kernel(done, *arguments)
        stalls = (stalls + 1) * (done == before)
    return done
