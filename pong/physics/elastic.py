"""What an impact does to velocities. Multiball, like every game here, runs `exchange`."""

from pong.physics.ball import Ball
from pong.physics.maths import hypot
from pong.physics.sweep import CREEP
from pong.physics.vector import Vec2, require_within


def exchange(a: Ball, b: Ball, normal: Vec2, restitution: float) -> tuple[Vec2, Vec2]:
    """The velocities of two balls after they meet. `normal` is the unit vector from b to a."""
    closing_speed = (b.velocity - a.velocity).dot(normal)
    if closing_speed <= 0:
        return a.velocity, b.velocity
    # Equal and opposite impulses, so the lighter ball takes the larger share of the change.
    change = (1 + restitution) * closing_speed / (a.mass + b.mass)
    return a.velocity + normal * (change * b.mass), b.velocity - normal * (change * a.mass)


def collide(a: Ball, b: Ball, restitution: float = 1.0) -> tuple[Vec2, Vec2]:
    """The velocities of two touching balls after they meet. Neither ball is changed.

    Only the parts along the line of centres change, and only if the balls are approaching.

    >>> a = Ball(position=Vec2(100, 300), velocity=Vec2(400, 0), radius=10, mass=1)
    >>> b = Ball(position=Vec2(120, 300), velocity=Vec2(0, 0), radius=10, mass=3)
    >>> collide(a, b)
    (Vec2(x=-200.0, y=0.0), Vec2(x=200.0, y=0.0))
    """
    require_within(0, 1, restitution=restitution)
    return exchange(a, b, line_of_centres(a, b), float(restitution))


def line_of_centres(a: Ball, b: Ball) -> Vec2:
    """The unit vector from b to a. Balls on the very same spot are taken to be side by side."""
    x, y = a.x - b.x, a.y - b.y
    distance = hypot(x, y)
    return Vec2(x / distance, y / distance) if distance else Vec2(-1.0, 0.0)


def reflect(velocity: Vec2, normal: Vec2, keep: float = 1.0) -> Vec2:
    """Leave a fixed surface as light leaves a mirror, with a share of the speed.

    >>> reflect(Vec2(300, 400), normal=Vec2(0, -1), keep=0.5)
    Vec2(x=150.0, y=-200.0)
    """
    (vx, vy), (x, y) = velocity, normal
    twice = 2 * (vx * x + vy * y)
    return Vec2((vx - twice * x) * keep, (vy - twice * y) * keep)


def slide(velocity: Vec2, normal: Vec2, grip: float = 0.0) -> Vec2:
    """Follow a surface: lose the speed into it, and `grip` times as much of the speed along it.

    >>> slide(Vec2(100, 20), normal=Vec2(0, -1), grip=0.5)
    Vec2(x=90.0, y=0.0)
    """
    pressing = -velocity.dot(normal)
    if pressing <= 0:
        return velocity
    along = velocity + normal * pressing
    return slowed(along, grip * pressing)


def slowed(velocity: Vec2, loss: float) -> Vec2:
    """The velocity with `loss` taken off its speed. Friction stops a ball but never reverses it."""
    speed = velocity.length
    return velocity * ((speed - loss) / speed) if speed > loss + CREEP else Vec2(0.0, 0.0)
