"""The words and figures on the court: score, countdown, match point and timers."""

from pong.content.palette import faded, mixed
from pong.court import CENTRE, COURT_HEIGHT, FORWARD, INDEX, OTHER, SIDES, Side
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

# These are in px.
_SCORE_Y = 44  # all of the scoreboard is above the highest pickup and bumper
_SCORE_HEIGHT = 46
_NAME_ROOM = 190
_NOTE_Y = 96  # of the line beneath the score
_TIMER_LENGTH = 124


def draw_scoreboard(
    canvas: Canvas, view: View, names: tuple[str, str], series: Series | None = None
) -> None:
    """Draw the score, the rally's length and the timers; and before a serve, the countdown."""
    stakes = _stakes(view, series)
    for side in SIDES:
        index = INDEX[side]
        _draw_score(canvas, side, view.score[index], names[index], stakes.get(side))
    dash = (CENTRE.x - 8, _SCORE_Y - 2, CENTRE.x + 8, _SCORE_Y + 2)
    canvas.box(dash, canvas.theme.quiet)
    _draw_note(canvas, view, series)
    if view.rally > 1 and not view.beat:
        _draw_rally(canvas, view)
    _draw_timers(canvas, view)
    if view.beat:
        _draw_countdown(canvas, view)
        if stakes:
            _draw_banner(canvas, stakes)


def _stakes(view: View, series: Series | None) -> dict[Side, str]:
    """Return "GAME POINT" or "MATCH POINT" for each side that is a point from winning."""
    stakes = {}
    for side in at_match_point(view.score, view.rules):
        only_a_game = series and series.needs_more_games(side)
        stakes[side] = "GAME POINT" if only_a_game else "MATCH POINT"
    return stakes


def _draw_score(canvas: Canvas, side: Side, score: int, name: str, stake: str | None) -> None:
    """Draw one side's score, and further out its name and what it could win with this point."""
    colour = canvas.theme.of(side)
    outwards = -FORWARD[side]
    align = OTHER[side]  # the left side's words end at their right, by the net
    digits = str(score)
    score_x = CENTRE.x + outwards * 26
    draw_lettering(canvas, digits, (score_x, _SCORE_Y), _SCORE_HEIGHT, colour, align)
    x = CENTRE.x + outwards * (48 + width_of(digits, _SCORE_HEIGHT))
    quiet = canvas.theme.quiet
    canvas.text(name.upper(), (x, _SCORE_Y - 8), style.LABEL, quiet, align, room=_NAME_ROOM)
    if stake:
        canvas.text(stake, (x, _SCORE_Y + 16), style.LABEL, colour, align)


def _draw_note(canvas: Canvas, view: View, series: Series | None) -> None:
    """Draw the line beneath the score: a warning of overtime, or else the games won so far."""
    at = (CENTRE.x, _NOTE_Y)
    if view.overtime:
        warning = "OVERTIME: THE PADDLES ARE SHRINKING"
        canvas.text(warning, at, style.LABEL, canvas.theme.bad, "centre")
    elif series and series.tally:
        canvas.text(series.tally, at, style.SMALL, canvas.theme.quiet, "centre")


def _draw_rally(canvas: Canvas, view: View) -> None:
    """Draw the rally's length, which grows and turns gold as the rally builds."""
    heat = heat_of(view)
    colour = mixed(canvas.theme.quiet, GOLD, round(heat, 1))
    height = 14 + round(14 * heat)
    canvas.text("RALLY", (150, _SCORE_Y), style.LABEL, colour)
    draw_lettering(canvas, str(view.rally), (208, _SCORE_Y), height, colour, "left")


def _draw_banner(canvas: Canvas, stakes: dict[Side, str]) -> None:
    """Announce match point or game point: in its side's colour, or in gold if both have one."""
    words = "MATCH POINT" if "MATCH POINT" in stakes.values() else "GAME POINT"
    sides = list(stakes)
    colour = canvas.theme.of(sides[0]) if len(sides) == 1 else GOLD
    at = (CENTRE.x, CENTRE.y + 84)
    canvas.glow(at, radius=170, colour=faded(colour, 0.5))
    canvas.text(words, at, style.VERDICT, colour, "centre")


def _draw_countdown(canvas: Canvas, view: View) -> None:
    """Draw the count, the waiting ball, and an arrow to the side that will receive it."""
    theme = canvas.theme
    gap_in_net = (CENTRE.x - 4, CENTRE.y - 104, CENTRE.x + 4, CENTRE.y + 116)
    canvas.box(gap_in_net, theme.court)
    digit = str(min(view.beat, 9))
    draw_lettering(canvas, digit, (CENTRE.x, CENTRE.y - 62), height=40, colour=theme.text)
    radius = view.rules.ball_radius
    canvas.glow(CENTRE, 5 * radius, theme.quiet)
    draw_ball(canvas, CENTRE, radius)
    towards = Vec2(-FORWARD[view.receiver], 0)
    tail = CENTRE + towards * (radius + 16)
    tip = CENTRE + towards * (radius + 70)
    canvas.arrow(tail, tip, theme.of(view.receiver))


def _draw_timers(canvas: Canvas, view: View) -> None:
    """Draw a shrinking bar for each power-up in force, stacked in its side's bottom corner."""
    for side in SIDES:
        left = CENTRE.x - FORWARD[side] * 485 - _TIMER_LENGTH / 2 + 14
        latest_by_kind = {effect.kind: effect for effect in view.effects if effect.target == side}
        for row, effect in enumerate(latest_by_kind.values()):
            share_left = (effect.ends - view.tick) / (effect.ends - effect.starts)
            _draw_timer(canvas, effect.kind, share_left, left, COURT_HEIGHT - 74 - 38 * row)


def _draw_timer(canvas: Canvas, kind: str, share_left: float, x: float, y: float) -> None:
    """Draw a power-up's icon and name, over a bar that shows how much of its time is left."""
    colour = colour_of(kind)
    if kind in PICKUPS:
        canvas.icon(kind, (x - 20, y + 6), size=26, colour=colour)
    canvas.text(name_of(kind), (x, y), style.LABEL, colour, gives_way=True)
    bar_y = y + 15
    canvas.capsule((x, bar_y), (x + _TIMER_LENGTH, bar_y), 2, faded(canvas.theme.line, 0.9))
    canvas.capsule((x, bar_y), (x + _TIMER_LENGTH * share_left, bar_y), 2, colour)
