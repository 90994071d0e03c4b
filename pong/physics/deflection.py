"""Where the ball meets the paddle decides the shot.

Positions and velocities are in screen coordinates, y down. A positive angle rises.
"""

from collections.abc import Sequence
from math import copysign

from pong.physics.facing import shoot_facing
from pong.physics.rule import Rule, as_model
from pong.physics.shot import STEEPEST, Hit, Model
from pong.physics.shot import Shot as Shot
from pong.physics.simple_models import LINEAR, MIRROR, SEGMENTS
from pong.physics.tuning import DeflectionSettings, HasDeflection, deflection_of
from pong.physics.vector import Vec2, clamp, finite, finite_vector, require_finite, sign


def vector_shot(hit: Hit) -> Shot:
    """Return the game's own shot for a hit.

    The hit's offset is +1 at the paddle's top, 0 in its middle and -1 at its bottom. By default
    each curve gives back the distance unchanged, and `motion_degrees` is 0.
    """
    settings = hit.settings
    direction = sign(hit.offset)  # +1 is up, -1 is down
    distance = abs(hit.offset)  # 0 in the middle, 1 at a tip

    # 1. The further from the middle, the steeper the shot. A moving paddle drags it along.
    steepness = along_curve(settings.angle_curve, distance)
    angle = direction * steepness * settings.cone_degrees / 2
    angle += hit.motion * settings.motion_degrees
    angle = clamp(angle, -STEEPEST, STEEPEST)

    # 2. The further, the faster too. Without a least scale, the middle would stop the ball.
    scale = along_curve(settings.scale_curve, distance) * settings.max_scale
    scale = max(settings.min_scale, scale)

    # 3. Rotate the base velocity and scale it, as on paper: rightwards, with y up.
    on_paper = Vec2(settings.base_speed, 0.0).rotated(angle) * scale

    # 4. Send x back against the incoming ball, and flip y for the screen.
    x = copysign(on_paper.x, -hit.incoming.x)
    y = 0.0 - on_paper.y  # a bare minus would give a level shot a y of -0.0
    return Shot(hit.offset, angle, scale, Vec2(x, y))


VECTOR = Model(
    shoot=vector_shot,
    keys=(
        "cone_degrees",
        "base_speed",
        "min_scale",
        "max_scale",
        "motion_degrees",
        "angle_curve",
        "scale_curve",
    ),
)
MODELS = {"vector": VECTOR, "linear": LINEAR, "segments": SEGMENTS, "mirror": MIRROR}


def model_of(settings: DeflectionSettings, rule: Rule | None = None) -> Model:
    """Return the model in force: a user's own rule, or else the one that the settings name."""
    if rule is not None:
        return as_model(rule)
    return MODELS[settings.model]


def contact_offset(ball_y: float, top: float, bottom: float) -> float:
    """Return where the ball's centre is along the paddle, from +1 at the top to -1 at the bottom.

    >>> contact_offset(110, top=100, bottom=200)
    0.8
    """
    require_finite(ball_y=ball_y, top=top, bottom=bottom)
    if bottom <= top:
        raise ValueError(f"the paddle has no length: bottom ({bottom}) must exceed top ({top})")
    offset = remap(ball_y, top, bottom, 1, -1)
    return clamp(offset, -1.0, 1.0)  # a round ball can touch with its centre beyond a tip


def deflect(
    offset: float,
    incoming: Vec2,
    settings: DeflectionSettings | HasDeflection,
    *,
    motion: float = 0.0,
    facing: Vec2 | None = None,
    rule: Rule | None = None,
) -> Shot:
    """Return the shot that a ball with velocity `incoming` gets from this offset on the paddle.

    `settings` is a `DeflectionSettings`, a whole `Settings`, or a paddle from `load_paddle`.
    `motion` is the paddle's share of its full speed, +1 when rising.
    `facing` is for a paddle that faces any way; a positive angle then turns anticlockwise.
    `rule` is a function of your own, to use in place of the model that the settings name.

    >>> settings = DeflectionSettings(base_speed=400, cone_degrees=178, max_scale=3)
    >>> shot = deflect(0.8, Vec2(-400, 0), settings)
    >>> [round(value, 2) for value in (shot.angle_degrees, shot.scale, *shot.velocity)]
    [71.2, 2.4, 309.38, -908.78]
    """
    settings = deflection_of(settings)
    offset = clamp(finite("offset", offset), -1.0, 1.0)
    motion = clamp(finite("motion", motion), -1.0, 1.0)
    incoming = finite_vector("the incoming velocity", incoming)

    hit = Hit(offset, incoming, motion, settings)
    model = model_of(settings, rule)
    if facing is not None:
        return shoot_facing(model, hit, facing)
    if incoming.x == 0:
        raise ValueError("the incoming velocity has no x, so there is no way to send it back")
    return model.shoot(hit)


def along_curve(curve: Sequence[float], place: float) -> float:
    """Return a curve's value at a place from 0 to 1.

    A curve is evenly spaced values joined by straight lines, so [0, 1] gives back the place itself.

    >>> along_curve([0, 0.2, 1], 0.25)
    0.1
    """
    lines = len(curve) - 1
    position = place * lines
    line = min(int(position), lines - 1)  # place 1 is the end of the last line
    share = position - line  # how far along that line
    return curve[line] * (1 - share) + curve[line + 1] * share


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
    # Each number is made a plain float, because numpy's float32 would round differently.
    from_length = float(from_end) - float(from_start)
    to_length = float(to_end) - float(to_start)
    past_start = float(value) - float(from_start)
    return float(to_start) + past_start * to_length / from_length
