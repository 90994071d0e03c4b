"""A sweep as a figure. Only this module needs matplotlib, which is the extra `plot`.

A sweep plays matches for each combination of some settings, which are its `keys`. A "row" holds one
combination's values and results. A "measure" is one kind of result, such as the mean rally.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pong.settings.schema import SCHEMA
from pong.study.sweep import MEASURES, Measure, Row, shown

_WIDTH = 12  # inches
_PANELS_HEIGHT = 7  # inches
_LEGEND_ROW_HEIGHT = 0.22  # inches
_LEGEND_WIDTH = 130  # characters
_LEGEND_ENTRY_MARGIN = 8  # characters beside each name, for its sample of line and a gap

_Lines = dict[str, list[Row]]  # the rows of each line from left to right, by its name in the legend


class _XAxis:
    """The setting that runs along x. Numbers stand at their values; others are spaced evenly."""

    def __init__(self, key: str, rows: Sequence[Row]) -> None:
        self.key = key
        self.is_number = SCHEMA[key].kind in ("number", "whole")
        self._values = list(dict.fromkeys(row[key] for row in rows))  # each once, in order

    def x_of(self, row: Row) -> float:
        value = row[self.key]
        return float(value) if self.is_number else self._values.index(value)

    def label(self, axes: Axes) -> None:
        unit = SCHEMA[self.key].unit
        axes.set_xlabel(f"{self.key} ({unit.strip()})" if unit else self.key)
        if not self.is_number:
            names = [shown(value) for value in self._values]
            axes.set_xticks(range(len(names)), names, rotation=20, ha="right")


def draw(rows: Sequence[Row], keys: Sequence[str], title: str) -> Figure:
    """Draw a figure with a panel for each measure.

    The key with the most values runs along x, and each combination of the others makes a line.
    """
    x_key = max(keys, key=lambda key: len({row[key] for row in rows}))
    x_axis = _XAxis(x_key, rows)
    other_keys = [key for key in keys if key != x_key]
    lines = _group_into_lines(sorted(rows, key=x_axis.x_of), other_keys)

    legend_columns = _legend_columns(lines)
    legend_rows = math.ceil(len(lines) / legend_columns)
    height = _PANELS_HEIGHT + _LEGEND_ROW_HEIGHT * legend_rows
    figure = Figure((_WIDTH, height), layout="constrained")
    figure.suptitle(title, parse_math=False)
    for axes, measure in zip(figure.subplots(2, 3).flat, MEASURES, strict=True):
        _draw_lines(axes, measure, lines, x_axis)
        x_axis.label(axes)
        _label_y_axis(axes, measure)
        axes.grid(alpha=0.25)
    if other_keys:
        entries = figure.axes[0].get_legend_handles_labels()
        figure.legend(*entries, loc="outside lower center", ncols=legend_columns, frameon=False)
    return figure


def _group_into_lines(rows: Sequence[Row], keys: Sequence[str]) -> _Lines:
    """Put rows on the same line if they have the same values for these keys."""
    lines = defaultdict(list)
    for row in rows:
        name = ", ".join(f"{SCHEMA[key].name} = {shown(row[key])}" for key in keys)
        lines[name].append(row)
    return lines


def _legend_columns(lines: _Lines) -> int:
    """Return how many of the lines' names fit side by side."""
    entry_width = max(len(name) for name in lines) + _LEGEND_ENTRY_MARGIN
    return max(1, min(len(lines), _LEGEND_WIDTH // entry_width))


def _colours(count: int) -> Colormap:
    """Return distinct colours if there are enough of them, or else shades."""
    if count <= 10:
        return colormaps["tab10"]
    return colormaps["viridis"].resampled(count)


def _draw_lines(axes: Axes, measure: Measure, lines: _Lines, x_axis: _XAxis) -> None:
    """Plot one measure, with a bar for each 95% interval and a gap for each missing value."""
    colours = _colours(len(lines))
    style = "o-" if x_axis.is_number else "o:"  # dots, joined by a solid or a dotted line
    for index, (name, rows) in enumerate(lines.items()):
        xs = [x_axis.x_of(row) for row in rows]
        ys = [math.nan if row[measure.key] is None else row[measure.key] for row in rows]
        axes.plot(xs, ys, style, color=colours(index), label=name)
        for x, row in zip(xs, rows, strict=True):
            if interval := measure.interval(row):
                axes.vlines(x, *interval, color=colours(index), alpha=0.35, linewidth=4)


def _label_y_axis(axes: Axes, measure: Measure) -> None:
    """Name the y axis. Show the share of points won by aiming in percent, and start others at 0."""
    axes.set_ylabel(measure.label)
    if measure.key == "aim_share":
        axes.axhline(0.5, color="grey", linestyle="--", linewidth=1)  # where aiming gains nothing
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    else:
        _, top = axes.get_ylim()
        axes.set_ylim(0, 1.05 * top)
