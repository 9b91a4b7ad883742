"""The report's charts, as SVG that fits a phone. No text from a pack comes here: the page sets that, as text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from krampus.lab.balance.estimates import Contrast, Histogram, Rate
from krampus.lab.balance.figures import Figures
from krampus.lab.balance.words import MINUS
from krampus.lab.statistics import Interval
from krampus.mall.cards import PLAYER_COUNTS

NIGHT, SLATE, GOLD, AMBER, RED, PINE = "#16204a", "#56679f", "#f2b84b", "#b06f1c", "#c8323c", "#2f7a62"
FROST, ROSE, PAPER, RULE = "#9db4de", "#e58a8f", "#fffdf7", "#e4dcc6"

# Each has a shape or a pattern as well as a colour.
_BOTS = {"expert": (AMBER, "D"), "steady": (NIGHT, "o"), "casual": (PINE, "s"), "random": (RED, "x")}
_ENDINGS = {
    "gifts": ("Won", GOLD, ""),
    "midnight": ("Midnight", NIGHT, ""),
    "portal": ("Portal", RED, "////"),
    "unfinished": ("Unfinished", SLATE, "..."),
}
_MOST_BARS = 24
_STYLE = {
    "svg.fonttype": "none",  # the page's own font, and text that can be searched
    "font.size": 10.5,
    "text.color": NIGHT,
    "axes.labelcolor": NIGHT,
    "axes.edgecolor": SLATE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": NIGHT,
    "ytick.color": NIGHT,
    "ytick.left": False,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.handlelength": 1.2,
    "legend.handletextpad": 0.3,
    "legend.columnspacing": 0.8,
    "hatch.color": PAPER,
}


class Bar(NamedTuple):
    first: int
    last: int
    share: Rate

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


class _Chart:
    svg = ""

    def __init__(self, axes: Axes) -> None:
        self.axes = axes


@contextmanager
def _chart(name: str, height: float = 2.9) -> Iterator[_Chart]:
    """Give axes in the report's style, whatever the user's own settings. The SVG is ready after the block."""
    with matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": name}]):
        figure = Figure((3.9, height), layout="constrained")
        chart = _Chart(figure.add_subplot())
        yield chart
        text = io.StringIO()
        nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=nothing)
    # In a page, its style sheet would apply to everything, and its groups' ids would repeat in every chart.
    opening, _, body = text.getvalue().partition("<svg")[2].partition(">")
    body = re.sub(r'<style.*?</style>|(?<=<g) id="[^"]*"', "", body, flags=re.DOTALL)
    view = re.findall(r'viewBox="[^"]*"', opening)[0]
    chart.svg = f'<svg {view} aria-hidden="true">{" ".join(body.split())}'


def _whiskers(values: Sequence[float], intervals: Sequence[Interval]) -> list[list[float]]:
    pairs = list(zip(values, intervals, strict=True))
    return [
        [max(0.0, value - low) for value, (low, _) in pairs],
        [max(0.0, high - value) for value, (_, high) in pairs],
    ]


def _by_players(axes: Axes) -> None:
    axes.set_xticks(PLAYER_COUNTS)
    axes.set_xlim(1.5, 6.5)
    axes.set_xlabel("Players")


def _in_points(axes: Axes, label: str) -> None:
    axes.axhline(0, color=SLATE, linewidth=1)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{100 * y:+g}".replace("-", MINUS) if y else "0"))
    axes.set_ylabel(label)
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, -0.01), max(high, 0.01))


def win_rates(figures: Figures, difficulty: str) -> str:
    with _chart(f"wins {difficulty}", 3.2) as chart:
        axes = chart.axes
        for nudge, (bot, (colour, marker)) in zip((0.12, 0.0, -0.12, -0.24), _BOTS.items(), strict=True):
            rates = {n: cell.wins for n in PLAYER_COUNTS if (cell := figures.cells.get((n, difficulty, bot)))}
            if rates:
                at, values = [n + nudge for n in rates], [rate.value for rate in rates.values()]
                whiskers = _whiskers(values, [rate.interval for rate in rates.values()])
                axes.errorbar(at, values, whiskers, fmt="none", ecolor=colour, elinewidth=1.2, alpha=0.55)
                width = 2.2 if bot == "steady" else 0.8
                axes.plot(at, values, marker=marker, color=colour, linewidth=width, markersize=5, label=bot)
        _by_players(axes)
        axes.set_ylim(-0.03, 1.03)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if axes.lines:
            axes.figure.legend(loc="outside upper center", ncols=4)
    return chart.svg


def endings(figures: Figures, difficulty: str) -> str:
    cells = {n: cell for n in PLAYER_COUNTS if (cell := figures.cells.get((n, difficulty, "steady")))}
    with _chart(f"endings {difficulty}") as chart:
        axes, below = chart.axes, [0.0] * len(cells)
        for ending, (label, colour, hatch) in _ENDINGS.items():
            shares = [cell.endings[ending].value for cell in cells.values()]
            if cells and (any(shares) or ending != "unfinished"):
                axes.bar(list(cells), shares, 0.7, below, color=colour, hatch=hatch, label=label)
                below = [under + share for under, share in zip(below, shares, strict=True)]
        _by_players(axes)
        axes.set_ylim(0, 1)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if cells:
            axes.figure.legend(loc="outside upper center", ncols=4)
    return chart.svg


def bars(counts: Histogram) -> list[Bar]:
    """A histogram's bars, from the least value to the greatest, in groups if there are many."""
    least, most = min(counts), max(counts)
    width = ceil((most - least + 1) / _MOST_BARS)
    return [
        Bar(first, first + width - 1, Rate(sum(counts[value] for value in range(first, first + width)), counts.total()))
        for first in range(least, most + 1, width)
    ]


def spread(shown: Sequence[Bar], label: str, colour: str) -> str:
    with _chart(label, 2.6) as chart:
        axes, shares = chart.axes, [bar.share.value for bar in shown]
        middles, width = [(bar.first + bar.last) / 2 for bar in shown], shown[0].last - shown[0].first + 1
        whiskers = _whiskers(shares, [bar.share.interval for bar in shown])
        axes.bar(middles, shares, 0.8 * width, color=colour, yerr=whiskers, error_kw={"ecolor": NIGHT, "linewidth": 1})
        axes.set_xlim(middles[0] - 0.9 * width, middles[-1] + 0.9 * width)
        axes.xaxis.set_major_locator(MaxNLocator(11, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_xlabel(label)
    return chart.svg


def _changes(axes: Axes, changes: dict[int, Contrast]) -> None:
    for clear, colour, marker, face in ((False, SLATE, "o", PAPER), (True, RED, "D", RED)):
        if chosen := {at: change for at, change in changes.items() if bool(change.clear) == clear}:
            values = [change.value for change in chosen.values()]
            whiskers = _whiskers(values, [change.interval for change in chosen.values()])
            axes.errorbar(list(chosen), values, whiskers, fmt="none", ecolor=colour, elinewidth=1)
            label, size = "clear of noise" if clear else "could be noise", 5 if len(changes) < 20 else 3.5
            axes.plot(list(chosen), values, marker, color=colour, markerfacecolor=face, markersize=size, label=label)
    if changes:
        axes.figure.legend(loc="outside upper center", ncols=2)


def pack_changes(changes: dict[int, Contrast], difficulty: str, reach: float) -> str:
    """Chart the change in win rate from the other pack, by player count."""
    with _chart(f"against {difficulty}") as chart:
        _changes(chart.axes, changes)
        _by_players(chart.axes)
        chart.axes.set_ylim(-reach, reach)
        _in_points(chart.axes, "Change in win rate, points")
    return chart.svg


def ranking(changes: Sequence[Contrast], name: str, label: str, span: Interval) -> str:
    """Chart changes in win rate, in the order of their table."""
    with _chart(name) as chart:
        axes = chart.axes
        _changes(axes, dict(enumerate(changes, 1)))
        axes.set_xlim(0.4, len(changes) + 0.6)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axes.set_xlabel(label)
        axes.set_ylim(*span)
        _in_points(axes, "Change in win rate, points")
    return chart.svg
