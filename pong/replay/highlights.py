"""Highlights are the moments of a replay that are worth going to."""

from bisect import bisect_left, bisect_right
from math import hypot
from typing import NamedTuple

from pong.court import Side
from pong.match.events import Returned
from pong.physics.world import TICK_RATE
from pong.replay.replay import Replay

LINGER_TICKS = TICK_RATE  # for this long after its goal, a point is still the one being watched
_LEAD_IN_TICKS = 3 * TICK_RATE  # goals come close together in a multiball


class Point(NamedTuple):
    """A point is the stretch of a match that leads up to one goal."""

    start: int  # a tick
    end: int  # a tick
    scorer: Side | None  # nobody, if the match was left first
    rally: int  # returns since the serve


class Highlights:
    """The highlights of a replay are its points, its longest rally and its fastest shot."""

    def __init__(self, replay: Replay) -> None:
        self.points = _points(replay)  # never empty
        best = max(self.points, key=lambda point: point.rally)
        self.best_rally = best._replace(start=_serve_before(replay, best.end))
        self.fastest_shot = _fastest_shot(replay)

    def index_at(self, tick: int) -> int:
        """Return the index of the point that is being watched at a tick.

        That is the next point to end. But for a moment after a goal it is still the point of that
        goal, unless the next has begun.
        """
        upcoming = bisect_left(self.points, tick, key=lambda point: point.end)
        if upcoming == 0:
            return 0
        previous = upcoming - 1
        if upcoming == len(self.points):
            return previous
        just_scored = tick <= self.points[previous].end + LINGER_TICKS
        if just_scored and tick < self.points[upcoming].start:
            return previous
        return upcoming


def _points(replay: Replay) -> list[Point]:
    """Return a point for each goal, and one more if the match was left in the middle of one."""
    points: list[Point] = []

    def add_point(end: int, scorer: Side | None, rally: int) -> None:
        # A point starts at its serve. If that serve has already led to a goal, it starts at that
        # goal, or earlier if it would be too short to follow.
        previous_end = points[-1].end if points else 0
        start_without_serve = min(previous_end, end - _LEAD_IN_TICKS)
        start = max(_serve_before(replay, end), start_without_serve)
        points.append(Point(start, end, scorer, rally))

    for goal in replay.tracks.goals:
        add_point(goal.tick, goal.scorer, goal.rally)
    ball_in_play = len(replay.tracks.balls[-1].ids) > 0
    was_abandoned_in_play = ball_in_play and not replay.header.winner
    if was_abandoned_in_play or not points:
        last_scoreboard = replay.tracks.board[-1]
        add_point(replay.ticks, scorer=None, rally=last_scoreboard.rally)
    return points


def _serve_before(replay: Replay, tick: int) -> int:
    """Return the tick of the last serve at or before a tick, or 0 if there was none."""
    serves = replay.tracks.serves
    count = bisect_right(serves, tick, key=lambda serve: serve.tick)
    return serves[count - 1].tick if count else 0


def _fastest_shot(replay: Replay) -> Returned | None:
    if not replay.tracks.returns:
        return None
    fastest = max(replay.tracks.returns, key=lambda row: hypot(row.leaving_vx, row.leaving_vy))
    return replay.shot(fastest)


def clock(ticks: int) -> str:
    """Return a length of time as minutes and seconds.

    >>> clock(75 * 120)
    '1:15'
    """
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"
