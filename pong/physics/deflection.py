"""Where the ball meets the paddle decides the shot.

Positions and velocities are in screen coordinates, y down. A positive angle rises.
"""

import math
from typing import NamedTuple

from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp, finite_vector, require_finite


class Shot(NamedTuple):
    offset: float  # +1 at the paddle's top, -1 at its bottom
    angle_degrees: float  # above level
    scale: float  # speed as a multiple of the model's level shot; never under 1
    velocity: Vec2


def remap(
    value: float, from_start: float, from_end: float, to_start: float, to_end: float
) -> float:
    """Carry a value from one range to the same place in another, without clamping.

    >>> remap(150, 100, 200, -400, 400)
    0.0
    """
    require_finite(
        value=value, from_start=from_start, from_end=from_end, to_start=to_start, to_end=to_end
    )
    if from_start == from_end:
        raise ValueError(f"the range to map from has no length: both ends are {from_start}")
    return to_start + (value - from_start) * (to_end - to_start) / (from_end - from_start)


def contact_offset(ball_y: float, top: float, bottom: float) -> float:
    """Where the ball's centre is along the paddle, from +1 at the top to -1 at the bottom.

    >>> contact_offset(110, top=100, bottom=200)
    0.8
    """
    require_finite(ball_y=ball_y, top=top, bottom=bottom)
    if bottom <= top:
        raise ValueError(f"the paddle has no length: bottom ({bottom}) must exceed top ({top})")
    # A round ball can touch beyond the paddle's end, hence the clamp.
    return clamp(remap(ball_y, top, bottom, 1, -1), -1.0, 1.0)


def deflect(offset: float, incoming: Vec2, settings: DeflectionSettings) -> Shot:
    """The shot that a ball with velocity `incoming` gets from this offset on the paddle.

    >>> settings = DeflectionSettings(base_speed=400, cone_degrees=178, max_scale=3)
    >>> shot = deflect(0.8, Vec2(-400, 0), settings)
    >>> [round(value, 2) for value in (shot.angle_degrees, shot.scale, *shot.velocity)]
    [71.2, 2.4, 309.38, -908.78]
    """
    require_finite(offset=offset)
    incoming = finite_vector("the incoming velocity", incoming)
    if incoming.x == 0:
        raise ValueError("the incoming velocity has no x, so there is no way to send it back")
    offset = clamp(offset, -1.0, 1.0)

    angle, scale, outgoing = _MODELS[settings.model](offset, incoming, settings)

    # The models work as on paper: rightwards, y up. Flip y, and send x against the ball.
    x = math.copysign(outgoing.x, -incoming.x)
    y = 0.0 - outgoing.y  # not -y, which would make a level shot -0.0
    return Shot(offset, angle, scale, Vec2(x, y))


_Aim = tuple[float, float, Vec2]  # angle, scale, and the velocity on paper


def _vector(offset: float, incoming: Vec2, settings: DeflectionSettings) -> _Aim:
    """Rotate a base velocity, then scale it: angle and speed are tuned apart."""
    angle = offset * settings.cone_degrees / 2
    scale = max(settings.min_scale, abs(offset) * settings.max_scale)
    return angle, scale, Vec2(settings.base_speed, 0).rotated(angle) * scale


def _linear(offset: float, incoming: Vec2, settings: DeflectionSettings) -> _Aim:
    """Keep x and set y: a steeper shot is always a faster one."""
    outgoing = Vec2(abs(incoming.x), offset * settings.linear_max_speed)
    return _angle_of(outgoing), outgoing.length / outgoing.x, outgoing


def _segments(offset: float, incoming: Vec2, settings: DeflectionSettings) -> _Aim:
    """The 1972 paddle: four bands each side of the middle, the innermost flat."""
    band = min(int(abs(offset) * 4), 3)
    angle = (band if offset > 0 else -band) / 3 * settings.cone_degrees / 2
    return angle, 1.0, Vec2(settings.base_speed, 0).rotated(angle)


def _mirror(offset: float, incoming: Vec2, settings: DeflectionSettings) -> _Aim:
    """Angle out equals angle in: the player has no say."""
    outgoing = Vec2(abs(incoming.x), 0.0 - incoming.y)
    return _angle_of(outgoing), 1.0, outgoing


def _angle_of(velocity: Vec2) -> float:
    return math.degrees(math.atan2(velocity.y, velocity.x))


_MODELS = {"vector": _vector, "linear": _linear, "segments": _segments, "mirror": _mirror}
