"""`stats` on real datasets, against pandas on the same files."""

import base64
import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pandas as pd
import pyarrow as pa
import pypdf
import pytest

import factory
from factory.dataset.footer import IMPORTS, Footer
from factory.dataset.parts import write_part
from factory.dataset.reader import Dataset
from factory.dataset.schema import SCHEMA
from factory.errors import FactoryError
from factory.pipeline.generate import generate
from factory.puzzle.filters import Filters
from factory.stats.charts import _histograms
from factory.stats.origins import Origin, notes_on
from factory.stats.outputs import Outputs
from factory.stats.page import write_page
from factory.stats.summary import summarise_all, summary_of
from factory.stats.summary_report import summary_report
from factory.stats.text import to_text

MIXED = """
seed = 3
[[order]]
symmetry = "none"
count = 60
[[order]]
symmetry = "none"
clues = 30
count = 20
[[order]]
symmetry = "rotate90"
count = 30
"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    home = tmp_path_factory.mktemp("stats")
    (home / "mixed.toml").write_text(MIXED, encoding="utf-8")
    return generate(home / "mixed.toml", out=home / "mixed", workers=1, progress=False).folder


def imported(folder, rows):
    footer = Footer(
        format=3, grader=1, engine=1, seed=None, order=None, series=IMPORTS, part=0, rows=0
    )
    rows = [row | {"order": "a.txt"} for row in rows]
    footer = footer.model_copy(update={"rows": len(rows), "sources": ("a.txt",)})
    write_part(folder, footer, pa.Table.from_pylist(rows, SCHEMA))
    return folder


def first_rows(folder, count):
    return Dataset(folder).table().slice(0, count).to_pylist()


def stats(*arguments, **environment):
    command = [sys.executable, "-m", "factory", "stats", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stderr
    return done


def page_of(summaries, tmp_path):
    """The page's text, and the words of each of its charts."""
    write_page(summary_report(summaries), tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    pictures = map(base64.b64decode, re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', page))
    return page, [" ".join(ElementTree.fromstring(svg).itertext()) for svg in pictures]


def test_figures_equal_those_of_pandas(mixed):
    found = summary_report(summarise_all([mixed])).data
    frame = pd.read_parquet(mixed)
    symmetries = found["datasets"][0]["symmetries"]
    assert list(symmetries) == ["none", "rotate90"]
    parts = [(symmetries[name], rows) for name, rows in frame.groupby("symmetry")]
    for figures, rows in [(found, frame), *parts]:
        assert figures["count"] == len(rows)
        assert figures["clues"] == Counter(rows.clues)
        assert figures["levels"] == Counter(rows.level)
        assert figures["ratings"] == Counter(rows.rating)
        assert figures["techniques"] == Counter(rows.techniques.explode())
        assert figures["mean_clues"] == pytest.approx(rows.clues.mean())
        assert figures["mean_clues_stderr"] == pytest.approx(rows.clues.sem())
        assert figures["correlation"] == pytest.approx(rows.clues.corr(rows.rating))


def test_only_unfiltered_asymmetric_orders_meet_the_published_table(mixed, dataset):
    with_plain_order, without = summarise_all([mixed, dataset])
    assert with_plain_order.top_down == Counter(row["clues"] for row in first_rows(mixed, 60))
    assert without.top_down == {}


def test_notes_say_what_shaped_the_sample(mixed, tmp_path):
    filters, quotas = summarise_all([mixed])[0].notes
    assert "Filters" in filters and "(clues 30)" in filters
    assert "Quotas" in quotas
    plain = generate(out=tmp_path / "plain", count=5, seed=1, workers=1, progress=False).folder
    assert summarise_all([plain])[0].notes == []
    (summary,) = summarise_all([imported(tmp_path / "theirs", first_rows(mixed, 5))])
    assert summary.top_down == {}
    assert ["Imported" in note and "a.txt" in note for note in summary.notes] == [True]


def test_many_orders_are_noted_by_their_filters():
    days = {f"day {day}": Origin(f"level {('easy', 'hard')[day % 2]}") for day in range(3650)}
    (note,) = notes_on(days, Filters(), mixed=False)
    assert note.endswith(
        ": 'day 0' and 1,824 others (level easy); 'day 1' and 1,824 others (level hard)."
    )


def test_the_large_columns_are_not_read(mixed):
    class Watched(Dataset):
        def batches(self, columns=None, filters=None):
            self.columns = columns
            return super().batches(columns, filters)

    dataset = Watched(mixed)
    summary_of(dataset, "mixed")
    assert {"id", "puzzle", "solution"}.isdisjoint(dataset.columns)


def test_datasets_are_told_apart_and_counted_once(mixed, tmp_path):
    twin = imported(tmp_path / "mixed", first_rows(mixed, 3))
    found = summary_report(summarise_all([mixed, twin, mixed])).data
    assert [(one["name"], one["count"]) for one in found["datasets"]] == [
        (str(mixed), 110),
        (str(twin), 3),
    ]
    assert found["count"] == 113


@pytest.mark.parametrize(("rated", "beyond"), [(0, 0), (1, 0), (0, 1), (0, 3), (2, 0), (5, 2)])
def test_tiny_and_beyond_ladder_datasets(mixed, tmp_path, rated, beyond):
    rows = first_rows(mixed, rated + beyond)
    for row in rows[rated:]:
        row.update(rating=None, level="extreme", hardest="beyond-ladder", techniques=[])
    folder = imported(tmp_path / "tiny", rows)
    found = summary_report(summarise_all([folder])).data
    json.dumps(found, allow_nan=False)
    assert (found["count"], found["beyond_ladder"]) == (rated + beyond, beyond)
    assert (found["mean_clues"] is None) == (not rows)
    assert (found["mean_rating"] is None) == (rated == 0)
    page, charts = page_of(summarise_all([folder]), tmp_path)
    has_scatter = found["correlation"] is not None
    assert len(charts) == 2 * bool(rows) + 2 * bool(rated) + has_scatter
    assert ("holds no puzzles" in page) == (not rows)


def test_the_page_has_every_chart_and_needs_nothing_else(mixed, tmp_path):
    page, charts = page_of(summarise_all([mixed]), tmp_path)
    for title in ("by symmetry", "published", "by level", "Ratings", "technique", "r = "):
        assert any(title in chart for chart in charts), title
    anchors = re.findall(r'<section id="([^"]+)"', page)
    assert re.findall(r'href="#([^"]+)"', page) == anchors == list(dict.fromkeys(anchors)) != []
    assert not re.search(r'<script|<link|https?:|url\(|src="(?!data:)', page)


def test_a_name_stays_text(mixed, tmp_path):
    name = "_$5 & $6 <b>数独"
    folder = imported(tmp_path / "theirs", first_rows(mixed, 9))
    summaries = [summary_of(Dataset(folder), name), summary_of(Dataset(folder), "other")]
    page, charts = page_of(summaries, tmp_path)
    assert "_$5 &amp; $6 &lt;b&gt;数独" in page
    assert "<b>" not in page
    assert all(name in chart or "(other: none)" in chart for chart in charts)


def test_the_page_is_kept_out_of_datasets_and_impossible_places(mixed, tmp_path):
    (tmp_path / "file").touch()
    for path, cause in [
        (mixed / "page.html", "inside a dataset"),
        (mixed / "new" / "page.html", "inside a dataset"),
        (tmp_path, "it is a folder"),
        (tmp_path / "file" / "page.html", "cannot write"),
    ]:
        with pytest.raises(FactoryError, match=cause):
            Outputs.checked(path, None)


def test_datasets_are_compared_side_by_side_on_a_plain_terminal(mixed, dataset):
    text = to_text(summary_report(summarise_all([mixed, dataset], Filters())), "ascii")
    assert re.search(r"clues +mixed: none +mixed: rotate90 +levels: rotate180", text)
    assert re.search(r"mean +2\d\.\d\d\+/-0\.\d\d +24\.38", text)
    assert "###" in text
    assert "?" not in text
    assert max(map(len, text.splitlines())) <= 88


def test_the_command_gives_json_without_the_heavy_libraries(mixed):
    done = stats(mixed, "--format", "json", PYTHONPROFILEIMPORTTIME="1")
    found = json.loads(done.stdout)
    assert found["count"] == sum(found["clues"].values()) == 110
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "pyarrow" in loaded
    assert loaded.isdisjoint({"numba", "matplotlib"})  # Arrow's `group_by` imports pandas


@pytest.fixture(scope="module")
def variety(mixed, tmp_path_factory):
    """Classic rows, and the same under the name of another kind; `stats` never reads the clues."""
    rows = first_rows(mixed, 40)
    for row in rows[30:]:
        row.update(variant="x", clues=row["clues"] - 6)
    return imported(tmp_path_factory.mktemp("kinds") / "variety", rows)


def test_kinds_are_never_pooled(variety, mixed):
    frame, found = pd.read_parquet(variety), factory.summarise(variety)
    for figures in (found, found["datasets"][0]):
        assert (figures["count"], figures["mean_clues"], figures["clues"]) == (40, None, None)
        assert list(figures["kinds"]) == ["9x9 classic", "9x9 x"]
        for kind in figures["kinds"].values():
            rows = frame[frame.variant == kind["variant"]]
            assert kind["mean_clues"] == pytest.approx(rows.clues.mean())
            assert kind["techniques"] == Counter(rows.techniques.explode())
    assert list(found)[: len(factory.summarise(mixed))] == list(factory.summarise(mixed))
    text = factory.summarise(variety, format="text")
    assert re.search(r"9x9 x: none +10 +1\d\.\d\d", text)
    assert "Clue counts (9x9 x)" in text


@pytest.mark.parametrize(
    ("filters", "query"),
    [
        ({"clues": "25+"}, "clues >= 25"),
        ({"variant": "x"}, "variant == 'x'"),
        ({"level": ["easy", "medium"], "size": 9}, "rating <= 2.3"),
        ({"size": 6}, "clues < 0"),
    ],
)
def test_filters_choose_the_rows_and_are_noted(variety, filters, query):
    (found,) = factory.summarise(variety, **filters)["datasets"]
    assert found["count"] == len(pd.read_parquet(variety).query(query))
    assert found["notes"][0].startswith(f"Only the rows with {next(iter(filters))} ")


def test_chosen_rows_do_not_meet_the_published_table(mixed):
    assert factory.summarise(mixed, level="medium")["datasets"][0]["top_down"]["count"] == 0
    assert factory.summarise(mixed, symmetry="none")["datasets"][0]["top_down"]["count"] == 60


def test_an_order_need_only_be_in_one_of_the_datasets(mixed, variety):
    found = factory.summarise([mixed, variety], order="a.txt")
    assert [one["count"] for one in found["datasets"]] == [0, 40]
    with pytest.raises(FactoryError, match=r"did you mean 'a\.txt'"):
        factory.summarise(mixed, variety, order="b.txt")


def test_steered_rows_are_named(mixed, tmp_path, inline):
    walked = generate(out=tmp_path / "few", symmetry="none", clues=21, count=2, seed=1).folder
    plain, steered = factory.summarise(mixed, walked)["datasets"]
    assert (plain["steered"], steered["steered"]) == (0, 2)
    assert "steered" in factory.summarise(walked, format="text")
    assert "steered" not in factory.summarise(mixed, format="text")


def test_people_see_no_correlation_across_unlike_orders(dataset):
    frame = pd.read_parquet(dataset)
    table = summary_report(summarise_all([dataset])).sections[-1].table
    assert [(row[0], row[2]) for row in table.rows[1:]] == [
        (
            f"rotate180, level {level}{', steered' * (level == 'hard')}",
            f"{rows.clues.corr(rows.rating):+.2f}",
        )
        for level, rows in frame.groupby("level", sort=False)
    ][1:]


def test_each_figure_comes_as_svg_pdf_and_its_data(mixed, tmp_path):
    folder, figures = imported(tmp_path / "=A1", first_rows(mixed, 9)), tmp_path / "figures"
    empty = imported(tmp_path / "empty", [])
    factory.summarise(folder, empty, figures=figures)
    stems = {path.stem for path in figures.iterdir()}
    assert len(stems) == 5
    for stem in stems:
        assert "=A1" in " ".join(ElementTree.parse(figures / f"{stem}.svg").getroot().itertext())
        assert "=A1" in pypdf.PdfReader(figures / f"{stem}.pdf").pages[0].extract_text()
        assert len(pd.read_csv(figures / f"{stem}.csv"))
    with (figures / "clue-counts-by-symmetry.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert {int(row["clues"]): int(row["puzzles"]) for row in rows} == Counter(
        pd.read_parquet(folder).clues
    )
    assert rows[0]["series"] == "'=A1: none"


def test_stacked_panels_share_their_scales(mixed):
    chart = summary_report(summarise_all([mixed])).sections[1].charts[0]
    first, second = _histograms(chart).axes
    assert (first.get_xlim(), first.get_ylim()) == (second.get_xlim(), second.get_ylim())
    assert first.get_ylim()[1] > max(max(panel.shares.values()) for panel in chart.panels)


def test_constraints_and_cages_are_counted_beside_clues(tmp_path):
    for variant in ("thermo", "killer", "classic"):
        generate(
            out=tmp_path / variant, variant=variant, size=4, count=5, workers=1, progress=False
        )
    found = factory.summarise(*tmp_path.iterdir())["kinds"]
    thermos, cages = factory.load(tmp_path / "thermo"), factory.load(tmp_path / "killer")
    assert found["4x4 thermo"]["constraints"] == Counter(thermos.constraints.str.count("thermo"))
    assert found["4x4 killer"]["constraints"] == Counter(cages.cages.str.split().map(len))
    assert found["4x4 classic"]["constraints"] == {0: 5}
    assert "Constraint counts" in factory.summarise(tmp_path / "thermo", format="text")
    assert "onstraint" not in factory.summarise(tmp_path / "classic", format="text")
