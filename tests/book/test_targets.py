"""The printed target times."""

import re
from itertools import pairwise

import pytest

from factory.book.design_file import load_design
from factory.book.targets import TARGET_MINUTES, target_of
from factory.errors import FactoryError

CLASSIC_RATINGS = [1.0, 1.2, 1.5, 1.7, 1.9, 2.0, 2.3, 2.5, 2.6, 2.8, 3.0, 3.2, 3.4, 3.6, 3.8]
CLASSIC_RATINGS += [tenths / 10 for tenths in range(40, 120)]


def printed(pages):
    return [int(time) for page in pages for time in re.findall(r"Target (\d+) min", page.text)]


def test_the_slowest_puzzle_of_a_rating_is_no_slower_than_the_quickest_of_the_next():
    for easier, harder in pairwise(CLASSIC_RATINGS):
        slowest = target_of(easier, 99, TARGET_MINUTES, by_time=False)
        assert slowest <= target_of(harder, 0.5, TARGET_MINUTES, by_time=False)


def test_above_hard_the_table_alone_decides():
    for rating, minutes in (6.1, 35), (7.4, 60), (11.0, 120):
        assert {target_of(rating, one, TARGET_MINUTES, False) for one in (8, 200)} == {minutes}


def test_a_section_sorted_by_time_never_falls_either(checked):
    section = {"level": "medium, hard", "count": 52}
    targets = printed(checked(section=[section], sort="time", per_page=6))
    assert len(targets) == 52 and targets == sorted(targets)


def test_a_design_replaces_the_table(checked):
    table = {"easy": 30, "medium": 60, "hard": 90, "expert": 120, "master": 150, "extreme": 200}
    easy, medium, hard = printed(checked(count=3, target_minutes=table))
    assert 10 <= easy <= 30 <= medium <= 60 <= hard <= 90


@pytest.mark.parametrize(
    ("table", "fault"),
    [({"expert": 15}, "expert has 15 minutes, and hard 20"), ({"evil": 9}, "unknown level 'evil'")],
)
def test_a_table_that_falls_or_names_no_level_is_refused(table, fault):
    with pytest.raises(FactoryError, match=fault):
        load_design({"target_minutes": table}, {})
