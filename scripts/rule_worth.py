"""Print how many givens each rule is worth, and draw the chart of docs/clue-counts.md.

python scripts/rule_worth.py docs/images/clues-by-rule.svg
"""

import argparse
from collections import Counter
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

import factory
from factory.compiled.rng import new_stream
from factory.engine.general.search import WORK_A_CALL
from factory.engine.general.thin import Thinner
from factory.puzzle.rules import RULES
from factory.puzzle.stack import Puzzles
from factory.stats.charts import STYLE
from factory.stats.measures import Estimate, mean
from factory.stats.published import TOP_DOWN
from factory.stats.report import with_margin


def measure(rule: str, count: int) -> tuple[Estimate, Estimate]:
    """The givens that one removal pass leaves of a full grid, and the constraints drawn on it."""
    rows = factory.make(count, variant=rule, level="medium", seed=1).to_dict("records")
    full = Puzzles.of([factory.Puzzle(row | {"puzzle": row["solution"]}) for row in rows])
    Thinner(new_stream(rule), full, full.clues.copy(), "none").drop_all(2 * WORK_A_CALL)
    givens = Counter(np.count_nonzero(full.clues, axis=1).tolist())
    constraints = Counter(len(layout.drawn) for layout in full.layouts())
    return mean(givens) or Estimate(0), mean(constraints) or Estimate(0)


def draw(worths: dict[str, Estimate], axis: str, path: Path) -> None:
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(7, 1 + 0.21 * len(worths)))
        figure.suptitle("What each rule is worth", x=0.01, ha="left", fontweight="bold")
        axes = figure.subplots()
        values, margins = zip(*((it.value, it.margin or 0) for it in worths.values()), strict=True)
        bars = axes.barh(list(worths), values, xerr=margins, color="#2f6fb0")
        axes.bar_label(bars, fmt="%.1f", padding=3)
        axes.set(xlabel=axis, ylim=(len(worths) - 0.4, -0.6))
        axes.grid(axis="x")
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("chart", type=Path)
    parser.add_argument("--count", type=int, default=100, help="puzzles of each rule")
    parser.add_argument("--rules", nargs="+", default=[it for it in RULES if not RULES[it].grids])
    arguments = parser.parse_args()
    found = {rule: measure(rule, arguments.count) for rule in arguments.rules}
    classic, worths = TOP_DOWN.mean_clues or 0, {}
    print("| Rule | Constraints | Givens left | Givens saved | By each constraint |")
    print("|---|--:|--:|--:|--:|")
    for rule, (givens, drawn) in sorted(found.items(), key=lambda item: item[1][0].value):
        saved = classic - givens.value
        margin = givens.margin or 0
        worths[rule] = Estimate(saved, givens.stderr, (saved - margin, saved + margin))
        counted, each = (
            (f"{drawn.value:.1f}", f"{saved / drawn.value:.2f}") if drawn.value else ("", "")
        )
        print(f"| `{rule}` | {counted} | {with_margin(givens, 1)} | {saved:.1f} | {each} |")
    draw(worths, f"givens saved, of a classic's {classic}", arguments.chart)


if __name__ == "__main__":
    main()
