"""Time and peak memory of generate, resume, stats and export, and the gain from a second worker.

    python scripts/scale.py [--rows 100000 1000000] [--ratio-rows 300000]

Run it on an idle machine. Times are of the whole process. Memory is the most that any one process
held, sampled twenty times a second.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import psutil
import pyarrow.parquet as pq

SAMPLE_SECONDS = 0.05
RESUMED_ROWS = 1_000
STRETCHES = 4


class Measure(NamedTuple):
    seconds: float
    parent_megabytes: float
    worker_megabytes: float
    parent_cpu_seconds: float  # of all its threads
    loop_cpu_seconds: float  # of the one that takes the batches


def measure(*arguments: object, watch: Callable[[float], None] = lambda seconds: None) -> Measure:
    command = [sys.executable, "-m", "factory", *map(str, arguments)]
    with tempfile.TemporaryFile() as output:
        started = time.monotonic()
        run = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        parent = worker = cpu = loop = 0.0
        while run.poll() is None:
            with suppress(psutil.Error):
                parent = max(parent, run.memory_info().rss)
                cpu = run.cpu_times().user + run.cpu_times().system
                loop = sum(run.threads()[0][1:])
                worker = max([worker, *(child.memory_info().rss for child in run.children())])
            watch(time.monotonic() - started)
            time.sleep(SAMPLE_SECONDS)
        seconds = time.monotonic() - started
        if run.returncode:
            output.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{output.read().decode(errors='replace')}")
    return Measure(seconds, parent / 1e6, worker / 1e6, cpu, loop)


class Growth:
    """The number of rows on disk at each moment when it rose."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamp = 0
        self._saves: list[tuple[float, int]] = []

    def watch(self, seconds: float) -> None:
        if self._folder.exists() and self._folder.stat().st_mtime_ns != self._stamp:
            self._stamp = self._folder.stat().st_mtime_ns
            rows = sum(pq.read_metadata(path).num_rows for path in self._folder.glob("*.parquet"))
            if self._saves and seconds - self._saves[-1][0] < 1:  # the same save, a file later
                self._saves.pop()
            if rows:  # so that the first stretch does not count the start
                self._saves.append((seconds, rows))

    def rates(self) -> list[float]:
        """Rows a second in successive stretches of the run."""
        last = len(self._saves) - 1
        if last < 1:
            return []
        ends = sorted({self._saves[last * step // STRETCHES] for step in range(STRETCHES + 1)})
        return [(rows - before) / (now - then) for (then, before), (now, rows) in pairwise(ends)]


def generate(folder: Path, rows: int, *more: object) -> tuple[Measure, Growth]:
    growth = Growth(folder)
    arguments = ("generate", "--out", folder, "--count", rows, "--seed", 1, *more)
    return measure(*arguments, watch=growth.watch), growth


def show(job: str, taken: Measure, note: str = "") -> None:
    worker = f"{taken.worker_megabytes:.0f} MB" if taken.worker_megabytes else "-"
    line = f"  {job:9}{taken.seconds:7.1f} s{taken.parent_megabytes:6.0f} MB{worker:>9}  {note}"
    print(line.rstrip(), flush=True)


def report_size(rows: int, scratch: Path, start: Measure) -> None:
    folder = scratch / f"rows-{rows}"
    print(f"{rows:,} rows\n  {'':9}{'time':>9}{'parent':>9}{'worker':>9}")
    taken, growth = generate(folder, rows)
    stretches = ", ".join(f"{rate:,.0f}" for rate in growth.rates()) or "too short"
    show("generate", taken, f"{rows / taken.seconds:,.0f}/s; over the run: {stretches}")
    show("stats", measure("stats", folder))
    show("export", measure("export", folder, "--out", scratch / "export.csv"), "to CSV")
    show("resume", generate(folder, rows + RESUMED_ROWS)[0], f"for {RESUMED_ROWS:,} more")
    sizes = [path.stat().st_size for path in folder.glob("*.parquet")]
    print(f"  {len(sizes)} files, {sum(sizes) / 1e6:.0f} MB")
    whole = (taken.parent_cpu_seconds - start.parent_cpu_seconds) / rows * 1e6
    loop = (taken.loop_cpu_seconds - start.loop_cpu_seconds) / rows * 1e6
    print(
        f"  After its start, the parent took {whole:.1f} µs of CPU a row, {loop:.1f} in its loop."
    )


def report_ratio(rows: int, scratch: Path) -> None:
    one, two = (
        generate(scratch / f"workers-{workers}", rows, "--workers", workers)[0].seconds
        for workers in (1, 2)
    )
    print(
        f"{rows:,} rows: {rows / one:,.0f}/s with one worker and {rows / two:,.0f}/s with two,"
        f" which is {one / two:.2f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rows", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--ratio-rows", type=int, default=300_000, help="0 leaves the ratio out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        generate(scratch / "warm-up", 100)  # so that compiling is not measured
        start, _ = generate(scratch / "start", 100)
        for rows in options.rows:
            report_size(rows, scratch, start)
        if options.ratio_rows:
            report_ratio(options.ratio_rows, scratch)


if __name__ == "__main__":
    main()
