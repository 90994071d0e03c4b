"""Where the ball meets the paddle decides the shot.

Positions and velocities are in screen coordinates, y down. A positive angle rises.
"""

from collections.abc import Sequence
from math import copysign

from pong.physics.other_models import model_of, shoot_facing
from pong.physics.rule import Rule
from pong.physics.shot import STEEPEST, Hit
from pong.physics.shot import Shot as Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp, finite, finite_vector, require_finite


def vector_shot(hit: Hit) -> Shot:
    """The game's shot. The offset is +1 at the paddle's top, 0 in its middle and -1 at its bottom.

    By default both curves are straight lines, and the paddle's motion drags the shot by 0°.
    """
    offset, incoming, motion, settings = hit
    up_or_down, distance = (offset > 0) - (offset < 0), abs(offset)
    # 1. The further from the middle, the steeper.
    angle = up_or_down * along_curve(settings.angle_curve, distance) * settings.cone_degrees / 2
    angle = clamp(angle + motion * settings.motion_degrees, -STEEPEST, STEEPEST)
    # 2. And the faster. The scale is at least 1, or a hit in the middle would stop the ball.
    scale = along_curve(settings.scale_curve, distance) * settings.max_scale
    scale = max(settings.min_scale, scale)
    # 3. Rotate the base velocity and scale it, as on paper: rightwards, with y up.
    x, y = Vec2(settings.base_speed, 0.0).rotated(angle) * scale
    # 4. Flip y for the screen (0.0 - y is never -0.0), and send x back against the ball.
    return Shot(offset, angle, scale, Vec2(copysign(x, -incoming.x), 0.0 - y))


def contact_offset(ball_y: float, top: float, bottom: float) -> float:
    """Where the ball's centre is along the paddle, from +1 at the top to -1 at the bottom.

    >>> contact_offset(110, top=100, bottom=200)
    0.8
    """
    require_finite(ball_y=ball_y, top=top, bottom=bottom)
    if bottom <= top:
        raise ValueError(f"the paddle has no length: bottom ({bottom}) must exceed top ({top})")
    return clamp(remap(ball_y, top, bottom, 1, -1), -1.0, 1.0)  # a ball can touch beyond a tip


def deflect(
    offset: float,
    incoming: Vec2,
    settings: DeflectionSettings,
    *,
    motion: float = 0.0,
    facing: Vec2 | None = None,
    rule: Rule | None = None,
) -> Shot:
    """The shot that a ball with velocity `incoming` gets from this offset on the paddle.

    `motion` is the paddle's share of its full speed, +1 when rising. `facing` is for a paddle that
    faces any way; a positive angle then turns anticlockwise on screen. `rule` replaces the model.

    >>> settings = DeflectionSettings(base_speed=400, cone_degrees=178, max_scale=3)
    >>> shot = deflect(0.8, Vec2(-400, 0), settings)
    >>> [round(value, 2) for value in (shot.angle_degrees, shot.scale, *shot.velocity)]
    [71.2, 2.4, 309.38, -908.78]
    """
    if not hasattr(settings, "model"):
        raise TypeError("deflect takes DeflectionSettings: of a Settings, pass its .deflection")
    offset = clamp(finite("offset", offset), -1.0, 1.0)
    motion = clamp(finite("motion", motion), -1.0, 1.0)
    hit = Hit(offset, finite_vector("the incoming velocity", incoming), motion, settings)
    shoot = model_of(settings, rule).shoot or vector_shot
    if facing is not None:
        return shoot_facing(shoot, hit, facing)
    if hit.incoming.x == 0:
        raise ValueError("the incoming velocity has no x, so there is no way to send it back")
    return shoot(hit)


def along_curve(curve: Sequence[float], place: float) -> float:
    """A curve is evenly spaced values, from place 0 to place 1, joined by straight lines.

    The default, [0, 1], gives back the place itself.

    >>> along_curve([0, 0.2, 1], 0.25)
    0.1
    """
    position = place * (len(curve) - 1)
    index = min(int(position), len(curve) - 2)
    share = position - index
    return curve[index] * (1 - share) + curve[index + 1] * share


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
    value, from_start, from_end = float(value), float(from_start), float(from_end)
    to_start, to_end = float(to_start), float(to_end)
    return to_start + (value - from_start) * (to_end - to_start) / (from_end - from_start)
