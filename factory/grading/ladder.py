"""The ladder: try the techniques in order, take the first hint, and start again from the top.

It is compiled in tiers, each when it is first needed, so an easy puzzle never waits for the
chains. A solve records the tier that it waits for, and Python passes a stack of solves from tier
to tier until all have ended.
"""

import logging
import math
import threading
import time
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from factory.compiled.records import Ints, Record, Records, fields
from factory.errors import FactoryError, unknown
from factory.grading.board.capacity import CLASSIC_CAPACITY, KILLER_CAPACITY, capacity_for
from factory.grading.board.geometry import Geometry, outline
from factory.grading.board.hint import BASE_RATING, CODES, Hint
from factory.grading.board.solve import CHAINS, NESTS, NETS, SOLVED, Solve
from factory.grading.chains import tier as chains
from factory.grading.constraints.setup import add_rules
from factory.grading.nested import tier as nested
from factory.grading.nets import tier as nets
from factory.grading.nets.nets import Forcing
from factory.grading.patterns import tier as patterns
from factory.grading.patterns.singles import LOG_CANDIDATES, take_hidden_singles
from factory.propagation.tables import tables_of
from factory.puzzle.scale import techniques_for
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import Variant

Workspace = TypeVar("Workspace", bound=Record)

WORK_FOR = {"normal": 200_000, "full": 1 << 62}  # what each effort may spend on nested chains

_MODERN_COST = 10  # times as much does an inner search take on a board with modern rules
_SECONDS_UNSEEN = 5.0
_log = logging.getLogger("factory")
_thread = (
    threading.local()
)  # kernels release the interpreter lock, so each thread has its workspaces


class Climb:
    """A stack of solves on their way up the ladder. `solves[name]` is a field of all of them."""

    def __init__(
        self,
        puzzles: Puzzles,
        solutions: Digits,
        ceiling: float = math.inf,
        *,
        barred: Collection[str] = (),
        rubbed_out: Ints | None = None,
        effort: str = "normal",
    ) -> None:
        """`rubbed_out` has, for each cell, a mask of the digits that are no longer candidates."""
        if effort not in WORK_FOR:
            raise FactoryError(unknown("effort", effort, WORK_FOR))
        self._variant = variant = puzzles.variant
        self._capacity = capacity_for(variant)
        self.solves: NDArray[Any] = fields(Solve.zeros(len(puzzles), **self._capacity))
        self.solves["ceiling"], self.solves["rating"] = ceiling, BASE_RATING[0]
        if self._capacity is KILLER_CAPACITY and effort == "normal":
            barred = (*barred, "nested-chain")  # on so open a board, that work buys hardly a step
        allowed = _allowed(variant) & ~sum(1 << CODES[name] for name in {*barred})
        self.solves["allowed"] = allowed
        self.solves["rungs"] = patterns.rungs_for(allowed, variant.is_modern)
        self.solves["work"] = WORK_FOR[effort] // (_MODERN_COST if variant.is_modern else 1)
        self._nesting: int | None = None  # the solve whose inner proofs the nested tier holds
        self._shown_at = time.monotonic()
        if self._capacity is not CLASSIC_CAPACITY:
            self._geometries = _geometries(puzzles)  # the marks point into it
            places = np.arange(len(puzzles)) % len(self._geometries)
            addresses = self._geometries.ctypes.data + self._geometries.itemsize * places
            self.solves["marks"]["geometry"] = addresses
        if rubbed_out is None:
            rubbed_out = np.zeros(variant.cells, np.int64)
        clues, solutions = np.ascontiguousarray(puzzles.clues), np.ascontiguousarray(solutions)
        patterns.load_all(self.solves, clues, solutions, rubbed_out)

    def by_steps(self) -> NDArray[Any]:
        """Solve as the scale does, one hint at a time."""
        return self._finish(gathering=False)

    def by_rounds(self) -> NDArray[Any]:
        """Solve in rounds, each of which takes all that the easiest working technique offers."""
        return self._finish(gathering=True)

    def each_step(self) -> Iterator[tuple[NDArray[Any], Records[Hint]] | Ints]:
        """For a stack of one puzzle: the solve before each step, and that step's hint.

        A run of hidden singles comes as the rows of a log instead, unless the kind has techniques
        of its own, which come between them.
        """
        hints, cells = Hint.zeros(**self._capacity), self._variant.cells
        status, steps = self.solves["status"], self.solves["steps"]
        rows = 0 if self._variant.has_cages or self._variant.is_modern else cells
        log = np.empty((rows, LOG_CANDIDATES + cells), np.int32)
        while True:
            if rows and (count := take_hidden_singles(self.solves, hints, log)):
                yield log[:count]
                log = log[count:]
            if status[0] >= SOLVED:
                return
            before, taken = self.solves.view(np.uint8).copy().view(self.solves.dtype), steps[0]
            self._offer(hints, one_step=True)
            if steps[0] > taken:
                yield before, hints

    def retrace(self, before: NDArray[Any], hints: Records[Hint], assumption: int) -> np.void:
        """The trail of one branch of the net that `each_step` has just given."""
        if fields(hints)["technique"][0] == CODES["nested-chain"]:
            nested.climb_nests(before, hints, self._workspace(nested.Nest), assumption)
            return fields(self._workspace(nested.Nest))["forcing"]["trail"][0]
        nets.climb_nets(before, hints, self._workspace(Forcing), assumption)
        return fields(self._workspace(Forcing))["trail"][0]

    def inner_proofs(self) -> Ints:
        """The words that the inner chains of a retraced nested branch are written in."""
        return fields(self._workspace(nested.Nest))["inner"]["proofs"]["words"][0]

    def warm_up(self, tiers: Collection[str]) -> None:
        """Compile or load some tiers. The puzzles must be full grids, on which none has work."""
        hints = self._workspace(Hint)
        if "patterns" in tiers:
            patterns.climb_patterns(self.solves, hints, self._workspace(patterns.Workspace), False)
        if "chains" in tiers:
            chains.climb_chains(self.solves, hints, self._workspace(chains.Workspace))
        if "nets" in tiers:
            nets.climb_nets(self.solves, hints, self._workspace(Forcing), nets.NO_ASSUMPTION)

    def _finish(self, gathering: bool) -> NDArray[Any]:
        hints = self._workspace(Hint)
        fields(hints)["gathering"] = gathering
        while (self.solves["status"] < SOLVED).any():
            self._offer(hints, one_step=False)
        return self.solves

    def _offer(self, hints: Records[Hint], one_step: bool) -> None:
        """Offer each solve to the tiers in turn."""
        solves, status = self.solves, self.solves["status"]
        patterns.climb_patterns(solves, hints, self._workspace(patterns.Workspace), one_step)
        if CHAINS in status:
            chains.climb_chains(solves, hints, self._workspace(chains.Workspace))
        for index in np.flatnonzero(status == NETS).tolist():
            nets.climb_nets(
                solves[index : index + 1], hints, self._workspace(Forcing), nets.NO_ASSUMPTION
            )
        if NESTS in status and not (status < NESTS).any():  # one solve at a time, to its end
            self._take_nested_step(int(np.argmax(status == NESTS)), hints)

    def _take_nested_step(self, index: int, hints: Records[Hint]) -> None:
        solve, nests = self.solves[index : index + 1], self._workspace(nested.Nest)
        fields(nests)["is_begun"] = self._nesting == index and _thread.nester is self
        self._nesting, _thread.nester = index, self
        while solve["status"][0] == NESTS:
            nested.climb_nests(solve, hints, nests, nets.NO_ASSUMPTION)
            self._show_progress(solve[0])

    def _show_progress(self, solve: Any) -> None:
        now = time.monotonic()
        if now - self._shown_at > _SECONDS_UNSEEN and solve["work"] > WORK_FOR["normal"]:
            self._shown_at = now
            figures = solve["steps"], solve["rating"], solve["marks"]["blanks"]
            _log.info("Nested chains: %d steps so far, rated up to %.1f; %d cells open.", *figures)

    def _workspace(self, kind: type[Workspace]) -> Records[Workspace]:
        workspaces, key = vars(_thread), f"{id(kind)} {id(self._capacity)}"
        if key not in workspaces:
            workspaces[key] = kind.zeros(**self._capacity)
        return workspaces[key]


@cache
def _allowed(variant: Variant) -> int:
    return sum(1 << CODES[name] for name in techniques_for(variant))


def _geometries(puzzles: Puzzles) -> NDArray[Any]:
    """One for each puzzle, or one for all if the kind has no layout."""
    variant = puzzles.variant
    if variant.has_regions or variant.has_cages or variant.types:
        return _laid_out(puzzles)
    return _shared_geometry(variant)


@cache
def _shared_geometry(variant: Variant) -> NDArray[Any]:
    return _laid_out(Puzzles.with_clues(np.zeros((1, variant.cells), np.uint8), variant))


def _laid_out(puzzles: Puzzles) -> NDArray[Any]:
    variant = puzzles.variant
    geometries = Geometry.zeros(len(puzzles), **capacity_for(variant))
    cages = puzzles.cages[:, :0] if variant.is_modern else puzzles.cages
    layout = map(np.ascontiguousarray, (puzzles.regions, cages, puzzles.sums))
    patterns.lay_out_all(geometries, outline(variant), *layout)
    if variant.is_modern:
        add_rules(geometries, tables_of(variant, puzzles.layouts()))
    return fields(geometries)
