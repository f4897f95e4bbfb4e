import pytest

from factory.errors import FactoryError
from factory.pipeline.recipe import make_recipe
from factory.puzzle.scale import LEVELS
from tests.pipeline.running import ROOT


@pytest.fixture
def read(tmp_path):
    def read(text, timed=False, **flags):
        (tmp_path / "r.toml").write_text(text, encoding="utf-8")
        return make_recipe(tmp_path / "r.toml", flags, timed)

    return read


def test_defaults():
    (order,) = make_recipe(None, {}, timed=False).orders
    assert (order.name, order.count) == ("any", 1000)
    assert order.stored().words() == {"symmetry": "rotate180", "method": "sample"}
    assert make_recipe(None, {}, timed=True).orders[0].count is None


@pytest.mark.parametrize(
    ("flags", "name", "clues"),
    [
        ({"level": "Easy"}, "easy", (32, 40)),
        ({"level": "easy", "clues": "28-30"}, "easy clues 28-30", (28, 30)),
        ({"level": "hard", "technique": "X Wing", "symmetry": "rotate180"}, "hard x-wing", None),
        ({"rating": "3.2", "symmetry": "none"}, "rating 3.2 symmetry none", None),
    ],
)
def test_flags_make_one_order_named_after_them(flags, name, clues):
    (order,) = make_recipe(None, flags, timed=False).orders
    assert (order.name, order.wishes()[0].clues) == (name, clues)


def test_flags_beat_the_order_which_beats_the_recipe(read):
    text = 'seed = 1\nsymmetry = "flip"\norder = [{count = 5}, {name = "m", symmetry = "mirror"}]'
    plain, overridden = read(text), read(text, seed=0, count=7, symmetry="none")
    assert [(*one.symmetry, one.count) for one in plain.orders] == [("flip", 5), ("mirror", 1000)]
    assert [(*one.symmetry, one.count) for one in overridden.orders] == [("none", 7)] * 2
    assert (plain.seed, overridden.seed) == (1, 0)


def test_like_orders_get_different_names(read):
    recipe = read('order = [{level = "hard"}, {level = "hard"}, {name = "hard (2)"}]')
    assert [order.name for order in recipe.orders] == ["hard", "hard (3)", "hard (2)"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[order]]\nlevle = 1", "order 1: unknown key 'levle'; did you mean 'level'"),
        ("[[orders]]", "did you mean 'order'"),
        ("[order]", "double brackets"),
        ("count = 5", "count: this key belongs under"),
        ("seed = 1", "at least one"),
        ("seed = 1.5\n[[order]]", "seed: "),
        ('order = [{}, {technique = "xwing"}]', "order 2: technique: .* 'x-wing'"),
        ("order = [{clues = 16}]", "clues: no 9x9 classic .* fewer than 17"),
        ('symmetry = "rotate90"\norder = [{clues = [26, 27]}]', "order 1: clues: symmetry"),
        ('order = [{level = "easy", rating = 4}]', "exclude each other"),
        ("order = [{rating = 2.1}]", "rating: no step is rated 2.1; the nearest is 2.0"),
        ("order = [{count = 0}]", "count: .* greater than 0"),
        ("order = [{count = true}]", "count: "),
        ('order = [{name = "a"}, {name = "a "}]', "order 2: name: 'a' is used twice"),
        ('order = [{name = "a\\nb"}]', "name: "),
        ("order = [", "not valid TOML"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_place(read, text, message):
    with pytest.raises(FactoryError, match=rf"r\.toml: .*{message}"):
        read(text)


def test_a_bad_flag_is_not_blamed_on_the_file(read):
    with pytest.raises(FactoryError, match=r"^level: unknown level 'hrad'"):
        read("[[order]]", level="hrad")


def test_the_starter_recipe_has_a_thousand_puzzles_across_the_levels():
    orders = make_recipe(ROOT / "configs/starter.toml", {}, timed=False).orders
    assert [order.level for order in orders] == [(level,) for level in LEVELS]
    assert sum(order.count for order in orders) == 1000


def test_a_dict_is_a_recipe_or_a_lone_order(read):
    text = 'seed = 1\nsize = 6\nvariant = "x"\norder = [{count = 2}, {size = 9}]'
    table = {"seed": 1, "size": 6, "variant": "x", "order": [{"count": 2}, {"size": 9}]}
    assert make_recipe(table, {}, timed=False) == read(text)
    assert [order.name for order in read(text).orders] == ["6x6 x", "x"]
    lone = make_recipe({"seed": 1, "size": 6, "variant": "x", "count": 2}, {}, timed=False)
    assert (lone.seed, lone.orders[0].name, lone.orders[0].count) == (1, "6x6 x", 2)
