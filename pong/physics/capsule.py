"""The one shape of obstacle: a segment with a radius."""

import math

from pong.physics.ball import Ball
from pong.physics.elastic import reflect
from pong.physics.maths import hypot
from pong.physics.sweep import time_to_segment
from pong.physics.vector import ZERO, Vec2, clamp, finite_vector, require_within

# So thick that a ball which starts inside a wall is pushed out on the side where the game is.
_WALL_RADIUS = 1000.0


class _Moves:
    """`latest` is a new object whenever any obstacle has moved, so one look checks them all."""

    def __init__(self) -> None:
        self.latest = object()


moves = _Moves()


class Capsule:
    """A wall, paddle, bumper or ramp. With both ends on one spot it is a circle.

    A ball leaves it as from a mirror, with `keep` of its speed; one that lies on it under gravity
    is slowed by `grip`. A subclass may have its own rule for whom it touches and how they leave.
    """

    solid = True  # whether a ball that overlaps it is pushed out
    slides = False  # whether it may move up and down between steps with no call of `place`

    def __init__(
        self, start: Vec2, end: Vec2, radius: float = 0.0, *, keep: float = 1.0, grip: float = 0.0
    ) -> None:
        require_within(0, math.inf, radius=radius, grip=grip)
        require_within(0, 1, keep=keep)
        self.radius, self.keep, self.grip = float(radius), float(keep), float(grip)
        self._lay(*finite_vector("start", start), *finite_vector("end", end))

    def place(self, x: float, y: float, end_x: float, end_y: float) -> None:
        """Move both ends. It also takes in a change of `radius`."""
        self._lay(x, y, end_x, end_y)
        moves.latest = object()

    def _lay(self, x: float, y: float, end_x: float, end_y: float) -> None:
        self.x, self.y, self.end_x, self.end_y = x, y, end_x, end_y
        self.span = span = hypot(end_x - x, end_y - y)
        self.cos, self.sin = ((end_x - x) / span, (end_y - y) / span) if span else (1.0, 0.0)
        self.left, self.right = min(x, end_x) - self.radius, max(x, end_x) + self.radius
        self.top, self.bottom = min(y, end_y) - self.radius, max(y, end_y) + self.radius

    @property
    def start(self) -> Vec2:
        return Vec2(self.x, self.y)

    @property
    def end(self) -> Vec2:
        return Vec2(self.end_x, self.end_y)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(start={self.start}, end={self.end}, radius={self.radius})"

    def touches(self, ball: Ball) -> bool:
        """Whether this ball is one that it stops at all."""
        return True

    def time_to(self, ball: Ball, now: float = 0.0) -> float:
        """How long after `now` the ball, holding its course, touches the capsule."""
        cos, sin, vx, vy = self.cos, self.sin, ball.vx, ball.vy
        x, y = ball.x + vx * now - self.x, ball.y + vy * now - self.y
        return time_to_segment(
            x * cos + y * sin,
            y * cos - x * sin,
            vx * cos + vy * sin,
            vy * cos - vx * sin,
            self.span,
            self.radius + ball.raw_radius,
        )

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        """The velocity with which a ball that is touching the capsule leaves."""
        return reflect(ball.velocity, normal, self.keep)

    def clearance(self, x: float, y: float) -> float:
        """How far a point is from the surface; negative inside."""
        along, across = self._from_axis(x, y)
        return hypot(along, across) - self.radius

    def normal_at(self, x: float, y: float) -> Vec2:
        """The way out of the capsule at a point."""
        along, across = self._from_axis(x, y)
        distance = hypot(along, across)
        along, across = (along / distance, across / distance) if distance else (0.0, -1.0)
        cos, sin = self.cos, self.sin
        return Vec2(along * cos - across * sin, along * sin + across * cos)

    def _from_axis(self, x: float, y: float) -> tuple[float, float]:
        x, y = x - self.x, y - self.y
        along = x * self.cos + y * self.sin
        return along - clamp(along, 0.0, self.span), y * self.cos - x * self.sin


class Sensor(Capsule):
    """A circle that notices a ball at any speed without stopping it, such as a pocket."""

    solid = False

    def __init__(self, centre: Vec2, radius: float) -> None:
        super().__init__(centre, centre, radius)
        self.visitors: list[Ball] = []

    def touches(self, ball: Ball) -> bool:
        return ball not in self.visitors

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        self.visitors.append(ball)
        return ball.velocity


def wall(start: Vec2, end: Vec2) -> Capsule:
    """A wall whose face runs from start to end. On screen, walls go clockwise round a room."""
    along = (end - start) * (_WALL_RADIUS / (end - start).length)
    behind = along.rotated(-90)
    return Capsule(start - along + behind, end + along + behind, _WALL_RADIUS)


def room(width: float, height: float, corner: Vec2 = ZERO) -> list[Capsule]:
    """The top, right, bottom and left walls of a rectangle."""
    width, height = float(width), float(height)
    corners = [corner + Vec2(x, y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]
    return [wall(corners[index], corners[(index + 1) % 4]) for index in range(4)]
