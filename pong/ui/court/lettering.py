"""The game's own lettering, for its title and its scores: slanted strokes, shaped like paddles."""

from functools import partial

from pong.content.palette import Colour
from pong.ui.kit.canvas import Align, Canvas
from pong.ui.kit.geometry import Point

# Each letter is strokes, with commas between, through points on a grid 4 wide and 6 high.
# The point "14" is x = 1, y = 4, with y down.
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
# These are in steps of the grid.
_GRID_HEIGHT = 6
_PITCH = 6.1  # from one letter to the next
_MARGIN = 0.55  # before the first letter
_SLANT = 0.16  # to the right, for each step up
_STROKE_RADIUS = 0.56

_SHARE_TO_THE_LEFT = {"left": 0, "centre": 0.5, "right": 1}  # of a text's width, by alignment


def width_of(text: str, height: float) -> float:
    """Return the width of a text in this lettering, at a given height."""
    return (len(text) * _PITCH - 1) * height / _GRID_HEIGHT


def draw_lettering(
    canvas: Canvas, text: str, at: Point, height: float, colour: Colour, align: Align = "centre"
) -> None:
    """Draw a text in the game's own lettering. `at` is half way up the letters."""
    x, y = at
    left = x - width_of(text, height) * _SHARE_TO_THE_LEFT[align]
    key = ("lettering", text, left, y, height, colour)
    canvas.stored(key, partial(_draw, canvas, text, left, y, height / _GRID_HEIGHT, colour))


def _draw(
    canvas: Canvas, text: str, left: float, middle: float, step: float, colour: Colour
) -> None:
    """Draw each stroke of each letter. `step` is one step of the grid, in px."""
    for place, letter in enumerate(text):
        for stroke in _STROKES.get(letter, "").split(","):
            points = []
            for digits in stroke.split():
                x = int(digits[0]) + _MARGIN + place * _PITCH
                y = int(digits[1]) - _GRID_HEIGHT / 2
                points.append((left + (x - _SLANT * y) * step, middle + y * step))
            canvas.line(points, colour, width=2 * _STROKE_RADIUS * step)
