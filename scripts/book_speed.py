"""The CPU time of a book of 1,000 puzzles, beside that of another checkout.

    python scripts/book_speed.py --peer ../sudoku-factory-1.1

The peer makes the dataset, so that both can read it. They take turns, and the best run counts.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

COUNT = 1000


def seconds(checkout: Path, *arguments: object) -> float:
    """The CPU time of one command of the factory in a checkout."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "factory", *map(str, arguments)]
    subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=Path, required=True, help="a checkout of version 1.1")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    checkouts = {"peer": (options.peer, []), "this": (Path(__file__).parents[1], ["--reuse"])}
    times: dict[str, list[float]] = {name: [] for name in checkouts}
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        for level in ("easy", "medium"):
            order = ("--level", level, "--count", COUNT // 2, "--seed", 1, "--workers", 1)
            seconds(options.peer, "generate", *order, "--out", data)
        for run in range(options.runs):
            for name, (checkout, flags) in checkouts.items():
                book = ("--out", Path(folder, f"{name}-{run}.pdf"), "--count", COUNT, *flags)
                times[name].append(seconds(checkout, "book", data, *book, "--printer", "kdp"))
    for name, runs in times.items():
        print(f"{name}: {min(runs):.2f} s, the best of", *(f"{one:.2f}" for one in runs))
    print(f"ratio: {min(times['this']) / min(times['peer']):.2f}")


if __name__ == "__main__":
    main()
