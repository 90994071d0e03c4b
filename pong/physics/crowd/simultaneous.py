"""Impacts at one instant.

They are solved together, but only those that are approaching; what that sets approaching is solved
next. This keeps both a symmetric split and Newton's cradle (Smith and others, "Reflections on
Simultaneous Impact", 2012).
"""

from math import fsum

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.solver import solve
from pong.physics.crowd.touch import Touch
from pong.physics.vector import Vec2


def bounce_together(touches: list[Touch], restitution: float) -> None:
    """Change the velocities of balls that meet at once."""
    speeds = [touch.closing_speed for touch in touches]
    # Find the least change to each ball's velocity, and the impulse at each touch, that stops every
    # approach. An impact happens only once, so the solver gets four times its usual sweeps.
    changes, impulses, _ = solve(touches, needs=speeds, effort=4)
    # `changes` would just stop the approach, so twice as much keeps the energy. Scaling by work
    # over energy, which is 1 for a perfect solution, makes that exact for any.
    work = fsum([impulse * speed for impulse, speed in zip(impulses, speeds, strict=True)])
    energy = fsum([ball.mass * change.dot(change) for ball, change in changes.items()])
    scale = (1 + restitution) * work / energy if energy else 0.0
    for ball, change in changes.items():
        ball.vx += scale * change.x
        ball.vy += scale * change.y


def as_one_surface(ball: Ball, obstacles: list[Capsule]) -> tuple[list[Capsule], Vec2]:
    """Of the obstacles that a ball meets at once, return those that act now, and their one normal.

    Solid ones act as one if they are of one class and `keep` the same share of a ball's speed.
    The rest wait their turn: those that aren't solid go first, then whichever is hit hardest.
    """
    if len(obstacles) == 1:
        return obstacles, obstacles[0].normal_at(ball.x, ball.y)
    touch_of = {each: Touch(ball, each, each.normal_at(ball.x, ball.y)) for each in obstacles}

    def order_of_acting(obstacle: Capsule) -> tuple[bool, float, float]:
        return obstacle.solid, -touch_of[obstacle].closing_speed, obstacle.keep

    first, *rest = sorted(obstacles, key=order_of_acting)
    acting = [first]
    for obstacle in rest:
        if obstacle.solid and type(obstacle) is type(first) and obstacle.keep == first.keep:
            acting.append(obstacle)
    if len(acting) == 1:
        return acting, touch_of[first].normal

    # Their one normal is the direction of the least push that stops the ball against them all.
    touches = [touch_of[obstacle] for obstacle in acting]
    speeds = [touch.closing_speed for touch in touches]
    push = solve(touches, needs=speeds).changes[ball]
    if push.length == 0:
        return acting, touch_of[first].normal
    return acting, push / push.length
