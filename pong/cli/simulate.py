"""`pong simulate`: computer matches with no window."""

import argparse
import json
import sys
from functools import partial
from statistics import quantiles
from typing import Any

from pong.cli.options import Commands, add_command, add_players, open_store
from pong.match.court import SIDES
from pong.players.roster import make_player
from pong.session.statistics import BANDS
from pong.study.simulation import Series, confidence_interval, play_series

_BAR_WIDTH = 24


def register(commands: Commands) -> None:
    parser = add_command(commands, "simulate", "play computer matches with no window", run)
    add_players(parser, left="normal", right="normal")
    parser.add_argument("--matches", type=_count, default=50, metavar="N", help="default: 50")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


def run(options: argparse.Namespace) -> int:
    # Imported here to keep rich out of the game's start-up.
    from rich.console import Console
    from rich.progress import Progress

    settings = open_store(options).current
    left, right = partial(make_player, options.left), partial(make_player, options.right)
    outcomes = play_series(settings, left, right, options.matches, options.seed)
    series, interrupted = Series(), False
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    try:
        with bar:
            for outcome in bar.track(outcomes, options.matches, description="Playing"):
                series.outcomes.append(outcome)
    except KeyboardInterrupt:
        interrupted = True
        print(
            f"Stopped after {len(series.outcomes)} of {options.matches} matches.", file=sys.stderr
        )

    report = {"players": {"left": options.left, "right": options.right}, "seed": options.seed}
    report |= _summarise(series) | {"interrupted": interrupted}
    print(json.dumps(report, indent=2) if options.json else _as_text(report))
    return 130 if interrupted else 0


def _summarise(series: Series) -> dict[str, Any]:
    decided = len(series.outcomes) - series.wins(None)
    rallies = series.rallies
    return {
        "matches": len(series.outcomes),
        "wins": {side: series.wins(side) for side in SIDES},
        "unfinished": series.wins(None),
        "win_share_95": {side: confidence_interval(series.wins(side), decided) for side in SIDES},
        "median_rally": series.median_rally,
        "rally_quartiles": quantiles(rallies, method="inclusive") if len(rallies) > 1 else None,
        "longest_rally": series.longest_rally,
        "median_match_seconds": series.median_match_seconds,
        "contacts_top_to_bottom": {side: series.contacts(side) or [0] * BANDS for side in SIDES},
    }


def _as_text(report: dict[str, Any]) -> str:
    players = report["players"]
    lines = [f"{players['left']} against {players['right']}: {report['matches']} played", ""]
    decided = report["matches"] - report["unfinished"]
    for side in SIDES if decided else ():
        wins, (low, high) = report["wins"][side], report["win_share_95"][side]
        name = f"{side} ({players[side]})"
        lines.append(
            f"{name:<15} wins {wins:>4}  {wins / decided:4.0%}   "
            f"95% interval {low:.0%} to {high:.0%}"
        )
    if report["unfinished"]:
        lines.append(f"{'unfinished':<20} {report['unfinished']:>4}  neither side could win")
    if report["rally_quartiles"]:
        low, middle, high = report["rally_quartiles"]
        lines += [
            "",
            f"Returns a point: median {middle:g}, middle half {low:g} to {high:g}, "
            f"longest {report['longest_rally']}",
        ]
    if report["median_match_seconds"]:
        minutes, seconds = divmod(round(report["median_match_seconds"]), 60)
        lines.append(f"Median match: {minutes} min {seconds} s")
    return "\n".join([*lines, "", *_histogram(report["contacts_top_to_bottom"])])


def _histogram(contacts: dict[str, list[int]]) -> list[str]:
    tallest = max(*contacts["left"], *contacts["right"], 1)
    lines = [f"{'Contact point':<16}{'left':<{_BAR_WIDTH + 8}}right"]
    for index in range(BANDS):
        place = {0: "top", BANDS // 2: "middle", BANDS - 1: "bottom"}.get(index, "")
        counts = [contacts[side][index] for side in SIDES]
        bars = [f"{'#' * round(_BAR_WIDTH * count / tallest)} {count}".strip() for count in counts]
        offset = 1 - (2 * index + 1) / BANDS
        lines.append(f"{place:<7}{offset:+z6.2f}   {bars[0]:<{_BAR_WIDTH + 8}}{bars[1]}")
    return lines
