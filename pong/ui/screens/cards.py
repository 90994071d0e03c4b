"""Pictures of a paddle, a rival and an arena, as boxes for any screen."""

from collections.abc import Callable
from functools import lru_cache, partial
from statistics import fmean
from typing import NamedTuple, Unpack

from pong.content.arenas import Arena
from pong.content.cast import Face, PaddleFile
from pong.content.palette import faded, mixed
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.physics.deflection import deflect
from pong.physics.shot import Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.players.levels import LEVELS
from pong.settings.schema import Settings
from pong.ui.court.backdrop import GOLD, draw_backdrop
from pong.ui.court.faces import Mood, draw_face
from pong.ui.court.pieces import BRICK, draw_paddle
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Panel, Row, Sizing
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import CourtPicture, Ink, Picture, Text, colour_of

_RAYS = 6  # of a paddle's fan, on each side of its middle
_FAN = Rect(0, 0, 120, 170)  # the room for a paddle and its fan, in their own units
_FACE_REACH = 1.75  # radii from a face's centre to the end of its longest feature
_GAZE = Vec2(-0.6, 0.1)  # towards the player's end
_LEAST_LINE = 22  # court px, so that a thin shape still shows in a small picture


class _Fan(NamedTuple):
    """The shots that a paddle makes of a level ball."""

    plain: list[Shot]
    sliced: list[Shot]  # from each tip, while the paddle moves that way


def face_picture(face: Face, size: float | None, mood: Mood = 0) -> Picture:
    """Return a square with a rival's face in it. With no `size`, it takes the room that is left."""

    def paint(canvas: Canvas, rect: Rect) -> None:
        radius = rect.height / 2 / _FACE_REACH
        below_its_ears = rect.centre + Vec2(0, 0.15 * radius)
        draw_face(canvas, face, below_its_ears, radius, _GAZE, mood)

    return _square(paint, size)


def level_picture(level: str, size: float | None) -> Picture:
    """Return a square with a rising row of bars, of which a stronger level has more lit."""
    rank = list(LEVELS).index(level)

    def paint(canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        lit = mixed(theme.good, theme.bad, rank / (len(LEVELS) - 1))
        left, top, right, bottom = rect.shrunk(0.14 * rect.width, 0.18 * rect.height)
        step = (right - left) / len(LEVELS)
        for number in range(len(LEVELS)):
            x = left + number * step
            height = (bottom - top) * (number + 1) / len(LEVELS)
            colour = lit if number <= rank else faded(theme.quiet, 0.25)
            canvas.box((x, bottom - height, x + 0.75 * step, bottom), colour, corner=step / 5)

    return _square(paint, size)


def arena_picture(arena: Arena, **sizing: Unpack[Sizing]) -> CourtPicture:
    """Return a still picture of an arena, which can be read however small it is."""
    return CourtPicture(partial(_paint_arena, arena), arena.look.theme, words=False, **sizing)


def paddle_picture(
    paddle: PaddleFile, settings: Settings, ink: Ink, **sizing: Unpack[Sizing]
) -> Picture:
    """Return a paddle with its fan of shots, as large as fits."""
    paint = partial(_paint_fan, paddle, settings, ink)
    return Picture(paint, aspect=_FAN.width / _FAN.height, **sizing)


def paddle_card(
    paddle: PaddleFile, settings: Settings, ink: Ink, owner: str, **sizing: Unpack[Sizing]
) -> Panel:
    """Return a paddle's name, its fan of shots, its bars and its description.

    It needs about 210 × 220 points, and its picture grows with any more.
    """
    fan = paddle_picture(paddle, settings, ink, grow=1, width=40)
    return Panel(
        Text(owner.upper(), style.LABEL, "quiet") if owner else None,
        Text(paddle.label, style.VALUE, ink),
        Row(fan, paddle_bars(paddle, settings, ink), grow=1, height=96),
        Text(paddle.about, style.SMALL, "quiet") if paddle.about else None,
        gap=4,
        **sizing,
    )


def paddle_bars(paddle: PaddleFile, settings: Settings, ink: Ink) -> Box:
    """Return the four bars by which paddles are compared."""
    fan = _fan_of(paddle.over(settings.deflection))
    steepest = max(shot.angle_degrees for shot in fan.plain + fan.sliced)
    shares = {
        "Angle": _share(steepest, empty=0, full=75),
        "Power": _share(usual_scale(paddle, settings), empty=0.8, full=1.9),
        "Length": _share(paddle.own("length", settings.paddle.length), empty=60, full=175),
        "Speed": _share(paddle.own("speed", settings.paddle.speed), empty=300, full=1050),
    }
    rows = [
        Row(Text(label, style.SMALL, "quiet", width=54), _bar(share, ink), gap=2)
        for label, share in shares.items()
    ]
    return Column(*rows, gap=3, align="middle", grow=0.45, width=100)


def usual_scale(paddle: PaddleFile, settings: Settings) -> float:
    """Return the mean speed of a paddle's shots in play, as a multiple of the serve's.

    Most balls are taken near the middle and few at a tip, so a shot counts for less further out.
    """
    shots = _fan_of(paddle.over(settings.deflection)).plain
    return fmean([shot.scale for shot in shots], [1 - abs(shot.offset) for shot in shots])


def _bar(share: float, ink: Ink) -> Picture:
    """Return a level bar, with this share of it filled."""

    def paint(canvas: Canvas, rect: Rect) -> None:
        start = (rect.left + 3, rect.centre.y)
        canvas.meter(start, rect.width - 6, share, colour_of(ink, canvas.theme), radius=3)

    return Picture(paint, grow=1)


def _square(paint: Callable[[Canvas, Rect], object], size: float | None) -> Picture:
    if size is None:
        return Picture(paint, aspect=1, grow=1)
    return Picture(paint, aspect=1, width=size, height=size)


def _share(value: float, empty: float, full: float) -> float:
    """Return how much of a bar a value fills. A sliver always shows."""
    return clamp((value - empty) / (full - empty), 0.03, 1)


@lru_cache(maxsize=128)
def _fan_of(tuning: DeflectionSettings) -> _Fan:
    incoming = Vec2(-1, 0)
    plain = [deflect(ray / _RAYS, incoming, tuning) for ray in range(-_RAYS, _RAYS + 1)]
    if not tuning.motion_degrees:
        return _Fan(plain, sliced=[])
    return _Fan(plain, [deflect(tip, incoming, tuning, motion=tip) for tip in (-1, 1)])


def _paint_fan(
    paddle: PaddleFile, settings: Settings, ink: Ink, canvas: Canvas, rect: Rect
) -> None:
    colour = colour_of(ink, canvas.theme)
    tuning = paddle.over(settings.deflection)
    fan = _fan_of(tuning)
    zoom = rect.height / _FAN.height
    length = min(0.62 * paddle.own("length", settings.paddle.length), 120)
    centre = Vec2(rect.left + 22 * zoom, rect.centre.y)
    for shots, opacity in ((fan.plain, 0.85), (fan.sliced, 0.35)):
        for shot in shots:
            start = centre + Vec2(9, -shot.offset * length / 2) * zoom
            end = start + _ray_of(shot, headroom=(_FAN.height - length) / 2) * zoom
            canvas.line([start, end], faded(colour, opacity), width=max(1, 1.8 * zoom))
    draw_paddle(canvas, centre, 6 * zoom, length * zoom, tuning, colour, outline=paddle.outline)


def _ray_of(shot: Shot, headroom: float) -> Vec2:
    """Return the line that stands for a shot. A faster shot's is longer."""
    ray = shot.velocity * (19 * min(shot.scale, 4.4) / shot.velocity.length)
    if abs(ray.y) > headroom:
        ray *= headroom / abs(ray.y)
    return ray


def paint_empty_arena(arena: Arena, canvas: Canvas) -> None:
    """Draw an arena with no paddles, boldly enough for a small picture."""
    theme = canvas.theme
    draw_backdrop(canvas, arena.look.backdrop)
    canvas.line([(CENTRE.x, 0), (CENTRE.x, COURT_HEIGHT)], theme.line, width=10)
    for zone in arena.goal:
        colour = GOLD if zone.points > 2 else theme.good
        canvas.box((0, zone.top, _LEAST_LINE, zone.bottom), colour)
        canvas.box((COURT_WIDTH - _LEAST_LINE, zone.top, COURT_WIDTH, zone.bottom), colour)
    for shape in arena.bumper:
        colour = BRICK if shape.can_go else mixed(theme.accent, theme.text, 0.2)
        for start, end in shape.images(both_ends=arena.BOTH_ENDS):
            canvas.capsule(start, end, max(shape.radius, _LEAST_LINE / 2), colour)


def _paint_arena(arena: Arena, canvas: Canvas) -> None:
    theme = canvas.theme
    paint_empty_arena(arena, canvas)
    for x, colour in ((64, theme.left), (COURT_WIDTH - 64, theme.right)):
        canvas.capsule((x, CENTRE.y - 60), (x, CENTRE.y + 60), _LEAST_LINE / 2, colour)
