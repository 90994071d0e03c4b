"""`pong tournament`: a league of bots and levels."""

import argparse
import csv
import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from pong.cli.long_runs import LongRun, add_seed_and_jobs, progress_bar
from pong.cli.options import (
    USER_MISTAKE,
    Commands,
    add_command,
    add_json_or_csv,
    count,
    open_store,
    player_type,
)
from pong.court import SIDES
from pong.players.bot import helpers_among
from pong.storage.names import escaped
from pong.study.pool import cores
from pong.study.tournament import Standing, Tournament, by_name

_MOST_PLAYERS = 200
_STYLE_COLUMNS = ("ms_a_move", "share_returned", "top", "middle", "bottom", "beaten_by")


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
        "--matches", type=count, default=10, metavar="N", help="for each pair (default: 10)"
    )
    add_seed_and_jobs(parser)
    parser.add_argument("--save-replays", type=Path, metavar="DIR", help="save every match there")
    add_json_or_csv(parser)


def _players(text: str) -> list[str]:
    try:
        return [player_type(human=False)(text)]
    except argparse.ArgumentTypeError:
        if not (text and Path(text).is_dir()):
            raise
    files = sorted(each for each in Path(text).glob("[!_.]*.py") if each.is_file())
    for helper in helpers_among(files):
        print(
            escaped(f"Passed over {helper}: it has no function or method called move."),
            file=sys.stderr,
        )
        files.remove(helper)
    if not files:
        raise argparse.ArgumentTypeError(
            f"there is no .py file in the folder {text!r} that is a bot"
        )
    return [str(file) for file in files]


def run(options: argparse.Namespace) -> int:
    settings = open_store(options).current
    players = by_name(player for group in options.players for player in group)
    if not 2 <= len(players) <= _MOST_PLAYERS:
        needs = f"from 2 to {_MOST_PLAYERS} different players, not {len(players)}"
        print(f"pong: a tournament needs {needs}", file=sys.stderr)
        return USER_MISTAKE
    rounds = (options.matches + 1) // 2
    if options.matches % 2:
        print(f"Playing {2 * rounds} matches a pair, half from each side.", file=sys.stderr)
    if options.save_replays:
        options.save_replays.mkdir(parents=True, exist_ok=True)

    league = Tournament(players, rounds, options.seed, options.save_replays)
    progress = league.play(settings, options.time_limit, options.jobs or cores())
    with LongRun() as long_run:
        with long_run.playing(), progress_bar() as bar, closing(progress):
            task = bar.add_task("Playing", total=league.size)
            for done in progress:
                bar.update(task, completed=done)
        long_run.report(len(league.results()), league.size)
        if options.json:
            stopped, values = bool(long_run.status), settings.model_dump(mode="json")
            print(
                json.dumps(
                    _as_data(league) | {"interrupted": stopped, "settings": values}, indent=2
                )
            )
        elif options.csv:
            csv.writer(sys.stdout, lineterminator="\n").writerows(_as_cells(league.standings()))
        else:
            print(_as_text(league))
    return long_run.status


def _summary(standing: Standing) -> dict[str, Any]:
    value, low, high = (round(each, 1) for each in standing.rating)
    return {
        "name": standing.name,
        "rating": value,
        "rating_low": low,
        "rating_high": high,
        "wins": sum(standing.wins.values()),
        "losses": sum(standing.losses.values()),
        "forfeits": standing.forfeits.total(),
    }


def _as_data(league: Tournament) -> dict[str, Any]:
    standings = [
        _summary(each)
        | {"player": league.players[each.name], "wins_against": each.wins}
        | {"forfeit_reasons": each.forfeits, "ranked": each.ranked}
        | each.profile.as_data(places=0)
        for each in league.standings()
    ]
    results = [
        dict(zip(SIDES, pairing.names, strict=True))
        | {"seed": pairing.seed, "winner": winner, "score": score, "forfeits": forfeits}
        for pairing, winner, score, forfeits in league.results()
    ]
    return {
        "standings": standings,
        "matches_per_pair": 2 * league.rounds,
        "seed": league.seed,
        "results": results,
    }


def _as_cells(standings: list[Standing]) -> list[list[object]]:
    names = [each.name for each in standings]
    against = [f"wins against {name}" for name in names]
    rows: list[list[object]] = [
        [*_summary(standings[0]), *against, "forfeit_reasons", "ranked", *_STYLE_COLUMNS]
    ]
    for each in standings:
        wins = map(each.wins.get, names)
        reasons = "; ".join(each.forfeits)
        data = each.profile.as_data(places=0)
        thirds = [round(share, 3) for share in each.profile.thirds]
        style = [data["ms_a_move"], data["share_returned"], *thirds, data["beaten_by"]]
        rows.append([*_summary(each).values(), *wins, reasons, each.ranked, *style])
    return [[_as_cell(value) for value in row] for row in rows]


def _as_cell(value: object) -> object:
    """A spreadsheet would run text that looks like a formula, but not after an apostrophe."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(tuple("=+-@")) + escaped(value)


def _as_text(league: Tournament) -> str:
    standings, results = league.standings(), league.results()
    places = range(1, len(standings) + 1)
    rows = [["", "", "rating", "95% interval", "won", "lost", *map(str, places)]]
    for place, each in zip(places, standings, strict=True):
        value, low, high = (f"{number:z.0f}" for number in each.rating)
        counts = [sum(each.wins.values()), sum(each.losses.values())]
        against = [each.wins.get(rival.name, "-") for rival in standings]
        rating = [value, f"{low} to {high}"] if each.ranked else ["-", "unranked"]
        row = [place, escaped(each.name), *rating, *counts, *against]
        rows.append([str(cell) for cell in row])
    lines = [f"{len(standings)} players, {len(results)} matches, seed {league.seed}", ""]
    lines += _aligned(rows)
    lines += ["", f"Under each number: wins against that player, of {2 * league.rounds}."]
    styles = [_style(place, each) for place, each in enumerate(standings, 1) if each.profile.moves]
    if styles:
        heading = ["", "", "ms a move", "returned", "top", "middle", "bottom", "beaten most by"]
        lines += ["", *_aligned([heading, *styles]), ""]
    if undecided := sum(result.winner is None for result in results):
        lines.append(f"Matches with no winner, which count for nobody: {undecided}.")
    for each in standings:
        for reason, times in each.forfeits.items():
            lines.append(escaped(f"{each.name} forfeited {times}: {reason}"))
    return "\n".join(lines)


def _style(place: int, standing: Standing) -> list[str]:
    profile = standing.profile
    time = profile.as_data(places=0)["ms_a_move"]
    milliseconds = f"{time:g}" if time else "under 1"
    shares = [f"{share:.0%}" for share in (profile.share_returned or 0, *profile.thirds)]
    return [str(place), escaped(standing.name), milliseconds, *shares, profile.beaten_by or "-"]


def _aligned(rows: list[list[str]]) -> list[str]:
    """Names to the left, and all else to the right. Some letters take two cells."""
    widths, lines = [max(map(cell_len, column)) for column in zip(*rows, strict=True)], []
    for cells in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = [gap + cell for gap, cell in zip(gaps, cells, strict=True)]
        padded[1] = cells[1] + gaps[1]
        lines.append("  ".join(padded))
    return lines
