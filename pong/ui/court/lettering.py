"""The game's own lettering, for its title and its scores: slanted strokes, shaped like paddles."""

from functools import partial

from pong.content.palette import Colour
from pong.ui.kit.canvas import Align, Canvas, Point

# Each is lines through points on a grid 4 wide and 6 high, with y down. "14" is x = 1, y = 4.
_STROKES = {
    "0": "10 30 41 45 36 16 05 01 10",
    "1": "11 20 26, 16 36",
    "2": "01 10 30 41 42 33 13 04 06 46",
    "3": "00 30 41 42 33 23, 33 44 45 36 06",
    "4": "00 03 14 44, 40 46",
    "5": "40 00 02 32 43 45 36 06",
    "6": "30 10 01 05 16 36 45 44 33 03",
    "7": "00 40 42 24 26",
    "8": "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
    "9": "16 36 45 41 30 10 01 02 13 43",
    "A": "06 01 10 30 41 46, 04 44",
    "C": "40 10 01 05 16 46",
    "G": "40 10 01 05 16 46 43 23",
    "N": "06 00 46 40",
    "O": "10 30 41 45 36 16 05 01 10",
    "P": "06 00 30 41 43 34 04",
    "T": "00 40, 20 26",
    "-": "13 33",
}
_PITCH, _SLANT, _WEIGHT = 6.1, 0.16, 0.56  # in steps of the grid


def width_of(text: str, height: float) -> float:
    return (len(text) * _PITCH - 1) * height / 6


def draw_lettering(
    canvas: Canvas, text: str, at: Point, height: float, colour: Colour, align: Align = "centre"
) -> None:
    """`at` is half way up it."""
    left = at[0] - width_of(text, height) * {"left": 0, "centre": 0.5, "right": 1}[align]
    key = ("lettering", text, left, at[1], height, colour)
    canvas.stored(key, partial(_draw, canvas, text, (left, at[1]), height / 6, colour))


def _draw(canvas: Canvas, text: str, at: Point, step: float, colour: Colour) -> None:
    for place, letter in enumerate(text):
        for stroke in _STROKES.get(letter, "").split(","):
            grid = [
                (int(x) + 0.55 + place * _PITCH, int(y) - 3) for x, y in map(tuple, stroke.split())
            ]
            points = [(at[0] + (x - _SLANT * y) * step, at[1] + y * step) for x, y in grid]
            canvas.line(points, colour, 2 * _WEIGHT * step)
