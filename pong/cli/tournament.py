"""`pong tournament`: a league of bots and levels."""

import argparse
import csv
import json
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pong.cli.long_runs import LongRun, add_seed_and_jobs, progress_bar
from pong.cli.options import (
    USER_MISTAKE,
    Commands,
    add_command,
    add_json_or_csv,
    open_store,
    player_type,
    positive_count,
)
from pong.cli.standings import as_cells, as_data, as_text
from pong.players.bot import helpers_among
from pong.players.levels import LEVELS
from pong.settings.schema import Settings
from pong.storage.names import escaped
from pong.study.pool import cores
from pong.study.tournament import Tournament, by_name

_MOST_PLAYERS = 200


def register(commands: Commands) -> None:
    parser = add_command(commands, "tournament", "play a league of bots and levels", run)
    parser.add_argument(
        "players",
        type=_players,
        nargs="+",
        metavar="P_OR_FOLDER",
        help="a level, FILE.py[:NAME], or a folder of such files; they run with no sandbox",
    )
    parser.add_argument(
        "--matches",
        type=positive_count,
        default=10,
        metavar="N",
        help="for each pair (default: 10)",
    )
    add_seed_and_jobs(parser)
    parser.add_argument("--save-replays", type=Path, metavar="DIR", help="save every match there")
    add_json_or_csv(parser)


class _Entry(NamedTuple):
    """One player in the league."""

    player: str  # as a command line would give it
    name: str = ""  # for a bot that takes its name from its own folder


def _players(text: str) -> list[_Entry]:
    """Read one player, or a folder as all the bots in it, as an argparse `type`."""
    parse_one = player_type(human=False)
    try:
        return [_Entry(parse_one(text))]
    except argparse.ArgumentTypeError:  # it is no player, but it may be a folder of them
        if not text or not Path(text).is_dir():
            raise
    entries = [_Entry(str(bot)) for bot in _bots_in(Path(text))]
    for folder in _folders_with_code(Path(text)):
        entries += _entries_from(folder)
    if not entries:
        message = f"there is no .py file in the folder {text!r} that is a bot"
        raise argparse.ArgumentTypeError(message)
    return entries


def _entries_from(folder: Path) -> list[_Entry]:
    """Enter the bots in one entrant's folder under its name, and say what is passed over."""
    if folder.name.startswith(("_", ".")):
        _pass_over(folder, "its name starts with _ or a dot")
        return []
    bots = _bots_in(folder)
    if not bots:
        _pass_over(folder, "no bot lies directly in it")
        return []
    for inner in _folders_with_code(folder):
        _pass_over(inner, "bots are looked for only one folder down")
    if len(bots) == 1:
        return [_Entry(str(bots[0]), folder.name)]
    return [_Entry(str(bot), f"{folder.name}/{bot.stem}") for bot in bots]


def _folders_with_code(folder: Path) -> list[Path]:
    """Return the folders in a folder that hold a .py file, at any depth."""
    return [inner for inner in sorted(folder.glob("*/")) if any(inner.rglob("*.py"))]


def _bots_in(folder: Path) -> list[Path]:
    """Return the .py files in a folder that are bots. A leading _ or dot hides a file."""
    files = sorted(path for path in folder.glob("[!_.]*.py") if path.is_file())
    for helper in helpers_among(files):
        _pass_over(helper, "it has no function or method called move")
        files.remove(helper)
    return files


def _pass_over(path: Path, reason: str) -> None:
    print(escaped(f"Passed over {path}: {reason}."), file=sys.stderr)


def _named_players(entries: list[_Entry]) -> dict[str, str]:
    """Map each player's name in the league to that player, as a command line would give it.

    A bot from an entrant's own folder is named after that folder. If another player has that name
    too, the bot goes by its path.
    """
    players = by_name(entry.player for entry in entries)  # each under its shortest name
    folder_names = {entry.player: entry.name for entry in entries if entry.name}
    named = {name: player for name, player in players.items() if player not in folder_names}
    for player in players.values():
        if player not in folder_names:
            continue
        name = folder_names[player]
        is_shared = list(folder_names.values()).count(name) > 1
        is_taken = is_shared or name in named or name in LEVELS
        named[player if is_taken else name] = player
    return dict(sorted(named.items()))


def run(options: argparse.Namespace) -> int:
    """Play the league, print its standings, and return the exit status."""
    settings = open_store(options).current
    players = _named_players([entry for group in options.players for entry in group])
    if not 2 <= len(players) <= _MOST_PLAYERS:
        needs = f"from 2 to {_MOST_PLAYERS} different players, not {len(players)}"
        print(f"pong: a tournament needs {needs}", file=sys.stderr)
        return USER_MISTAKE
    rounds = (options.matches + 1) // 2  # a round has two matches for each pair
    if options.matches % 2 == 1:
        print(f"Playing {2 * rounds} matches a pair, half from each side.", file=sys.stderr)
    if options.save_replays:
        options.save_replays.mkdir(parents=True, exist_ok=True)

    league = Tournament(players, rounds, options.seed, options.save_replays)
    with LongRun() as long_run:
        _play(league, long_run, settings, options)
        if options.json:
            report = as_data(league)
            report["interrupted"] = bool(long_run.status)
            report["settings"] = settings.model_dump(mode="json")
            print(json.dumps(report, indent=2))
        elif options.csv:
            csv.writer(sys.stdout, lineterminator="\n").writerows(as_cells(league.standings()))
        else:
            print(as_text(league))
    return long_run.status


def _play(
    league: Tournament, long_run: LongRun, settings: Settings, options: argparse.Namespace
) -> None:
    """Play the league with a progress bar, to its end or until something stops it."""
    progress = league.play(settings, options.time_limit, workers=options.jobs or cores())
    with long_run.playing(), progress_bar() as bar, closing(progress):
        task = bar.add_task("Playing", total=league.size)
        for done in progress:
            bar.update(task, completed=done)
    long_run.report_early_end(len(league.results()), league.size)
