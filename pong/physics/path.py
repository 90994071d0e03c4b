"""Where a lone ball will go, worked out with the same impact times and bounces that move it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.maths import hypot
from pong.physics.sweep import NEVER
from pong.physics.vector import Vec2

_FEW = 12  # obstacles; among more, it pays to pick out those near the path


class Waypoint(NamedTuple):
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
    """The ball's start, its bounces, and the point where its centre reaches x = left or right.

    The path ends short of that after `legs` straight lines. The ball is not changed. An obstacle
    in `lives` is gone after that many hits.

    >>> from pong.physics.capsule import room
    >>> ball = Ball(Vec2(0, 110), Vec2(100, -100), radius=10)
    >>> [tuple(map(round, point)) for point in trace(ball, room(1000, 500)[:1], 0, 300)]
    [(0, 0, 110), (1, 100, 10), (3, 300, 210)]
    """
    probe = ball.copy()
    time, lives, reach = 0.0, dict(lives or {}), ball.radius + 1
    path = [Waypoint(time, probe.x, probe.y)]
    for _ in range(legs):
        line = right if probe.vx > 0 else left
        soonest, hit = max(0.0, (line - probe.x) / probe.vx) if probe.vx else NEVER, None
        for obstacle in _near_line(probe, obstacles, reach) if len(obstacles) > _FEW else obstacles:
            if (wait := obstacle.time_to(probe)) < soonest and obstacle.touches(ball):
                soonest, hit = wait, obstacle
        if soonest == NEVER:
            break
        time += soonest
        probe.x += probe.vx * soonest
        probe.y += probe.vy * soonest
        path.append(Waypoint(time, probe.x, probe.y))
        if hit is None:
            break
        probe.vx, probe.vy = hit.bounce(probe, hit.normal_at(probe.x, probe.y))
        if hit in lives:
            lives[hit] -= 1
            obstacles = [each for each in obstacles if each is not hit or lives[hit]]
    return path


def _near_line(ball: Ball, obstacles: Sequence[Capsule], reach: float) -> list[Capsule]:
    """Leave out, cheaply, those that lie well to one side of the ball's line of flight."""
    speed = hypot(ball.vx, ball.vy) or 1.0
    cos, sin = ball.vx / speed, ball.vy / speed
    line = ball.y * cos - ball.x * sin
    return [
        it for it in obstacles if abs(it.y * cos - it.x * sin - line) <= it.span + it.radius + reach
    ]


def points(path: Sequence[Waypoint]) -> list[Vec2]:
    return [Vec2(x, y) for _, x, y in path]
