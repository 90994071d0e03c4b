"""A moving circle."""

from pong.physics.vector import ZERO, Vec2, finite_vector, require_positive


class Ball:
    """A circle with a mass. Two balls are equal only if they are the same ball.

    >>> Ball(position=Vec2(100, 300), velocity=Vec2(400, 0), radius=10, mass=1).velocity
    Vec2(x=400, y=0)
    """

    # Bare numbers, as the collision loop would spend most of its time making vectors.
    __slots__ = ("ghost", "mass", "radius", "vx", "vy", "x", "y")

    def __init__(
        self, position: Vec2, velocity: Vec2 = ZERO, radius: float = 9.0, mass: float = 1.0
    ) -> None:
        require_positive(radius=radius, mass=mass)
        self.position, self.velocity = position, velocity
        self.radius, self.mass = radius, mass
        self.ghost = False  # passes through other balls

    @property
    def position(self) -> Vec2:
        return Vec2(self.x, self.y)

    @position.setter
    def position(self, position: Vec2) -> None:
        self.x, self.y = finite_vector("position", position)

    @property
    def velocity(self) -> Vec2:
        return Vec2(self.vx, self.vy)

    @velocity.setter
    def velocity(self, velocity: Vec2) -> None:
        self.vx, self.vy = finite_vector("velocity", velocity)

    def __repr__(self) -> str:
        return (
            f"Ball(position={self.position}, velocity={self.velocity}, "
            f"radius={self.radius}, mass={self.mass})"
        )
