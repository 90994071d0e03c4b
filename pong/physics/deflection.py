"""Where the ball meets the paddle decides the shot.

Positions and velocities are in screen coordinates, y down. A positive angle rises.
"""

import math

from pong.physics.other_models import LINEAR, MIRROR, SEGMENTS
from pong.physics.rule import Rule, as_model
from pong.physics.shot import STEEPEST, Aim, Hit, Model, Working, launch
from pong.physics.shot import Shot as Shot
from pong.physics.tuning import DeflectionSettings, along_curve
from pong.physics.vector import Vec2, clamp, finite, finite_vector, require_finite


def contact_offset(ball_y: float, top: float, bottom: float) -> float:
    """Step 1: where the ball's centre is along the paddle, from +1 at the top to -1 at the bottom.

    >>> contact_offset(110, top=100, bottom=200)
    0.8
    """
    require_finite(ball_y=ball_y, top=top, bottom=bottom)
    if bottom <= top:
        raise ValueError(f"the paddle has no length: bottom ({bottom}) must exceed top ({top})")
    return clamp(remap(ball_y, top, bottom, 1, -1), -1.0, 1.0)  # a ball can touch beyond a tip


def _angle(hit: Hit) -> float:
    """Step 2: the further from the middle, the steeper. A moving paddle may drag the shot along."""
    settings, sign = hit.settings, (hit.offset > 0) - (hit.offset < 0)
    steepness = along_curve(settings.angle_curve, abs(hit.offset))  # by default, the offset itself
    return sign * steepness * settings.cone_degrees / 2 + hit.motion * settings.motion_degrees


def _scale(hit: Hit) -> float:
    """Step 3: the further from the middle, the faster."""
    return along_curve(hit.settings.scale_curve, abs(hit.offset)) * hit.settings.max_scale


def _vector(hit: Hit) -> Aim:
    """Step 4: rotate a base velocity and scale it. `deflect` then flips y for the screen."""
    angle = clamp(_angle(hit), -STEEPEST, STEEPEST)
    scale = max(hit.settings.min_scale, _scale(hit))  # or a hit in the middle would stop the ball
    return launch(angle, scale, hit.settings)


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
    offset = clamp(finite("offset", offset), -1.0, 1.0)
    motion = clamp(finite("motion", motion), -1.0, 1.0)
    incoming = finite_vector("the incoming velocity", incoming)
    model = model_of(settings, rule)
    if facing is not None:
        return _deflect_facing(Hit(offset, incoming, motion, settings), model, facing)
    if incoming.x == 0:
        raise ValueError("the incoming velocity has no x, so there is no way to send it back")

    angle, scale, outgoing = model.aim(Hit(offset, incoming, motion, settings))

    # The models work as on paper: rightwards, y up. Flip y, and send x against the ball.
    x = math.copysign(outgoing.x, -incoming.x)
    y = 0.0 - outgoing.y  # not -y, which would make a level shot -0.0
    return Shot(offset, angle, scale, Vec2(x, y))


def _deflect_facing(hit: Hit, model: Model, facing: Vec2) -> Shot:
    """Turn the screen until the paddle faces right, take the shot there, and turn it back."""
    facing = finite_vector("facing", facing)
    if not facing.length:
        raise ValueError("facing must be a direction, not (0, 0)")
    ahead = facing / facing.length
    up = Vec2(ahead.y, -ahead.x)
    incoming = Vec2(hit.incoming.dot(ahead), 0.0 - hit.incoming.dot(up))
    if incoming.x == 0 and model.kept_speed:
        raise ValueError("the ball moves along the paddle, so this model can't send it back")
    angle, scale, outgoing = model.aim(hit._replace(incoming=incoming))
    return Shot(hit.offset, angle, scale, ahead * outgoing.x + up * outgoing.y)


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


def model_of(settings: DeflectionSettings, rule: Rule | None = None) -> Model:
    return MODELS[settings.model] if rule is None else as_model(rule)


def _explain_vector(hit: Hit) -> Working:
    settings, distance = hit.settings, abs(hit.offset)
    steepness = math.copysign(along_curve(settings.angle_curve, distance), hit.offset)
    angle = f"{steepness if distance else 0:+z.2f} × {settings.cone_degrees / 2:g}°"
    if drag := hit.motion * settings.motion_degrees:
        angle += f" {drag:+.0f}°"
    share = along_curve(settings.scale_curve, distance)
    scale = f"max({settings.min_scale:g}, {share:.2f} × {settings.max_scale:g})"
    return Working(angle, scale, _angle(hit), _scale(hit))


_VECTOR_KEYS = ("cone_degrees", "base_speed", "min_scale", "max_scale")
_SHAPE_KEYS = ("motion_degrees", "angle_curve", "scale_curve")
MODELS = {
    "vector": Model(_vector, _explain_vector, _VECTOR_KEYS + _SHAPE_KEYS),
    "linear": LINEAR,
    "segments": SEGMENTS,
    "mirror": MIRROR,
}
