"""The maths over a live match: the paddles' cones, the balls' paths and the last shot's working."""

from functools import lru_cache

from pong.content.palette import faded
from pong.match.arenas import Layout
from pong.match.court import CENTRE, INDEX, Side
from pong.match.events import Returned
from pong.match.view import View
from pong.physics.deflection import deflect
from pong.physics.path import points
from pong.physics.rule import Rule
from pong.physics.vector import Vec2
from pong.players.sight import path_of
from pong.ui.court.working import minus, working
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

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
        path = points(path_of(ball.as_ball(), view, _layout_of(view.rules)))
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
