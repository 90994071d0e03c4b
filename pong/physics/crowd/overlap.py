"""Pushing apart what overlaps. Velocities are never touched."""

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.broad import Neighbours
from pong.physics.crowd.forecast import Forecast
from pong.physics.crowd.solver import solve
from pong.physics.crowd.touch import SLOP, find_touches, islands
from pong.physics.maths import hypot
from pong.physics.vector import Vec2, at_most

_REACH = 2.0  # px; what is this near to a pushed ball is pushed along with it


def any_overlap(
    balls: list[Ball], obstacles: list[Capsule], near: Neighbours | Forecast, slop: float = SLOP
) -> bool:
    for first, second in near.pairs:
        a, b = balls[first], balls[second]
        depth = a.raw_radius + b.raw_radius - hypot(a.x - b.x, a.y - b.y)
        if depth > slop and not (a.ghost or b.ghost):
            return True
    for index, number in near.touches:
        ball, it = balls[index], obstacles[number]
        if it.solid and ball.raw_radius - it.clearance(ball.x, ball.y) > slop and it.touches(ball):
            return True
    return False


def ways_apart(balls: list[Ball], obstacles: list[Capsule]) -> dict[Ball, Vec2]:
    """How far to move each ball. The heavier of two moves less."""
    shifts = {}
    for island in islands(find_touches(balls, obstacles, _REACH)):
        depths = [-touch.gap for touch in island]
        if max(depths) > SLOP:
            for ball, shift in solve(island, depths).changes.items():
                # A little at a time, so that no ball is pushed through a thin obstacle.
                shifts[ball] = at_most(shift, ball.radius / 2)
    return shifts


def push_apart(balls: list[Ball], obstacles: list[Capsule]) -> None:
    """One pass over the overlaps."""
    for ball, shift in ways_apart(balls, obstacles).items():
        ball.position += shift
    for ball, other, _, _ in find_touches(balls, obstacles, -SLOP):
        if isinstance(other, Capsule):  # walls have the final word
            depth = max(0.0, ball.radius - other.clearance(ball.x, ball.y))
            ball.position += other.normal_at(ball.x, ball.y) * depth
