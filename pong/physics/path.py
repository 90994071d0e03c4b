"""Where a lone ball will go, worked out with the same impact times and bounces that move it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.maths import hypot
from pong.physics.sweep import NEVER
from pong.physics.vector import Vec2

_FEW_OBSTACLES = 12  # among more than this, it pays to pick out those near the path first


class Waypoint(NamedTuple):
    """A waypoint is where a ball's centre will be, and in how many seconds."""

    time: float
    x: float
    y: float


def trace(
    ball: Ball,
    obstacles: Sequence[Capsule],
    left: float,
    right: float,
    legs: int = 12,
    lives: Mapping[Capsule, int] | None = None,
) -> list[Waypoint]:
    """Return the ball's start, its bounces, and where its centre reaches x = left or right.

    The path ends short of that after `legs` straight lines. The ball is not changed. An obstacle
    in `lives` is gone after that many hits.

    >>> from pong.physics.capsule import room
    >>> ball = Ball(Vec2(0, 110), Vec2(100, -100), radius=10)
    >>> [tuple(map(round, point)) for point in trace(ball, room(1000, 500)[:1], 0, 300)]
    [(0, 0, 110), (1, 100, 10), (3, 300, 210)]
    """
    probe = ball.copy()  # this flies the path, in the ball's place
    hits_left = dict(lives or {})
    time = 0.0
    path = [Waypoint(time, probe.x, probe.y)]
    for _ in range(legs):
        # Find what comes first: the line at the left or right, or an obstacle.
        soonest = _time_to_line(probe, left, right)
        struck = None
        for obstacle in _near_course(probe, obstacles):
            wait = obstacle.time_to(probe)
            if wait < soonest and obstacle.touches(ball):
                soonest = wait
                struck = obstacle
        if soonest == NEVER:
            break

        # Fly there.
        time += soonest
        probe.x += probe.vx * soonest
        probe.y += probe.vy * soonest
        path.append(Waypoint(time, probe.x, probe.y))
        if struck is None:
            break

        # Bounce.
        normal = struck.normal_at(probe.x, probe.y)
        probe.vx, probe.vy = struck.bounce(probe, normal)
        if struck in hits_left:
            hits_left[struck] -= 1
            if hits_left[struck] == 0:
                obstacles = list(obstacles)
                obstacles.remove(struck)  # only once: a fixed bumper may stand in a brick's place
    return path


def _time_to_line(ball: Ball, left: float, right: float) -> float:
    """Return when the ball's centre reaches x = left or x = right, whichever it is heading for."""
    if ball.vx == 0:
        return NEVER
    line = right if ball.vx > 0 else left
    return max(0.0, (line - ball.x) / ball.vx)


def _near_course(ball: Ball, obstacles: Sequence[Capsule]) -> Sequence[Capsule]:
    """Return the obstacles worth testing: leave out those well to one side of the ball's course."""
    if len(obstacles) <= _FEW_OBSTACLES:
        return obstacles
    speed = hypot(ball.vx, ball.vy) or 1.0  # a ball at rest must not divide by zero
    cos = ball.vx / speed
    sin = ball.vy / speed
    ball_across = ball.y * cos - ball.x * sin  # its place, measured across its own course
    reach = ball.raw_radius + 1  # with a pixel to spare
    near = []
    for obstacle in obstacles:
        start_across = obstacle.y * cos - obstacle.x * sin
        # No part of an obstacle is further from its start than its length and its radius.
        if abs(start_across - ball_across) <= obstacle.span + obstacle.radius + reach:
            near.append(obstacle)
    return near


def points(path: Sequence[Waypoint]) -> list[Vec2]:
    """Return the places on a path, without their times."""
    return [Vec2(waypoint.x, waypoint.y) for waypoint in path]
