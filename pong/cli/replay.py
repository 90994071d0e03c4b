"""`pong replay`: watch a replay, or with no window describe it, check it or make a GIF of it.

A "point" is the stretch of a match that leads up to one goal. A "rule" is a user's function that
replaces the paddle's deflection.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pong.cli.options import (
    TIME_LIMIT,
    USER_MISTAKE,
    Commands,
    add_command,
    add_rule,
    load_rule,
    open_store,
)
from pong.cli.screens import open_window
from pong.physics.world import TICK_RATE
from pong.players.watchdog import interrupting_stuck_code
from pong.replay.file import SUFFIX, ReplayError, load
from pong.replay.highlights import Highlights, Point, clock
from pong.replay.library import Library
from pong.replay.replay import Replay
from pong.replay.rerun import RULES_CHANGED, Rerun, by_todays_rules
from pong.storage.files import require_replaceable
from pong.storage.names import printable

if TYPE_CHECKING:
    from pong.ui.app import App

_DIFFERS = 1  # the exit status when --check finds a difference


def register(commands: Commands) -> None:
    parser = add_command(commands, "replay", "watch, check or share a saved match", run)
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="default: the list of your replays, or for the options below the newest of them",
    )
    parser.add_argument("--json", action="store_true", help="describe it, with no window")
    parser.add_argument(
        "--check", action="store_true", help="play its moves again, and name a tick that differs"
    )
    parser.add_argument("--gif", type=Path, metavar="OUT", help="save its best rally as a GIF")
    parser.add_argument("--point", type=int, metavar="N", help="for --gif: this point instead")
    add_rule(parser)


def run(options: argparse.Namespace) -> int:
    """Watch the replay, or study it with no window, and return the exit status."""
    if options.point is not None and not options.gif:
        return _refuse("--point goes with --gif")
    if options.gif and (refusal := _gif_refusal(options.gif)):
        return _refuse(f"{options.gif}: {refusal}. The form is: pong replay FILE --gif OUT.gif")

    path = options.file
    no_window = options.json or options.check or options.gif
    if no_window and not path:
        path = _newest_replay()
        if not path:
            return _refuse("no replay has been saved yet, so name a FILE")
    try:
        if no_window:
            return _run_without_window(load(path), options)
        return _watch(load(path) if path else None, options)
    except ReplayError as error:
        return _refuse(f"{path}: {error}")


def _newest_replay() -> Path | None:
    newest_first = Library().files()
    return newest_first[0] if newest_first else None


def _gif_refusal(path: Path) -> str | None:
    """Return why a GIF may not be saved at this path, or None if it may."""
    try:
        require_replaceable(path, "a GIF", b"GIF8")  # every GIF starts with these bytes
    except FileExistsError:
        return "the GIF would take the place of a file that is not a GIF"
    return "a GIF can't have a replay's name" if path.suffix.lower() == SUFFIX else None


def _refuse(reason: str) -> int:
    """Print why the command can't go on, and return its exit status."""
    print("pong:", printable(reason), file=sys.stderr)
    return USER_MISTAKE


def _run_without_window(replay: Replay, options: argparse.Namespace) -> int:
    """Do what --check, --gif and --json ask for, with no window, and return the exit status."""
    highlights = Highlights(replay)
    report = _describe(replay, highlights)  # printed with --json
    lines = []  # printed without it
    status = 0
    if options.check:
        difference = _first_difference(replay, options)
        lines.append(_verdict(replay, difference))
        if difference:
            tick, _ = difference
            report["check"] = {"same": False, "first_difference": tick}
            status = _DIFFERS
        else:
            report["check"] = {"same": True, "first_difference": None}
    if options.gif:
        from pong.replay.gif import save_gif  # keeps Pillow out of every other command

        save_gif(replay, _chosen_point(highlights, options.point), options.gif)
        lines.append(f"Saved {options.gif}")
    print(json.dumps(report, indent=2) if options.json else "\n".join(lines))
    return status


def _first_difference(replay: Replay, options: argparse.Namespace) -> tuple[int, str] | None:
    """Play the replay's moves again, and return the first tick that differs and what differs."""
    rule = options.rule.load(replay.header.seed) if options.rule else None
    rerun = Rerun(replay, rule)
    with interrupting_stuck_code(after=TIME_LIMIT):
        rerun.play_to(replay.ticks)
    return rerun.first_difference()


def _chosen_point(highlights: Highlights, number: int | None) -> Point:
    """Return the point with this number, counting from 1, or with no number the best rally."""
    if number is None:
        return highlights.best_rally
    count = len(highlights.points)
    if not 1 <= number <= count:
        raise ReplayError(f"it has no point {number}, only 1 to {count}")
    return highlights.points[number - 1]


def _verdict(replay: Replay, difference: tuple[int, str] | None) -> str:
    """Return the result of --check as a sentence."""
    if not difference:
        return f"All {replay.ticks} ticks are the same."
    tick, what = difference
    cause = "" if by_todays_rules(replay.header) else f"; {RULES_CHANGED}"
    return f"It first differs at tick {tick} ({clock(tick)}), in the {what}{cause}."


def _describe(replay: Replay, highlights: Highlights) -> dict[str, Any]:
    """Return what --json prints about a replay."""
    header = replay.header
    left, right = header.names
    fastest = highlights.fastest_shot
    goals = [point for point in highlights.points if point.scorer]
    return {
        "players": {"left": left, "right": right},
        "winner": header.winner,
        "score": header.score,
        "seconds": header.seconds,
        "ticks": header.ticks,
        "longest_rally": highlights.best_rally.rally,
        "fastest_shot": round(fastest.velocity.length) if fastest else None,
        "points": [
            {"seconds": round(goal.end / TICK_RATE, 2), "scorer": goal.scorer, "rally": goal.rally}
            for goal in goals
        ],
        **header.model_dump(include={"version", "seed", "rules_version", "rules", "rule"}),
    }


def _watch(replay: Replay | None, options: argparse.Namespace) -> int:
    """Open the window at this replay, or with None at the list of replays."""
    store = open_store(options)
    rule = load_rule(options, seed=replay.header.seed if replay else None)

    def start(app: App) -> None:
        from pong.ui.screens.replays.listing import ReplaysScreen
        from pong.ui.screens.replays.viewer import ReplayScreen

        app.rule = rule
        app.push(ReplayScreen(app, replay) if replay else ReplaysScreen(app))

    return open_window(store, start)
