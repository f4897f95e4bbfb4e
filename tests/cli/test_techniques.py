from typer.testing import CliRunner

from factory.cli.app import app
from factory.puzzle.scale import LEVELS, TECHNIQUES


def test_every_technique_and_level_is_listed_with_its_ratings():
    result = CliRunner().invoke(app, ["techniques"])
    assert result.exit_code == 0
    rows = {line.split()[0]: line.split()[1:3] for line in result.stdout.splitlines() if line}
    assert {*TECHNIQUES, *LEVELS} <= rows.keys()
    assert rows["x-wing"] == ["3.2", "hard"]
    assert rows["hidden-single"] == ["1.0-1.5", "easy+"]
    assert rows["extreme"] == ["7.5", "up"]


def test_each_technique_has_the_kinds_that_can_need_it():
    def kinds(*flags):
        lines = CliRunner().invoke(app, ["techniques", *flags]).stdout.split("\n\n")[0]
        return {line.split()[0]: line[46:68].strip() for line in lines.splitlines()}

    names = ["x-wing", "generalized-intersection", "innie-outie"]
    assert [kinds()[name] for name in names] == ["all", "variants", "killer, modern"]
    assert (kinds()["cage-pointing"], kinds()["constraint-limits"]) == ("killer", "modern")
    assert [name in kinds("--variant", "x") for name in names] == [True, True, False]
