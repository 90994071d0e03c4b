"""Balls that lie on something under gravity: they roll and stop, and never bounce for ever."""

from pong.physics.ball import Ball
from pong.physics.elastic import slide
from pong.physics.sweep import CREEP
from pong.physics.vector import ZERO, Vec2

# A ball that hits slower than it would fall in this many seconds lands rather than bounces.
_SHORTEST_FALL = 0.04


class Supports:
    """The surfaces that balls have lain on during one step."""

    def __init__(self, gravity: Vec2) -> None:
        self._gravity = gravity
        self.landing_speed = gravity.length * _SHORTEST_FALL
        self._surfaces: dict[Ball, list[tuple[Vec2, float]]] = {}
        self._wedged: set[Ball] = set()

    def land(self, ball: Ball, normal: Vec2, grip: float) -> Vec2:
        """The velocity of a ball that settles on a surface."""
        velocity = slide(ball.velocity, normal, grip)
        surfaces = self._surfaces.setdefault(ball, [])
        # Between the two sides of a hollow it would slide to and fro in ever smaller steps.
        if velocity.length < self.landing_speed and any(
            self._cradled(normal, other)
            and (velocity.dot(other) < -CREEP or self._at_rest(velocity))
            for other, _ in surfaces
        ):
            self._wedged.add(ball)
            return ZERO
        surfaces.append((normal, grip))
        return velocity

    def hold_up(self) -> None:
        """Cancel the part of the step's last kick that the surfaces bear."""
        for ball, surfaces in self._surfaces.items():
            for normal, grip in reversed(surfaces):
                ball.velocity = ZERO if ball in self._wedged else slide(ball.velocity, normal, grip)

    def _cradled(self, normal: Vec2, other: Vec2) -> bool:
        """Whether two surfaces lean opposite ways, so that they hold a ball between them."""
        level = self._gravity.rotated(90)
        return normal.dot(level) * other.dot(level) <= 0

    def _at_rest(self, velocity: Vec2) -> bool:
        return velocity.length < self.landing_speed / 4
