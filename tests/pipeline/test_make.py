import pytest

import factory
from factory.dataset.schema import SCHEMA


def test_each_call_gives_fresh_puzzles_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = (factory.make(20, level="hard") for _ in range(2))
    assert first.columns.tolist() == SCHEMA.names
    assert first["level"].tolist() == ["hard"] * 20
    assert not set(first["id"]) & set(second["id"])
    assert not any(tmp_path.iterdir())


def test_a_seed_gives_the_rows_of_generate(tmp_path, inline):
    order = {"count": 150, "seed": 3, "clues": "30+"}
    assert factory.make(**order).equals(factory.load(factory.generate(out=tmp_path, **order)))


def test_several_values_mean_any_and_none_is_dropped():
    made = factory.make(
        40, level=["easy", "hard", "master"], symmetry=["mirror", "none"], clues="-26, 33", seed=1
    )
    assert set(made["level"]) == {"easy", "hard", "master"}
    assert set(made["symmetry"]) == {"mirror", "none"}
    assert {count if count > 26 else 26 for count in made["clues"]} == {26, 33}


@pytest.mark.parametrize(
    ("order", "test"),
    [
        ({"hardest": "pointing"}, lambda row: row.hardest == "pointing"),
        (
            {"technique": "pointing,claiming"},
            lambda row: {"pointing", "claiming"} <= {*row.techniques},
        ),
        ({"only": "pointing"}, lambda row: row.rating == 2.6 and row.techniques[-1] == "pointing"),
        ({"pearl": "1.5+"}, lambda row: row.pearl >= 1.5),
        ({"diamond": (1.5, None)}, lambda row: row.diamond >= 1.5),
        (
            {"level": "hard", "without": "pointing,claiming"},
            lambda row: row.level == "hard" and not {"pointing", "claiming"} & {*row.techniques},
        ),
        ({"depth": "14+", "minutes": "-9"}, lambda row: row.depth >= 14 and row.minutes <= 9),
        ({"minimal": True, "clues": "26+"}, lambda row: row.minimal and row.clues >= 26),
    ],
)
def test_rows_meet_each_filter(order, test):
    assert [test(row) for row in factory.make(3, seed=1, **order).itertuples()] == [True] * 3


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"level": "hard", "clues": 76, "patience": 2}, "found only 0 of 5 .* patience=20"),
        ({"size": 6, "minutes": "2-5"}, "only 9x9 classic puzzles have a time"),
        ({"levle": "hard"}, "did you mean 'level'"),
        ({"order": "easy"}, "order: this filter is for reading"),
    ],
)
def test_what_cannot_be_made_is_an_error(order, message):
    with pytest.raises(factory.FactoryError, match=message):
        factory.make(5, **order)
