"""A ruler by which sizes can be worked out by hand: each letter is half as wide as its size."""

from pong.ui.kit.boxes import Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect, Viewport
from tests.content.windowless import Nowhere


class EvenLetters(Nowhere):
    """A window of 800 × 400 points."""

    size = Viewport(800, 400)

    def advance(self, text, face, pixels):
        return len(text) * pixels / 2


def ruler(device="keys", text_scale=1):
    canvas = Canvas(EvenLetters())
    canvas.text_scale = text_scale
    return Ruler(canvas, device)


def placed(box, width, height, **how):
    """Place a box at the window's corner, and return it."""
    box.place(ruler(**how), Rect(0, 0, width, height))
    return box
