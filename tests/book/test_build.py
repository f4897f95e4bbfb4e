"""The command, its files, and what a failure leaves behind."""

import errno
from pathlib import Path

import pytest

from factory import make_book
from factory.book.design_file import load_design
from factory.errors import FactoryError
from factory.pipeline.generate import generate
from factory.pipeline.recipe import make_recipe
from tests.book.readback import read_list, read_pages
from tests.book.rules import check_book

CONFIGS = Path(__file__).parents[2] / "configs"
PAPERBACK = {"printer": "kdp", "count": 30}


def files_beside(out):
    return {path.name: path.read_bytes() for path in out.parent.iterdir() if path.is_file()}


# For each design: its recipe, how many of each order make a book just thick enough, and its count.
SHIPPED = {
    "graded-book": ("graded", 8, 24),
    "german-book": ("graded", 5, 15),
    "large-print-book": ("large-print", 6, 12),
    "techniques-book": ("techniques", 4, 20),
    "workbook-book": ("workbook", 2, 12),
    "weekend-sheet": ("weekend", 4, 12),
    "kids-book": ("kids", 6, 15),
    "series-1-book": ("series", 32, 32),
}


@pytest.mark.parametrize("name", SHIPPED)
def test_each_shipped_recipe_feeds_its_design(tmp_path, out, name):
    recipe, each, count = SHIPPED[name]
    recipe, design = CONFIGS / f"{recipe}.toml", CONFIGS / f"{name}.toml"
    thin = {"spine": 0.07} if name == "german-book" else {}
    whole = load_design(design, thin)
    ordered = sum(order.count for order in make_recipe(recipe, {}, timed=False).orders)
    assert (whole.count or sum(section.count for section in whole.sections)) <= ordered
    generate(recipe, out=tmp_path / "data", count=each, seed=1, workers=1, progress=False)
    make_book(tmp_path / "data", design, out=out, count=count, **thin)
    check_book(out, whole)


def test_the_killer_book_prints_each_cage_with_its_sum(tmp_path, out):
    generate(
        out=tmp_path / "data",
        variant="killer",
        level="easy",
        count=15,
        seed=1,
        workers=1,
        progress=False,
    )
    design = CONFIGS / "killer-book.toml"
    make_book(tmp_path / "data", design, out=out, level="easy", count=15, per_page=1)
    pages = check_book(out, load_design(design, {}))
    assert "dashed cage" in pages[2].text and "adds up to 45" in pages[2].text
    assert any("Cage combinations" in page.text and "17 89" in page.text for page in pages)

    # In large print the front has no room for the sums, and shows the bare grid.
    make_book(tmp_path / "data", out=out, printer="kdp", large_print=True, trim="8x10")
    (cover,) = read_pages(out.with_suffix(".cover.pdf"))
    front = [one.text for one in cover.letters if one.box.left > cover.width / 2]
    assert "".join(filter(str.isdigit, front)) == "15"


@pytest.mark.parametrize("name", ["variety", "twenty-kinds", "killer"])
def test_a_recipe_that_is_slow_to_make_orders_what_each_section_needs(name):
    orders = make_recipe(CONFIGS / f"{name}.toml", {}, timed=False).orders
    for section in load_design(CONFIGS / f"{name}-book.toml", {}).sections:
        kind = (section.size, section.variant)
        fitting = [
            order.count
            for order in orders
            if (order.size or (9,), order.variant or ("classic",)) == kind
            and section.level in ((), order.level)
        ]
        assert sum(fitting) == section.count


def test_the_volumes_of_the_series_differ_only_in_level_and_subtitle():
    volumes = [load_design(CONFIGS / f"series-{number}-book.toml", {}) for number in (1, 2, 3)]
    own = {"level", "subtitle", "volume"}
    assert [(one.volume, *one.level) for one in volumes] == [
        (1, "easy"),
        (2, "medium"),
        (3, "hard"),
    ]
    assert len({str(one.model_dump(exclude=own)) for one in volumes}) == 1


def test_python_takes_a_table_and_keywords(dataset, out, listed):
    book = make_book(
        str(dataset), {"count": 9, "sheet": True}, out=str(out), level="hard", count=2, reuse=True
    )
    assert (book.pages, book.cover, book.sections) == (3, None, [("Hard", 2)])
    assert [row["level"] for row in listed()] == ["hard"] * 2
    with pytest.raises(FactoryError, match="unknown key 'titel'"):
        make_book(dataset, out=out, titel="x")


def test_a_cover_of_unknown_origin_is_left_and_mentioned(make, out, caplog):
    out.with_suffix(".cover.pdf").touch()
    make(sheet=True)
    assert out.with_suffix(".cover.pdf").exists()
    assert "book.cover.pdf was not made for this edition" in caplog.text


def test_the_command_gives_the_same_bytes_as_another_process(make, run, dataset, out):
    make(**PAPERBACK)
    first = files_beside(out)
    assert set(first) == {"book.pdf", "book.cover.pdf", "book.puzzles.csv", "book.design.toml"}
    for name in first:
        (out.parent / name).unlink()
    done = run("book", dataset, "--out", out, "--printer", "kdp", "--count", 30, "--reuse")
    assert done.returncode == 0 and "10 Easy, 10 Medium, 10 Hard" in done.stdout
    assert files_beside(out) == first


def test_exclude_takes_several_files_beside_a_design(run, dataset, rows, out, tmp_path):
    puzzles = list(rows)[:3]
    for name, text in {"a.txt": puzzles[0], "b.txt": puzzles[1], "d.toml": "count = 1"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    lists = tmp_path / "a.txt", tmp_path / "b.txt"
    assert (
        run(
            "book", dataset, tmp_path / "d.toml", "--exclude", *lists, "--out", out, "--reuse"
        ).returncode
        == 0
    )
    assert [row["puzzle"] for row in read_list(out.with_suffix(".puzzles.csv"))] == puzzles[2:]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"solution": "123456789" * 9}, "wrong solution"),
        ({"puzzle": "." * 81}, "several solutions"),
        ({"puzzle": "11" + "." * 79}, "no solution"),
        ({"puzzle": "123"}, "3 cells"),
    ],
)
def test_an_unsound_row_is_never_printed(make, altered, columns, message):
    with pytest.raises(FactoryError, match=f"{message}.*verify"):
        make(folder=altered(**columns))


def test_a_failed_build_leaves_all_its_files(make, out, monkeypatch):
    make(**PAPERBACK)
    before = files_beside(out)
    with pytest.raises(FactoryError, match="does not fit"):  # found last, on the answer pages
        make(**PAPERBACK, title="New", level="easy", phrases={"puzzle-on": "far too long " * 9})
    assert files_beside(out) == before

    write = Path.write_bytes

    def fill_the_disk(path, content):
        if path.name.startswith(".book.pdf"):
            raise OSError(errno.ENOSPC, "full")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(FactoryError, match=r"cannot write .*book\.pdf: No space"):
        make(**PAPERBACK, title="New", level="easy")
    assert files_beside(out) == before


def test_unusable_targets_are_refused_before_anything_is_written(make, dataset, out):
    with pytest.raises(FactoryError, match=r"must name a \.pdf"):
        make_book(dataset, out=out.with_suffix(".txt"))
    with pytest.raises(FactoryError, match="inside a dataset"):
        make_book(dataset, out=dataset / "book.pdf")
    with pytest.raises(FactoryError, match="is also read"):
        make(page=[{"pdf": out}])
    with pytest.raises(FactoryError, match="is also read"):
        make(exclude=[out.with_suffix(".puzzles.csv")])
    out.with_suffix(".cover.pdf").mkdir()
    with pytest.raises(FactoryError, match=r"cannot write .*cover"):
        make(**PAPERBACK)
    assert files_beside(out) == {}
