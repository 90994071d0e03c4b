"""Pushing apart what starts a step overlapped. Velocities are never touched."""

from pong.physics.ball import Ball
from pong.physics.broad import Neighbours
from pong.physics.capsule import Capsule
from pong.physics.elastic import line_of_centres
from pong.physics.forecast import Forecast
from pong.physics.maths import hypot

_SLOP = 1e-6  # px; half of all exact impacts end a hair overlapped, which is no fault


def any_overlap(balls: list[Ball], obstacles: list[Capsule], near: Neighbours | Forecast) -> bool:
    for first, second in near.pairs:
        a, b = balls[first], balls[second]
        depth = a._radius + b._radius - hypot(a.x - b.x, a.y - b.y)
        if depth > _SLOP and not (a.ghost or b.ghost):
            return True
    for index, number in near.touches:
        ball, it = balls[index], obstacles[number]
        if it.solid and ball._radius - it.clearance(ball.x, ball.y) > _SLOP and it.touches(ball):
            return True
    return False


def push_apart(balls: list[Ball], obstacles: list[Capsule], near: Neighbours) -> bool:
    """One pass over the overlaps. Says whether there were any."""
    moved = False
    for first, second in near.pairs:
        a, b = balls[first], balls[second]
        depth = a.radius + b.radius - hypot(a.x - b.x, a.y - b.y)
        if depth > _SLOP and not (a.ghost or b.ghost):
            normal, share = line_of_centres(a, b), b.mass / (a.mass + b.mass)
            # A little at a time, so that no ball is pushed through a thin obstacle.
            depth = min(depth, a.radius / 2, b.radius / 2)
            a.position += normal * (depth * share)
            b.position -= normal * (depth * (1 - share))
            moved = True
    for index, number in near.touches:  # last, so that walls have the final word
        ball, obstacle = balls[index], obstacles[number]
        if obstacle.solid:
            depth = ball.radius - obstacle.clearance(ball.x, ball.y)
            if depth > _SLOP and obstacle.touches(ball):
                ball.position += obstacle.normal_at(ball.x, ball.y) * depth
                moved = True
    return moved
