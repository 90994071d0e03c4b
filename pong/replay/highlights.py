"""The moments of a replay that are worth going to."""

from bisect import bisect_left, bisect_right
from math import hypot
from typing import NamedTuple

from pong.court import Side
from pong.physics.world import TICK_RATE
from pong.replay.replay import Replay

LINGER_TICKS = TICK_RATE  # after its goal, in which a point is still the one being watched
_LEAD_IN_TICKS = 3 * TICK_RATE  # goals come close together in a multiball


class Point(NamedTuple):
    start: int  # ticks
    end: int
    scorer: Side | None  # nobody, if the match was left first
    rally: int  # returns since the serve


class Highlights:
    def __init__(self, replay: Replay) -> None:
        tracks = replay.tracks
        serves = [0, *(row[0] for row in tracks.serves)]
        ends: list[tuple[int, Side | None, int]] = [
            (row[0], row[2], row[5]) for row in tracks.goals
        ]
        if (tracks.balls[-1][1] and not replay.header.winner) or not ends:
            ends.append((replay.ticks, None, tracks.board[-1][3]))

        def serve_before(tick: int) -> int:
            return serves[bisect_right(serves, tick) - 1]

        self.points: list[Point] = []  # never empty
        last_goal = 0
        for end, scorer, rally in ends:
            start = max(serve_before(end), min(last_goal, end - _LEAD_IN_TICKS))
            self.points.append(Point(start, end, scorer, rally))
            last_goal = end
        best = max(self.points, key=lambda point: point.rally)
        self.best_rally = best._replace(start=serve_before(best.end))
        fastest = max(tracks.returns, key=lambda row: hypot(*row[-2:]), default=None)
        self.fastest_shot = replay.shot(fastest) if fastest else None

    def index_at(self, tick: int) -> int:
        """Which of the points is being watched at a tick."""
        index = bisect_left(self.points, tick, key=lambda point: point.end)
        if index == len(self.points):
            return index - 1
        lingering = index and tick <= self.points[index - 1].end + LINGER_TICKS
        return index - 1 if lingering and tick < self.points[index].start else index


def clock(ticks: int) -> str:
    """
    >>> clock(75 * 120)
    '1:15'
    """
    return "{}:{:02}".format(*divmod(ticks // TICK_RATE, 60))
