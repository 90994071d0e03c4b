"""What a player who has lost is shown of the rival's weakness, and the way to train for it."""

from functools import partial
from typing import Unpack

from pong.content.arenas import Arena
from pong.content.cast import Rival
from pong.content.palette import faded
from pong.content.tours import Stage
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.vector import Vec2, clamp
from pong.play.tour import TourProgress
from pong.play.weakness import (
    TellingShot,
    Training,
    has_weakness,
    place_in_words,
    telling_shot,
    training_for,
    weakness_in_words,
)
from pong.players.sight import SHOT_KINDS
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.faces import draw_face
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Panel, Row, Sizing
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import CourtPicture, Picture, Text
from pong.ui.screens.cards import paint_empty_arena
from pong.ui.screens.practice import ChallengeScreen
from pong.ui.screens.tour.parts import PLAY, STANDARD_RULES

# These are in the court's px, and large, as the picture is small.
_PADDLE_RADIUS = 11
_FACE_RADIUS = 48
_ZONE_WIDTH = 130
_ZONE_STEP = 10


def shot_against(progress: TourProgress, lap: int, number: int) -> TellingShot | None:
    """Return a shot at a rival's weakness: by the chosen paddle, or else by one that is won."""
    stage = progress.stages[number]
    if not has_weakness(stage.rival):
        return None
    skill = stage.rival.skill
    for paddle in (progress.paddle, *progress.paddles):
        if shot := telling_shot(skill.weakness, paddle, stage.arena_on(lap), skill.calm):
            return shot
    return None


def weakness_panel(
    progress: TourProgress, lap: int, number: int, **sizing: Unpack[Sizing]
) -> Box | None:
    """Return a rival's weakness in words, over a picture of the shot and how to play it."""
    stage = progress.stages[number]
    if not has_weakness(stage.rival):
        return None
    heading = Text(weakness_in_words(stage.rival), style.VALUE, GOLD, "centre")
    shot = shot_against(progress, lap, number)
    if shot is None:
        no_shot = "None of your paddles has a simple one here."
        return Panel(heading, Text(no_shot, style.NOTE, "quiet", "centre"), **sizing)
    close_up = Picture(partial(_paint_close_up, shot), width=36)
    court = shot_picture(shot, stage.rival, stage.arena_on(lap), grow=1, width=120)
    how = f"take the ball {place_in_words(shot.offset)}"
    if shot.paddle != progress.paddle:
        how = f"change to {shot.paddle.label}, and {how}"
    pictures = Row(close_up, court, gap=4, grow=1, height=90)
    words = Text(f"From here, {how}.", style.NOTE, align="centre")
    return Panel(heading, pictures, words, gap=4, padding=style.GAP, **sizing)


def shot_picture(
    shot: TellingShot, rival: Rival, arena: Arena, **sizing: Unpack[Sizing]
) -> CourtPicture:
    """Return the arena, with the path of a shot across it and past the rival."""
    paint = partial(_paint_shot, shot, rival, arena)
    return CourtPicture(paint, arena.look.theme, words=False, **sizing)


def training_button(app: App, stage: Stage, label: str, way_back: str) -> Button | None:
    """Return the button that opens a stop's training. The player comes back ready to play."""
    challenge = training_for(stage)
    if challenge is None:
        return None

    def train() -> None:
        app.screen.focus_on(PLAY)
        app.push(ChallengeScreen(app, Training(app, challenge), way_back))

    button = Button(label, partial(app.attempt, train))
    button.key = "Train"
    return button


def _paint_shot(shot: TellingShot, rival: Rival, arena: Arena, canvas: Canvas) -> None:
    theme = canvas.theme
    paint_empty_arena(arena, canvas)
    _paint_weak_heights(shot, rival, canvas)

    start = shot.path[0]
    end = shot.path[-1]
    half_length = shot.paddle.own("length", STANDARD_RULES.paddle.length) / 2
    x = start.x - 2 * _PADDLE_RADIUS
    top = (x, shot.paddle_y - half_length)
    bottom = (x, shot.paddle_y + half_length)
    canvas.capsule(top, bottom, _PADDLE_RADIUS, theme.left)

    # The ball is drawn at equal steps of time, so a fast shot has wide gaps.
    canvas.line(shot.path, faded(theme.left, 0.7), width=7)
    canvas.dots(shot.path, theme.text, gap=70 * shot.facts.pace, radius=10)
    canvas.circle(end, 18, theme.text)

    away_from_the_ball = -200 if end.y > COURT_HEIGHT / 2 else 200
    face_at = Vec2(end.x - 20, end.y + away_from_the_ball)
    draw_face(canvas, rival.face, face_at, _FACE_RADIUS, mood=-1)


def _paint_weak_heights(shot: TellingShot, rival: Rival, canvas: Canvas) -> None:
    """Light the part of the rival's goal in which it is weak, if that is only a part."""
    is_its_weakness = SHOT_KINDS[rival.skill.weakness]
    tops = range(0, COURT_HEIGHT, _ZONE_STEP)
    weak_tops = [
        top for top in tops if is_its_weakness(shot.facts._replace(landing=top + _ZONE_STEP / 2))
    ]
    if len(weak_tops) == len(tops):
        return
    for top in weak_tops:
        strip = (COURT_WIDTH - _ZONE_WIDTH, top, COURT_WIDTH, top + _ZONE_STEP)
        canvas.box(strip, faded(GOLD, 0.3))


def _paint_close_up(shot: TellingShot, canvas: Canvas, rect: Rect) -> None:
    """Draw the paddle large, with the stretch that would do and the ball upon it."""
    theme = canvas.theme
    length = clamp(0.8 * rect.height, 0, 130)
    centre = Vec2(rect.left + 10, rect.centre.y)
    deflection = shot.paddle.over(STANDARD_RULES.deflection)
    draw_paddle(canvas, centre, 5, length, deflection, theme.left, outline=shot.paddle.outline)

    def beside(offset: float, distance: float) -> Vec2:
        return centre + Vec2(distance, -offset * length / 2)

    canvas.capsule(beside(shot.spot.low, 9), beside(shot.spot.high, 9), 2, theme.good)
    canvas.circle(beside(shot.offset, 18), 5, theme.text)
