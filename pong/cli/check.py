"""`pong check`: what to run on a bot, a content file or a pack before handing it in.

A "row" is the result for one bot or file, as a dict that --json prints. A "fixture" is a match that
is yet to be played. A "fault" is the failure of a bot's code.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from pong.cli.check_content import (
    Row,
    rows_for,
    rows_for_our_files,
    rows_for_the_players_files,
    summary_of_our_files,
)
from pong.cli.long_runs import command_to_repeat, describe_fault, progress_bar
from pong.cli.options import TIME_LIMIT, Commands, add_command, open_store, overrides_of
from pong.court import INDEX, OTHER, Side
from pong.players.roster import is_bot, label_of_player, make_player, parse_player
from pong.settings.faults import check
from pong.settings.presets import with_preset
from pong.settings.schema import Settings
from pong.storage.names import escaped
from pong.study.pool import Limits
from pong.study.profile import Profile
from pong.study.simulation import Fault, Fixture, match_seeds, play_fixtures

_SPARRING_LEVELS = ("normal", "hard")  # whom a bot plays, from each side
_POINTS_TO_WIN = 3


def register(commands: Commands) -> None:
    parser = add_command(commands, "check", "check a bot, a content file or a pack", run)
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="a bot, content or a pack, by path or by name (default: your content and the game's)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    """Check each file and print its row. Return the exit status, which is 1 if any is not ok."""
    settings = _settings_for_content(options)
    rows = []
    for row in _rows(options, settings):
        rows.append(row)
        if not options.json:
            _print_row(row)  # at once, as the next may take a while
    if options.json:
        print(json.dumps(rows, indent=2))
    return 0 if all(row["ok"] for row in rows) else 1


def _settings_for_content(options: argparse.Namespace) -> Settings:
    """Return the defaults, with what the command line lays over them.

    The player's own settings.toml is left out, so that a file's figures are the same for everyone.
    """
    if options.settings:  # a file that is named with --settings does count
        return open_store(options).current
    defaults = with_preset(Settings(), options.preset)
    return check(overrides_of(options).items(), source="--set", over=defaults)


def _rows(options: argparse.Namespace, settings: Settings) -> Iterator[Row]:
    """Yield a row for each bot and each content file that is to be checked."""
    if not options.files:
        yield from rows_for_the_players_files()
        # Trying out the game's own files is slow, and only the JSON shows their figures.
        yield from rows_for_our_files() if options.json else summary_of_our_files()
    for name in options.files:
        if is_bot(name):
            yield _check_bot(name, options)
        else:
            yield from rows_for(name, settings)


def _print_row(row: Row) -> None:
    verdict = "ok" if row["ok"] else "NOT OK"
    print(escaped(f"{row['name']} ({row['kind']}): {verdict}"))
    for text in row["problems"] + row["notes"]:
        for line in text.split("\n"):
            print(escaped(f"  {line}"))
    sys.stdout.flush()


def _check_bot(name: str, options: argparse.Namespace) -> Row:
    """Play a bot in a few short matches, and report its first failure or else how it plays."""
    row: Row = {"name": name, "kind": "bot", "ok": False, "problems": [], "notes": []}
    try:
        row["name"] = label_of_player(parse_player(name, human=False))
    except ValueError as error:
        return row | {"problems": [str(error)]}

    settings = open_store(options).current
    fixtures = _sparring_fixtures(name, settings)
    profile = Profile()  # sums up how it plays: its time, returns and misses
    points_won = 0
    points_lost = 0
    # `apart` plays in another process, so that a bot which crashes can't end this one.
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
    seeds = match_seeds(seed=0, matches=len(pairs))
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
    """Return a few sentences on how a bot played in its trial matches."""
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
