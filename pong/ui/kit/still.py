"""A box that is drawn once, for the parts of a moving screen that don't move."""

from collections.abc import Callable
from typing import Unpack

from pong.ui.kit.boxes import Box, Ruler, Sizing
from pong.ui.kit.canvas import Canvas, Kept
from pong.ui.kit.controls import Control
from pong.ui.kit.geometry import Rect


class Still(Box):
    """Shows one box from a kept picture, until a control in it is pressed or the canvas changes.

    If the box reads anything else as it is drawn, `shows` must return that.
    """

    def __init__(
        self, child: Box, shows: Callable[[], object] = lambda: None, **sizing: Unpack[Sizing]
    ) -> None:
        super().__init__(**sizing)
        self.children = [child]
        self._child = child
        self._shows = shows
        self._controls = [box for box in child.walk() if isinstance(box, Control)]
        self._picture = Kept()

    def fit_width(self, ruler: Ruler) -> float:
        return self._child.wanted_width(ruler)

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return self._child.wanted_height(ruler, width)

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        self._child.place(ruler, rect)

    def draw(self, canvas: Canvas) -> None:
        controls = [(control.pressed, control.focused) for control in self._controls]
        causes = (self._shows(), controls, self.rect)
        canvas.keep(self._picture, causes, lambda: self._child.draw(canvas))
