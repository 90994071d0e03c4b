"""The words and figures on the court: score, countdown, match point and timers."""

from pong.match.court import CENTRE, FORWARD, INDEX, SIDES
from pong.match.score import at_match_point
from pong.match.view import View
from pong.physics.vector import Vec2
from pong.settings.schema import COURT_HEIGHT
from pong.ui.court.pieces import draw_ball, name_of
from pong.ui.drawing.canvas import Canvas
from pong.ui.drawing.theme import faded

_BAR = 124  # px
_ROOMY = 84, (100, 78), (100, 138), (100, 169)
_COMPACT = 62, (62, 46), (150, 46), (272, 46)


def draw_scoreboard(canvas: Canvas, view: View, names: tuple[str, str]) -> None:
    theme = canvas.theme
    on_the_brink = at_match_point(view.score, view.rules)
    # Size and places, as distances from the net. An arena needs the room for its bumpers.
    size, score_at, name_at, badge_at = _ROOMY if view.rules.arena == "open" else _COMPACT
    for side in SIDES:
        score, name, (x, y) = (
            (CENTRE.x - FORWARD[side] * away, y) for away, y in (score_at, name_at, badge_at)
        )
        canvas.text(str(view.score[INDEX[side]]), score, size, theme.of(side), "bold", "centre")
        canvas.text(names[INDEX[side]].upper(), name, 15, theme.quiet, "bold", "centre")
        if side in on_the_brink:
            canvas.box((x - 68, y - 13, x + 68, y + 13), theme.of(side), corner=13, outline=1.5)
            canvas.text("MATCH POINT", (x, y), 15, theme.of(side), "bold", "centre")
    if view.rally > 1 and not view.beat:
        canvas.text(f"RALLY {view.rally}", (80, 34), 15, theme.quiet, "bold")
    _draw_timers(canvas, view)
    if view.beat:
        _draw_countdown(canvas, view, view.rules.ball_radius, bool(on_the_brink))


def _draw_countdown(canvas: Canvas, view: View, radius: float, match_point: bool) -> None:
    theme, towards = canvas.theme, Vec2(-FORWARD[view.receiver], 0)
    canvas.box((CENTRE.x - 4, CENTRE.y - 94, CENTRE.x + 4, CENTRE.y + 80), theme.court)
    canvas.text(str(view.beat), (CENTRE.x, CENTRE.y - 60), 52, theme.text, "bold", "centre")
    canvas.glow(CENTRE, 5 * radius, theme.quiet)
    draw_ball(canvas, CENTRE, radius)
    canvas.arrow(
        CENTRE + towards * (radius + 16), CENTRE + towards * (radius + 70), theme.of(view.receiver)
    )
    if match_point:
        canvas.text("MATCH POINT", (CENTRE.x, CENTRE.y + 58), 28, theme.text, "bold", "centre")


def _draw_timers(canvas: Canvas, view: View) -> None:
    theme = canvas.theme
    for side in SIDES:
        left = CENTRE.x - FORWARD[side] * 485 - _BAR / 2 + 14
        latest = {effect.kind: effect for effect in view.effects if effect.target == side}
        for row, effect in enumerate(latest.values()):
            y, colour = COURT_HEIGHT - 44 - 38 * row, theme.of(side)
            share = (effect.ends - view.tick) / (effect.ends - effect.starts)
            canvas.icon(effect.kind, (left - 20, y + 6), 26, colour)
            canvas.text(name_of(effect.kind), (left, y), 13, colour, "bold")
            canvas.capsule((left, y + 15), (left + _BAR, y + 15), 2, faded(theme.line, 0.9))
            canvas.capsule((left, y + 15), (left + _BAR * share, y + 15), 2, colour)
