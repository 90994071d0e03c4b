"""A moving circle."""

from pong.physics.vector import ZERO, Vec2, construct_quickly, finite_vector, require_positive


class Ball:
    """A ball is a circle with a mass. Two balls are equal only if they are the same ball.

    `raw_radius` and `raw_mass` are the radius and the mass, without the checks on setting them.

    >>> Ball(position=Vec2(100, 300), velocity=Vec2(400, 0), radius=10, mass=1).velocity
    Vec2(x=400.0, y=0.0)
    """

    # The state is kept as bare numbers, or the collision loop would spend most of its time making
    # vectors. The loop reads `raw_radius` and `raw_mass` for speed. Writing them skips the checks.
    __slots__ = ("ghost", "id", "raw_mass", "raw_radius", "vx", "vy", "x", "y")

    def __init__(
        self, position: Vec2, velocity: Vec2 = ZERO, radius: float = 9.0, mass: float = 1.0
    ) -> None:
        self.position = position
        self.velocity = velocity
        self.radius = radius
        self.mass = mass
        self.ghost = False  # a ghost passes through other balls
        self.id = 0  # a match numbers its balls from 1

    @property
    def position(self) -> Vec2:
        return construct_quickly(Vec2, (self.x, self.y))

    @position.setter
    def position(self, position: Vec2) -> None:
        self.x, self.y = finite_vector("position", position)

    @property
    def velocity(self) -> Vec2:
        return construct_quickly(Vec2, (self.vx, self.vy))

    @velocity.setter
    def velocity(self, velocity: Vec2) -> None:
        self.vx, self.vy = finite_vector("velocity", velocity)

    @property
    def radius(self) -> float:
        return self.raw_radius

    @radius.setter
    def radius(self, radius: float) -> None:
        require_positive(radius=radius)
        self.raw_radius = float(radius)

    @property
    def mass(self) -> float:
        return self.raw_mass

    @mass.setter
    def mass(self, mass: float) -> None:
        require_positive(mass=mass)
        self.raw_mass = float(mass)

    def copy(self) -> "Ball":
        """Return a separate ball in the same state."""
        twin = Ball.__new__(Ball)  # the values were checked when they came in
        twin.x, twin.y = self.x, self.y
        twin.vx, twin.vy = self.vx, self.vy
        twin.raw_radius = self.raw_radius
        twin.raw_mass = self.raw_mass
        twin.ghost = self.ghost  # whether it passes through other balls
        twin.id = self.id
        return twin

    def __repr__(self) -> str:
        return (
            f"Ball(position={self.position}, velocity={self.velocity}, "
            f"radius={self.radius}, mass={self.mass})"
        )
