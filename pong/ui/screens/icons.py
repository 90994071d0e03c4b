"""Square buttons that show a sign in place of a word."""

from collections.abc import Callable, Sequence

from pong.physics.vector import Vec2
from pong.ui.kit.boxes import Box
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Control
from pong.ui.kit.geometry import Point
from pong.ui.kit.pictures import Ink, colour_of

Sign = Sequence[Sequence[Point]]  # lines through these points, measured from the button's middle


def _mirrored(sign: Sign) -> Sign:
    return [[(-x, y) for x, y in line] for line in sign]


PLAY: Sign = [[(-4, -7), (7, 0), (-4, 7), (-4, -7)]]
PAUSE: Sign = [[(-4, -6), (-4, 6)], [(4, -6), (4, 6)]]
ONWARD: Sign = [[(-2.5, -5), (2.5, 0), (-2.5, 5)]]
BACK = _mirrored(ONWARD)
NEXT: Sign = [[(-6, -5), (2, 0), (-6, 5), (-6, -5)], [(6, -5), (6, 5)]]
PREVIOUS = _mirrored(NEXT)
MINUS: Sign = [[(-5, 0), (5, 0)]]
PLUS: Sign = [*MINUS, [(0, -5), (0, 5)]]
STAR: Sign = [[Vec2(0, -8).rotated(144 * tip) for tip in range(6)]]
BIN: Sign = [[(-7, -5), (7, -5)], [(-2, -8), (2, -8)], [(-5, -5), (-4, 8), (4, 8), (5, -5)]]
DOWNLOAD: Sign = [[(0, -8), (0, 3)], [(-4, -1), (0, 3), (4, -1)], [(-7, 8), (7, 8)]]


class IconButton(Control):
    """A button with a sign on it. Its label is not drawn."""

    def __init__(
        self,
        label: str,
        sign: Sign,
        action: Callable[[], object],
        ink: Ink = "text",
        line_width: float = 2,
    ) -> None:
        super().__init__(label, Box())
        self._sign = sign
        self._action = action
        self._ink = ink
        self._line_width = line_width

    def activate(self) -> None:
        self._action()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        colour = colour_of(self._ink, canvas.theme)
        for line in self._sign:
            canvas.line(
                [self.rect.centre + Vec2(*point) for point in line], colour, self._line_width
            )
