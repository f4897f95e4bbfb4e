"""No command writes inside a dataset, or over what it should not."""

import shutil

import pytest
from PIL import Image
from typer.testing import CliRunner

from factory import export_puzzles, make_book, read_puzzles
from factory.cli.app import app
from factory.errors import FactoryError
from factory.export.formats import FORMATS

PUZZLE = "..95....1.8.....2...349.56...2.7......8...1......4.3...34.652...1.....7.5....26.."


def refusal(*words):
    error = CliRunner().invoke(app, list(map(str, words))).exception
    assert isinstance(error, FactoryError), error
    return str(error)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("inner", [".", "new", "existing"])
def test_nothing_goes_inside_a_dataset(data, inner):
    (data / "existing").mkdir()
    before, place = sorted(data.rglob("*")), data / inner
    for words in [
        ("hint", PUZZLE, "--out", place / "h.svg"),
        ("explain", PUZZLE, "--out", place / "e.pdf"),
        ("stats", data, "--html", place / "s.html"),
        ("stats", data, "--figures", place),
        ("export", data, "--out", place / "a.csv"),
        ("export", data, "--out", place / "a.svg"),
        ("book", data, "--out", place / "b.pdf"),
        ("dailies", data, "--start", "2027-01-04", "--days", 1, "--out", place),
    ]:
        assert "inside a dataset" in refusal(*words)
    assert sorted(data.rglob("*")) == before


def test_a_recipe_and_a_book_are_never_written_over(data, tmp_path):
    recipe, link, renamed = (tmp_path / name for name in ("recipe.toml", "link.svg", "saved.csv"))
    recipe.write_text("[[order]]\ncount = 5\n", encoding="utf-8")
    link.symlink_to(recipe)
    book = make_book(data, out=tmp_path / "v2.pdf", count=2, sheet=True)
    renamed.write_text(book.puzzle_list.read_text("utf-8").replace(",", ";"), encoding="utf-16")
    before = contents(tmp_path)
    for words, cause in [
        (("stats", data, "--html", recipe), "another kind"),
        (("census", "--html", recipe), "another kind"),
        (("export", data, "--format", "csv", "--out", recipe), "another kind"),
        (("export", data, "--format", "svg", "--count", 1, "--out", recipe), "another kind"),
        (("hint", PUZZLE, "--out", link), "another kind"),
        (("export", data, "--out", book.puzzle_list), "list of a publication"),
        (("export", data, "--out", renamed), "list of a publication"),
        (("export", data, "--out", book.interior), "v2.puzzles.csv lists"),
        (("explain", PUZZLE, "--out", book.interior), "v2.puzzles.csv lists"),
    ]:
        assert cause in refusal(*words)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_replaces_its_own_file_under_any_name(dataset, tmp_path, name):
    for out in ("a.data", "a.data", f"b.puzzles.{name}", f"b.puzzles.{name}"):
        assert export_puzzles(dataset, tmp_path / out, format=name, count=1).puzzles == 1


@pytest.mark.parametrize("ending", ["svg", "png", "ipuz"])
def test_a_numbered_set_is_replaced_as_a_set(dataset, tmp_path, ending):
    def path(rest):
        return tmp_path / f"p{rest}.{ending}"

    export_puzzles(dataset, path(""), count=4, level="easy", answers=True)
    export_puzzles(dataset, path("-2027"), count=1)
    shutil.copy(path("-0001"), path("-0005"))
    path("-0004").write_bytes(path("-0004").read_bytes() + b" edited")
    others = {one.name: one.read_bytes() for one in map(path, ["-0004", "-0005", "-2027"])}
    done = export_puzzles(dataset, path(""), count=2, level="hard", answers=False)
    assert done == (2, path("-0001"), path("-0002"))
    now = contents(tmp_path)
    assert now.keys() - others.keys() == {done.first.name, done.last.name}
    assert others.items() <= now.items()
    if ending == "png":
        Image.open(done.last).verify()
    elif ending == "ipuz":
        assert len(read_puzzles(done.last)) == 1


def test_a_strange_file_in_the_way_of_a_set_stops_it_whole(dataset, tmp_path):
    export_puzzles(dataset, tmp_path / "p.svg", count=2)
    (tmp_path / "p-0003-answer.svg").write_text("<svg>mine</svg>", encoding="utf-8")
    before = contents(tmp_path)
    with pytest.raises(FactoryError, match=r"p-0003-answer\.svg is in the way"):
        export_puzzles(dataset, tmp_path / "p.svg", count=3, level="hard")
    assert contents(tmp_path) == before and len(list(tmp_path.iterdir())) == 3
