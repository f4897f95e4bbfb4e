"""Drawing a report's charts with matplotlib."""

import io
import math
import warnings

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from factory.puzzle.scale import LEVELS
from factory.stats.report import Chart, Frequencies, Histogram, Histograms, Scatter, with_margin

_WIDTH = 7.0  # inches
_INK, _FAINT, _RULE, _ACCENT = "#1f2933", "#616e7c", "#e4e7eb", "#c2410c"
_COLOURS = ("#2f6fb0", "#e08a1e", "#2f9e7d", "#b5508f", "#6b5fb5", "#8c6239", "#4fb0d8", "#7b8794")
_MARKERS = "osD^vPX"  # one fewer than the colours, so that the pairs repeat late
_DATE_KEYS = {"svg": "Date", "pdf": "CreationDate"}
_ASIAN_FONTS = {"Hiragino Sans", "Malgun Gothic", "Microsoft YaHei", "Noto Sans CJK JP"}
STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": _FAINT,
    "axes.labelcolor": _FAINT,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titley": 1.0,  # or each title is measured against every tick
    "figure.constrained_layout.use": True,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9.5,
    "grid.color": _RULE,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # TrueType, since journals refuse the default
    "svg.fonttype": "none",  # text stays text, so the viewer's fonts cover every script
    "svg.hashsalt": "sudoku-factory",  # the same chart gives the same bytes
    "text.color": _INK,
    "text.parse_math": False,  # a dataset's name may hold dollar signs
    "text.usetex": False,
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
    "ytick.left": False,
}


def render(chart: Chart, *formats: str) -> dict[str, bytes]:
    """The chart in each of the formats `svg` and `pdf`."""
    pictures = {}
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in SVG our font only measures
        if "pdf" in formats:
            installed = {font.name for font in font_manager.fontManager.ttflist}
            matplotlib.rcParams["font.family"] += sorted(installed & _ASIAN_FONTS)
        if isinstance(chart, Histograms):
            figure = _histograms(chart)
        elif isinstance(chart, Frequencies):
            figure = _frequencies(chart)
        else:
            figure = _scatter(chart)
        figure.suptitle(_plain(chart.title), x=0.01, ha="left", fontsize=11, fontweight="bold")
        for name in formats:
            picture = io.BytesIO()
            figure.savefig(picture, format=name, metadata={_DATE_KEYS[name]: None, "Creator": None})
            pictures[name] = picture.getvalue()
            figure.set_layout_engine("none")  # keep the layout for the next format
    return pictures


def _plain(text: str, limit: int = 70) -> str:
    """Text that XML can hold and a chart has room for; a long one loses its middle."""
    text = "".join(character if character.isprintable() else " " for character in text)
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


def _histograms(chart: Histograms) -> Figure:
    rows = len(chart.panels)
    figure = Figure(figsize=(_WIDTH, max(3.4, 1.8 + 0.7 * rows)))
    column = figure.subplots(rows, sharex=True, sharey=True, squeeze=False)[:, 0]
    for index, (axes, panel) in enumerate(zip(column, chart.panels, strict=True)):
        place = list(LEVELS).index(panel.label) if panel.label in LEVELS else index
        _histogram(axes, panel, chart.step, _COLOURS[place % len(_COLOURS)])
        axes.yaxis.set_major_locator(MaxNLocator(max(3, 5 // rows), steps=[1, 2, 5, 10]))
    values = [
        value for panel in chart.panels for value in (*panel.shares, *(panel.published or ()))
    ]
    padding = max(1.0, 0.5 * (8 - (max(values) - min(values)) / chart.step)) * chart.step
    start = min(values) if chart.step == 1 else math.floor(min(values))  # so that it has a tick
    column[-1].set_xlim(start - padding, max(values) + padding)
    column[-1].xaxis.set_major_locator(MaxNLocator(18, steps=[1, 2, 5, 10], integer=True))
    column[-1].set_ylim(bottom=0)
    column[-1].set_xlabel(chart.axis)
    return figure


def _histogram(axes: Axes, panel: Histogram, step: float, colour: str) -> None:
    axes.bar(list(panel.shares), list(panel.shares.values()), 0.84 * step, color=colour)
    if panel.margins:
        heights, margins = [panel.shares[at] for at in panel.margins], list(panel.margins.values())
        bars = {"fmt": "none", "ecolor": _INK, "elinewidth": 1, "capsize": 2.5 if step == 1 else 0}
        axes.errorbar(list(panel.margins), heights, margins, label="95% interval", **bars)  # type: ignore[arg-type]
    axes.set_title(_plain(panel.label, 44), loc="left", fontsize=9.5, pad=3)
    if panel.mean:
        axes.axvline(panel.mean.value, color=_INK, linewidth=1, linestyle=(0, (3, 2)))
        if panel.mean.interval:
            axes.axvspan(*panel.mean.interval, color=_INK, alpha=0.08, linewidth=0, zorder=0)
        text = f"mean {with_margin(panel.mean)}"
        axes.set_title(text, loc="right", fontsize=9.5, pad=3, color=_FAINT)
    if panel.published:
        clues, shares = zip(*panel.published.items(), strict=True)
        beside = [value + 0.25 * bool(panel.margins) for value in clues]  # clear of the error bars
        axes.plot(beside, shares, "D", color=_ACCENT, mec="white", label="published", clip_on=False)
    if panel.published or panel.margins:
        axes.legend(loc="best")
    axes.margins(y=0.14)
    axes.yaxis.set_major_formatter(_percent_tick)
    axes.grid(axis="y")


def _percent_tick(share: float, _position: float) -> str:
    return f"{100 * share:.10f}".rstrip("0").rstrip(".") + "%"


def _frequencies(chart: Frequencies) -> Figure:
    legend_rows = (len(chart.series) + 1) // 2
    figure = Figure(figsize=(_WIDTH, 1.2 + 0.21 * (len(chart.names) + legend_rows)))
    axes = figure.subplots()
    for index, shares in enumerate(chart.series.values()):
        aside = 0.6 * ((index + 0.5) / len(chart.series) - 0.5)  # or equal shares hide each other
        places = [chart.names.index(name) + aside for name in shares]
        marker, colour = _MARKERS[index % len(_MARKERS)], _COLOURS[index % len(_COLOURS)]
        axes.plot(list(shares.values()), places, marker, color=colour, mec="white", ms=7)
    rarest = min(share for shares in chart.series.values() for share in shares.values())
    axes.set_xscale("log")
    axes.set_xlim(min(0.01, rarest) / 1.5, 1.3)
    axes.xaxis.set_major_formatter(_percent_tick)
    axes.set_xlabel("share of puzzles, on a logarithmic scale")
    axes.set_yticks(range(len(chart.names)), chart.names, color=_INK)
    axes.set_ylim(len(chart.names) - 0.4, -0.6)
    axes.grid()
    labels = [_plain(label, 36) for label in chart.series]
    figure.legend(axes.lines, labels, loc="outside lower center", ncols=2)
    return figure


def _scatter(chart: Scatter) -> Figure:
    figure = Figure(figsize=(_WIDTH, 4.4))
    axes = figure.subplots()
    clues, ratings = zip(*chart.counts, strict=True)
    most = max(chart.counts.values())
    areas = [3 + 260 * count / max(most, 10) for count in chart.counts.values()]
    axes.scatter(clues, ratings, areas, color=_COLOURS[0], alpha=0.45, linewidths=0)
    means = [mean.value for mean in chart.means.values()]
    margins = [mean.margin or 0 for mean in chart.means.values()]
    axes.errorbar(
        list(chart.means),
        means,
        margins,
        fmt="o-",
        color=_ACCENT,
        markersize=3.5,
        linewidth=1.2,
        label="mean rating, with its 95% interval",
    )
    axes.set_xlim(min(clues) - 1, max(clues) + 1)
    axes.set_ylim(0.5, max(ratings) + 0.6)
    axes.xaxis.set_major_locator(MaxNLocator(18, steps=[1, 2, 5, 10], integer=True))
    axes.set_xlabel("clues (a larger circle holds more puzzles)")
    axes.set_ylabel("rating")
    text = f"r = {chart.correlation.value:+.2f}"
    axes.set_title(text, loc="right", fontsize=9.5, pad=3, color=_FAINT)
    axes.grid(axis="y")
    figure.legend(loc="outside lower center")
    return figure
