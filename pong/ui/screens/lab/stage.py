"""The lab's pictures: the paddle with its fan, the working, and the two plots."""

import math
from collections.abc import Callable

from pong.physics.deflection import Shot, remap
from pong.physics.path import points
from pong.physics.shot import Hit
from pong.physics.vector import Vec2
from pong.physics.world import TICK
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH
from pong.study.bench import BALL_RADIUS, BOTTOM, FAR_END, TOP, Bench
from pong.ui.court.pieces import draw_ball, draw_paddle
from pong.ui.court.working import Step, minus, working
from pong.ui.drawing.canvas import Canvas, Rect
from pong.ui.drawing.theme import faded

PANEL = 860  # its left edge
_RAYS = 10  # each side of the middle
_LONGEST_RAY = 250  # px
_SAMPLES = 96


def draw_stage(canvas: Canvas, bench: Bench, blend: float) -> None:
    theme, paddle = canvas.theme, bench.paddle
    canvas.box((0, TOP - 3, PANEL, TOP), theme.line)
    canvas.box((0, BOTTOM, PANEL, BOTTOM + 3), theme.line)

    heights = [
        paddle.centre_y + paddle.length / 2 * ray / _RAYS for ray in range(-_RAYS, _RAYS + 1)
    ]
    shots = [bench.shot_at(y) for y in heights]
    # A ray is as long as its shot is fast, unless a wall cuts it short.
    fastest = max(shot.velocity.length for shot in shots)
    seconds = min(0.3, _LONGEST_RAY / fastest)
    for y, shot in zip(heights, shots, strict=True):
        start, strength = bench.contact_at(y), shot.velocity.length / fastest
        canvas.line(
            [start, _ray_end(start, shot, seconds)], faded(theme.left, 0.25 + 0.4 * strength), 1.6
        )

    centre = (paddle.x, paddle.centre_y)
    draw_paddle(canvas, centre, paddle.radius, paddle.length, paddle.deflection, theme.left)
    for label, y in (("+1", paddle.top), ("0", paddle.centre_y), ("−1", paddle.bottom)):
        canvas.text(label, (paddle.x - 26, y), 15, theme.quiet, align="right")

    path, shot = points(bench.path()), bench.shot
    contact = path[0]
    canvas.dots(path, theme.quiet)
    if path[-1].x < FAR_END - 1:
        canvas.text("… and so on", (path[-1].x + 24, paddle.centre_y), 15, theme.quiet)
    if bench.uses_incoming:
        back = -bench.incoming / bench.incoming.length
        canvas.arrow(contact + back * 105, contact + back * 22, theme.right, 2)
    canvas.arrow(
        contact, _ray_end(contact, shot, max(seconds, 44 / shot.velocity.length)), theme.text, 3.5
    )
    flying = [ball.position - ball.velocity * (TICK * (1 - blend)) for ball in bench.world.balls]
    for at in (contact, *flying):
        canvas.glow(at, 46, theme.left)
        draw_ball(canvas, at, BALL_RADIUS)


def _ray_end(start: Vec2, shot: Shot, seconds: float) -> Vec2:
    room = start.y - TOP if shot.velocity.y < 0 else BOTTOM - start.y
    return start + shot.velocity * min(seconds, (room - BALL_RADIUS) / (abs(shot.velocity.y) or 1))


def draw_working(canvas: Canvas, bench: Bench) -> None:
    theme, paddle, shot = canvas.theme, bench.paddle, bench.shot
    past_the_end = abs(bench.place) > 1 + 1e-9
    clamp_note = f"  clamped from {bench.place:+.2f}" if past_the_end else ""
    steps = [
        Step(
            "contact",
            "down this paddle",
            minus(f"{bench.contact_y - paddle.top:z.1f} of {paddle.length:g} px"),
        ),
        Step(
            "offset", "top +1, bottom −1", minus(f"{shot.offset:+z.2f}{clamp_note}"), past_the_end
        ),
        *working(Hit(shot.offset, bench.incoming, 0, paddle.deflection), shot),
    ]
    for index, step in enumerate(steps):
        x, y = 40 + 272 * (index % 3), 562 + 62 * (index // 3)
        canvas.circle((x + 9, y), 10, theme.line, outline=1.5)
        canvas.text(str(index + 1), (x + 9, y), 13, theme.quiet, "bold", "centre")
        canvas.text(step.name, (x + 28, y), 15, theme.left, "bold")
        canvas.text(step.sum, (x + 38 + canvas.width(step.name, 15, "bold"), y), 15, theme.quiet)
        canvas.text(step.result, (x + 28, y + 25), 19, theme.right if step.clamped else theme.text)


def draw_plots(canvas: Canvas, bench: Bench) -> None:
    canvas.box((PANEL, 0, COURT_WIDTH, COURT_HEIGHT), canvas.theme.panel)
    paddle, left, right = bench.paddle, PANEL + 78, COURT_WIDTH - 36
    shots = [
        bench.shot_at(paddle.bottom - paddle.length * step / _SAMPLES)
        for step in range(_SAMPLES + 1)
    ]
    greatest = 2 * max(2, math.ceil(max(shot.scale for shot in shots) / 2))
    plots: list[tuple[str, Rect, Callable[[Shot], float], tuple[float, float], str]] = [
        ("Angle", Rect(left, 416, right, 512), lambda shot: shot.angle_degrees, (-90, 90), "{:g}°"),
        (
            "Speed scale",
            Rect(left, 580, right, 676),
            lambda shot: shot.scale,
            (0, greatest),
            "×{:g}",
        ),
    ]
    for title, rect, measure, span, form in plots:
        _draw_axes(canvas, f"{title} along the paddle", rect, span, form)
        *curve, marker = (
            Vec2(
                remap(shot.offset, -1, 1, rect.left, rect.right),
                remap(measure(shot), *span, rect.bottom, rect.top),
            )
            for shot in (*shots, bench.shot)
        )
        canvas.line(curve, canvas.theme.left, 2)
        canvas.circle(marker, 5.5, canvas.theme.text)


def _draw_axes(
    canvas: Canvas, title: str, rect: Rect, span: tuple[float, float], form: str
) -> None:
    theme, (left, top, right, bottom), (low, high) = canvas.theme, rect, span
    canvas.text(title, (PANEL + 36, top - 24), 15, theme.quiet)
    for value, y in ((high, top), ((low + high) / 2, rect.centre.y), (low, bottom)):
        canvas.box((left, y, right, y + 1), theme.line)
        canvas.text(minus(form.format(value)), (left - 10, y), 13, theme.quiet, align="right")
    canvas.box((rect.centre.x, top, rect.centre.x + 1, bottom), theme.line)
    canvas.text("bottom", (left, bottom + 14), 13, theme.quiet)
    canvas.text("top", (right, bottom + 14), 13, theme.quiet, align="right")
