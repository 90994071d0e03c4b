"""The maths on screen: a shot's working, and over a live match the cones and paths too."""

from functools import lru_cache
from typing import NamedTuple

from pong.content.palette import faded
from pong.court import CENTRE, INDEX, Side
from pong.match.arenas import Layout
from pong.match.events import Returned
from pong.match.view import BallView, PaddleView, View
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

_ROUNDING = 1e-9  # a difference this small is no sign of clamping
_RAYS = 6  # in a cone, each side of the paddle's middle
_LONGEST_RAY = 150  # px
# The working is in two columns at the foot of the court, clear of every bumper.
_COLUMNS_X = (CENTRE.x - 390, CENTRE.x + 24)
_ROWS_Y = (638, 655, 672)

_layout_of = lru_cache(maxsize=2)(Layout)  # it is slow to build, and every frame needs it


class Step(NamedTuple):
    """One line of a shot's working, as it is shown."""

    name: str
    sum: str
    result: str
    clamped: bool = False


def working(hit: Hit, shot: Shot, rule: Rule | None = None) -> list[Step]:
    """Return the steps that lead from a hit's offset to the shot's velocity."""
    sums = _sums(hit, shot, rule)

    angle = f"{shot.angle_degrees:+z.1f}°"
    too_steep = abs(sums.raw_angle - shot.angle_degrees) > _ROUNDING
    if too_steep:
        angle += f"  clamped from {_figure(sums.raw_angle, '.1f')}°"

    scale = f"×{_figure(shot.scale, '.2f')}"
    too_slow = sums.raw_scale < shot.scale - _ROUNDING
    if too_slow:
        scale += f"  clamped from {_figure(sums.raw_scale, '.2f')}"

    x, y = shot.velocity
    on_paper = f"({_figure(abs(x), '.1f')}, {_figure(-y, '.1f')})"
    on_screen = f"({_figure(x, '.1f')}, {_figure(y, '.1f')}) px/s"
    return [
        Step("angle", minus(sums.angle), minus(angle), clamped=too_steep),
        Step("scale", minus(sums.scale), minus(scale), clamped=too_slow),
        Step("rotate", "on paper, y up", minus(on_paper)),
        Step("flip y", "on screen, y down", minus(on_screen)),
    ]


def _sums(hit: Hit, shot: Shot, rule: Rule | None) -> Working:
    """Return the sums behind a shot's angle and scale, even if a user's rule has since changed."""
    if isinstance(rule, LiveRule):
        again = deflect(hit.offset, hit.incoming, hit.settings, motion=hit.motion, rule=rule)
        if (again.angle_degrees, again.scale) != (shot.angle_degrees, shot.scale):
            # It has changed or broken since this shot, so sums made now would be false.
            return Working("as it was then", "as it was then", shot.angle_degrees, shot.scale)
        if rule.problem:
            rule = None  # the model is standing in
    return explain_shot(hit, rule)


def _figure(value: float, form: str) -> str:
    """Format a number, with an exponent if it is too big to fit. A rule can give any size."""
    return f"{value:z{form}}" if abs(value) < 1e5 else f"{value:z.1e}"


def minus(text: str) -> str:
    """Return the text with true minus signs in place of its hyphens."""
    return text.replace("-", "−")


def draw_overlay(
    canvas: Canvas, view: View, sides: tuple[Side, ...], last_shot: Returned | None
) -> None:
    """Draw each paddle's cone of shots, each ball's path, and the last shot's working."""
    for side in sides:
        _draw_cone(canvas, view.paddles[INDEX[side]], view.rules.rule)
    for ball in view.balls:
        _draw_path(canvas, ball, view)
    if last_shot:
        draw_working(canvas, last_shot, view.rules.rule)


def _draw_cone(canvas: Canvas, paddle: PaddleView, rule: Rule | None) -> None:
    """Draw the shots that a level ball would get along a paddle. A faster shot is longer."""
    level_ball = Vec2(-paddle.forward * paddle.deflection.base_speed, 0)
    offsets = [ray / _RAYS for ray in range(-_RAYS, _RAYS + 1)]
    shots = [deflect(offset, level_ball, paddle.deflection, rule=rule) for offset in offsets]
    fastest = max(shot.velocity.length for shot in shots)
    colour = faded(canvas.theme.of(paddle.side), 0.6)
    for shot in shots:
        start = Vec2(paddle.face_x, paddle.centre_y - shot.offset * paddle.length / 2)
        end = start + shot.velocity * (_LONGEST_RAY / fastest)
        canvas.line([start, end], colour, width=1.5)


def _draw_path(canvas: Canvas, ball: BallView, view: View) -> None:
    """Draw the path that a ball will take, with a ring where it ends."""
    layout = _layout_of(view.rules).with_bricks(view.bricks)
    path = points(path_of(ball.as_ball(), view, layout))
    colour = canvas.theme.of(ball.hitter)
    canvas.line(path, faded(colour, 0.55), width=1.5)
    canvas.circle(path[-1], ball.radius, colour, outline=1.5)


def draw_working(canvas: Canvas, last: Returned, rule: Rule | None) -> None:
    """Draw the working of a return at the foot of the court, from its offset to its speed."""
    speedup = f"×{last.speedup:.2f}"
    if last.velocity != last.shot.velocity * last.speedup:
        speedup += ", guarded"
    steps = [
        Step("offset", f"{last.side} paddle", minus(f"{last.shot.offset:+z.2f}")),
        *working(last.hit, last.shot, rule),
        Step("rally", speedup, f"{last.velocity.length:.0f} px/s"),
    ]
    theme = canvas.theme
    for index, step in enumerate(steps):
        column, row = divmod(index, len(_ROWS_Y))
        x, y = _COLUMNS_X[column], _ROWS_Y[row]
        canvas.text(step.name, (x, y), style.LABEL, theme.of(last.side))
        canvas.text(step.sum, (x + 54, y), style.SMALL, theme.quiet)
        canvas.text(step.result, (x + 196, y), style.SMALL, theme.text)
