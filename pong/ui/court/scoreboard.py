"""The words and figures on the court: score, countdown, match point and timers."""

from pong.content.palette import faded
from pong.match.court import CENTRE, FORWARD, INDEX, OTHER, SIDES
from pong.match.rules import at_match_point
from pong.match.view import View
from pong.physics.vector import Vec2
from pong.play.contest import Contest
from pong.settings.schema import COURT_HEIGHT
from pong.ui.court.pieces import colour_of, draw_ball, name_of
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

_BAR = 124  # px
_SCORE_Y = 56  # all of the scoreboard is above the highest pickup and bumper
_NAME_ROOM = 190


def draw_scoreboard(
    canvas: Canvas, view: View, names: tuple[str, str], contest: Contest | None = None
) -> None:
    theme = canvas.theme
    stakes = {
        side: "GAME POINT" if contest and contest.needs_more_games(side) else "MATCH POINT"
        for side in at_match_point(view.score, view.rules)
    }
    for side in SIDES:
        score, name = str(view.score[INDEX[side]]), names[INDEX[side]].upper()
        outwards, colour = -FORWARD[side], theme.of(side)
        canvas.text(score, (CENTRE.x + outwards * 22, _SCORE_Y), style.SCORE, colour, OTHER[side])
        x = CENTRE.x + outwards * (44 + canvas.width(score, style.SCORE))
        name = canvas.fitted(name, style.LABEL, _NAME_ROOM)
        canvas.text(name, (x, _SCORE_Y - 8), style.LABEL, theme.quiet, OTHER[side])
        if side in stakes:
            canvas.text(stakes[side], (x, _SCORE_Y + 16), style.LABEL, colour, OTHER[side])
    canvas.box((CENTRE.x - 8, _SCORE_Y - 2, CENTRE.x + 8, _SCORE_Y + 2), theme.quiet)
    if view.overtime:
        warning = "OVERTIME: THE PADDLES ARE SHRINKING"
        canvas.text(warning, (CENTRE.x, 100), style.LABEL, theme.bad, "centre")
    elif contest and contest.tally:
        canvas.text(contest.tally, (CENTRE.x, 100), style.SMALL, theme.quiet, "centre")
    if view.rally > 1 and not view.beat:
        canvas.text(f"RALLY {view.rally}", (80, 62), style.LABEL, theme.quiet)
    _draw_timers(canvas, view)
    if view.beat:
        _draw_countdown(canvas, view)
        if stakes:
            stake = "MATCH POINT" if "MATCH POINT" in stakes.values() else "GAME POINT"
            canvas.text(stake, (CENTRE.x, CENTRE.y + 58), style.HEADING, theme.text, "centre")


def _draw_countdown(canvas: Canvas, view: View) -> None:
    theme, radius, towards = canvas.theme, view.rules.ball_radius, Vec2(-FORWARD[view.receiver], 0)
    canvas.box((CENTRE.x - 4, CENTRE.y - 94, CENTRE.x + 4, CENTRE.y + 80), theme.court)
    canvas.text(str(view.beat), (CENTRE.x, CENTRE.y - 60), style.VERDICT, theme.text, "centre")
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
            canvas.icon(effect.kind, (left - 20, y + 6), 26, colour)
            canvas.text(name_of(effect.kind), (left, y), style.TAG, colour)
            canvas.capsule((left, y + 15), (left + _BAR, y + 15), 2, faded(theme.line, 0.9))
            canvas.capsule((left, y + 15), (left + _BAR * share, y + 15), 2, colour)
