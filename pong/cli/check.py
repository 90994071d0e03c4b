"""`pong check`: what to run on a bot or a content file before handing it in."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from rich.markup import escape

from pong.cli.long_runs import describe_fault, progress_bar, repeating
from pong.cli.options import TIME_LIMIT, Commands, add_command, open_store
from pong.content.base import Content
from pong.content.reading import KINDS, kind_of, read_content
from pong.court import SIDES
from pong.play.inspection import Report, inspect_content
from pong.players.roster import label_of_player, make_player, parse_player
from pong.settings.faults import MOST_SHOWN, SettingsError
from pong.storage.content_files import is_path, locate, own_files, shipped
from pong.storage.names import escaped
from pong.study.pool import Limits
from pong.study.profile import Profile
from pong.study.simulation import Fixture, match_seeds, play_fixtures

Row = dict[str, Any]  # name, kind, ok, problems, notes, and the figures of its kind
_SPARRING = ("normal", "hard")  # whom a bot plays, from each side
_POINTS = 3


def register(commands: Commands) -> None:
    parser = add_command(commands, "check", "check a bot or a content file", run)
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: all the game's content")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    rows = []
    for row in _rows(options):
        rows.append(row)
        if not options.json:
            lines = [line for text in row["problems"] + row["notes"] for line in text.split("\n")]
            verdict = f"{row['name']} ({row['kind']}): {'ok' if row['ok'] else 'NOT OK'}"
            print(*map(escaped, [verdict, *(f"  {line}" for line in lines)]), sep="\n", flush=True)
    if options.json:
        print(json.dumps(rows, indent=2))
    return 0 if all(row["ok"] for row in rows) else 1


def _rows(options: argparse.Namespace) -> Iterator[Row]:
    ours = [path for kind in KINDS for path in shipped(kind).values()]
    for name in options.files or map(str, ours + own_files()):
        named = [path for kind in KINDS for path in locate(kind, name)]
        if ".py" in name.lower() and not is_path(name):
            yield _check_bot(name, options)
        else:
            with progress_bar() as bar:
                bar.add_task(escape(f"Trying {escaped(name)}"), total=None)
                row = _check_content(
                    named[0] if named else Path(name), thorough=bool(options.files)
                )
            yield row


def _check_content(path: Path, *, thorough: bool) -> Row:
    row: Row = {"name": path.stem, "kind": kind_of(path) or "unknown", "file": str(path)}
    try:
        report = inspect_content(read_content(path, Content), path, thorough=thorough)
    except SettingsError as error:
        where = "" if error.source == path else f"{error.source}: "
        report = Report([where + fault for fault in error.faults[:MOST_SHOWN]])
    return (
        row
        | {"ok": not report.problems, "problems": report.problems, "notes": report.notes}
        | report.figures
    )


def _check_bot(name: str, options: argparse.Namespace) -> Row:
    row: Row = {"name": name, "kind": "bot", "ok": False, "problems": [], "notes": []}
    try:
        row["name"] = label_of_player(parse_player(name, human=False))
    except ValueError as error:
        return row | {"problems": [str(error)]}
    base = open_store(options).current
    settings = base.replace({"points_to_win": _POINTS, "win_by_two": False})
    pairs = [pair for level in _SPARRING for pair in ((name, level), (level, name))]
    fixtures = [
        Fixture(
            settings,
            partial(make_player, left),
            partial(make_player, right),
            seed,
            names=(left, right),
            number=number,
        )
        for number, ((left, right), seed) in enumerate(
            zip(pairs, match_seeds(0, len(pairs)), strict=True)
        )
    ]
    profile, score = Profile(), [0, 0]
    results = play_fixtures(fixtures, 1, Limits(TIME_LIMIT), apart=True)
    with progress_bar() as bar, closing(results):
        for fixture, outcome in bar.track(results, len(fixtures), description="Playing"):
            for fault in outcome.faults:
                command = repeating(fixture, fixture.names, base, options)
                problem = "\n".join([fault.reason, *describe_fault(fault, fixture.seed, command)])
                found = {"tick": fault.tick, "seed": fixture.seed, "command": command}
                return row | found | {"problems": [problem]}
            mine = fixture.number % 2
            profile.add(outcome, SIDES[mine])
            score = [score[0] + outcome.score[mine], score[1] + outcome.score[1 - mine]]
    figures = profile.as_data(places=3)
    missed = ", ".join(f"{kind} ({count})" for kind, count in profile.missed.most_common())
    notes = [
        f"Against {' and '.join(_SPARRING)} it won {score[0]} points and lost {score[1]}.",
        f"It takes {figures['ms_a_move']:g} ms a move.",
        f"It returns {profile.share_returned or 0:.0%} of the balls that come to it.",
        "It takes {:.0%} on the top third of its paddle, {:.0%} in the middle and {:.0%} on the "
        "bottom.".format(*profile.thirds),
        f"It is beaten by: {missed or 'nothing'}.",
    ]
    return row | figures | {"ok": True, "notes": notes}
