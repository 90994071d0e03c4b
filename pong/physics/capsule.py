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
    """Lets a forecast see in one look whether any obstacle has moved.

    `latest` is replaced by a new object at every move.
    """

    def __init__(self) -> None:
        self.latest = object()


moves = _Moves()


class Capsule:
    """A capsule is a wall, paddle, bumper or ramp. With both ends on one spot it is a circle.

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
        self.radius = float(radius)
        self.keep = float(keep)
        self.grip = float(grip)
        start = finite_vector("start", start)
        end = finite_vector("end", end)
        self._set_ends(start.x, start.y, end.x, end.y)

    def place(self, x: float, y: float, end_x: float, end_y: float) -> None:
        """Move both ends. Call it after changing `radius`, too."""
        self._set_ends(x, y, end_x, end_y)
        moves.latest = object()

    def _set_ends(self, x: float, y: float, end_x: float, end_y: float) -> None:
        """Store the ends, and work out all that follows from them."""
        self.x, self.y = x, y
        self.end_x, self.end_y = end_x, end_y
        # The axis is the segment from start to end. These are its length and its direction.
        self.span = hypot(end_x - x, end_y - y)
        if self.span:
            self.cos = (end_x - x) / self.span
            self.sin = (end_y - y) / self.span
        else:
            self.cos = 1.0
            self.sin = 0.0
        # These are the edges of the box round the capsule.
        self.left = min(x, end_x) - self.radius
        self.right = max(x, end_x) + self.radius
        self.top = min(y, end_y) - self.radius
        self.bottom = max(y, end_y) + self.radius

    @property
    def start(self) -> Vec2:
        return Vec2(self.x, self.y)

    @property
    def end(self) -> Vec2:
        return Vec2(self.end_x, self.end_y)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(start={self.start}, end={self.end}, radius={self.radius})"

    def touches(self, ball: Ball) -> bool:
        """Return whether this ball can hit the capsule. If not, it passes through."""
        return True

    def time_to(self, ball: Ball, now: float = 0.0) -> float:
        """Return how many seconds after `now` the ball, holding its course, touches the capsule.

        `now` is in seconds from the moment at which the ball is at its stored x and y.
        """
        # The axis runs from the capsule's start to its end. It is `span` long, in this direction.
        cos = self.cos
        sin = self.sin
        vx, vy = ball.vx, ball.vy
        # Measure from the capsule's start, and turn everything until its axis lies along x.
        x = ball.x + vx * now - self.x
        y = ball.y + vy * now - self.y
        along = x * cos + y * sin
        across = y * cos - x * sin
        speed_along = vx * cos + vy * sin
        speed_across = vy * cos - vx * sin
        reach = self.radius + ball.raw_radius
        return time_to_segment(along, across, speed_along, speed_across, self.span, reach)

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        """Return the velocity with which a ball that is touching the capsule leaves."""
        return reflect(ball.velocity, normal, self.keep)

    def clearance(self, x: float, y: float) -> float:
        """Return how far a point is from the surface. It is negative for a point inside."""
        along, across = self._from_axis(x, y)
        return hypot(along, across) - self.radius

    def normal_at(self, x: float, y: float) -> Vec2:
        """Return the unit vector that leads straight out of the capsule through a point."""
        # The axis is the capsule's middle line. Measure from its nearest point to this one.
        along, across = self._from_axis(x, y)
        distance = hypot(along, across)
        if distance:
            along /= distance
            across /= distance
        else:  # on the axis itself, either side would do
            along = 0.0
            across = -1.0
        # Turn it from the axis's directions back to the screen's.
        return Vec2(along * self.cos - across * self.sin, along * self.sin + across * self.cos)

    def _from_axis(self, x: float, y: float) -> tuple[float, float]:
        """Return how far a point is from the nearest point of the axis: along it, and across it."""
        x -= self.x
        y -= self.y
        along = x * self.cos + y * self.sin
        across = y * self.cos - x * self.sin
        nearest = clamp(along, 0.0, self.span)  # the axis runs from 0 at the start to `span`
        return along - nearest, across


class Sensor(Capsule):
    """A sensor is a circle, such as a pocket, that notices a ball without stopping it."""

    solid = False

    def __init__(self, centre: Vec2, radius: float) -> None:
        super().__init__(centre, centre, radius)
        self.visitors: list[Ball] = []  # each ball is noticed only once

    def touches(self, ball: Ball) -> bool:
        return ball not in self.visitors

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        self.visitors.append(ball)
        return ball.velocity


def wall(start: Vec2, end: Vec2) -> Capsule:
    """Build a wall whose face runs from start to end. On screen, walls go clockwise round a room.

    Its axis lies one radius behind the face, and runs on for one radius past each end.
    """
    along = (end - start) * (_WALL_RADIUS / (end - start).length)
    behind = along.rotated(-90)
    return Capsule(start - along + behind, end + along + behind, _WALL_RADIUS)


def room(width: float, height: float, corner: Vec2 = ZERO) -> list[Capsule]:
    """Build the top, right, bottom and left walls of a rectangle. `corner` is its top left."""
    top_left = corner + Vec2(0, 0)  # the sum is a Vec2 even if `corner` is a plain pair
    top_right = corner + Vec2(float(width), 0)
    bottom_right = corner + Vec2(float(width), float(height))
    bottom_left = corner + Vec2(0, float(height))
    return [
        wall(top_left, top_right),
        wall(top_right, bottom_right),
        wall(bottom_right, bottom_left),
        wall(bottom_left, top_left),
    ]
