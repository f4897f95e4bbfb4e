"""What the commands about given puzzles share: inputs, formats and the exit status."""

import csv
import itertools
import json
import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factory.words import csv_field

if TYPE_CHECKING:
    from factory.pipeline.answers import Answer, Answers
    from factory.puzzle.step import Step
    from factory.reading.record import Record

Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT...", help="Files, datasets, - for standard input, or puzzles."),
]
Format = Annotated[
    Literal["text", "jsonl", "csv"],
    typer.Option("--format", case_sensitive=False, help="For people, or for programs."),
]
StepFormat = Annotated[
    Literal["text", "jsonl"],
    typer.Option("--format", case_sensitive=False, help="For people, or for programs."),
]
Language = Annotated[
    str, typer.Option(metavar="CODE", help="Of the steps' reasons: en, de, es, fr or ja.")
]
Display = Callable[[Iterator["Answer"]], Iterable[str]]

_FIRST_COLUMNS = ("line", "puzzle", "status")
_LISTS_AND_USERS_TEXT = ("solutions", "techniques", "reason", "source")
_encode = json.JSONEncoder(check_circular=False).encode
_singles: dict[tuple[object, ...], str] = {}


def records_of(inputs: Sequence[str], size: int | None, variant: str | None) -> Iterator["Record"]:
    """The records of all inputs. A missing file is refused before any is read."""
    from factory.reading.reader import read_records

    return itertools.chain.from_iterable([read_records(one, size, variant) for one in inputs])


def show(answers: "Answers", form: str, for_people: Display, columns: Sequence[str] = ()) -> None:
    """Print answers as they come, and exit with 1 unless every puzzle had one solution."""
    from factory.pipeline.answers import fault_line

    log = logging.getLogger("factory")
    statuses: Counter[str] = Counter()
    faults_in_view = form == "text" and sys.stdout.isatty()

    def tallied() -> Iterator["Answer"]:
        for answer in answers:
            statuses[answer["status"]] += 1
            if "reason" in answer and not faults_in_view:
                log.warning("%s", fault_line(answer))
            yield answer

    with closing(answers):
        if form == "csv":
            _print_csv(tallied(), [*dict.fromkeys([*_FIRST_COLUMNS, *columns, "reason", "source"])])
        else:
            lines = map(_json_line, tallied()) if form == "jsonl" else for_people(tallied())
            sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
        if statuses.total() > 1:
            tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
            log.info("%s records: %s.", f"{statuses.total():,}", tally)
        if statuses.total() > statuses["unique"]:
            raise typer.Exit(1)


def _json_line(answer: "Answer") -> str:
    if "step" in answer:
        steps = [step.as_json() for step in answer["steps"]]
        return _encode(answer | {"step": steps[0], "steps": steps})
    if "path" not in answer:
        return _encode(answer)
    path = ", ".join(map(_step_json, answer["path"]))
    return _encode(answer | {"path": []}).replace('"path": []', f'"path": [{path}]')


def _step_json(step: "Step") -> str:
    """Most steps are hidden singles, whose words say all, and the same ones keep coming back."""
    if step.technique != "hidden-single":
        return _encode(step.as_json())
    if (words := (step.rating, step.text)) not in _singles:
        _singles[words] = _encode(step.as_json())
    return _singles[words]


def _print_csv(answers: Iterator["Answer"], columns: Sequence[str]) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    free = [at for at, column in enumerate(columns) if column in _LISTS_AND_USERS_TEXT]
    for number, answer in enumerate(answers):
        if number == 0:
            table.writerow(columns)
        row = list(map(answer.get, columns))
        for at in free:
            row[at] = row[at] and csv_field(row[at])
        table.writerow(row)
