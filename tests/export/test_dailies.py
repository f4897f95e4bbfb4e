"""A puzzle a day, of the weekday's level, and never the same one twice."""

import csv
import itertools
import json
import shutil
from datetime import date
from xml.etree import ElementTree

import pdfplumber
import pytest
from typer.testing import CliRunner

from factory import generate, load, make_dailies, publications
from factory.cli.app import app
from factory.errors import FactoryError
from factory.export.panel import Showing, panel
from factory.phrases.kinds import rules_text
from tests.drawing.samples import MODERN, modern, sample

WEEK = "easy,easy,medium,medium,hard,expert,master"
MONDAY = "2027-01-04"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "days"


@pytest.fixture
def make(data, out):
    def make(start=MONDAY, days=3, out=out, **options):
        make_dailies(data, out, start=start, days=days, **{"format": "svg"} | options)
        return listed(out)

    return make


def listed(folder):
    with (folder / "dailies.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def ids(rows):
    return [row["id"] for row in rows]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("20*")}


def words_in(path):
    return [text.text for text in ElementTree.parse(path).findall(".//{*}text")]


def test_days_follow_the_week_and_another_folder_repeats_none(make, out, tmp_path):
    rows = make("2028-02-26", 9, week=WEEK)  # a Saturday
    assert [row["level"] for row in rows] == ["expert", "master", *WEEK.split(",")]
    assert [row["date"] for row in rows[2:5]] == ["2028-02-28", "2028-02-29", "2028-03-01"]
    assert [row["previous_answer"] for row in rows[:2]] == ["", "2028-02-26-answer.svg"]
    assert len({*ids(rows), *ids(make("2028-02-26", 9, tmp_path / "other", week=WEEK))}) == 18
    assert len(list(out.iterdir())) == 19
    for row, following in itertools.pairwise(rows):
        clues = row["puzzle"].replace(".", "")
        assert "".join(words_in(out / row["picture"])) == clues
        answer = "".join(words_in(out / following["previous_answer"]))
        assert (len(answer), answer[: len(clues)]) == (81, clues)


def test_a_later_run_adds_its_days_and_leaves_the_others(make, out):
    first, files = make(level="easy"), contents(out)
    both = make("2027-01-06", level="hard")
    assert both[:3] == first and files.items() <= contents(out).items()
    assert [row["level"] for row in both[3:]] == ["hard"] * 2
    assert both[3]["previous_answer"] == "2027-01-06-answer.svg"


def test_a_folder_that_was_cleared_repeats_nothing_but_the_same_days(make, out):
    first = make()
    shutil.rmtree(out)
    later = make("2027-01-06")
    assert ids(later)[0] == ids(first)[2] and len({*ids(first), *ids(later)}) == 5


def test_a_list_that_a_spreadsheet_has_saved_goes_on(make, out):
    first = make()
    text = (out / "dailies.csv").read_text("utf-8").replace(",", ";")
    for day in "456":
        text = text.replace(f"2027-01-0{day};", f"0{day}.01.2027;")
    (out / "dailies.csv").write_text(text, encoding="utf-16")
    assert make(days=4)[:3] == first


def test_replace_keeps_what_fits_and_fresh_takes_new_puzzles(make, data, out):
    first = make(week=WEEK)
    redone = make(level="easy", replace=True, format="png")
    assert ids(redone)[:2] == ids(first)[:2] and redone[2]["level"] == "easy"
    assert not list(out.glob("*.svg"))
    assert len({*ids(first), *ids(redone), *ids(make(week=WEEK, fresh=True))}) == 7
    assert publications(data)["publications"][0]["reserved"] == 4


def test_a_file_that_the_list_lacks_is_not_written_over(make, out):
    out.mkdir()
    (out / "2027-01-05.svg").write_text("mine", encoding="utf-8")
    with pytest.raises(FactoryError, match=r"2027-01-05\.svg is not in dailies\.csv"):
        make()
    assert contents(out) == {"2027-01-05.svg": b"mine"}


def test_with_no_week_the_levels_rise_each_week_until_the_stock_is_gone(make):
    levels = [row["level"] for row in make(days=240, format="json")]
    week = ["easy", "medium", "hard", "expert", "expert", "master", "extreme"]
    assert levels[:70] == week * 10 and len(levels) == 240


def test_json_has_the_solution_and_days_off_have_nothing(make, data, out):
    rows = make(days=8, week="easy,-,hard,-,-,-,-", format="json")
    assert sorted(contents(out)) == ["2027-01-04.json", "2027-01-06.json", "2027-01-11.json"]
    day = json.loads((out / rows[1]["picture"]).read_bytes())
    stored = load(data).set_index("id").loc[day["id"]]
    assert (day["date"], day["level"]) == ("2027-01-06", "hard")
    assert (day["puzzle"], day["solution"]) == (stored.puzzle, stored.solution)


def test_a_panel_carries_the_last_solution_across_days_off_and_seasons(make, out, tmp_path):
    def shows(panel, answer):
        return words_in(panel)[-81:] == words_in(answer)

    credit, spring = "=<Gazette> & Co", tmp_path / "spring"
    make(days=7, week="easy,hard,-,-,-,medium,-", credit=credit)
    words = words_in(out / "2027-01-05.svg")
    assert {"Tuesday 5 January 2027", "Hard", credit, "Yesterday\u2019s solution"} <= {*words}
    assert shows(out / "2027-01-05.svg", out / "2027-01-04-answer.svg")
    assert "Tuesday\u2019s solution" in words_in(out / "2027-01-09.svg")
    make("2027-01-11", 1, spring, panel=True)
    assert shows(spring / "2027-01-11.svg", out / "2027-01-09-answer.svg")

    make(days=1, fresh=True, panel=True)  # the next day's panel must follow
    assert shows(out / "2027-01-05.svg", out / "2027-01-04-answer.svg")
    assert credit in words_in(out / "2027-01-05.svg")

    with pytest.raises(FactoryError, match="Name it with --after"):
        make("2027-01-12", 1, tmp_path / "third", panel=True)
    make("2027-01-12", 1, tmp_path / "third", panel=True, after=out)
    assert shows(tmp_path / "third" / "2027-01-12.svg", out / "2027-01-09-answer.svg")


@pytest.mark.parametrize("rules", [(), ("thermo",), tuple(MODERN)[:7]], ids=len)
def test_a_panel_has_one_size_and_legible_rules(rules):
    puzzle, solution = modern(*rules) if rules else sample(9, "classic")
    days = [Showing(date(2027, 9, day), "hard", puzzle, solution) for day in (22, 3)]
    first, second = (
        ElementTree.fromstring(panel(*pair, "", "svg")) for pair in (days, (days[1], None))
    )
    assert first.attrib == second.attrib
    lines = second.find("{*}svg").findall(".//{*}text")
    assert rules_text(puzzle.variant).replace(" ", "") in "".join(x.text for x in lines).replace(
        " ", ""
    )
    for line in lines:
        assert float(line.get("font-size")) >= 7
        assert float(line.get("y")) < float(second.get("viewBox").split()[3])


def test_the_same_command_mends_the_next_panel_after_a_kill(make, out, monkeypatch):
    make(days=2, panel=True)
    with monkeypatch.context() as killed, pytest.raises(TypeError):
        killed.setattr("factory.export.dailies._write_missing", None)
        make(days=1, fresh=True, panel=True)
    make(days=1, fresh=True, panel=True)
    assert words_in(out / "2027-01-05.svg")[-81:] == words_in(out / "2027-01-04-answer.svg")


def test_days_are_of_one_kind_unless_several_are_asked_for(make, data, tmp_path):
    generate(count=5, size=6, level="easy", out=data, workers=1, progress=False)
    assert {row["size"] for row in make(days=1, size=6) + make(days=2)} == {"6"}
    with pytest.raises(FactoryError, match="41 wanted, 40 found"):
        make(days=41, out=tmp_path / "b", level="easy")
    assert len(make(days=41, out=tmp_path / "b", level="easy", size="6, 9", format="json")) == 41


def test_the_command_writes_pdfs_that_pass_the_filters(data, out):
    words = ["dailies", data, "--start", MONDAY, "--days", 1, "--out", out, "--panel"]
    assert CliRunner().invoke(app, [*map(str, words), "--level", "hard"]).exit_code == 0
    assert sorted(contents(out)) == ["2027-01-04-answer.pdf", "2027-01-04.pdf"]
    with pdfplumber.open(out / "2027-01-04.pdf") as pdf:
        (page,) = pdf.pages
        assert "Monday 4 January 2027" in page.extract_text() and "Hard" in page.extract_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"days": 147}, "(?s)easy: 42 wanted, 40 found.*generate .* --level medium --count 42"),
        ({"days": 241, "week": None}, "241 wanted, 240 found"),
        ({"days": 10**23}, "past the year 9999"),
        ({"days": 0}, "from 1 up"),
        ({"start": "2027-02-29"}, "not a date"),
        ({"week": "easy,hard"}, "give 7 levels"),
        ({"week": WEEK.replace("hard", "hrad")}, "did you mean 'hard'"),
        ({"format": "csv"}, "unknown format"),
        ({"format": "json", "panel": True}, "a panel is a picture"),
        ({"credit": "x" * 121}, "at most 120"),
        ({"level": "hard"}, "has easy, which --level leaves out"),
    ],
)
def test_a_bad_request_writes_and_records_nothing(make, data, out, options, cause):
    with pytest.raises(FactoryError, match=cause):
        make(**{"days": 7, "week": WEEK} | options)
    assert not out.exists() and not publications(data)["publications"]
