"""`pong simulate`: computer matches with no window.

A "batch" is the outcomes of many matches, and the "report" is the dict that --json prints. A "band"
is one of the equal strips into which a paddle's length is divided, to count its hits.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count, repeat
from pathlib import Path
from statistics import quantiles
from typing import Any

from pong.cli.long_runs import LongRun, add_batch_options, entrants, play_all
from pong.cli.options import Commands, add_command, open_store
from pong.court import SIDES
from pong.players.roster import label_of_player
from pong.replay.file import SUFFIX
from pong.session.statistics import BANDS
from pong.settings.schema import Settings
from pong.study.simulation import Batch, Fixture, confidence_interval, match_seeds

_BAR_WIDTH = 24  # characters, for the longest bar of the histogram
_COLUMN_WIDTH = _BAR_WIDTH + 8  # with room for the count and a gap
_BAND_LABELS = {0: "top", BANDS // 2: "middle", BANDS - 1: "bottom"}

_Report = dict[str, Any]  # what --json prints


def register(commands: Commands) -> None:
    parser = add_command(commands, "simulate", "play computer matches with no window", run)
    add_batch_options(parser, matches=50)
    parser.add_argument(
        "--only", type=int, metavar="SEED", help="play just the match with this seed"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--save-replays", type=Path, metavar="DIR", help="save every match there")


def run(options: argparse.Namespace) -> int:
    """Play the matches, print a report of those that finished, and return the exit status."""
    with LongRun() as long_run:
        settings = open_store(options).current
        batch = _play_batch(long_run, settings, options)
        if not long_run.failed_at_once(done=len(batch.outcomes)):
            report = _report(batch, settings, options, interrupted=bool(long_run.status))
            print(json.dumps(report, indent=2) if options.json else _as_text(report))
    return long_run.status


def _play_batch(long_run: LongRun, settings: Settings, options: argparse.Namespace) -> Batch:
    """Play the matches that the options ask for, and return those that were finished."""
    if options.only is None:  # --only gives the seed of one match to play alone
        total = options.matches
        seeds = match_seeds(options.seed, total)
    else:
        total = 1
        seeds = iter([options.only])
    left, right = entrants(options)  # functions that make each player
    names = (label_of_player(options.left), label_of_player(options.right))
    replay_paths = _new_files(options.save_replays)
    fixtures = (
        Fixture(settings, left, right, seed, options.rule, replay=next(replay_paths), names=names)
        for seed in seeds
    )
    outcomes = play_all(long_run, fixtures, total, options)
    return Batch([outcome for outcome in outcomes if outcome is not None])


def _new_files(folder: Path | None) -> Iterator[Path | None]:
    """Return endless numbered paths that aren't taken, so that a second run adds to the first.

    With no folder, each of them is None.
    """
    if folder is None:
        return repeat(None)

    folder.mkdir(parents=True, exist_ok=True)
    files = (folder / f"match-{number:04}{SUFFIX}" for number in count(1))
    return (file for file in files if not file.exists())


def _report(
    batch: Batch, settings: Settings, options: argparse.Namespace, *, interrupted: bool
) -> _Report:
    """Return all that --json prints: who played, the figures, the settings and each result."""
    return {
        "players": {"left": options.left, "right": options.right},
        "seed": options.seed,
        **_figures(batch),
        "interrupted": interrupted,
        "settings": settings.model_dump(mode="json"),
        "rule": f"{options.rule.path}:{options.rule.name}" if options.rule else None,
        "results": [
            {"seed": each.seed, "winner": each.winner, "score": each.score, "seconds": each.seconds}
            for each in batch.outcomes
        ],
    }


def _figures(batch: Batch) -> _Report:
    """Return the part of the report that sums up the matches."""
    unfinished = batch.wins(None)  # the matches that nobody won
    decided = len(batch.outcomes) - unfinished
    rallies = batch.rallies
    return {
        "matches": len(batch.outcomes),
        "wins": {side: batch.wins(side) for side in SIDES},
        "unfinished": unfinished,
        "win_share_95": {side: confidence_interval(batch.wins(side), decided) for side in SIDES},
        "median_rally": batch.median_rally,
        "rally_quartiles": quantiles(rallies, method="inclusive") if len(rallies) > 1 else None,
        "longest_rally": batch.longest_rally,
        "median_match_seconds": batch.median_match_seconds,
        "contacts_top_to_bottom": {side: batch.contacts(side) or [0] * BANDS for side in SIDES},
    }


def _as_text(report: _Report) -> str:
    """Return the report as it is printed without --json."""
    players = report["players"]
    lines = [f"{players['left']} against {players['right']}: {report['matches']} played", ""]
    lines += _lines_of_wins(report)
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
    if report["matches"]:
        lines += ["", *_histogram(report["contacts_top_to_bottom"])]
    return "\n".join(lines)


def _lines_of_wins(report: _Report) -> list[str]:
    """Return a line for each side's wins, or no lines if no match was decided."""
    decided = report["matches"] - report["unfinished"]
    if not decided:
        return []
    lines = []
    for side in SIDES:
        name = f"{side} ({report['players'][side]})"
        wins = report["wins"][side]
        low, high = report["win_share_95"][side]
        interval = f"95% interval {low:.0%} to {high:.0%}"
        lines.append(f"{name:<15} wins {wins:>4}  {wins / decided:4.0%}   {interval}")
    return lines


def _histogram(contacts: dict[str, list[int]]) -> list[str]:
    """Return the lines of a bar chart of each side's returns from each band of its paddle."""
    greatest = max(*contacts["left"], *contacts["right"], 1)  # never 0, as it divides
    lines = [f"{'Contact point':<16}{'left':<{_COLUMN_WIDTH}}right"]
    for band in range(BANDS):
        label = _BAND_LABELS.get(band, "")
        offset = 1 - (2 * band + 1) / BANDS  # at the band's middle
        left_bar = _bar(contacts["left"][band], greatest)
        right_bar = _bar(contacts["right"][band], greatest)
        lines.append(f"{label:<7}{offset:+z6.2f}   {left_bar:<{_COLUMN_WIDTH}}{right_bar}")
    return lines


def _bar(returns: int, greatest: int) -> str:
    """Return one bar of the chart, with its count. The `greatest` count fills the width."""
    bar = "#" * round(_BAR_WIDTH * returns / greatest)
    return f"{bar} {returns}".strip()
