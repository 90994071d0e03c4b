"""A trail covers a fixed time, so its length shows the ball's speed."""

from collections import deque

from pong.match.court import Side
from pong.physics.path import Waypoint
from pong.ui.court.snapshot import BallState
from pong.ui.drawing.canvas import Canvas, Point
from pong.ui.drawing.theme import faded

_SECONDS = 0.17


class Trails:
    def __init__(self) -> None:
        self._corners: dict[int, deque[Waypoint]] = {}  # the latest first

    def follow(self, before: dict[int, BallState], after: dict[int, BallState], now: float) -> None:
        if self._corners.keys() != after.keys():
            self._corners = {number: self._corners.get(number, deque(maxlen=6)) for number in after}
        for number, ball in after.items():
            was, corners = before.get(number), self._corners[number]
            if not corners or was is None or (was.vx, was.vy) != (ball.vx, ball.vy):
                corners.appendleft(Waypoint(now, ball.x, ball.y))

    def draw(
        self,
        canvas: Canvas,
        number: int,
        head: Point,
        radius: float,
        hitter: Side | None,
        now: float,
    ) -> None:
        colour, start, time = canvas.theme.of(hitter), head, now
        for corner in self._corners.get(number, ()):
            if corner.time >= time:
                continue
            until = max(corner.time, now - _SECONDS)
            share = (time - until) / (time - corner.time)
            end = (
                start[0] + (corner.x - start[0]) * share,
                start[1] + (corner.y - start[1]) * share,
            )
            near, far = 1 - (now - time) / _SECONDS, 1 - (now - until) / _SECONDS
            width = radius * 0.9
            canvas.taper(
                start,
                end,
                width * near,
                width * far,
                faded(colour, 0.85 * near),
                faded(colour, 0.85 * far),
            )
            if hitter == "right":  # a forked tail, so that colour isn't the only sign
                court = canvas.theme.court
                canvas.taper(start, end, 0.26 * radius * near, 0.26 * radius * far, court, court)
            if until > corner.time:
                return
            start, time = end, until
