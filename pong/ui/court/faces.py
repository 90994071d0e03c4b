"""A rival's face, drawn from shapes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pong.content.cast import Face
from pong.content.palette import from_code, mixed
from pong.physics.vector import ZERO, Vec2, at_most
from pong.ui.kit.canvas import Canvas, Kept

Mood = Literal[-1, 0, 1]  # sad, level or pleased
_Place = Callable[[float, float], Vec2]  # turns a point on a face of radius 1 into one on screen


class _Stroke(NamedTuple):
    """A tapered line on a face of radius 1, with y down."""

    start: tuple[float, float]
    end: tuple[float, float]
    radius: float
    end_radius: float


# The right half of each feature. The left half is its mirror image.
_FEATURES: dict[str, list[_Stroke]] = {
    "shell": [
        _Stroke((0, -0.3), (0.3, -0.1), 1.08, 1.1),
        _Stroke((1, 0.75), (1.25, 0.95), 0.22, 0.26),
    ],
    "claws": [
        _Stroke((0.9, 0.3), (1.4, -0.2), 0.1, 0.1),
        _Stroke((1.4, -0.3), (1.2, -1.05), 0.24, 0.05),
        _Stroke((1.4, -0.3), (1.68, -0.95), 0.24, 0.05),
    ],
    "chimney": [
        _Stroke((0.5, -0.8), (0.5, -1.35), 0.18, 0.18),
        _Stroke((0.3, -1.4), (0.7, -1.4), 0.1, 0.1),
        _Stroke((1, 0), (1.12, 0), 0.24, 0.24),
    ],
    "beak": [
        _Stroke((0, -0.8), (0.22, -1.35), 0.2, 0.04),
        _Stroke((0.7, 0.4), (1.45, 0.85), 0.34, 0.06),
    ],
    "ears": [
        _Stroke((0.5, -0.6), (0.95, -1.5), 0.4, 0.04),
        _Stroke((0.8, 0.2), (1.6, -0.2), 0.3, 0.05),
        _Stroke((0.8, 0.35), (1.5, 0.55), 0.3, 0.05),
    ],
    "crest": [
        _Stroke((0, -0.8), (0, -1.6), 0.14, 0.03),
        _Stroke((0.1, -0.8), (0.55, -1.45), 0.14, 0.03),
        _Stroke((0.2, -0.7), (0.95, -1.1), 0.14, 0.03),
    ],
    "feelers": [
        _Stroke((0.3, -0.8), (0.6, -1.4), 0.06, 0.05),
        _Stroke((0.6, -1.4), (1.1, -1.5), 0.05, 0.1),
        _Stroke((0.8, 0.7), (1.3, 0.1), 0.12, 0.12),
        _Stroke((1.3, 0.1), (1.45, 0.9), 0.14, 0.03),
    ],
    "halo": [
        _Stroke((0, -1.2), (0, -1.55), 0.09, 0.04),
        _Stroke((0.65, -1.1), (0.85, -1.4), 0.09, 0.04),
        _Stroke((1.15, -0.6), (1.45, -0.78), 0.09, 0.04),
        _Stroke((1.22, 0.1), (1.55, 0.1), 0.09, 0.04),
    ],
}
_BILL = (1.0, 0.78, 0.3, 1.0)  # the colour of a bird's bill


def draw_face(
    canvas: Canvas, face: Face, at: Vec2, radius: float, gaze: Vec2 = ZERO, mood: Mood = 0
) -> None:
    """Draw a rival's face. `gaze` points from the face to what it looks at."""
    Portrait(face, at, radius).draw(canvas, gaze, mood)


class Portrait:
    """A face in one place. While its mood lasts, only its pupils are drawn anew."""

    def __init__(self, face: Face, at: Vec2, radius: float) -> None:
        self._face = face
        self._at = at
        self._radius = radius
        self._eye_size = 0.46 if face.eyes == 1 else 0.27
        spacing = 0.82 * _half_size(face).x if face.eyes == 2 else 0.56
        self._eyes_across = [(eye - (face.eyes - 1) / 2) * spacing for eye in range(face.eyes)]
        self._eyes = [self._place(x, -0.2) for x in self._eyes_across]
        self._behind_pupils = Kept()
        self._over_pupils = Kept()

    def draw(self, canvas: Canvas, gaze: Vec2, mood: Mood) -> None:
        canvas.keep(self._behind_pupils, None, lambda: self._draw_head_and_eyes(canvas))
        pupil_shift = at_most(gaze, 1) * (0.45 * self._eye_size * self._radius)
        pupil_radius = 0.52 * self._eye_size * self._radius
        for eye in self._eyes:
            canvas.circle(eye + pupil_shift, pupil_radius, canvas.theme.court)
        canvas.keep(self._over_pupils, mood, lambda: self._draw_expression(canvas, mood))

    def _place(self, x: float, y: float) -> Vec2:
        return self._at + Vec2(x, y) * self._radius

    def _draw_head_and_eyes(self, canvas: Canvas) -> None:
        _draw_head(canvas, self._face, self._place, self._radius)
        for eye in self._eyes:
            canvas.circle(eye, self._eye_size * self._radius, canvas.theme.text)

    def _draw_expression(self, canvas: Canvas, mood: Mood) -> None:
        """Draw the mouth, and brows if the face is sad or pleased."""
        if mood:
            brow_y = -0.32 - self._eye_size
            for x in self._eyes_across:
                mirror = -1 if x > 0 else 1
                tilt = 0.09 * mood * mirror
                brow = [self._place(x - 0.2, brow_y - tilt), self._place(x + 0.2, brow_y + tilt)]
                canvas.line(brow, canvas.theme.court, width=0.08 * self._radius)
        _draw_mouth(canvas, self._face, self._place, self._radius, mood)


def _half_size(face: Face) -> Vec2:
    """Return half the width and height of a head of radius 1. A wider head is shorter."""
    return Vec2(face.width**0.5, face.width**-0.5 * 0.92)


def _draw_head(canvas: Canvas, face: Face, place: _Place, radius: float) -> None:
    """Draw the face's feature, such as its ears, and then the head in front of that."""
    skin = from_code(face.colour)
    trim = mixed(skin, canvas.theme.court, 0.35)
    for stroke in _FEATURES.get(face.feature, ()):
        start_x, start_y = stroke.start
        end_x, end_y = stroke.end
        for mirror in (-1, 1):
            start = place(start_x * mirror, start_y)
            end = place(end_x * mirror, end_y)
            canvas.taper(start, end, stroke.radius * radius, stroke.end_radius * radius, trim, trim)
    half = _half_size(face)
    top_left = place(-half.x, -half.y)
    bottom_right = place(half.x, half.y)
    canvas.box((*top_left, *bottom_right), skin, corner=face.corners * min(half) * radius)


def _draw_mouth(canvas: Canvas, face: Face, place: _Place, radius: float, mood: Mood) -> None:
    """Draw a bill for a bird, or else a mouth that bends with the mood."""
    if face.feature in ("beak", "crest"):
        tip = place(0, 1.15 if face.feature == "crest" else 0.7)
        base_radius = (0.2 + 0.04 * mood) * radius
        canvas.taper(place(0, 0.26), tip, base_radius, 0.02 * radius, _BILL, _BILL)
    else:
        smile = 0.04 + 0.16 * mood
        parabola = [place(0.17 * n, 0.5 + smile * (0.6 - n * n / 4)) for n in range(-2, 3)]
        canvas.line(parabola, canvas.theme.court, width=0.1 * radius)
