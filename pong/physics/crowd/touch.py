"""Balls that touch, or nearly touch, each other or an obstacle."""

from collections.abc import Iterable
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.broad import Neighbours
from pong.physics.elastic import line_of_centres
from pong.physics.maths import hypot
from pong.physics.vector import Vec2

SLOP = 1e-6  # px; half of all exact impacts end a hair overlapped, which is no fault


class Touch(NamedTuple):
    ball: Ball
    other: Ball | Capsule
    normal: Vec2  # from the other towards the ball
    gap: float = 0.0  # negative in an overlap

    @property
    def is_pair(self) -> bool:
        return isinstance(self.other, Ball)

    @property
    def closing_speed(self) -> float:
        ball, other, (x, y), _ = self
        if isinstance(other, Ball):
            return (other.vx - ball.vx) * x + (other.vy - ball.vy) * y
        return -(ball.vx * x + ball.vy * y)


def find_touches(balls: list[Ball], obstacles: list[Capsule], reach: float) -> list[Touch]:
    """Everything solid that is within `reach` of a ball."""
    near, found = Neighbours(balls, obstacles, 0.0, reach), []
    for first, second in dict.fromkeys(near.pairs):
        a, b = balls[first], balls[second]
        gap = hypot(a.x - b.x, a.y - b.y) - (a.raw_radius + b.raw_radius)
        if gap <= reach and not (a.ghost or b.ghost):
            found.append(Touch(a, b, line_of_centres(a, b), gap))
    for index, number in near.touches:
        ball, it = balls[index], obstacles[number]
        gap = it.clearance(ball.x, ball.y) - ball.raw_radius
        if gap <= reach and it.solid and it.touches(ball):
            found.append(Touch(ball, it, it.normal_at(ball.x, ball.y), gap))
    return found


def islands(touches: Iterable[Touch]) -> list[list[Touch]]:
    """Groups that share no ball, and so can be solved apart.

    Each is sorted from the bottom up, so that the order in which balls were added decides nothing.
    """
    touches = sorted(touches, key=_place, reverse=True)
    cluster_of: dict[Ball, list[Ball]] = {}
    for ball, other, _, _ in touches:
        mine = cluster_of.setdefault(ball, [ball])
        if isinstance(other, Ball):
            theirs = cluster_of.setdefault(other, [other])
            if mine is not theirs:
                smaller, larger = (mine, theirs) if len(mine) < len(theirs) else (theirs, mine)
                larger += smaller
                for member in smaller:
                    cluster_of[member] = larger
    groups: dict[Ball, list[Touch]] = {}
    for touch in touches:
        groups.setdefault(cluster_of[touch.ball][0], []).append(touch)
    return list(groups.values())


def _place(touch: Touch) -> tuple[float, float]:
    ball, other, (x, y), _ = touch
    if isinstance(other, Ball):
        return (ball.y + other.y) / 2, (ball.x + other.x) / 2
    return ball.y - y * ball.raw_radius, ball.x - x * ball.raw_radius
