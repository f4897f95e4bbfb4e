"""The commands that publish a dataset: `export`, `dailies`, `book` and `site`; and `used`."""

import json
import logging
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from factory.cli import options
from factory.errors import FactoryError
from factory.words import counted


@options.with_filters()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A dataset.")],
    out: Annotated[
        Path,
        typer.Option(metavar="FILE", help="Its ending gives the format; - is standard output."),
    ],
    format_name: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help="Overrides the ending.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first N that pass the filters.")
    ] = None,
    answers: Annotated[
        bool | None,
        typer.Option("--answers/--no-answers", help="By default, only tables and ipuz have them."),
    ] = None,
    sort: Annotated[
        str | None,
        typer.Option(metavar="KEY,...", help="Such as minutes, or level,-rating; - reverses."),
    ] = None,
    unused: Annotated[
        bool, typer.Option("--unused", help="Leave out what books, dailies and sites hold.")
    ] = False,
    exclude: options.Exclude = None,
    more: options.MoreExcluded = None,
    *,
    filters: dict[str, Any],
) -> None:
    """Write a dataset's puzzles for other programs.

    Tables: csv, jsonl, parquet, xlsx, npz. Collections: sdm, opensudoku, text (boxed grids), json
    (boards), links (to play). Pages: pdf, pptx. One numbered file a puzzle: ipuz, svg, png.
    """
    from factory.export.export import STANDARD_OUTPUT, export_puzzles

    lists = options.excluded(exclude, more)
    done = export_puzzles(
        folder,
        out,
        format=format_name,
        count=count,
        answers=answers,
        exclude=lists,
        unused=unused,
        sort=sort,
        **filters,
    )
    if done.puzzles and out != STANDARD_OUTPUT:
        files = done.first if done.first == done.last else f"{done.first} ... {done.last.name}"
        logging.getLogger("factory").info("Wrote %s to %s.", counted(done.puzzles, "puzzle"), files)
    if done.puzzles < (count or 1):
        raise typer.Exit(1)


@options.with_filters()
def dailies(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A dataset.")],
    start: Annotated[str, typer.Option(metavar="DATE", help="The first day, such as 2027-01-04.")],
    days: Annotated[int, typer.Option(min=1, metavar="N", help="How many, with any days off.")],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the days' files and their list.")
    ],
    week: Annotated[
        str | None,
        typer.Option(metavar="LEVEL,...", help="Seven levels, Monday's first; - is a day off."),
    ] = None,
    format_name: Annotated[
        str,
        typer.Option("--format", metavar="NAME", help="pdf, svg, png, json, or web for a site."),
    ] = "pdf",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The site's.")] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The site's: en, de, fr, es or ja.")
    ] = None,
    panel: Annotated[
        bool, typer.Option("--panel", help="Add the date, the level and yesterday's solution.")
    ] = False,
    credit: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A line at the foot of the panel.")
    ] = None,
    after: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The season whose last solution the first panel has."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Redo days that exist, keeping puzzles that fit.")
    ] = False,
    fresh: options.Fresh = False,
    reuse: options.Reuse = False,
    exclude: options.Exclude = None,
    more: options.MoreExcluded = None,
    *,
    filters: dict[str, Any],
) -> None:
    """Write a puzzle and its answer a day, for a paper or a site.

    It takes puzzles that DIR has not published, and leaves the days that FOLDER has as they are.
    """
    from factory.export.dailies import make_dailies

    listing, written, kept = make_dailies(
        folder,
        out,
        start=start,
        days=days,
        week=week,
        format=format_name,
        title=title,
        language=language,
        panel=panel,
        credit=credit,
        after=after,
        exclude=options.excluded(exclude, more),
        replace=replace,
        fresh=fresh,
        reuse=reuse,
        **filters,
    )
    log = logging.getLogger("factory")
    if kept:
        log.info("Kept %s that %s had; --replace redoes days.", counted(len(kept), "day"), out)
    if written or not kept:
        span = f", {written[0]} to {written[-1]}, listed in {listing}" if written else ""
        log.info("Wrote %s%s.", counted(len(written), "day"), span)


def _option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


@options.with_filters()
def book(
    out: Annotated[Path, _option("FILE.pdf", "The interior to write.")],
    arguments: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[DIR [DESIGN.toml]]", help="The dataset, and a design; flags override it."
        ),
    ] = None,
    count: Annotated[
        int | None, _option("N", "Puzzles, spread over the levels; by default up to 200.")
    ] = None,
    *,
    filters: dict[str, Any],
    title: Annotated[str | None, _option("TEXT", "Printed as typed.")] = None,
    subtitle: Annotated[str | None, _option("TEXT", "By default the range of levels.")] = None,
    author: Annotated[str | None, _option("TEXT", "Printed as typed.")] = None,
    series: Annotated[str | None, _option("TEXT", "For the cover and the title page.")] = None,
    volume: Annotated[int | None, _option("N", "The book's number in its series.")] = None,
    theme: Annotated[str | None, _option("NAME", "classic (the default), modern or kids.")] = None,
    language: Annotated[str | None, _option("CODE", "en (the default), de, fr, es or ja.")] = None,
    printer: Annotated[
        str | None, _option("NAME", "home (the default), screen, kdp, lulu or ingram.")
    ] = None,
    trim: Annotated[
        str | None, _option("SIZE", "Page size, such as 6x9, letter, a4 or remarkable.")
    ] = None,
    spine: Annotated[
        float | None, _option("INCHES", "From the printer's template; ingram needs it.")
    ] = None,
    per_page: Annotated[int | None, _option("N", "Puzzles a page: 1, 2, 4 or 6.")] = None,
    large_print: Annotated[
        bool | None, typer.Option("--large-print", help="Sans serif, and nothing under 16 pt.")
    ] = None,
    colour: Annotated[
        bool | None, typer.Option("--colour/--no-colour", help="Colour inside the book.")
    ] = None,
    sheet: Annotated[
        bool | None, typer.Option("--sheet", help="A worksheet, with its key on a sheet apart.")
    ] = None,
    symbols: Annotated[
        str | None, _option("SET", "letters, numbers, shapes, animals, fruit or vehicles.")
    ] = None,
    exclude: Annotated[
        list[Path] | None, _option("FILE...", "Other puzzles to leave out, however disguised.")
    ] = None,
    listed: Annotated[
        Path | None, _option("LIST", "Print an earlier build again, in its design.", "--from")
    ] = None,
    swap: Annotated[
        list[int] | None, _option("NUMBER...", "Replace these puzzles, and no others.")
    ] = None,
    top_up: Annotated[
        bool, typer.Option("--top-up", help="Generate into DIR whatever is short.")
    ] = False,
    fresh: options.Fresh = False,
    reuse: options.Reuse = False,
) -> None:
    """Make a print-ready book, its cover and its puzzle list.

    It takes puzzles that DIR has not published, or with no DIR makes its own. Built again, it
    keeps its puzzles.
    """
    from factory.book.build import build_book, design_for

    folder, path, lists, numbers = _sorted_out(arguments or [], bool(exclude), bool(swap))
    flags = filters | options.given(
        count=count,
        title=title,
        author=author,
        theme=theme,
        language=language,
        printer=printer,
        trim=trim,
        spine=spine,
        per_page=per_page,
        large_print=large_print,
        subtitle=subtitle,
        series=series,
        volume=volume,
        colour=colour,
        sheet=sheet,
        symbols=symbols,
    )
    lists, numbers = (exclude or []) + lists, (swap or []) + numbers
    design = design_for(path, flags, out, listed, numbers)
    book = build_book(
        folder, design, out, lists, listed, numbers, fresh=fresh, reuse=reuse, top_up=top_up
    )

    sections = ", ".join(f"{number:,} {name}" for name, number in book.sections)
    print(f"{book.interior}: {book.pages:,} pages, {book.trim} ({sections})")
    if book.cover:
        print(f"{book.cover}: for {design.printer}, with a spine of {book.spine:.3f} in")
    print(f"{book.puzzle_list}: give it to --from to reprint the book, or to --swap a puzzle")


def _sorted_out(
    arguments: list[Path], excluding: bool, swapping: bool
) -> tuple[Path | None, Path | None, list[Path], list[int]]:
    """An option takes one value, so the rest of `--exclude A B` or `--swap 5 7` are arguments."""
    numbers = [one for one in arguments if swapping and str(one).isdecimal() and not one.is_dir()]
    designs = [one for one in arguments if one.suffix.lower() == ".toml"]
    others = [one for one in arguments if one not in numbers + designs]
    lists = [one for one in others if excluding and one.is_file()]
    folders = [one for one in others if one not in lists]
    (lists if excluding else designs).extend(folders[1:])
    if len(designs) > 1:
        raise FactoryError(f"a book has one design, not {' and '.join(map(str, designs))}")
    folder, design = (next(iter(some), None) for some in (folders, designs))
    return folder, design, lists, [int(str(one)) for one in numbers]


@options.with_filters()
def site(
    out: Annotated[Path, _option("FOLDER", "For index.html and what it needs.")],
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A dataset.")] = None,
    count: Annotated[
        int | None, _option("N", "Puzzles, spread over kinds and levels; by default up to 2,500.")
    ] = None,
    *,
    filters: dict[str, Any],
    listed: Annotated[
        Path | None, _option("LIST", "The puzzles of this book or these dailies.", "--from")
    ] = None,
    title: Annotated[str | None, _option("TEXT", "Shown as typed.")] = None,
    language: Annotated[str | None, _option("CODE", "en (the default), de, fr, es or ja.")] = None,
    fresh: options.Fresh = False,
    reuse: options.Reuse = False,
    workers: options.Workers = None,
    exclude: options.Exclude = None,
    more: options.MoreExcluded = None,
) -> None:
    """Write a static site on which puzzles are played, with hints.

    It takes puzzles that DIR has not published. Built again, it keeps its puzzles, their
    addresses, its title and its language.
    """
    from factory.site.build import make_site

    made = make_site(
        folder,
        out=out,
        count=count,
        from_=listed,
        title=title,
        language=language,
        exclude=options.excluded(exclude, more),
        fresh=fresh,
        reuse=reuse,
        workers=workers,
        **filters,
    )
    print(f"{made.front_page}: {counted(made.puzzles, 'puzzle')}")


def used(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A dataset.")],
    release: Annotated[
        list[Path] | None, _option("NAME", "Free a draft's puzzles: give its path or its list.")
    ] = None,
    add: Annotated[
        list[Path] | None, _option("LIST...", "Record books or dailies that the dataset lacks.")
    ] = None,
    more: options.MoreExcluded = None,
    form: Annotated[
        Literal["text", "json"],
        typer.Option("--format", case_sensitive=False, help="For people, or for programs."),
    ] = "text",
) -> None:
    """Show what a dataset has published, and what is left."""
    from factory.publishing.used import as_text, publications

    if more and release and add:
        raise FactoryError(f"is {more[0]} to be released or added? Give it its own flag")
    rest = options.excluded(release or add, more)
    names, lists = (rest, add) if release else (None, rest)
    found = publications(folder, release=names, add=lists)
    print(json.dumps(found, indent=2) if form == "json" else as_text(found))
