"""`pong tournament`: a league of bots and levels."""

import argparse
import csv
import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pong.cli.options import (
    INTERRUPTED,
    USER_MISTAKE,
    Commands,
    add_command,
    add_json_or_csv,
    count,
    number_from,
    open_store,
    player_type,
)
from pong.cli.series import add_seed_and_jobs, progress_bar
from pong.match.court import SIDES
from pong.storage.names import escaped

if TYPE_CHECKING:
    from pong.study.tournament import Standing, Tournament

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
        "--matches", type=count, default=10, metavar="N", help="for each pair (default: 10)"
    )
    add_seed_and_jobs(parser)
    parser.add_argument(
        "--time-limit",
        type=number_from(0.1, 3600),
        default=5.0,
        metavar="SECONDS",
        help="of CPU time for one move, after which a bot forfeits (default: 5)",
    )
    parser.add_argument("--save-replays", type=Path, metavar="DIR", help="save every match there")
    add_json_or_csv(parser)


def _players(text: str) -> list[str]:
    try:
        return [player_type(human=False)(text)]
    except argparse.ArgumentTypeError:
        if not (text and Path(text).is_dir()):
            raise
    files = [each for each in Path(text).glob("[!_.]*.py") if each.is_file()]
    if not files:
        raise argparse.ArgumentTypeError(f"there is no .py file in the folder {text!r}")
    return [str(file) for file in files]


def run(options: argparse.Namespace) -> int:
    # Imported here to keep them out of the game's start-up.
    from pong.study.pool import cores
    from pong.study.tournament import Tournament, by_name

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

    league, interrupted = Tournament(players, rounds, options.seed, options.save_replays), False
    bar = progress_bar()
    progress = league.play(settings, options.time_limit, options.jobs or cores())
    try:
        with bar, closing(progress):
            task = bar.add_task("Playing", total=league.size)
            for done in progress:
                bar.update(task, completed=done)
    except KeyboardInterrupt:
        interrupted = True
        print(f"Stopped after {len(league.results())} of {league.size} matches.", file=sys.stderr)

    if options.json:
        extras = {"interrupted": interrupted, "settings": settings.model_dump(mode="json")}
        print(json.dumps(_as_data(league) | extras, indent=2))
    elif options.csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows(_as_cells(league.standings()))
    else:
        print(_as_text(league))
    return INTERRUPTED if interrupted else 0


def _summary(standing: "Standing") -> dict[str, Any]:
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


def _as_data(league: "Tournament") -> dict[str, Any]:
    standings = [
        _summary(each)
        | {"player": league.players[each.name], "wins_against": each.wins}
        | {"forfeit_reasons": each.forfeits}
        for each in league.standings()
    ]
    results = [
        dict(zip(SIDES, pairing.names, strict=True))
        | {"seed": pairing.seed, "winner": winner, "score": score, "forfeits": forfeits}
        for pairing, winner, score, forfeits, _ in league.results()
    ]
    return {
        "standings": standings,
        "matches_per_pair": 2 * league.rounds,
        "seed": league.seed,
        "results": results,
    }


def _as_cells(standings: list["Standing"]) -> list[list[object]]:
    names = [each.name for each in standings]
    against = [f"wins against {name}" for name in names]
    rows: list[list[object]] = [[*_summary(standings[0]), *against, "forfeit_reasons"]]
    for each in standings:
        rows.append(
            [*_summary(each).values(), *map(each.wins.get, names), "; ".join(each.forfeits)]
        )
    return [[_as_cell(value) for value in row] for row in rows]


def _as_cell(value: object) -> object:
    """A spreadsheet would run text that looks like a formula, but not after an apostrophe."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(tuple("=+-@")) + escaped(value)


def _as_text(league: "Tournament") -> str:
    from rich.cells import cell_len

    standings, results = league.standings(), league.results()
    places = range(1, len(standings) + 1)
    rows = [["", "", "rating", "95% interval", "won", "lost", *map(str, places)]]
    for place, each in zip(places, standings, strict=True):
        value, low, high = (f"{number:z.0f}" for number in each.rating)
        counts = [sum(each.wins.values()), sum(each.losses.values())]
        against = [each.wins.get(rival.name, "-") for rival in standings]
        row = [place, escaped(each.name), value, f"{low} to {high}", *counts, *against]
        rows.append([str(cell) for cell in row])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = [f"{len(standings)} players, {len(results)} matches, seed {league.seed}", ""]
    for cells in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = [gap + cell for gap, cell in zip(gaps, cells, strict=True)]
        padded[1] = cells[1] + gaps[1]
        lines.append("  ".join(padded))
    lines += ["", f"Under each number: wins against that player, of {2 * league.rounds}."]
    if undecided := sum(result.winner is None for result in results):
        lines.append(f"Matches with no winner, which count for nobody: {undecided}.")
    for each in standings:
        for reason, times in each.forfeits.items():
            lines.append(escaped(f"{each.name} forfeited {times}: {reason}"))
    return "\n".join(lines)
