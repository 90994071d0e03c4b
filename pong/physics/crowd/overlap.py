"""Pushing apart what overlaps. Velocities are never touched.

A touch is a ball and what it is against; its gap is negative in an overlap. An island is a group
of touches that share balls. `SLOP` is an overlap so small that it is only rounding.
"""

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
    """Return whether any ball is more than `slop` px deep in another ball or a solid obstacle.

    `near` lists the indices of the things that are worth testing. Ghosts pass through other balls.
    """
    for first, second in near.pairs:
        a = balls[first]
        b = balls[second]
        depth = a.raw_radius + b.raw_radius - hypot(a.x - b.x, a.y - b.y)
        if depth > slop and not (a.ghost or b.ghost):
            return True
    for index, obstacle_index in near.obstacle_pairs:
        ball = balls[index]
        obstacle = obstacles[obstacle_index]
        if obstacle.solid:
            depth = ball.raw_radius - obstacle.clearance(ball.x, ball.y)
            if depth > slop and obstacle.touches(ball):
                return True
    return False


def ways_apart(balls: list[Ball], obstacles: list[Capsule]) -> dict[Ball, Vec2]:
    """Return how far to move each ball to undo the overlaps. The heavier of two moves less."""
    shifts = {}
    for island in islands(find_touches(balls, obstacles, _REACH)):
        depths = [-touch.gap for touch in island]
        if max(depths) > SLOP:
            least_shifts = solve(island, needs=depths).changes
            for ball, shift in least_shifts.items():
                # A little at a time, so that no ball is pushed through a thin obstacle.
                shifts[ball] = at_most(shift, ball.radius / 2)
    return shifts


def push_apart(balls: list[Ball], obstacles: list[Capsule]) -> None:
    """Move the balls towards where nothing overlaps. A deep overlap takes several calls."""
    for ball, shift in ways_apart(balls, obstacles).items():
        ball.position += shift
    # A ball that is still inside an obstacle is put right out, even if that is into another ball.
    overlapping = find_touches(balls, obstacles, reach=-SLOP)  # a gap below 0 is an overlap
    for touch in overlapping:
        if isinstance(touch.other, Capsule):
            ball = touch.ball
            depth = max(0.0, ball.radius - touch.other.clearance(ball.x, ball.y))
            ball.position += touch.other.normal_at(ball.x, ball.y) * depth
