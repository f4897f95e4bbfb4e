"""Time the reader on the commonest kinds of file, beside another checkout of the project.

python scripts/reading.py [--lines 1000000] [--peer FOLDER]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SOLUTION = "469528731785613924123497568952371486348256197671849352834765219216934875597182643"
KINDS = {  # a header, and the text of a record
    "a puzzle a line": ("", lambda at, it: it),
    "puzzle and solution": ("quizzes,solutions\n", lambda at, it: f"{it},{SOLUTION}"),
    "hash, puzzle, rating": ("", lambda at, it: f"{at:012x} {it.replace('.', '0')}  2.5"),
    "exported table": (
        "id,size,variant,puzzle,solution,level\n",
        lambda at, it: f"{at:024x},9,classic,{it},{SOLUTION},easy",
    ),
    "JSON Lines": ("", lambda at, it: json.dumps({"id": at, "puzzle": it, "solution": SOLUTION})),
    "grids": (
        "",
        lambda at, it: "\n".join([f"Grid {at}", *(it[n : n + 9] for n in range(0, 81, 9))]),
    ),
}
TIMING = """
import sys, time
from factory.reading.reader import read_records
start = time.process_time()
assert sum(not record.reason for record in read_records(sys.argv[1])) == int(sys.argv[2])
print(time.process_time() - start)
"""


def seconds(checkout: Path, path: Path, count: int) -> float:
    command = [sys.executable, "-c", TIMING, str(path), str(count)]
    return float(subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--peer", type=Path)
    options, chance = parser.parse_args(), random.Random(1)
    puzzles = ["".join(chance.choice([it, ".", "."]) for it in SOLUTION) for _ in range(1000)]
    with tempfile.TemporaryDirectory() as folder:
        for name, (header, text) in KINDS.items():
            count = options.lines // len(text(0, SOLUTION).splitlines())
            with (path := Path(folder, "puzzles")).open("w") as file:
                file.write(header)
                file.writelines(f"{text(at, puzzles[at % 1000])}\n" for at in range(count))
            ours = seconds(Path(__file__).parents[1], path, count)
            peer = options.peer and seconds(options.peer, path, count)
            ratio = f", {ours / peer:.2f} of the peer's {peer:.2f} s" if peer else ""
            print(f"{name:22}{ours:6.2f} s of CPU{ratio}", flush=True)


if __name__ == "__main__":
    main()
