"""The words and figures on the court: score, countdown, match point and timers."""

from pong.content.palette import faded, mixed
from pong.court import CENTRE, COURT_HEIGHT, FORWARD, INDEX, OTHER, SIDES
from pong.match.rules import at_match_point
from pong.match.view import View
from pong.physics.vector import Vec2
from pong.play.series import Series
from pong.ui.court.backdrop import GOLD
from pong.ui.court.feel import heat_of
from pong.ui.court.lettering import draw_lettering, width_of
from pong.ui.court.pieces import PICKUPS, colour_of, draw_ball, name_of
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

_BAR = 124  # px
_SCORE_Y = 44  # all of the scoreboard is above the highest pickup and bumper
_NAME_ROOM = 190


def draw_scoreboard(
    canvas: Canvas, view: View, names: tuple[str, str], series: Series | None = None
) -> None:
    theme = canvas.theme
    stakes = {
        side: "GAME POINT" if series and series.needs_more_games(side) else "MATCH POINT"
        for side in at_match_point(view.score, view.rules)
    }
    for side in SIDES:
        score, name = str(view.score[INDEX[side]]), names[INDEX[side]].upper()
        outwards, colour = -FORWARD[side], theme.of(side)
        draw_lettering(canvas, score, (CENTRE.x + outwards * 26, _SCORE_Y), 46, colour, OTHER[side])
        x = CENTRE.x + outwards * (48 + width_of(score, 46))
        canvas.text(name, (x, _SCORE_Y - 8), style.LABEL, theme.quiet, OTHER[side], room=_NAME_ROOM)
        if side in stakes:
            canvas.text(stakes[side], (x, _SCORE_Y + 16), style.LABEL, colour, OTHER[side])
    canvas.box((CENTRE.x - 8, _SCORE_Y - 2, CENTRE.x + 8, _SCORE_Y + 2), theme.quiet)
    if view.overtime:
        warning = "OVERTIME: THE PADDLES ARE SHRINKING"
        canvas.text(warning, (CENTRE.x, 96), style.LABEL, theme.bad, "centre")
    elif series and series.tally:
        canvas.text(series.tally, (CENTRE.x, 96), style.SMALL, theme.quiet, "centre")
    if view.rally > 1 and not view.beat:
        heat = heat_of(view)
        colour = mixed(theme.quiet, GOLD, round(heat, 1))
        canvas.text("RALLY", (150, _SCORE_Y), style.LABEL, colour)
        draw_lettering(
            canvas, str(view.rally), (208, _SCORE_Y), 14 + round(14 * heat), colour, "left"
        )
    _draw_timers(canvas, view)
    if view.beat:
        _draw_countdown(canvas, view)
        if stakes:
            stake = "MATCH POINT" if "MATCH POINT" in stakes.values() else "GAME POINT"
            colour = theme.of(next(iter(stakes))) if len(stakes) == 1 else GOLD
            canvas.glow((CENTRE.x, CENTRE.y + 84), 170, faded(colour, 0.5))
            canvas.text(stake, (CENTRE.x, CENTRE.y + 84), style.VERDICT, colour, "centre")


def _draw_countdown(canvas: Canvas, view: View) -> None:
    theme, radius, towards = canvas.theme, view.rules.ball_radius, Vec2(-FORWARD[view.receiver], 0)
    canvas.box((CENTRE.x - 4, CENTRE.y - 104, CENTRE.x + 4, CENTRE.y + 116), theme.court)
    draw_lettering(canvas, str(min(view.beat, 9)), (CENTRE.x, CENTRE.y - 62), 40, theme.text)
    canvas.glow(CENTRE, 5 * radius, theme.quiet)
    draw_ball(canvas, CENTRE, radius)
    canvas.arrow(
        CENTRE + towards * (radius + 16), CENTRE + towards * (radius + 70), theme.of(view.receiver)
    )


def _draw_timers(canvas: Canvas, view: View) -> None:
    theme = canvas.theme
    for side in SIDES:
        left = CENTRE.x - FORWARD[side] * 485 - _BAR / 2 + 14
        latest = {effect.kind: effect for effect in view.effects if effect.target == side}
        for row, effect in enumerate(latest.values()):
            y, colour = COURT_HEIGHT - 74 - 38 * row, colour_of(effect.kind)
            share = (effect.ends - view.tick) / (effect.ends - effect.starts)
            if effect.kind in PICKUPS:
                canvas.icon(effect.kind, (left - 20, y + 6), 26, colour)
            canvas.text(name_of(effect.kind), (left, y), style.TAG, colour, gives_way=True)
            canvas.capsule((left, y + 15), (left + _BAR, y + 15), 2, faded(theme.line, 0.9))
            canvas.capsule((left, y + 15), (left + _BAR * share, y + 15), 2, colour)
