"""A rival's face, drawn from shapes, and a paddle's card."""

from typing import Literal

from pong.content.cast import Face, PaddleFile
from pong.content.palette import Colour, faded, from_code, mixed
from pong.physics.deflection import deflect
from pong.physics.vector import ZERO, Vec2, at_most, clamp
from pong.settings.schema import Settings
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Rect

Mood = Literal[-1, 0, 1]  # sad, level or pleased
# Strokes on the right half of a face of radius 1, which are mirrored: both ends, and their radii.
_FEATURES: dict[str, list[tuple[float, float, float, float, float, float]]] = {
    "shell": [(0, -0.3, 0.3, -0.1, 1.08, 1.1), (1, 0.75, 1.25, 0.95, 0.22, 0.26)],
    "claws": [
        (0.9, 0.3, 1.4, -0.2, 0.1, 0.1),
        (1.4, -0.3, 1.2, -1.05, 0.24, 0.05),
        (1.4, -0.3, 1.68, -0.95, 0.24, 0.05),
    ],
    "chimney": [
        (0.5, -0.8, 0.5, -1.35, 0.18, 0.18),
        (0.3, -1.4, 0.7, -1.4, 0.1, 0.1),
        (1, 0, 1.12, 0, 0.24, 0.24),
    ],
    "beak": [(0, -0.8, 0.22, -1.35, 0.2, 0.04), (0.7, 0.4, 1.45, 0.85, 0.34, 0.06)],
    "ears": [
        (0.5, -0.6, 0.95, -1.5, 0.4, 0.04),
        (0.8, 0.2, 1.6, -0.2, 0.3, 0.05),
        (0.8, 0.35, 1.5, 0.55, 0.3, 0.05),
    ],
    "crest": [
        (0, -0.8, 0, -1.6, 0.14, 0.03),
        (0.1, -0.8, 0.55, -1.45, 0.14, 0.03),
        (0.2, -0.7, 0.95, -1.1, 0.14, 0.03),
    ],
    "feelers": [
        (0.3, -0.8, 0.6, -1.4, 0.06, 0.05),
        (0.6, -1.4, 1.1, -1.5, 0.05, 0.1),
        (0.8, 0.7, 1.3, 0.1, 0.12, 0.12),
        (1.3, 0.1, 1.45, 0.9, 0.14, 0.03),
    ],
    "halo": [
        (0, -1.2, 0, -1.55, 0.09, 0.04),
        (0.65, -1.1, 0.85, -1.4, 0.09, 0.04),
        (1.15, -0.6, 1.45, -0.78, 0.09, 0.04),
        (1.22, 0.1, 1.55, 0.1, 0.09, 0.04),
    ],
}
_BARS = ("Angle", "Power", "Length", "Speed")


def draw_face(
    canvas: Canvas, face: Face, at: Vec2, radius: float, gaze: Vec2 = ZERO, mood: Mood = 0
) -> None:
    """`gaze` is the way to what it looks at."""
    dark, skin = canvas.theme.court, from_code(face.colour)

    def place(x: float, y: float) -> Vec2:
        return at + Vec2(x, y) * radius

    trim = mixed(skin, dark, 0.35)
    for x, y, end_x, end_y, size, end_size in _FEATURES.get(face.feature, ()):
        for way in (-1, 1):
            ends = place(x * way, y), place(end_x * way, end_y)
            canvas.taper(*ends, size * radius, end_size * radius, trim, trim)
    wide, high = face.width**0.5, face.width**-0.5 * 0.92
    canvas.box(
        (*place(-wide, -high), *place(wide, high)), skin, face.corners * min(wide, high) * radius
    )
    size, look = 0.46 if face.eyes == 1 else 0.27, at_most(gaze, 1)
    for eye in range(face.eyes):
        x = (eye - (face.eyes - 1) / 2) * (0.82 * wide if face.eyes == 2 else 0.56)
        canvas.circle(place(x, -0.2), size * radius, canvas.theme.text)
        canvas.circle(place(x, -0.2) + look * (0.45 * size * radius), 0.52 * size * radius, dark)
        if mood:  # brows
            tilt = 0.09 * mood * (-1 if x > 0 else 1)
            canvas.line(
                [place(x - 0.2, -0.32 - size - tilt), place(x + 0.2, -0.32 - size + tilt)],
                dark,
                0.08 * radius,
            )
    if face.feature in ("beak", "crest"):
        bill = (1.0, 0.78, 0.3, 1.0)
        tip = place(0, 0.7 + 0.45 * (face.feature == "crest"))
        canvas.taper(place(0, 0.26), tip, (0.2 + 0.04 * mood) * radius, 0.02 * radius, bill, bill)
    else:
        bend = 0.04 + 0.16 * mood
        mouth = [place(0.17 * n, 0.5 + bend * (0.6 - n * n / 4)) for n in range(-2, 3)]
        canvas.line(mouth, dark, 0.1 * radius)


def draw_card(
    canvas: Canvas, paddle: PaddleFile, settings: Settings, rect: Rect, colour: Colour, owner: str
) -> None:
    """A paddle's fan of shots and its bars, in a box of about 300 by 330."""
    theme, (left, top, right, bottom), room = canvas.theme, rect, rect.right - rect.left - 36
    tuning = paddle.over(settings.deflection)
    length = paddle.own("length", settings.paddle.length)
    speed = paddle.own("speed", settings.paddle.speed)
    canvas.box(rect, theme.panel, corner=12)
    canvas.text(owner.upper(), (left + 18, top + 20), style.TAG, theme.quiet, room=room)
    canvas.text(paddle.label, (left + 18, top + 44), style.VALUE, colour, room=room)
    middle, drawn = Vec2(left + 36, (top + bottom) / 2 - 14), min(length * 0.62, 120)
    shots = [deflect(step / 6, Vec2(-1, 0), tuning) for step in range(-6, 7)]
    sliced = [
        deflect(way, Vec2(-1, 0), tuning, motion=way) for way in (-1, 1) if tuning.motion_degrees
    ]
    for shot in shots + sliced:
        start = middle + Vec2(9, -shot.offset * drawn / 2)
        ray = shot.velocity * (19 * min(shot.scale, 4.4) / shot.velocity.length)
        ray *= min(1, (92 - drawn / 2) / (abs(ray.y) or 1))
        canvas.line([start, start + ray], faded(colour, 0.35 if shot in sliced else 0.85), 1.8)
    draw_paddle(canvas, middle, 6, drawn, tuning, colour, outline=paddle.outline)
    steepest = max(shot.angle_degrees for shot in shots + sliced)
    power = sum(shot.scale for shot in shots) / len(shots)
    shares = (steepest / 75, (power - 0.8) / 1.7, (length - 60) / 115, (speed - 300) / 750)
    for row, (label, share) in enumerate(zip(_BARS, shares, strict=True)):
        y = middle.y - 62 + 38 * row
        canvas.text(label, (right - 130, y), style.SMALL, theme.quiet)
        canvas.meter((right - 127, y + 17), 105, clamp(share, 0.03, 1), colour, radius=3)
    canvas.paragraph(paddle.about, (left + 18, bottom - 66), style.SMALL, theme.quiet, room)
