"""A sweep as a figure. Only this module needs matplotlib, which is the extra `plot`."""

import math
from collections import defaultdict
from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pong.settings.schema import SCHEMA
from pong.study.sweep import MEASURES, Row, shown


def draw(rows: Sequence[Row], keys: Sequence[str], title: str) -> Figure:
    """A panel for each measure. The key with the most values runs along x; the rest make lines."""
    across = max(keys, key=lambda key: len({row[key] for row in rows}))
    setting, values = SCHEMA[across], list(dict.fromkeys(row[across] for row in rows))
    is_number = setting.kind in ("number", "whole")
    places = {value: value if is_number else index for index, value in enumerate(values)}
    lines = defaultdict(list)
    for row in sorted(rows, key=lambda row: places[row[across]]):
        name = ", ".join(f"{SCHEMA[key].name} = {shown(row[key])}" for key in keys if key != across)
        lines[name].append(row)

    columns = max(1, min(len(lines), 130 // (max(map(len, lines)) + 8)))
    figure = Figure((12, 7 + 0.22 * math.ceil(len(lines) / columns)), layout="constrained")
    figure.suptitle(title, parse_math=False)
    colours = colormaps["tab10"] if len(lines) <= 10 else colormaps["viridis"].resampled(len(lines))
    for axes, measure in zip(figure.subplots(2, 3).flat, MEASURES, strict=True):
        for index, (name, line) in enumerate(lines.items()):
            xs = [places[row[across]] for row in line]
            ys = [math.nan if row[measure.key] is None else row[measure.key] for row in line]
            axes.plot(xs, ys, "o-" if is_number else "o:", color=colours(index), label=name)
            for x, row in zip(xs, line, strict=True):
                if interval := measure.interval(row):
                    axes.vlines(x, *interval, color=colours(index), alpha=0.35, linewidth=4)
        axes.set_xlabel(across + (f" ({setting.unit.strip()})" if setting.unit else ""))
        axes.set_ylabel(measure.label)
        axes.grid(alpha=0.25)
        if not is_number:
            axes.set_xticks(range(len(values)), map(shown, values), rotation=20, ha="right")
        if measure.key == "aim_share":
            axes.axhline(0.5, color="grey", linestyle="--", linewidth=1)
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        else:
            axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
    if len(keys) > 1:
        entries = figure.axes[0].get_legend_handles_labels()
        figure.legend(*entries, loc="outside lower center", ncols=columns, frameon=False)
    return figure
