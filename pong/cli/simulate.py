"""`pong simulate`: computer matches with no window."""

import argparse
import json
from collections.abc import Iterator
from itertools import count, repeat
from pathlib import Path
from statistics import quantiles
from typing import Any

from pong.cli.long_runs import LongRun, add_batch_options, entrants, play_all
from pong.cli.options import USER_MISTAKE, Commands, add_command, open_store
from pong.court import SIDES
from pong.players.roster import label_of_player
from pong.replay.file import SUFFIX
from pong.session.statistics import BANDS
from pong.study.simulation import Batch, Fixture, confidence_interval, match_seeds

_BAR_WIDTH = 24


def register(commands: Commands) -> None:
    parser = add_command(commands, "simulate", "play computer matches with no window", run)
    add_batch_options(parser, matches=50)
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
    batch = Batch(list(filter(None, play_all(long_run, fixtures, total, options))))

    report = {
        "players": {"left": options.left, "right": options.right},
        "seed": options.seed,
        **_summarise(batch),
        "interrupted": bool(long_run.status),
        "settings": settings.model_dump(mode="json"),
        "rule": f"{options.rule.path}:{options.rule.name}" if options.rule else None,
        "results": [
            {"seed": each.seed, "winner": each.winner, "score": each.score, "seconds": each.seconds}
            for each in batch.outcomes
        ],
    }
    if batch.outcomes or long_run.status != USER_MISTAKE:
        print(json.dumps(report, indent=2) if options.json else _as_text(report))


def _new_files(folder: Path | None) -> Iterator[Path | None]:
    """Numbered names that aren't taken, so that a second run adds to the first."""
    if folder is None:
        return repeat(None)

    folder.mkdir(parents=True, exist_ok=True)
    files = (folder / f"match-{number:04}{SUFFIX}" for number in count(1))
    return (file for file in files if not file.exists())


def _summarise(batch: Batch) -> dict[str, Any]:
    decided = len(batch.outcomes) - batch.wins(None)
    rallies = batch.rallies
    return {
        "matches": len(batch.outcomes),
        "wins": {side: batch.wins(side) for side in SIDES},
        "unfinished": batch.wins(None),
        "win_share_95": {side: confidence_interval(batch.wins(side), decided) for side in SIDES},
        "median_rally": batch.median_rally,
        "rally_quartiles": quantiles(rallies, method="inclusive") if len(rallies) > 1 else None,
        "longest_rally": batch.longest_rally,
        "median_match_seconds": batch.median_match_seconds,
        "contacts_top_to_bottom": {side: batch.contacts(side) or [0] * BANDS for side in SIDES},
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
