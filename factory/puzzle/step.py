"""A deduction as data. Its words, its JSON and its diagram are all made from this."""

from collections.abc import Callable
from dataclasses import InitVar, dataclass, field, fields
from functools import cached_property, partial
from typing import Any, NamedTuple

from factory.puzzle.puzzle import Position
from factory.puzzle.variant import SYMBOLS, Cells, House

Json = dict[str, Any]


class Claim(NamedTuple):
    """That a cell holds a digit (*on*), or that it does not."""

    cell: int
    digit: int  # from 1
    on: bool


class Link(NamedTuple):
    """One claim of a chain follows from another. A *strong* link is one that ends in an on."""

    start: Claim
    end: Claim


class Facts(NamedTuple):
    """What a step saw and did."""

    before: Position  # with every candidate that was left
    effects: tuple[Claim, ...]
    digits: tuple[int, ...] = ()  # those of the pattern
    cells: Cells = ()
    houses: tuple[House, ...] = ()
    links: tuple[Link, ...] = ()


@dataclass(frozen=True)
class Step:
    """One deduction, with the fields that `--format jsonl` prints.

    The effect `r4c2=7` places a digit, and `r4c2-7 r4c3-7` removes candidates.
    """

    technique: str
    rating: float
    effect: str
    text: str
    placements: list[Json] = field(hash=False)  # such as [{"cell": "r4c2", "digit": 7}]
    removals: list[Json] = field(hash=False)
    cells: list[str] = field(hash=False)  # those that make the pattern
    houses: list[str] = field(hash=False)  # those that the reasoning names, such as "box 4"
    links: list[Json] = field(hash=False)  # a chain's or a net's, in the order of its text
    # Only a diagram needs the whole board, so it is worked out on demand.
    recall: InitVar[Callable[[], Facts] | None] = None

    def __post_init__(self, recall: Callable[[], Facts] | None) -> None:
        vars(self)["recall"] = recall

    @classmethod
    def of(cls, technique: str, rating: float, text: str, facts: Facts) -> "Step":
        """The step that has these facts."""
        name = facts.before.puzzle.variant.cell_name

        def candidate(claim: Claim) -> Json:
            return {"cell": name(claim.cell), "digit": claim.digit}

        def end(claim: Claim) -> Json:
            return {"cell": name(claim.cell), "digit": claim.digit, "on": claim.on}

        effects = (f"{name(c)}{'=' if on else '-'}{SYMBOLS[d - 1]}" for c, d, on in facts.effects)
        return cls(
            technique,
            rating,
            " ".join(effects),
            text,
            placements=[candidate(claim) for claim in facts.effects if claim.on],
            removals=[candidate(claim) for claim in facts.effects if not claim.on],
            cells=list(map(name, facts.cells)),
            houses=[house.name for house in facts.houses],
            links=[{"from": end(a), "to": end(b), "strong": b.on} for a, b in facts.links],
            recall=partial(Facts._make, facts),
        )

    @cached_property
    def facts(self) -> Facts:
        """The board and the pattern, from which a diagram is drawn."""
        recall: Callable[[], Facts] = vars(self)["recall"]
        return recall()

    def __getstate__(self) -> Json:
        return self.as_json() | {"recall": partial(Facts._make, self.facts)}

    def as_json(self) -> Json:
        """The fields by name."""
        return {name: getattr(self, name) for name in FIELDS}


FIELDS = tuple(one.name for one in fields(Step))
