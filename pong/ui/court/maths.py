"""The maths on screen: a shot's working, and over a live match the cones and paths too."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pong.content.palette import faded
from pong.court import INDEX, Side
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
from pong.ui.kit.boxes import Box, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.reloader import LiveRule

_ROUNDING = 1e-9  # a difference this small is no sign of clamping
_RAYS = 6  # in a cone, each side of the paddle's middle
_LONGEST_RAY = 150  # px
_STEP_COUNT = 6  # in the working of a return
_LEAST_COLUMN = 310  # points for one of them, at the usual size of text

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


def draw_overlay(canvas: Canvas, view: View, sides: tuple[Side, ...]) -> None:
    """Draw each paddle's cone of shots, and each ball's path."""
    for side in sides:
        _draw_cone(canvas, view.paddles[INDEX[side]], view.rules.rule)
    for ball in view.balls:
        _draw_path(canvas, ball, view)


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


class WorkingBox(Box):
    """The working of the last return, from its offset to its speed.

    It is always of one height, so that the court above it stays put from one hit to the next.
    """

    def __init__(self, last_shot: Callable[[], Returned | None], rule: Rule | None) -> None:
        super().__init__()
        self._last_shot = last_shot
        self._rule = rule
        self._shot: Returned | None = None  # that `_steps` are of
        self._steps: list[Step] = []

    def fit_height(self, ruler: Ruler, width: float) -> float:
        rows = _STEP_COUNT // _columns(ruler.canvas, width)
        return rows * ruler.canvas.line_height(style.SMALL)

    def draw(self, canvas: Canvas) -> None:
        shot = self._last_shot()
        if shot is None:
            waiting = "The working of each hit shows here."
            canvas.text(waiting, self.rect.centre, style.SMALL, canvas.theme.quiet, "centre")
            return
        if shot is not self._shot:
            self._shot = shot
            self._steps = _steps_of(shot, self._rule)
        columns = _columns(canvas, self.rect.width)
        width = self.rect.width / columns
        height = canvas.line_height(style.SMALL)
        for index, step in enumerate(self._steps):
            column, row = divmod(index, _STEP_COUNT // columns)
            left = self.rect.left + column * width
            top = self.rect.top + row * height
            cell = Rect(left, top, left + width, top + height)
            _draw_step(canvas, cell.shrunk(style.GAP, 0), step, shot.side)


def _columns(canvas: Canvas, width: float) -> int:
    return 3 if width >= 3 * _LEAST_COLUMN * canvas.text_scale else 2


def _steps_of(last: Returned, rule: Rule | None) -> list[Step]:
    speedup = f"×{last.speedup:.2f}"
    if last.velocity != last.shot.velocity * last.speedup:
        speedup += ", guarded"
    return [
        Step("offset", f"{last.side} paddle", minus(f"{last.shot.offset:+z.2f}")),
        *working(last.hit, last.shot, rule),
        Step("rally", speedup, f"{last.velocity.length:.0f} px/s"),
    ]


def _draw_step(canvas: Canvas, rect: Rect, step: Step, side: Side) -> None:
    """Draw a step's name and its result, with its sum between them if there is room."""
    theme = canvas.theme
    y = rect.centre.y
    canvas.text(step.name, (rect.left, y), style.LABEL, theme.of(side))
    x = rect.left + canvas.width("rotate", style.LABEL) + style.GAP
    after_sum = x + canvas.width(step.sum, style.SMALL) + style.GAP
    if after_sum + canvas.width(step.result, style.SMALL) <= rect.right:
        canvas.text(step.sum, (x, y), style.SMALL, theme.quiet)
        x = after_sum
    canvas.text(step.result, (x, y), style.SMALL, theme.text)
