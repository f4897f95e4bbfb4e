"""Which puzzles go into a book."""

import shlex
import shutil
from collections import Counter

import pytest

from factory.book.choose import Edition, choose_chapters
from factory.book.design import Design
from factory.dataset.publications import Publication
from factory.dataset.reader import Dataset
from factory.errors import FactoryError
from factory.pipeline.exclusion import excluded_ids
from factory.pipeline.generate import generate
from factory.publishing.supply import Supply
from tests.book.readback import read_list


def choose(folder, excluded=frozenset(), **settings):
    supply = Supply(Dataset(folder), None, None, Publication(path="", kind="book"), excluded)
    chapters = choose_chapters(supply, Design.parse(settings), Edition())
    return [puzzle for chapter in chapters for puzzle in chapter.entries]


def levels(puzzles):
    return list(Counter(puzzle.level for puzzle in puzzles).values())


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"count": 2}, [1, 1]),
        ({"count": 31}, [11, 10, 10]),
        ({"count": 80}, [34, 34, 12]),
        ({}, [148, 40, 12]),
        ({"level": "medium"}, [40]),
        ({"rating": "1.5-4", "count": 10}, [5, 5]),
    ],
)
def test_the_count_is_spread_over_the_levels_present(dataset, settings, expected):
    assert levels(choose(dataset, **settings)) == expected


def test_a_section_can_be_sorted_by_time(dataset):
    by_time, by_rating = (choose(dataset, level="hard", sort=key) for key in ("time", "rating"))
    assert by_time == sorted(by_rating, key=lambda entry: entry.minutes) != by_rating


def test_a_count_scales_the_sections(dataset):
    sections = [{"level": "easy", "count": 30}, {"level": "medium", "count": 10}]
    assert levels(choose(dataset, section=sections, count=20)) == [15, 5]


def test_a_broad_section_does_not_starve_a_narrow_one(dataset):
    sections = [{"rating": "1.5-4", "count": 12}, {"level": "medium", "count": 40}]
    chosen = choose(dataset, section=sections)
    assert levels(chosen) == [12, 40] and len({puzzle.id for puzzle in chosen}) == 52


def test_volume_two_repeats_nothing(make, out, tmp_path):
    make(count=12)
    first = out.with_suffix(".puzzles.csv").rename(tmp_path / "one.csv")
    make(count=12, exclude=[first])
    both = read_list(first) + read_list(out.with_suffix(".puzzles.csv"))
    assert len({row["id"] for row in both}) == 24


@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ";"), ("utf-16", "\t")])
def test_exclusion_sees_through_disguises_and_spreadsheets(rows, tmp_path, encoding, separator):
    wanted = list(rows.values())[:5]
    lines = [["Number", "ID", "Puzzle", "Level"]]
    for number, row in enumerate(wanted):
        transposed = "".join(row["puzzle"][column::9] for column in range(9))
        disguised = transposed.translate(str.maketrans("123456789", "918273645"))
        lines.append([str(number), "stale", disguised, "easy"])
    path = tmp_path / "saved again.csv"
    path.write_bytes("\r\n".join(map(separator.join, lines)).encode(encoding))
    assert excluded_ids([path]) == {row["id"] for row in wanted}


def test_an_unreadable_exclusion_stops_the_build(rows, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(f"number,puzzle\n1,{next(iter(rows))}\n2,5.30E+80\n", encoding="utf-8")
    with pytest.raises(FactoryError, match=r"list\.csv.*3"):
        excluded_ids([path])


def test_the_command_offered_for_a_shortfall_fills_it(dataset, tmp_path, run):
    folder = shutil.copytree(dataset, tmp_path / "my puzzles")
    used = {puzzle.id for puzzle in choose(folder, level="medium", count=10)}
    sections = [{"level": "medium", "count": 35}]
    with pytest.raises(FactoryError, match="level medium: 35 wanted, 30 found, 5 short") as short:
        choose(folder, used, section=sections)
    assert run(*shlex.split(str(short.value).splitlines()[-1])[1:]).returncode == 0
    assert len(choose(folder, used, section=sections)) == 35


def test_the_command_steers_round_an_order_of_the_same_name(tmp_path, run):
    folder = tmp_path / "data"
    recipe = tmp_path / "recipe.toml"
    recipe.write_text('[[order]]\nname = "medium"\nlevel = "easy"\ncount = 2', encoding="utf-8")
    generate(recipe, out=folder, workers=1, progress=False)
    with pytest.raises(FactoryError, match="3 short") as short:
        choose(folder, level="medium", count=3)
    assert run(*shlex.split(str(short.value).splitlines()[-1])[1:]).returncode == 0
    assert levels(choose(folder, level="medium", count=3)) == [3]
