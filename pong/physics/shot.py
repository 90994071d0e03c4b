"""What goes into a deflection and what comes out, and the shape of a model."""

from collections.abc import Callable
from math import copysign
from typing import NamedTuple

from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2

STEEPEST = 89.0  # degrees; a shot at 90° would never cross the court


class Hit(NamedTuple):
    """A ball meeting a paddle."""

    offset: float  # +1 at the paddle's top, -1 at its bottom
    incoming: Vec2  # the ball's velocity on screen
    motion: float  # the paddle's share of its full speed; +1 is rising
    settings: DeflectionSettings


class Shot(NamedTuple):
    """How the ball leaves."""

    offset: float
    angle_degrees: float  # above level
    scale: float  # speed as a multiple of the model's level shot; never under 1
    velocity: Vec2


class Model(NamedTuple):
    """One way of turning a hit into a shot."""

    shoot: Callable[[Hit], Shot] | None  # None for the game's own, which is in `deflection`
    keys: tuple[str, ...]  # the settings that it uses
    # For a model that keeps part of the ball's speed: how to measure that part.
    kept_speed: Callable[[Vec2], float] | None = None


def launch(hit: Hit, angle: float, scale: float) -> Shot:
    """The shot for an angle and a scale that another model, or a user's rule, has chosen."""
    return send_back(hit, angle, scale, Vec2(hit.settings.base_speed, 0.0).rotated(angle) * scale)


def send_back(hit: Hit, angle: float, scale: float, on_paper: Vec2) -> Shot:
    velocity = Vec2(copysign(on_paper.x, -hit.incoming.x), 0.0 - on_paper.y)
    return Shot(hit.offset, angle, scale, velocity)
