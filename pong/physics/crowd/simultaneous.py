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
    changes, impulses, _ = solve(touches, speeds, effort=4)
    # `changes` would just stop the approach, so twice as much keeps the energy. Scaling by work
    # over energy, which is 1 for a perfect solution, makes that exact for any.
    work = fsum([impulse * speed for impulse, speed in zip(impulses, speeds, strict=True)])
    energy = fsum([ball.mass * change.dot(change) for ball, change in changes.items()])
    scale = (1 + restitution) * work / energy if energy else 0.0
    for ball, (x, y) in changes.items():
        ball.vx += scale * x
        ball.vy += scale * y


def as_one_surface(ball: Ball, obstacles: list[Capsule]) -> tuple[list[Capsule], Vec2]:
    """Of the obstacles that a ball meets at once, those that act now, and their joint normal.

    Solid ones with the same rule act as one. The rest wait their turn: sensors go first, then
    whichever is hit hardest.
    """
    if len(obstacles) == 1:
        return obstacles, obstacles[0].normal_at(ball.x, ball.y)
    touches = {it: Touch(ball, it, it.normal_at(ball.x, ball.y)) for it in obstacles}
    first, *rest = sorted(obstacles, key=lambda it: (it.solid, -touches[it].closing_speed, it.keep))
    alike = [it for it in rest if it.solid and type(it) is type(first) and it.keep == first.keep]
    if not alike:
        return [first], touches[first].normal
    joint = [touches[it] for it in (first, *alike)]
    push = solve(joint, [touch.closing_speed for touch in joint]).changes[ball]
    return [first, *alike], push / push.length if push.length else touches[first].normal
