"""What goes into a deflection and what comes out, and the shape of a model."""

from collections.abc import Callable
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


Aim = tuple[float, float, Vec2]  # the angle, the scale, and the velocity on paper: rightwards, y up


class Working(NamedTuple):
    """How a model came to a shot's angle and scale, for people to read."""

    angle: str
    scale: str
    raw_angle: float  # before any limit
    raw_scale: float


class Model(NamedTuple):
    """One way of turning a hit into a shot."""

    aim: Callable[[Hit], Aim]
    explain: Callable[[Hit], Working]
    keys: tuple[str, ...]  # the settings that it takes notice of
    # For a model that keeps part of the ball's speed: how to measure that part.
    kept_speed: Callable[[Vec2], float] | None = None


def launch(angle: float, scale: float, settings: DeflectionSettings) -> Aim:
    """Rotate the base velocity, then scale it: angle and speed are tuned apart."""
    return angle, scale, Vec2(settings.base_speed, 0.0).rotated(angle) * scale
