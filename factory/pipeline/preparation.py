"""Getting the workers ready for a recipe, and learning from them what its wishes will take.

As in batch.py, what the workers run imports the kernels only when it is called.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from typing import Any, NamedTuple

from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.wish import Wish
from factory.workers.pool import TICK_SECONDS, Pool

Check = Callable[[], None]  # raises if the run is to stop


class Outlook(NamedTuple):
    """What the engine can say of a wish without trying it."""

    attempts: int  # that make a full batch
    impossible: str | None = None  # the proof
    patience: tuple[int, str] | None = None  # so many attempts in vain show this cause


class Preparation:
    """Has the kernels compiled side by side on a first start, in shares that take about as long.

    One worker takes the grader's lower tiers, and another the engine and then the grader's nets.
    """

    def __init__(self, pool: Pool, wishes: Iterable[Wish]) -> None:
        self._pool = pool
        self._wishes = list(dict.fromkeys(wishes))
        self._studies = [pool.submit(study, self._wishes)]
        self._warming = [pool.submit(warm_grader, one) for one in _ceilings(self._wishes)]

    def outlooks(self, wishes: Iterable[Wish], check: Check) -> dict[Wish, Outlook]:
        """The outlooks of these wishes at least, without waiting for the compiler."""
        _await(self._studies, check)
        known = {wish: one for done in self._studies for wish, one in done.result().items()}
        if others := list(set(wishes) - known.keys()):
            self._studies.append(self._pool.submit(study, others))
            return self.outlooks(others, check)
        return known

    def warm_engine(self, wishes: Iterable[Wish]) -> None:
        self._warming.append(self._pool.submit(warm_engine, list(dict.fromkeys(wishes))))

    def finish(self, check: Check) -> None:
        _await(self._warming, check)


def _ceilings(wishes: Sequence[Wish]) -> list[dict[Variant, float]]:
    """The highest rating for each kind. Classic 9x9 has a grader to itself, and so is apart."""
    rising = sorted(wishes, key=lambda wish: wish.ratings[1])
    others = {wish.variant: wish.ratings[1] for wish in rising}
    classic = {CLASSIC: others.pop(CLASSIC)} if CLASSIC in others else {}
    return [ceilings for ceilings in (others, classic) if ceilings]


def _await(futures: Sequence[Future[Any]], check: Check) -> None:
    while wait(futures, TICK_SECONDS).not_done:
        check()
    for future in futures:
        future.result()


def study(wishes: list[Wish]) -> dict[Wish, Outlook]:
    from factory.engine import making

    return {
        wish: Outlook(0, cause)
        if (cause := making.why_impossible(wish))
        else Outlook(making.attempts_per_batch(wish), None, _plain(making.patience(wish)))
        for wish in wishes
    }


def _plain(patience: tuple[int, str] | None) -> tuple[int, str] | None:
    """Make it a plain tuple: to unpickle the engine's own class, the parent would load Numba."""
    return patience and (patience[0], patience[1])


def warm_engine(wishes: list[Wish]) -> None:
    from factory.engine.making import warm_up

    for wish in wishes:
        warm_up(wish)
    for ceilings in _ceilings(wishes):
        warm_grader(ceilings, ("nets",))


def warm_grader(
    ceilings: dict[Variant, float], tiers: tuple[str, ...] = ("patterns", "chains")
) -> None:
    from factory.grading.grader import warm_up

    for variant, highest in ceilings.items():
        warm_up(highest, variant, tiers)
