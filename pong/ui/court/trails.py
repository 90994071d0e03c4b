"""The tail behind each ball, which follows its true path round every bounce."""

from collections import deque
from collections.abc import Iterable

from pong.content.palette import faded
from pong.match.view import BallView
from pong.physics.path import Waypoint
from pong.ui.kit.canvas import Canvas, Point

_SECONDS = 0.17
_BOLD = 1.5  # times as wide and as long, after a smash


class Trails:
    def __init__(self) -> None:
        # By ball id: as it was last seen, and the corners of its path, the latest first.
        self._paths: dict[int, tuple[BallView, deque[Waypoint]]] = {}
        self._last_seen = 0.0

    def follow(self, balls: Iterable[BallView], now: float) -> None:
        before, self._paths = self._paths, {}
        for ball in balls:
            was, corners = before.get(ball.id) or (None, deque(maxlen=12))
            if not was or (was.vx, was.vy) != (ball.vx, ball.vy):
                if was:  # the last place on the old course, so that its leg stays true
                    corners.appendleft(Waypoint(self._last_seen, was.x, was.y))
                corners.appendleft(Waypoint(now, ball.x, ball.y))
            self._paths[ball.id] = ball, corners
        self._last_seen = now

    def draw(self, canvas: Canvas, ball: BallView, head: Point, now: float, *, bold: bool) -> None:
        radius, hitter = ball.radius * (_BOLD if bold else 1), ball.hitter
        seconds = _SECONDS * (_BOLD if bold else 1)
        colour, start, time = canvas.theme.of(hitter), head, now
        for corner in self._paths[ball.id][1] if ball.id in self._paths else ():
            if corner.time >= time:
                continue
            until = max(corner.time, now - seconds)
            share = (time - until) / (time - corner.time)
            end = (
                start[0] + (corner.x - start[0]) * share,
                start[1] + (corner.y - start[1]) * share,
            )
            near, far = 1 - (now - time) / seconds, 1 - (now - until) / seconds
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
