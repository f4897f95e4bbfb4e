"""Kill `book` and `dailies` as they write, and check that no puzzle is both printed and free.

    python scripts/kill_publishers.py [--kills 100] [--seed 1] [--keep FOLDER]

What is printed is read from the pages and pictures themselves, and not from any list. After each
kill, every such puzzle must be held by the publication that shows it, and by no other. Half of the
killed commands are then given again, and must finish with all that their lists name in print.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from io import BytesIO
from itertools import count
from pathlib import Path

import pandas as pd
from pypdf import PdfReader

import factory
from factory.dataset.publications import read_publications

# The command itself, but it tells of each change to a folder and then pauses, so that a kill can
# fall between any two.
TELLING = """
import os, sys, time, factory.cli.app
def tell(event, arguments):
    if event in ("os.rename", "os.remove", "os.utime") and home in str(arguments[0]):
        os.write(1, b"step\\n"), time.sleep(0.02)
home = sys.argv.pop(1)
sys.addaudithook(tell)
factory.cli.app.main()
"""
MOST_STEPS = 16
PUZZLES = 3  # in a book, or in a run of dailies


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def commands(home: Path, chance: random.Random) -> Iterator[tuple[Path, list[object]]]:
    """Each output with its command: new books and dailies, and changes to those that exist."""
    for turn in count():
        book, days = (home / f"{name}-{turn // 3}" for name in ("book", "days"))
        book, data = book / "book.pdf", home / "data"
        made = book.with_suffix(".puzzles.csv").exists()
        change = chance.choice([["--fresh"], ["--swap", "2"]]) if made else []
        yield book, ["book", data, "--out", book, "--count", PUZZLES, *change]
        change = chance.choice([[], ["--fresh"], ["--replace", "--level", "medium"]])
        start = date(2027, 1, 4) + timedelta(2 * (turn % 3))
        dates = ["--start", start, "--days", PUZZLES]
        yield days, ["dailies", data, "--out", days, *dates, "--format", "svg", *change]


def run(home: Path, words: list[object], steps: int | None = None, delay: float = 0) -> bool:
    """Whether a command was killed, so long after so many steps. If not, it has succeeded."""
    command = [sys.executable, "-c", TELLING, str(home), *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        said = []
        for line in process.stdout or ():
            said.append(line)
            if said.count(b"step\n") == steps:
                time.sleep(delay)
                process.kill()
                return process.wait() != 0
    require(process.returncode == 0, b"".join(said).decode())
    return False


@cache
def digits_in(content: bytes) -> str:
    if content.startswith(b"%PDF"):
        text = "".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages)
    else:
        text = "".join(re.findall(r">(\d)</text>", content.decode()))
    return re.sub(r"\D", "", text)


def printed_in(output: Path, ids: dict[str, str]) -> set[str]:
    """The puzzles whose clues a book or a folder shows, given the id for each run of clues."""
    files = output.glob("20*.svg") if output.is_dir() else filter(Path.exists, [output])
    digits = " ".join(digits_in(path.read_bytes()) for path in files)
    return {name for clues, name in ids.items() if clues in digits}


def listed_in(output: Path) -> set[str]:
    path = output / "dailies.csv" if output.is_dir() else output.with_suffix(".puzzles.csv")
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return {row["id"] for row in csv.DictReader(lines)}


def soak(home: Path, kills: int, chance: random.Random) -> Counter[str]:
    data = factory.generate(count=30 * kills, out=home / "data", workers=1, progress=False).folder
    rows = pd.read_parquet(data)
    ids = dict(zip(rows.puzzle.str.replace(".", ""), rows.id, strict=True))
    tally, shown = Counter[str](), dict[Path, set[str]]()

    def check(output: Path) -> None:
        shown.setdefault(output, set()).update(printed_in(output, ids), listed_in(output))
        record = read_publications(data)
        for path, names in shown.items():
            for name in names:
                holders = [one.path for one in record.values() if name in one.held]
                require(holders == [str(path)], f"{name} is in {path}, and held by {holders}")
        require(pd.read_parquet(data).id.equals(rows.id), "pandas reads other rows")

    for output, words in commands(home, chance):
        killed = run(home, words, chance.randint(1, MOST_STEPS), chance.uniform(0, 0.03))
        check(output)
        if not killed or chance.random() < 0.5:
            if killed:
                run(home, words)
                check(output)
            listed, printed = listed_in(output), printed_in(output, ids)
            whole = printed <= listed if output.is_dir() else printed == listed
            require(whole and len(printed) >= PUZZLES, f"{output} is not what its list says")
        tally[str(words[0])] += killed
        if tally.total() == kills:
            break
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the moments to kill at")
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is left")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(arguments.keep or scratch).resolve()
        tally = soak(home, arguments.kills, random.Random(arguments.seed))
    killed = " and ".join(f"{kills} of {name}" for name, kills in tally.items())
    print(f"{tally.total()} kills, {killed}: no puzzle was printed and free.")


if __name__ == "__main__":
    main()
