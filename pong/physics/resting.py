"""Balls that lie on something under gravity: they roll and stop, and never bounce for ever."""

from pong.physics.ball import Ball
from pong.physics.elastic import slide
from pong.physics.sweep import CREEP
from pong.physics.vector import ZERO, Vec2

_SHORTEST_FALL = 0.04  # seconds; a bounce that would rise for less is no bounce


class Supports:
    """The surfaces that balls have lain on during one step."""

    def __init__(self, gravity: Vec2, seconds: float) -> None:
        self._gravity = gravity
        self._slow = 1.2 * gravity.length * seconds  # a little more than one step of falling gives
        self._surfaces: dict[Ball, list[tuple[Vec2, float]]] = {}
        self._wedged: set[Ball] = set()

    def catches(self, velocity: Vec2, normal: Vec2) -> bool:
        """Whether a ball lands on this surface, as its bounce would be too short to see."""
        pull = -self._gravity.dot(normal)
        return -velocity.dot(normal) < max(pull * _SHORTEST_FALL, self._slow)

    def land(self, ball: Ball, normal: Vec2, grip: float) -> Vec2:
        """The velocity of a ball that settles on a surface."""
        velocity = slide(ball.velocity, normal, grip)
        surfaces = self._surfaces.setdefault(ball, [])
        if any(self._wedge(velocity, normal, other) for other, _ in surfaces):
            self._wedged.add(ball)
            return ZERO
        surfaces.append((normal, grip))
        return velocity

    def hold_up(self) -> None:
        """Cancel the part of the step's last kick that the surfaces bear."""
        for ball, surfaces in self._surfaces.items():
            for normal, grip in reversed(surfaces):
                ball.velocity = ZERO if ball in self._wedged else slide(ball.velocity, normal, grip)

    def _wedge(self, velocity: Vec2, normal: Vec2, other: Vec2) -> bool:
        """Whether two surfaces hold the ball, which would slide to and fro for ever."""
        level = self._gravity.rotated(90)
        lean_opposite_ways = normal.dot(level) * other.dot(level) <= 0
        squeezed = normal.dot(other) < 0 and velocity.dot(other) < -CREEP
        return squeezed or (lean_opposite_ways and velocity.length < self._slow)
