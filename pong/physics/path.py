"""Where a lone ball will go, worked out with the same impact times and bounces that move it."""

from collections.abc import Sequence
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.sweep import NEVER
from pong.physics.vector import Vec2


class Waypoint(NamedTuple):
    time: float
    x: float
    y: float


def trace(
    ball: Ball, obstacles: Sequence[Capsule], left: float, right: float, legs: int = 12
) -> list[Waypoint]:
    """The ball's start, its bounces, and the point where its centre reaches x = left or right.

    The path ends short of that after `legs` straight lines. The ball is not changed.

    >>> from pong.physics.capsule import room
    >>> ball = Ball(Vec2(0, 110), Vec2(100, -100), radius=10)
    >>> [tuple(map(round, point)) for point in trace(ball, room(1000, 500)[:1], 0, 300)]
    [(0, 0, 110), (1, 100, 10), (3, 300, 210)]
    """
    probe = ball.copy()
    time = 0.0
    path = [Waypoint(time, probe.x, probe.y)]
    for _ in range(legs):
        line = right if probe.vx > 0 else left
        soonest, hit = max(0.0, (line - probe.x) / probe.vx) if probe.vx else NEVER, None
        for obstacle in obstacles:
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
    return path


def points(path: Sequence[Waypoint]) -> list[Vec2]:
    return [Vec2(x, y) for _, x, y in path]
