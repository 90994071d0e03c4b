"""Inspecting a room: a solution and its luck, or else the best attempt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import hypot

from pong.content.challenges import Room
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.physics.vector import clamp
from pong.play.checks.report import PATIENCE, Report
from pong.play.checks.shapes import OFF_THE_COURT, called, misplaced_shapes
from pong.play.luck import exact_luck, random_games
from pong.play.machine import match_for
from pong.play.solver import LEEWAY, Position, Route, Search, is_solved_by
from pong.play.spots import Spot

_EXTRA_TIME = 1.0  # seconds, for the best attempt, and again for an estimate of luck
_MOST_GAMES = 2000  # in an estimate of luck
_MOST_LISTED = 6  # of the things that an attempt leaves
_OFFSETS = "as offsets from -1 (the paddle's bottom) to +1 (its top)"


def inspect_room(room: Room, *, with_luck: bool) -> Report:
    """Find what is misplaced in a room, and try to solve it in par."""
    off_court = list(_rings_and_balls_off_court(room))
    report = Report(problems=[*misplaced_shapes(room), *off_court])
    if off_court:
        return report

    start = Position.at_start(match_for(room), room)
    search = Search(seconds=PATIENCE)
    try:
        solution = search.solve(start, room.par)
    except TimeoutError:
        solution = None
        why_not = f"no solution was found in {PATIENCE} seconds: the room has too many ways to go"
    else:
        why_not = (
            f"it can't be solved in par ({room.par}) "
            "with a tenth of the paddle to spare for each ball"
        )

    if solution is None:
        report.problems.append(why_not)
        _add_best_attempt(report, search, start)
    else:
        _add_solution(report, solution, start)
    if with_luck:
        _add_luck(report, search, start)
    return report


def _rings_and_balls_off_court(room: Room) -> Iterator[str]:
    for number, ring in enumerate(room.ring, 1):
        if _distance_from_court(ring.at) >= ring.radius:
            yield f"{called('ring', number, ring.at)} {OFF_THE_COURT}"
    for number, ball in enumerate(room.ball, 1):
        if _distance_from_court(ball.at) > 0:
            yield f"{called('ball', number, ball.at)} {OFF_THE_COURT}"


def _distance_from_court(place: tuple[float, float]) -> float:
    x, y = place
    return hypot(x - clamp(x, 0, COURT_WIDTH), y - clamp(y, 0, COURT_HEIGHT))


def _add_solution(report: Report, solution: list[Spot], start: Position) -> None:
    report.figures["solution"] = solution
    report.notes.append(f"A solution, {_OFFSETS}:")
    report.notes += _lines_for(solution)
    if is_solved_by(start, lambda _: CENTRE.y):
        report.notes.append("A still paddle solves it too, so it is no puzzle.")
    if is_solved_by(start, lambda feed: feed.y):
        report.notes.append("Plain blocking solves it too, so it is no puzzle.")


def _lines_for(spots: Sequence[Spot]) -> list[str]:
    return [
        f"ball {number}: {spot.low:+.2f} to {spot.high:+.2f}"
        for number, spot in enumerate(spots, 1)
    ]


def _add_best_attempt(report: Report, search: Search, start: Position) -> None:
    search.allow(_EXTRA_TIME)
    best = search.best_attempt(start, start.machine.room.par)
    left = _things_left(best.end)
    report.figures["best_attempt"] = {"spots": list(best.spots), "left": left}
    if best.end.machine.solved:
        report.notes.append(_how_narrow(best))
    elif not best.spots:
        report.notes.append(f"No shot that was tried does any good. Left: {_listed(left)}.")
        return
    else:
        report.notes.append(f"The best attempt found {_achievement(start, best.end)}.")
        report.notes.append(f"It leaves {_listed(left)}.")
    report.notes.append(f"Its shots, {_OFFSETS}:")
    report.notes += _lines_for(best.spots)


def _how_narrow(solution: Route) -> str:
    widths = [spot.width for spot in solution.spots]
    ball = widths.index(min(widths)) + 1
    share = min(widths) / 2  # the paddle is 2 long, in offsets
    amount = f"{share:.0%}" if share else "under 2%"
    return (
        f"The widest solution found leaves {amount} of the paddle for ball {ball}, "
        f"where {LEEWAY / 2:.0%} is needed."
    )


def _achievement(start: Position, end: Position) -> str:
    """Say how many of the rings and the bricks an attempt has dealt with."""
    parts = []
    rings = len(start.machine.room.ring)
    if rings:
        parts.append(f"hits {len(end.machine.rings_hit)} of {rings} rings")
    bricks = len(start.match.layout.lives)
    if bricks:
        parts.append(f"breaks {bricks - len(end.match.layout.lives)} of {bricks} bricks")
    return " and ".join(parts)


def _things_left(position: Position) -> list[str]:
    """Name each ring that is still to be hit, and each brick that still stands."""
    left = []
    for index in range(len(position.machine.room.ring)):
        if index not in position.machine.rings_hit:
            left.append(f"ring[{index + 1}]")
    for brick in position.match.layout.lives:
        left.append(f"the brick at [{brick.start.x:g}, {brick.start.y:g}]")
    return left


def _listed(things: list[str]) -> str:
    shown = ", ".join(things[:_MOST_LISTED])
    more = len(things) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def _add_luck(report: Report, search: Search, start: Position) -> None:
    """Add the room's luck: exactly if there is time, and otherwise from random games."""
    par = start.machine.room.par
    with suppress(TimeoutError):
        luck = exact_luck(search, start, par)
        report.figures |= {"luck": round(luck, 6), "luck_is_exact": True}
        report.notes.append(f"Luck: {100 * luck:.3g}% of random contact points win at par.")
        return

    search.allow(_EXTRA_TIME)
    games = random_games(search, start, par, _MOST_GAMES)
    if not games:
        return
    wins = games.count(True)
    report.figures |= {"luck": round(wins / len(games), 6), "luck_is_exact": False}
    report.notes.append(
        f"Luck, roughly: {wins} of {len(games)} games with random contact points won at par."
    )
