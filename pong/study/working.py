"""How a model came to a shot's angle and scale, written out for people to read."""

from typing import NamedTuple

from pong.physics.deflection import along_curve, deflect
from pong.physics.other_models import band_of
from pong.physics.rule import Rule, ask
from pong.physics.shot import Hit


class Working(NamedTuple):
    angle: str
    scale: str
    raw_angle: float  # before any limit
    raw_scale: float


def explain_shot(hit: Hit, rule: Rule | None = None) -> Working:
    offset, incoming, motion, settings = hit
    if rule:
        source = f"from {getattr(rule, '__name__', 'your rule')}()"
        return Working(source, source, *ask(rule, hit))
    if settings.model == "vector":
        return _explain_vector(hit)
    _, angle, scale, velocity = deflect(offset, incoming, settings, motion=motion)
    if settings.model == "linear":
        rise = f"y = {offset:+z.2f} × {settings.linear_max_speed:g}"
        return Working(rise, f"{velocity.length:.0f} / {abs(velocity.x):.0f}", angle, scale)
    if settings.model == "segments":
        band = f"band {abs(band_of(offset))}/3 × {settings.cone_degrees / 2:g}°"
        return Working(band, "always base speed", angle, scale)
    return Working("the angle in", "the speed in", angle, scale)


def _explain_vector(hit: Hit) -> Working:
    offset, _, motion, settings = hit
    steepness = ((offset > 0) - (offset < 0)) * along_curve(settings.angle_curve, abs(offset))
    share, drag = along_curve(settings.scale_curve, abs(offset)), motion * settings.motion_degrees
    return Working(
        f"{steepness:+z.2f} × {settings.cone_degrees / 2:g}°" + bool(drag) * f" {drag:+.0f}°",
        f"max({settings.min_scale:g}, {share:.2f} × {settings.max_scale:g})",
        steepness * settings.cone_degrees / 2 + drag,
        share * settings.max_scale,
    )
