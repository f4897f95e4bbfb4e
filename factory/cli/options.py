"""Options that several commands share."""

import functools
import inspect
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from factory.errors import FactoryError
from factory.puzzle.scale import LEVELS
from factory.puzzle.symmetry import SYMMETRIES
from factory.puzzle.variant import RULES, SIZES

Command = Callable[..., None]

_SIZES = f"One of {', '.join(map(str, SIZES))}."
_VARIANTS = f"classic, {', '.join(RULES)}, or rules joined by +."

Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Worker processes; by default one a core.")
]
Size = Annotated[int | None, typer.Option(metavar="N", help="For records that give no size.")]
Variant = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For records that give none; `generate --help` lists them."),
]
Exclude = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE...", help="Files of puzzles to leave out, however disguised."),
]
# An option takes one value, so the rest of `--exclude A B` arrive as arguments.
MoreExcluded = Annotated[list[Path] | None, typer.Argument(metavar="FILE", hidden=True)]
Fresh = Annotated[bool, typer.Option("--fresh", help="New puzzles in place of those that it has.")]
Reuse = Annotated[
    bool, typer.Option("--reuse", help="Take puzzles even if published, and record nothing.")
]
Effort = Annotated[
    Literal["normal", "full"],
    typer.Option(case_sensitive=False, help="full sets no limit on a search, or on nested chains."),
]


def _repeatable(metavar: str, text: str) -> Any:
    return Annotated[list[str] | None, typer.Option(metavar=metavar, help=text)]


_FILTERS = {
    "level": _repeatable("NAME", f"One of {', '.join(LEVELS)}. Repeat a filter to allow several."),
    "rating": _repeatable("LO-HI", "Sudoku Explainer rating, such as 4.2-5 or 9+."),
    "clues": _repeatable("LO-HI", "Number of clues, such as 24-28 or -24."),
    "symmetry": _repeatable("NAME", f"One of {', '.join(SYMMETRIES)}."),
    "technique": _repeatable("NAME", "On the solve path; see `techniques`. Several: all of them."),
    "size": _repeatable("N", _SIZES),
    "variant": _repeatable("NAME", _VARIANTS),
    "hardest": _repeatable("NAME", "The technique of the hardest step."),
    "only": _repeatable("NAME,...", "These techniques, and besides them nothing above 2.3."),
    "pearl": _repeatable("LO-HI", "The highest rating up to the first digit placed."),
    "diamond": _repeatable("LO-HI", "The rating of the first step."),
    "without": _repeatable("NAME,...", "None of these; uniqueness and chains name families."),
    "depth": _repeatable("LO-HI", "Rounds of deduction, each taking all the easiest steps."),
    "minutes": _repeatable("LO-HI", "Estimated solving time; classic 9x9 only."),
    "minimal": Annotated[bool | None, typer.Option("--minimal", help="No single clue can go.")],
    "order": _repeatable("NAME", "The rows of this order."),
}


def with_filters(*, leave_out: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Put the filters' flags in place of a command's parameter `filters`.

    The command gets those that were typed, as a table for `Filters.parse`.
    """
    kind = inspect.Parameter.KEYWORD_ONLY
    flags = [
        inspect.Parameter(key, kind, default=None, annotation=annotation)
        for key, annotation in _FILTERS.items()
        if key not in leave_out
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def filtered(**arguments: Any) -> None:
            typed = {flag.name: arguments.pop(flag.name, None) for flag in flags}
            command(**arguments, filters={k: _as_value(k, v) for k, v in typed.items() if v})

        parameters: list[inspect.Parameter] = []
        for own in inspect.signature(command).parameters.values():
            parameters += flags if own.name == "filters" else [own.replace(kind=kind)]
        filtered.__dict__["__signature__"] = inspect.Signature(parameters)
        filtered.__annotations__ = {one.name: one.annotation for one in parameters}
        return filtered

    return decorate


def _as_value(key: str, typed: list[str] | bool) -> Any:
    """As text, since a list of two numbers would be a range. Only an order's name has commas."""
    return ", ".join(typed) if isinstance(typed, list) and key != "order" else typed


class StrictCommand(TyperCommand):
    """Refuses a flag that takes one value and is given two; the first would be lost.

    Its help shows each argument by its metavar alone, without Typer's braces and Python's types.
    """

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        flags = [
            it.get_help_record(ctx) for it in self.get_params(ctx) if isinstance(it, TyperOption)
        ]
        for title, rows in (("Arguments", self._arguments()), ("Options", flags)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        arguments = (it for it in self.params if isinstance(it, TyperArgument) and not it.hidden)
        return [(it.metavar or "", it.help or "") for it in arguments]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, typed = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(typed).items():
            if isinstance(flag, TyperOption) and times > 1:
                is_switch = flag.is_flag and not flag.secondary_opts
                if not (flag.multiple or is_switch):
                    names = " or ".join(flag.opts + flag.secondary_opts)
                    ctx.fail(f"{names} is given {times} times, and takes one value")
        return super().parse_args(ctx, args)


def excluded(first: list[Path] | None, more: list[Path] | None) -> list[Path]:
    if more and not first:
        raise FactoryError(f"unexpected argument {more[0]}; give one dataset")
    return [*(first or []), *(more or [])]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user typed."""
    return {name: value for name, value in options.items() if value is not None}
