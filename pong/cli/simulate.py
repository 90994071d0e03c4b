"""`pong simulate`: computer matches with no window."""

import argparse
import json
from collections.abc import Iterator
from itertools import count, repeat
from pathlib import Path
from statistics import quantiles
from typing import Any

from pong.cli.options import USER_MISTAKE, Commands, add_command, open_store
from pong.cli.series import LongRun, add_series_options, entrants, play_all
from pong.court import SIDES
from pong.players.roster import label_of_player
from pong.replay.file import SUFFIX
from pong.session.statistics import BANDS
from pong.study.simulation import Fixture, Series, confidence_interval, match_seeds

_BAR_WIDTH = 24


def register(commands: Commands) -> None:
    parser = add_command(commands, "simulate", "play computer matches with no window", run)
    add_series_options(parser, matches=50)
    parser.add_argument(
        "--only", type=int, metavar="SEED", help="play just the match with this seed"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--save-replays", type=Path, metavar="DIR", help="save every match there")


def run(options: argparse.Namespace) -> int:
    with LongRun() as long_run:
        _simulate(long_run, options)
    return long_run.status


def _simulate(long_run: LongRun, options: argparse.Namespace) -> None:
    settings, (left, right) = open_store(options).current, entrants(options)
    names = label_of_player(options.left), label_of_player(options.right)
    total, files = options.matches if options.only is None else 1, _new_files(options.save_replays)
    seeds = match_seeds(options.seed, total) if options.only is None else [options.only]
    fixtures = (
        Fixture(settings, left, right, seed, options.rule, next(files), names) for seed in seeds
    )
    series = Series(list(filter(None, play_all(long_run, fixtures, total, options))))

    report = {
        "players": {"left": options.left, "right": options.right},
        "seed": options.seed,
        **_summarise(series),
        "interrupted": bool(long_run.status),
        "settings": settings.model_dump(mode="json"),
        "rule": f"{options.rule.path}:{options.rule.name}" if options.rule else None,
        "results": [
            {"seed": each.seed, "winner": each.winner, "score": each.score, "seconds": each.seconds}
            for each in series.outcomes
        ],
    }
    if series.outcomes or long_run.status != USER_MISTAKE:
        print(json.dumps(report, indent=2) if options.json else _as_text(report))


def _new_files(folder: Path | None) -> Iterator[Path | None]:
    """Numbered names that aren't taken, so that a second run adds to the first."""
    if folder is None:
        return repeat(None)

    folder.mkdir(parents=True, exist_ok=True)
    files = (folder / f"match-{number:04}{SUFFIX}" for number in count(1))
    return (file for file in files if not file.exists())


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
    if report["matches"]:
        lines += ["", *_histogram(report["contacts_top_to_bottom"])]
    return "\n".join(lines)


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
