"""The commands about given puzzles, such as `solve` and `hint`, and the list of techniques."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from factory.cli import answer_output, options
from factory.puzzle.scale import LEVELS, TECHNIQUES, level_of, techniques_for
from factory.puzzle.variant import CLASSIC, RULES, SIZES, Variant

_Picture = Annotated[
    Path | None, typer.Option(metavar="PICTURE", help="Also draw it, as SVG, PNG or PDF.")
]


def solve(
    inputs: answer_output.Inputs,
    form: answer_output.Format = "text",
    size: options.Size = None,
    variant: options.Variant = None,
    effort: options.Effort = "normal",
) -> None:
    """Solve puzzles, and say which have several solutions or none.

    Files are read by their content: lines, grids, tables, JSON or XML. The exit status is 1 if
    any record lacks a single solution.
    """
    from factory.cli import answer_text
    from factory.dataset.columns import KIND_COLUMNS
    from factory.pipeline.answers import solve_records

    answers = solve_records(answer_output.records_of(inputs, size, variant), effort)
    columns = ["solution", "solutions", *KIND_COLUMNS]
    answer_output.show(answers, form, answer_text.solutions, columns)


def grade(
    inputs: answer_output.Inputs,
    form: answer_output.Format = "text",
    workers: options.Workers = None,
    size: options.Size = None,
    variant: options.Variant = None,
    effort: options.Effort = "normal",
) -> None:
    """Rate puzzles on Sudoku Explainer's scale.

    Each gets its level, its techniques and an estimate of its solving time. A puzzle without
    exactly one solution gets no grade, and makes the exit status 1.
    """
    from factory.cli import answer_text
    from factory.dataset.columns import PUZZLE_COLUMNS
    from factory.pipeline.answers import grade_records

    answers = grade_records(answer_output.records_of(inputs, size, variant), workers, effort)
    answer_output.show(answers, form, answer_text.grades, PUZZLE_COLUMNS)


def explain(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="A puzzle, a file, or - for standard input.")
    ],
    form: answer_output.StepFormat = "text",
    singles: Annotated[
        bool, typer.Option("--singles", help="Give each single's reason, rather than fold runs.")
    ] = False,
    every_step: Annotated[
        bool, typer.Option("--every-step", help="Keep the removals that nothing later needs.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="Also draw one puzzle's steps.")
    ] = None,
    size: options.Size = None,
    variant: options.Variant = None,
    effort: options.Effort = "normal",
    language: answer_output.Language = "en",
) -> None:
    """Show how to solve a puzzle, step by step.

    r4c2=7 puts a 7 in row 4, column 2, and r4c2-7 rules a 7 out there.
    """
    from factory.cli import answer_steps
    from factory.pipeline.answers import explain_records

    records = answer_output.records_of([source], size, variant)
    explained = partial(explain_records, language=language, effort=effort, every_step=every_step)
    if out:
        from factory.cli.answer_pictures import with_walkthrough

        answers = with_walkthrough(out, records, explained)
    else:
        answers = explained(records)
    answer_output.show(answers, form, partial(answer_steps.paths, singles=singles))


def hint(
    source: Annotated[
        str,
        typer.Argument(
            metavar="POSITION",
            help="Clues, with any entries and pencil marks: as text, a file, or - for stdin.",
        ),
    ],
    form: answer_output.StepFormat = "text",
    out: _Picture = None,
    size: options.Size = None,
    variant: options.Variant = None,
    effort: options.Effort = "normal",
    language: answer_output.Language = "en",
) -> None:
    """Give a player the steps to the next digit, or the wrong cells.

    A + before a digit marks it as the player's entry, rather than a clue. The exit status is 1 if
    the clues lack a single solution.
    """
    from factory.cli import answer_steps
    from factory.pipeline.answers import hint_records

    records = answer_output.records_of([source], size, variant)
    hinted = partial(hint_records, language=language, effort=effort)
    if out:
        from factory.cli.answer_pictures import hint_figure, with_picture

        answers = with_picture(out, records, hinted, hint_figure)
    else:
        answers = hinted(records)
    answer_output.show(answers, form, answer_steps.hints)


def check(
    inputs: answer_output.Inputs,
    form: answer_output.StepFormat = "text",
    out: _Picture = None,
    size: options.Size = None,
    variant: options.Variant = None,
    effort: options.Effort = "normal",
) -> None:
    """Tell a setter what is spare, what is open, or what clashes.

    With one solution: the givens and constraints that could go. With several: each cell's true
    candidates, and givens that would leave one. With none: a small set that cannot all hold. The
    exit status is 1 unless every puzzle has one solution.
    """
    from factory.cli import answer_checks
    from factory.pipeline.answers import check_records

    records = answer_output.records_of(inputs, size, variant)
    checked = partial(check_records, effort=effort)
    if out:
        from factory.cli.answer_pictures import check_figure, with_picture

        answers = with_picture(out, records, checked, check_figure)
    else:
        answers = checked(records)
    answer_output.show(answers, form, answer_checks.checks)


def techniques(
    size: Annotated[
        int | None, typer.Option(metavar="N", help="Only those that this size can need.")
    ] = None,
    variant: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only those that this variant can need.")
    ] = None,
) -> None:
    """List the techniques with their ratings, and the levels.

    The names are those that --technique and --level take. A longer chain rates higher.
    """
    kind = Variant.of(CLASSIC.size if size is None else size, variant or CLASSIC.name)
    listed = techniques_for(kind) if size or variant else TECHNIQUES
    print(f"{'TECHNIQUE':27}{'RATING':10}{'LEVEL':9}{'KINDS':22}REASONING")
    for name, lowest, highest, description in listed.values():
        ratings = f"{lowest}" if lowest == highest else f"{lowest}-{highest}"
        level = level_of(lowest) + ("" if level_of(highest) == level_of(lowest) else "+")
        print(f"{name:27}{ratings:10}{level:9}{_kinds(name):22}{description}")
    print(f"\n{'LEVEL':27}{'RATING':41}HARDEST REASONING")
    for name, lowest, highest, reasoning in LEVELS.values():
        ratings = f"{lowest} up" if highest == float("inf") else f"{lowest}-{highest}"
        print(f"{name:27}{ratings:41}{reasoning}")


def _kinds(technique: str) -> str:
    """Those that can call for it, in a word or two."""
    plain = [kind for kind in map(Variant.of, SIZES) if technique in techniques_for(kind)]
    ruled = [Variant.of(name=rule) for rule in RULES]
    ruled = [kind for kind in ruled if technique in techniques_for(kind)]
    if CLASSIC in plain:
        most = max(kind.cells for kind in plain + ruled)
        return "all" if len(plain) == len(SIZES) else f"to {most} cells"
    if len(ruled) < len(RULES):
        return ", ".join(dict.fromkeys("modern" if it.is_modern else it.name for it in ruled))
    return "variants, wide boxes" if plain else "variants"
