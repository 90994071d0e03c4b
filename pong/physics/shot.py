"""What goes into a deflection and what comes out, and the shape of a model."""

from collections.abc import Callable
from math import copysign
from typing import NamedTuple

from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2

STEEPEST = 89.0  # degrees; a shot at 90° would never cross the court


class Hit(NamedTuple):
    """A hit is all that a model is told about a ball meeting a paddle."""

    offset: float  # +1 at the paddle's top, -1 at its bottom
    incoming: Vec2  # the ball's velocity on screen
    motion: float  # the paddle's share of its full speed; +1 is rising
    settings: DeflectionSettings


class Shot(NamedTuple):
    """A shot says how the ball leaves the paddle."""

    offset: float  # of the hit that made it
    angle_degrees: float  # above level
    scale: float  # speed as a multiple of the model's level shot; never under 1
    velocity: Vec2  # on screen, in px/s


class Model(NamedTuple):
    """A model is one way of turning a hit into a shot."""

    shoot: Callable[[Hit], Shot]
    keys: tuple[str, ...]  # the names of the settings that it uses
    # Some models keep part of the incoming speed. For those, this measures that part.
    kept_speed: Callable[[Vec2], float] | None = None


def launch(hit: Hit, angle: float, scale: float) -> Shot:
    """Return the shot that leaves at an angle, with `scale` times the base speed."""
    on_paper = Vec2(hit.settings.base_speed, 0.0).rotated(angle) * scale
    return send_back(hit, angle, scale, on_paper)


def send_back(hit: Hit, angle: float, scale: float, on_paper: Vec2) -> Shot:
    """Return the shot for a velocity that was worked out on paper: rightwards, with y up."""
    x = copysign(on_paper.x, -hit.incoming.x)  # back against the incoming ball
    y = 0.0 - on_paper.y  # a bare minus would give a level shot a y of -0.0
    return Shot(hit.offset, angle, scale, Vec2(x, y))
