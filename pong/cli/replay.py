"""`pong replay`: watch a replay, or with no window describe it, check it or make a GIF of it."""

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
from pong.players.watchdog import interrupting_after
from pong.replay.file import SUFFIX, ReplayError, load
from pong.replay.highlights import Highlights, clock
from pong.replay.library import Library
from pong.replay.replay import Replay
from pong.replay.rerun import RULES_CHANGED, Rerun, by_todays_rules
from pong.storage.files import require_replaceable
from pong.storage.names import printable

if TYPE_CHECKING:
    from pong.ui.app import App

_DIFFERS = 1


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
    if options.point is not None and not options.gif:
        return _refuse("--point goes with --gif")
    no_window, path = options.json or options.check or options.gif, options.file
    if options.gif and (refusal := _gif_refusal(options.gif)):
        return _refuse(f"{options.gif}: {refusal}. The form is: pong replay FILE --gif OUT.gif")
    if no_window and not (path := path or next(iter(Library().files()), None)):
        return _refuse("no replay has been saved yet, so name a FILE")
    try:
        replay = load(path) if path else None
        return _study(replay, options) if replay and no_window else _watch(replay, options)
    except ReplayError as error:
        return _refuse(f"{path}: {error}")


def _gif_refusal(path: Path) -> str | None:
    try:
        require_replaceable(path, "a GIF", b"GIF8")
    except FileExistsError:
        return "the GIF would take the place of a file that is not a GIF"
    return "a GIF can't have a replay's name" if path.suffix.lower() == SUFFIX else None


def _refuse(reason: str) -> int:
    print("pong:", printable(reason), file=sys.stderr)
    return USER_MISTAKE


def _study(replay: Replay, options: argparse.Namespace) -> int:
    highlights = Highlights(replay)
    report, lines, difference = _describe(replay, highlights), [], None
    if options.check:
        rerun = Rerun(replay, options.rule and options.rule.load(replay.header.seed))
        with interrupting_after(TIME_LIMIT):
            rerun.play_to(replay.ticks)
        difference = rerun.first_difference()
        report["check"] = {"same": not difference, "first_difference": difference and difference[0]}
        lines.append(_verdict(replay, difference))
    if options.gif:
        from pong.replay.gif import save_gif  # keeps Pillow out of every other command

        points = dict(enumerate(highlights.points, 1))
        if options.point is not None and options.point not in points:
            raise ReplayError(f"it has no point {options.point}, only 1 to {len(points)}")
        save_gif(replay, points.get(options.point, highlights.best_rally), options.gif)
        lines.append(f"Saved {options.gif}")
    print(json.dumps(report, indent=2) if options.json else "\n".join(lines))
    return _DIFFERS if difference else 0


def _verdict(replay: Replay, difference: tuple[int, str] | None) -> str:
    if not difference:
        return f"All {replay.ticks} ticks are the same."
    tick, what = difference
    cause = "" if by_todays_rules(replay.header) else f"; {RULES_CHANGED}"
    return f"It first differs at tick {tick} ({clock(tick)}), in the {what}{cause}."


def _describe(replay: Replay, highlights: Highlights) -> dict[str, Any]:
    header, fastest = replay.header, highlights.fastest_shot
    return {
        "players": {"left": header.names[0], "right": header.names[1]},
        "winner": header.winner,
        "score": header.score,
        "seconds": header.seconds,
        "ticks": header.ticks,
        "longest_rally": highlights.best_rally.rally,
        "fastest_shot": fastest and round(fastest.velocity.length),
        "points": [
            {"seconds": round(end / TICK_RATE, 2), "scorer": scorer, "rally": rally}
            for _, end, scorer, rally in highlights.points
            if scorer
        ],
        **header.model_dump(include={"version", "seed", "rules_version", "rules", "rule"}),
    }


def _watch(replay: Replay | None, options: argparse.Namespace) -> int:
    store = open_store(options)

    rule = load_rule(options, replay.header.seed if replay else None)

    def start(app: App) -> None:
        from pong.ui.screens.replays.listing import ReplaysScreen
        from pong.ui.screens.replays.viewer import ReplayScreen

        app.rule = rule
        app.push(ReplayScreen(app, replay) if replay else ReplaysScreen(app))

    return open_window(store, start)
