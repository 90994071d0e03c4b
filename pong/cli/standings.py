"""A tournament's standings, in the three forms that can be printed: JSON, CSV and text.

A `Standing` is one player's row. Its `wins` and `losses` are counted by rival, and its `forfeits`
by reason. Its `profile` says how it plays, and `thirds` are its shares of returns from the top,
middle and bottom of the paddle. A player that only ever forfeited is not `ranked`.
"""

from typing import Any

from rich.cells import cell_len

from pong.storage.names import escaped
from pong.study.tournament import Result, Standing, Tournament

_FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet would run a cell that begins so
_NAME_COLUMN = 1  # in both text tables, after the player's place


def as_data(league: Tournament) -> dict[str, Any]:
    """Return the standings and every match's result, for JSON."""
    return {
        "standings": [_standing_as_data(standing, league) for standing in league.standings()],
        "matches_per_pair": 2 * league.rounds,  # in a round, a pair plays once from each side
        "seed": league.seed,
        "results": [_result_as_data(result) for result in league.results()],
    }


def _summary(standing: Standing) -> dict[str, Any]:
    """Return the fields that a player's row begins with, in JSON and CSV alike."""
    return {
        "name": standing.name,
        "rating": round(standing.rating.value, 1),
        "rating_low": round(standing.rating.low, 1),
        "rating_high": round(standing.rating.high, 1),
        "wins": sum(standing.wins.values()),
        "losses": sum(standing.losses.values()),
        "forfeits": standing.forfeits.total(),
    }


def _standing_as_data(standing: Standing, league: Tournament) -> dict[str, Any]:
    return {
        **_summary(standing),
        "player": league.players[standing.name],
        "wins_against": standing.wins,
        "forfeit_reasons": standing.forfeits,
        "ranked": standing.ranked,
        **standing.profile.as_data(places=0),
    }


def _result_as_data(result: Result) -> dict[str, Any]:
    return {
        "left": result.pairing.name_on("left"),
        "right": result.pairing.name_on("right"),
        "seed": result.pairing.seed,
        "winner": result.winner,
        "score": result.score,
        "forfeits": result.forfeits,
    }


def as_cells(standings: list[Standing]) -> list[list[object]]:
    """Return the standings for CSV: a row of headings, and then a row for each player."""
    records = [_csv_record(standing, standings) for standing in standings]
    headings = list(records[0])
    rows = [headings] + [list(record.values()) for record in records]
    return [[_safe_in_a_spreadsheet(value) for value in row] for row in rows]


def _csv_record(standing: Standing, everyone: list[Standing]) -> dict[str, Any]:
    """Return one player's cells, by heading."""
    wins = {f"wins against {rival.name}": standing.wins.get(rival.name) for rival in everyone}
    profile = standing.profile.as_data(places=0)
    top, middle, bottom = standing.profile.thirds
    return {
        **_summary(standing),
        **wins,
        "forfeit_reasons": "; ".join(standing.forfeits),
        "ranked": standing.ranked,
        "ms_a_move": profile["ms_a_move"],
        "share_returned": profile["share_returned"],
        "top": round(top, 3),
        "middle": round(middle, 3),
        "bottom": round(bottom, 3),
        "beaten_by": profile["beaten_by"],
    }


def _safe_in_a_spreadsheet(value: object) -> object:
    """Escape text, and put an apostrophe before any that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith(_FORMULA_STARTS):
        return "'" + escaped(value)
    return escaped(value)


def as_text(league: Tournament) -> str:
    """Return a table of ratings and wins, a table of how each player plays, and any forfeits."""
    standings = league.standings()
    results = league.results()
    lines = [f"{len(standings)} players, {len(results)} matches, seed {league.seed}", ""]
    lines += _ratings_table(standings)
    lines += ["", f"Under each number: wins against that player, of {2 * league.rounds}."]
    if any(standing.profile.moves for standing in standings):
        lines += ["", *_profiles_table(standings), ""]
    if undecided := sum(result.winner is None for result in results):
        lines.append(f"Matches with no winner, which count for nobody: {undecided}.")
    for standing in standings:
        for reason, times in standing.forfeits.items():
            lines.append(escaped(f"{standing.name} forfeited {times}: {reason}"))
    return "\n".join(lines)


def _ratings_table(standings: list[Standing]) -> list[str]:
    """Return the lines of a table of each player's rating, and its wins against each other one."""
    places = [str(place) for place in range(1, len(standings) + 1)]
    rows = [["", "", "rating", "95% interval", "won", "lost", *places]]
    for place, standing in zip(places, standings, strict=True):
        row = [place, escaped(standing.name)]
        if standing.ranked:
            rating = standing.rating
            row += [f"{rating.value:z.0f}", f"{rating.low:z.0f} to {rating.high:z.0f}"]
        else:
            row += ["-", "unranked"]
        row.append(str(sum(standing.wins.values())))
        row.append(str(sum(standing.losses.values())))
        row += [str(standing.wins.get(rival.name, "-")) for rival in standings]
        rows.append(row)
    return _aligned(rows)


def _profiles_table(standings: list[Standing]) -> list[str]:
    """Return the lines of a table of how each player plays, leaving out any that never moved."""
    rows = [["", "", "ms a move", "returned", "top", "middle", "bottom", "beaten most by"]]
    for place, standing in enumerate(standings, start=1):
        profile = standing.profile
        if not profile.moves:
            continue
        ms_a_move = profile.as_data(places=0)["ms_a_move"]
        row = [str(place), escaped(standing.name)]
        row.append(f"{ms_a_move:g}" if ms_a_move else "under 1")
        row.append(f"{profile.share_returned or 0:.0%}")
        row += [f"{share:.0%}" for share in profile.thirds]
        row.append(profile.beaten_by or "-")
        rows.append(row)
    return _aligned(rows)


def _aligned(rows: list[list[str]]) -> list[str]:
    """Return a line for each row, with names aligned to the left and all else to the right."""
    columns = zip(*rows, strict=True)
    # cell_len, since some letters take two cells of a terminal.
    widths = [max(cell_len(text) for text in column) for column in columns]
    lines = []
    for row in rows:
        padded = []
        for column, text in enumerate(row):
            gap = " " * (widths[column] - cell_len(text))
            padded.append(text + gap if column == _NAME_COLUMN else gap + text)
        lines.append("  ".join(padded))
    return lines
