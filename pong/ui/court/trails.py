"""The tail behind each ball, which follows its true path round every bounce."""

from collections import deque
from collections.abc import Iterable

from pong.content.palette import faded
from pong.court import Side
from pong.match.view import BallView
from pong.physics.path import Waypoint
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Point

_SECONDS = 0.17  # of flight that a tail shows
_MOST_CORNERS = 12
_BOLD = 1.5  # times as wide and as long, after a smash


class Trails:
    """Remembers where each ball has lately turned, and draws its tail through those corners."""

    def __init__(self) -> None:
        # These two are by the ball's id.
        self._balls: dict[int, BallView] = {}  # as each was last seen
        self._corners: dict[int, deque[Waypoint]] = {}  # the latest first
        self._last_seen = 0.0  # game time

    def follow(self, balls: Iterable[BallView], now: float) -> None:
        """Note a corner for each ball that is new or has turned, and forget those that are gone."""
        present = {}
        paths = {}
        for ball in balls:
            was = self._balls.get(ball.id)
            if was is None:
                corners = deque([Waypoint(now, ball.x, ball.y)], maxlen=_MOST_CORNERS)
            else:
                corners = self._corners[ball.id]
                if was.vx != ball.vx or was.vy != ball.vy:
                    # The last place on the old course goes in too, so that its leg stays true.
                    corners.appendleft(Waypoint(self._last_seen, was.x, was.y))
                    corners.appendleft(Waypoint(now, ball.x, ball.y))
            present[ball.id] = ball
            paths[ball.id] = corners
        self._balls = present
        self._corners = paths
        self._last_seen = now

    def draw(self, canvas: Canvas, ball: BallView, head: Point, now: float, *, bold: bool) -> None:
        """Draw a ball's tail, leg by leg, back from `head` to where it fades out."""
        boldness = _BOLD if bold else 1
        radius = ball.radius * boldness
        seconds = _SECONDS * boldness
        start = head
        start_time = now
        for corner in self._corners.get(ball.id, ()):
            if corner.time >= start_time:
                continue  # the picture has not reached it yet
            end_time = max(corner.time, now - seconds)
            share = (start_time - end_time) / (start_time - corner.time)  # of the way to the corner
            x, y = start
            end = (x + (corner.x - x) * share, y + (corner.y - y) * share)
            near = 1 - (now - start_time) / seconds
            far = 1 - (now - end_time) / seconds
            _draw_leg(canvas, ball.hitter, radius, start, end, near, far)
            if end_time > corner.time:
                return
            start = end
            start_time = end_time


def _draw_leg(
    canvas: Canvas,
    hitter: Side | None,
    radius: float,
    start: Point,
    end: Point,
    near: float,
    far: float,
) -> None:
    """Draw one straight part of a tail. `near` and `far` are its strength at each end, 0 to 1."""
    colour = canvas.theme.of(hitter)
    width = radius * 0.9
    near_colour = faded(colour, 0.85 * near)
    far_colour = faded(colour, 0.85 * far)
    canvas.taper(start, end, width * near, width * far, near_colour, far_colour)
    if hitter == "right":  # a forked tail, so that colour isn't the only sign
        gap = 0.26 * radius
        canvas.taper(start, end, gap * near, gap * far, canvas.theme.court, canvas.theme.court)
