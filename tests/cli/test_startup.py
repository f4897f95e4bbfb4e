import pytest

from tests.pipeline.running import finish, python

PROGRAM = """
import atexit, sys, factory.cli.app
atexit.register(lambda: print("pyarrow" in sys.modules, "pandas" in sys.modules))
factory.cli.app.main()
"""


@pytest.mark.parametrize(
    "line",
    [
        "export DIR --level hard --clues 20+ --technique pointing --out - --format csv",
        "generate --out new --level easy --count 40 --workers 1",
    ],
)
def test_a_command_does_not_wait_for_pandas(dataset, tmp_path, line):
    words = [dataset if word == "DIR" else word for word in line.split()]
    with python(PROGRAM, *words, cwd=tmp_path) as process:
        status, output, _ = finish(process)
    assert (status, output.split()[-2:]) == (0, ["True", "False"])
