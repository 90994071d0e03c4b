"""The maths on screen: a shot's working, and over a live match the cones and paths too."""

from functools import lru_cache
from typing import NamedTuple

from pong.content.palette import faded
from pong.court import CENTRE, INDEX, Side
from pong.match.arenas import Layout
from pong.match.events import Returned
from pong.match.view import View
from pong.physics.deflection import deflect
from pong.physics.path import points
from pong.physics.rule import Rule
from pong.physics.shot import Hit, Shot
from pong.physics.vector import Vec2
from pong.players.sight import path_of
from pong.study.working import Working, explain_shot
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.reloader import LiveRule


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
        if (
            deflect(hit.offset, hit.incoming, hit.settings, motion=hit.motion, rule=rule)[1:3]
            != shot[1:3]
        ):
            # It has changed or broken since this shot, so sums made now would be false.
            return Working("as it was then", "as it was then", shot.angle_degrees, shot.scale)
        if rule.problem:
            rule = None  # the model is standing in
    return explain_shot(hit, rule)


def _figure(value: float, form: str) -> str:
    """A rule can give a number of any size, and it must still fit."""
    return f"{value:z{form if abs(value) < 1e5 else '.1e'}}"


def minus(text: str) -> str:
    return text.replace("-", "−")


_RAYS = 6  # each side of the middle
_layout_of = lru_cache(maxsize=2)(Layout)


def draw_overlay(
    canvas: Canvas, view: View, sides: tuple[Side, ...], last_shot: Returned | None
) -> None:
    theme, rule = canvas.theme, view.rules.rule
    for paddle in (view.paddles[INDEX[side]] for side in sides):
        level = Vec2(-paddle.forward * paddle.deflection.base_speed, 0)
        shots = [
            deflect(ray / _RAYS, level, paddle.deflection, rule=rule)
            for ray in range(-_RAYS, _RAYS + 1)
        ]
        fastest = max(shot.velocity.length for shot in shots)
        for shot in shots:
            start = Vec2(paddle.face_x, paddle.centre_y - shot.offset * paddle.length / 2)
            end = start + shot.velocity * (150 / fastest)
            canvas.line([start, end], faded(theme.of(paddle.side), 0.6), 1.5)
    for ball in view.balls:
        path = points(
            path_of(ball.as_ball(), view, _layout_of(view.rules).with_bricks(view.bricks))
        )
        canvas.line(path, faded(theme.of(ball.hitter), 0.55), 1.5)
        canvas.circle(path[-1], ball.radius, theme.of(ball.hitter), outline=1.5)
    if last_shot:
        draw_working(canvas, last_shot, rule)


def draw_working(canvas: Canvas, last: Returned, rule: Rule | None) -> None:
    theme = canvas.theme
    rows = [("offset", f"{last.side} paddle", minus(f"{last.shot.offset:+z.2f}"))]
    rows += [step[:3] for step in working(last.hit, last.shot, rule)]
    guarded = ", guarded" if last.velocity != last.shot.velocity * last.speedup else ""
    rows.append(("rally", f"×{last.speedup:.2f}{guarded}", f"{last.velocity.length:.0f} px/s"))
    for index, (name, sum_, result) in enumerate(rows):  # clear of every bumper
        x, y = CENTRE.x + (-390 if index < 3 else 24), 638 + 17 * (index % 3)
        canvas.text(name, (x, y), style.TAG, theme.of(last.side))
        canvas.text(sum_, (x + 54, y), style.TINY, theme.quiet)
        canvas.text(result, (x + 196, y), style.TINY, theme.text)
