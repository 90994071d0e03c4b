"""How a model came to a shot's angle and scale, written out for people to read.

A "model" is a built-in formula that turns a hit into a shot, and a "rule" is a user's own. The
"offset" is where the ball touched the paddle, from -1 to 1. The "scale" multiplies the base speed.
"""

from typing import NamedTuple

from pong.physics.deflection import along_curve, deflect
from pong.physics.rule import Rule, ask
from pong.physics.shot import Hit
from pong.physics.simple_models import band_of
from pong.physics.vector import sign


class Working(NamedTuple):
    """The sums behind a shot's angle and scale, as text, and what they come to before any limit."""

    angle: str
    scale: str
    raw_angle: float  # degrees
    raw_scale: float


def explain_shot(hit: Hit, rule: Rule | None = None) -> Working:
    """Return the working of the shot that a hit gets, from a user's rule or else from the model."""
    if rule:
        name = getattr(rule, "__name__", "your rule")
        raw_angle, raw_scale = ask(rule, hit)
        return Working(f"from {name}()", f"from {name}()", raw_angle, raw_scale)
    settings = hit.settings
    if settings.model == "vector":
        return _explain_vector(hit)

    shot = deflect(hit.offset, hit.incoming, settings, motion=hit.motion)
    if settings.model == "linear":
        angle = f"y = {hit.offset:+z.2f} × {settings.linear_max_speed:g}"
        scale = f"{shot.velocity.length:.0f} / {abs(shot.velocity.x):.0f}"
    elif settings.model == "segments":
        # The paddle is cut into bands, numbered from 0 in the middle to 3 at each tip.
        angle = f"band {abs(band_of(hit.offset))}/3 × {settings.cone_degrees / 2:g}°"
        scale = "always base speed"
    else:  # the model that bounces a ball as a mirror would
        angle = "the angle in"
        scale = "the speed in"
    return Working(angle, scale, shot.angle_degrees, shot.scale)


def _explain_vector(hit: Hit) -> Working:
    """Return the working of the game's own model, which reads the offset off two curves."""
    settings = hit.settings
    distance = abs(hit.offset)
    steepness = sign(hit.offset) * along_curve(settings.angle_curve, distance)
    share_of_max_scale = along_curve(settings.scale_curve, distance)
    drag_degrees = hit.motion * settings.motion_degrees  # a moving paddle turns the shot

    angle = f"{steepness:+z.2f} × {settings.cone_degrees / 2:g}°"
    if drag_degrees:
        angle += f" {drag_degrees:+.0f}°"
    return Working(
        angle=angle,
        scale=f"max({settings.min_scale:g}, {share_of_max_scale:.2f} × {settings.max_scale:g})",
        raw_angle=steepness * settings.cone_degrees / 2 + drag_degrees,
        raw_scale=share_of_max_scale * settings.max_scale,
    )
