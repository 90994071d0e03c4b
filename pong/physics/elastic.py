"""What an impact does to velocities. When two balls meet, in any game here, `exchange` runs."""

from pong.physics.ball import Ball
from pong.physics.maths import hypot
from pong.physics.sweep import CREEP
from pong.physics.vector import Vec2, require_within


def exchange(a: Ball, b: Ball, normal: Vec2, restitution: float) -> tuple[Vec2, Vec2]:
    """Return the velocities of balls a and b after they meet.

    `normal` is the unit vector from b to a. `restitution` is the share of their closing speed
    with which they part: at 1 they lose no energy, and at 0 they don't bounce.
    """
    closing_speed = (b.velocity - a.velocity).dot(normal)
    if closing_speed <= 0:  # they are not approaching
        return a.velocity, b.velocity

    # The impact cancels the closing speed, and adds the speed at which they part.
    change = (1 + restitution) * closing_speed
    # Each ball's share goes by the other's mass. That keeps momentum: the lighter changes more.
    change_per_mass = change / (a.mass + b.mass)
    a_after = a.velocity + normal * (change_per_mass * b.mass)
    b_after = b.velocity - normal * (change_per_mass * a.mass)
    return a_after, b_after


def collide(a: Ball, b: Ball, restitution: float = 1.0) -> tuple[Vec2, Vec2]:
    """Return the velocities of two touching balls after they meet. Neither ball is changed.

    Only the parts along the line of centres change, and only if the balls are approaching.

    >>> a = Ball(position=Vec2(100, 300), velocity=Vec2(400, 0), radius=10, mass=1)
    >>> b = Ball(position=Vec2(120, 300), velocity=Vec2(0, 0), radius=10, mass=3)
    >>> collide(a, b)
    (Vec2(x=-200.0, y=0.0), Vec2(x=200.0, y=0.0))
    """
    require_within(0, 1, restitution=restitution)
    return exchange(a, b, line_of_centres(a, b), float(restitution))


def line_of_centres(a: Ball, b: Ball) -> Vec2:
    """Return the unit vector from the centre of b to the centre of a."""
    x = a.x - b.x
    y = a.y - b.y
    distance = hypot(x, y)
    if distance == 0:  # balls on the very same spot are taken to be side by side
        return Vec2(-1.0, 0.0)
    return Vec2(x / distance, y / distance)


def reflect(velocity: Vec2, normal: Vec2, keep: float = 1.0) -> Vec2:
    """Return the velocity after a bounce off a fixed surface, as light leaves a mirror.

    `normal` is the unit vector out of the surface. The ball keeps the share `keep` of its speed.

    >>> reflect(Vec2(300, 400), normal=Vec2(0, -1), keep=0.5)
    Vec2(x=150.0, y=-200.0)
    """
    vx, vy = velocity
    normal_x, normal_y = normal
    along_normal = vx * normal_x + vy * normal_y
    # Taking that part away once would stop the approach. Taking it away twice reverses it.
    vx -= 2 * along_normal * normal_x
    vy -= 2 * along_normal * normal_y
    return Vec2(vx * keep, vy * keep)


def slide(velocity: Vec2, normal: Vec2, grip: float = 0.0) -> Vec2:
    """Return the velocity of a ball that follows a surface and doesn't bounce.

    It loses all its speed into the surface, and `grip` times as much of its speed along it.

    >>> slide(Vec2(100, 20), normal=Vec2(0, -1), grip=0.5)
    Vec2(x=90.0, y=0.0)
    """
    speed_into_surface = -velocity.dot(normal)
    if speed_into_surface <= 0:
        return velocity
    along_surface = velocity + normal * speed_into_surface
    return slowed(along_surface, grip * speed_into_surface)


def slowed(velocity: Vec2, loss: float) -> Vec2:
    """Return the velocity with `loss` taken off its speed."""
    speed = velocity.length
    if speed > loss + CREEP:
        return velocity * ((speed - loss) / speed)
    return Vec2(0.0, 0.0)  # friction stops a ball, but never reverses it
