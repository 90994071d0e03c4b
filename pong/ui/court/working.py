"""A shot's working, step by step, in words and numbers that all come from `deflect`."""

from typing import NamedTuple

from pong.physics.deflection import Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2


class Step(NamedTuple):
    name: str
    sum: str
    result: str
    clamped: bool = False


def working(shot: Shot, incoming: Vec2, deflection: DeflectionSettings) -> list[Step]:
    """From the offset to the velocity."""
    offset, model = shot.offset, deflection.model
    half, least, greatest = deflection.cone_degrees / 2, deflection.min_scale, deflection.max_scale
    x, y = shot.velocity
    angle_sum = {
        "vector": f"{offset:+z.2f} × {half:g}°",
        "linear": f"y = {offset:+z.2f} × {deflection.linear_max_speed:g}",
        "segments": f"band {abs(shot.angle_degrees) / half * 3 if half else 0:.0f}/3 × {half:g}°",
        "mirror": "the angle in",
    }[model]
    unclamped = abs(offset) * greatest
    clamped = model == "vector" and unclamped < least
    scale_sum = {
        "vector": f"max({least:g}, {abs(offset):.2f} × {greatest:g})",
        "linear": f"{shot.velocity.length:.0f} / {abs(incoming.x):.0f}",
        "segments": "always base speed",
        "mirror": "the speed in",
    }[model]
    scale = f"×{shot.scale:.2f}" + (f"  clamped from {unclamped:.2f}" if clamped else "")
    steps = [
        Step("angle", angle_sum, f"{shot.angle_degrees:+z.1f}°"),
        Step("scale", scale_sum, scale, clamped),
        Step("rotate", "on paper, y up", f"({abs(x):.1f}, {-y:z.1f})"),
        Step("flip y", "on screen, y down", f"({x:.1f}, {y:z.1f}) px/s"),
    ]
    return [step._replace(sum=minus(step.sum), result=minus(step.result)) for step in steps]


def minus(text: str) -> str:
    return text.replace("-", "−")
