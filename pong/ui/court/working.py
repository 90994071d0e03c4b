"""A shot's working, step by step, as its model explains it."""

from typing import NamedTuple

from pong.physics.deflection import model_of
from pong.physics.rule import Rule
from pong.physics.shot import Hit, Shot, Working
from pong.ui.live_rule import LiveRule


class Step(NamedTuple):
    name: str
    sum: str
    result: str
    clamped: bool = False


def working(hit: Hit, shot: Shot, rule: Rule | None = None) -> list[Step]:
    """From the offset to the velocity."""
    sums = _sums(hit, shot, rule)
    x, y = (_figure(part, ".1f") for part in shot.velocity)
    paper = f"({_figure(abs(shot.velocity.x), '.1f')}, {_figure(-shot.velocity.y, '.1f')})"
    angle, scale = f"{shot.angle_degrees:+z.1f}°", f"×{_figure(shot.scale, '.2f')}"
    too_steep = abs(sums.raw_angle - shot.angle_degrees) > 1e-9
    too_slow = sums.raw_scale < shot.scale - 1e-9
    steps = [
        Step(
            "angle",
            sums.angle,
            angle + too_steep * f"  clamped from {_figure(sums.raw_angle, '.1f')}°",
            too_steep,
        ),
        Step(
            "scale",
            sums.scale,
            scale + too_slow * f"  clamped from {_figure(sums.raw_scale, '.2f')}",
            too_slow,
        ),
        Step("rotate", "on paper, y up", paper),
        Step("flip y", "on screen, y down", f"({x}, {y}) px/s"),
    ]
    return [step._replace(sum=minus(step.sum), result=minus(step.result)) for step in steps]


def _sums(hit: Hit, shot: Shot, rule: Rule | None) -> Working:
    if isinstance(rule, LiveRule):
        if model_of(hit.settings, rule).aim(hit)[:2] != (shot.angle_degrees, shot.scale):
            # It has changed or broken since this shot, so sums made now would be false.
            return Working("as it was then", "as it was then", shot.angle_degrees, shot.scale)
        if rule.problem:
            rule = None  # the model is standing in
    return model_of(hit.settings, rule).explain(hit)


def _figure(value: float, form: str) -> str:
    """A rule can give a number of any size, and it must still fit."""
    return f"{value:z{form if abs(value) < 1e5 else '.1e'}}"


def minus(text: str) -> str:
    return text.replace("-", "−")
