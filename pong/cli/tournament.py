"""`pong tournament`: a league of bots and levels."""

import argparse
import csv
import json
import sys
from contextlib import closing
from pathlib import Path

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


def _players(text: str) -> list[str]:
    """Read one player, or a folder as all the bots in it, as an argparse `type`."""
    parse_one = player_type(human=False)
    try:
        return [parse_one(text)]
    except argparse.ArgumentTypeError:
        if not text or not Path(text).is_dir():
            raise
    bots = _bots_in(Path(text))
    if not bots:
        message = f"there is no .py file in the folder {text!r} that is a bot"
        raise argparse.ArgumentTypeError(message)
    return [str(bot) for bot in bots]


def _bots_in(folder: Path) -> list[Path]:
    """Return the .py files in a folder that are bots. A leading _ or dot hides a file."""
    files = sorted(path for path in folder.glob("[!_.]*.py") if path.is_file())
    for helper in helpers_among(files):
        notice = f"Passed over {helper}: it has no function or method called move."
        print(escaped(notice), file=sys.stderr)
        files.remove(helper)
    return files


def run(options: argparse.Namespace) -> int:
    settings = open_store(options).current
    players = by_name(player for group in options.players for player in group)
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
