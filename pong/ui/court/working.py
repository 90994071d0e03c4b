"""A shot's working, step by step, as its model explains it."""

from typing import NamedTuple

from pong.physics.deflection import model_of
from pong.physics.rule import Rule
from pong.physics.shot import Hit, Shot


class Step(NamedTuple):
    name: str
    sum: str
    result: str
    clamped: bool = False


def working(hit: Hit, shot: Shot, rule: Rule | None = None) -> list[Step]:
    """From the offset to the velocity."""
    sums = model_of(hit.settings, rule).explain(hit)
    x, y = shot.velocity
    angle, scale = f"{shot.angle_degrees:+z.1f}°", f"×{shot.scale:.2f}"
    too_steep = abs(sums.raw_angle - shot.angle_degrees) > 1e-9
    too_slow = sums.raw_scale < shot.scale - 1e-9
    steps = [
        Step(
            "angle",
            sums.angle,
            angle + too_steep * f"  clamped from {sums.raw_angle:+.1f}°",
            too_steep,
        ),
        Step(
            "scale",
            sums.scale,
            scale + too_slow * f"  clamped from {sums.raw_scale:z.2f}",
            too_slow,
        ),
        Step("rotate", "on paper, y up", f"({abs(x):.1f}, {-y:z.1f})"),
        Step("flip y", "on screen, y down", f"({x:.1f}, {y:z.1f}) px/s"),
    ]
    return [step._replace(sum=minus(step.sum), result=minus(step.result)) for step in steps]


def minus(text: str) -> str:
    return text.replace("-", "−")
