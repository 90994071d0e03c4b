"""Other ways to return a ball: three models to compare with, and a paddle that faces any way."""

from collections.abc import Callable

from pong.physics.maths import atan2
from pong.physics.rule import Rule, as_model
from pong.physics.shot import Hit, Model, Shot, launch, send_back
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, finite_vector


def _linear(hit: Hit) -> Shot:
    """Keep x and set y: a steeper shot is always a faster one."""
    outgoing = Vec2(abs(hit.incoming.x), hit.offset * hit.settings.linear_max_speed)
    return send_back(hit, atan2(outgoing.y, outgoing.x), outgoing.length / outgoing.x, outgoing)


def band_of(offset: float) -> int:
    """The 1972 paddle: four bands each side of the middle, the innermost flat."""
    band = min(int(abs(offset) * 4), 3)
    return band if offset > 0 else -band


def _segments(hit: Hit) -> Shot:
    return launch(hit, band_of(hit.offset) / 3 * hit.settings.cone_degrees / 2, 1.0)


def _mirror(hit: Hit) -> Shot:
    """Angle out equals angle in: the player has no say."""
    outgoing = Vec2(abs(hit.incoming.x), 0.0 - hit.incoming.y)
    return send_back(hit, atan2(outgoing.y, outgoing.x), 1.0, outgoing)


_VECTOR_KEYS = ("cone_degrees", "base_speed", "min_scale", "max_scale")
MODELS = {
    "vector": Model(None, (*_VECTOR_KEYS, "motion_degrees", "angle_curve", "scale_curve")),
    "linear": Model(_linear, ("base_speed", "linear_max_speed"), lambda incoming: abs(incoming.x)),
    "segments": Model(_segments, ("cone_degrees", "base_speed")),
    "mirror": Model(_mirror, ("base_speed",), lambda incoming: incoming.length),
}


def model_of(settings: DeflectionSettings, rule: Rule | None = None) -> Model:
    return MODELS[settings.model] if rule is None else as_model(rule)


def shoot_facing(shoot: Callable[[Hit], Shot], hit: Hit, facing: Vec2) -> Shot:
    """Turn the screen until the paddle faces right, take the shot there, and turn it back."""
    facing = finite_vector("facing", facing)
    if not facing.length:
        raise ValueError("facing must be a direction, not (0, 0)")
    ahead = facing / facing.length
    up = Vec2(ahead.y, -ahead.x)
    incoming = Vec2(hit.incoming.dot(ahead), 0.0 - hit.incoming.dot(up))
    if incoming.x == 0 and shoot in (_linear, _mirror):
        raise ValueError("the ball moves along the paddle, so this model can't send it back")
    shot = shoot(hit._replace(incoming=incoming))
    return shot._replace(velocity=ahead * abs(shot.velocity.x) + up * (0.0 - shot.velocity.y))
