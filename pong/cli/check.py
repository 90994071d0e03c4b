"""`pong check`: what to run on a bot or a content file before handing it in."""

import argparse
import json
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from rich.markup import escape

from pong.cli.long_runs import command_to_repeat, describe_fault, progress_bar
from pong.cli.options import TIME_LIMIT, Commands, add_command, open_store
from pong.content.base import Content
from pong.content.catalogue import Entry, catalogue
from pong.content.reading import KINDS
from pong.court import INDEX, OTHER, Side
from pong.play.inspection import Report, inspect_content
from pong.players.roster import is_bot, label_of_player, make_player, parse_player
from pong.settings.faults import MOST_SHOWN, SettingsError
from pong.settings.schema import Settings
from pong.storage.installed import installed
from pong.storage.names import escaped
from pong.storage.packs import shipped
from pong.study.pool import Limits
from pong.study.profile import Profile
from pong.study.simulation import Fault, Fixture, match_seeds, play_fixtures

Row = dict[str, Any]  # name, kind, ok, problems, notes, and the figures of its kind
_SPARRING_LEVELS = ("normal", "hard")  # whom a bot plays, from each side
_POINTS_TO_WIN = 3


def register(commands: Commands) -> None:
    parser = add_command(commands, "check", "check a bot or a content file", run)
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: all the game's content")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    rows = []
    for name in options.files or _all_content_files():
        row = _check(name, options)
        rows.append(row)
        if not options.json:
            _print_row(row)  # at once, as the next may take a while
    if options.json:
        print(json.dumps(rows, indent=2))
    return 0 if all(row["ok"] for row in rows) else 1


def _all_content_files() -> list[str]:
    """Return the paths of the game's content files, and then of the user's."""
    ours = [path for kind in KINDS for path in shipped(kind).values()]
    own = [file for pack in installed().packs.values() for file in pack.files]
    return [str(path) for path in [*ours, *own]]


def _print_row(row: Row) -> None:
    verdict = "ok" if row["ok"] else "NOT OK"
    print(escaped(f"{row['name']} ({row['kind']}): {verdict}"))
    for text in row["problems"] + row["notes"]:
        for line in text.split("\n"):
            print(escaped(f"  {line}"))
    sys.stdout.flush()


def _check(name: str, options: argparse.Namespace) -> Row:
    """Check a bot, or a content file that is given by its name or its path."""
    if is_bot(name):
        return _check_bot(name, options)
    found = [place for kind in KINDS for place in installed().locate(kind, name)]
    entry = catalogue().entry_at(found[0]) if found else catalogue().at_path(Path(name))
    with progress_bar() as bar:
        bar.add_task(escape(f"Trying {escaped(name)}"), total=None)
        return _check_content(entry, thorough=bool(options.files))


def _check_content(entry: Entry[Content], *, thorough: bool) -> Row:
    path = entry.places[0].file
    try:
        report = inspect_content(entry.content(), thorough=thorough)
    except SettingsError as error:
        # The fault may lie in another file, which this one names.
        where = "" if error.source == path else f"{error.source}: "
        report = Report([where + fault for fault in error.faults[:MOST_SHOWN]])
    return {
        "name": Path(path.file_name).stem,
        "kind": entry.kind or "unknown",
        "file": str(path),
        "ok": not report.problems,
        "problems": report.problems,
        "notes": report.notes,
        **report.figures,
    }


def _check_bot(name: str, options: argparse.Namespace) -> Row:
    """Play a bot in a few short matches, and report its first failure or else how it plays."""
    row: Row = {"name": name, "kind": "bot", "ok": False, "problems": [], "notes": []}
    try:
        row["name"] = label_of_player(parse_player(name, human=False))
    except ValueError as error:
        return row | {"problems": [str(error)]}

    settings = open_store(options).current
    fixtures = _sparring_fixtures(name, settings)
    profile = Profile()
    points_won = 0
    points_lost = 0
    results = play_fixtures(fixtures, workers=1, limits=Limits(TIME_LIMIT), apart=True)
    with progress_bar() as bar, closing(results):
        for fixture, outcome in bar.track(results, len(fixtures), description="Playing"):
            if outcome.faults:
                command = command_to_repeat(fixture, fixture.names, settings, options)
                return row | _failure_fields(outcome.faults[0], fixture.seed, command)
            side: Side = "left" if fixture.names[INDEX["left"]] == name else "right"
            profile.add(outcome, side)
            points_won += outcome.score[INDEX[side]]
            points_lost += outcome.score[INDEX[OTHER[side]]]
    notes = _notes_on_play(profile, points_won, points_lost)
    return row | profile.as_data(places=3) | {"ok": True, "notes": notes}


def _sparring_fixtures(bot: str, settings: Settings) -> list[Fixture]:
    """Return a short match for the bot against each sparring level, from each side."""
    short_match = settings.replace({"points_to_win": _POINTS_TO_WIN, "win_by_two": False})
    pairs = []
    for level in _SPARRING_LEVELS:
        pairs.append((bot, level))
        pairs.append((level, bot))
    seeds = match_seeds(0, len(pairs))
    return [
        Fixture(
            short_match,
            left=partial(make_player, left),
            right=partial(make_player, right),
            seed=seed,
            names=(left, right),
        )
        for (left, right), seed in zip(pairs, seeds, strict=True)
    ]


def _failure_fields(fault: Fault, seed: int, command: str) -> Row:
    """Return the part of a row that says how a bot failed, and what command repeats that."""
    return {
        "tick": fault.tick,
        "seed": seed,
        "command": command,
        "problems": [describe_fault(fault, seed, command)],
    }


def _notes_on_play(profile: Profile, points_won: int, points_lost: int) -> list[str]:
    levels = " and ".join(_SPARRING_LEVELS)
    ms_a_move = profile.as_data(places=3)["ms_a_move"]
    top, middle, bottom = profile.thirds
    missed = ", ".join(f"{kind} ({count})" for kind, count in profile.missed.most_common())
    return [
        f"Against {levels} it won {points_won} points and lost {points_lost}.",
        f"It takes {ms_a_move:g} ms a move.",
        f"It returns {profile.share_returned or 0:.0%} of the balls that come to it.",
        f"It takes {top:.0%} on the top third of its paddle, {middle:.0%} in the middle "
        f"and {bottom:.0%} on the bottom.",
        f"It is beaten by: {missed or 'nothing'}.",
    ]
