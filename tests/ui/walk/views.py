"""The sizes and devices at which a screen is checked, and what is seen in each."""

from contextlib import contextmanager
from itertools import product
from typing import NamedTuple
from unittest.mock import patch

from pong.ui.app import App
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Insets, Rect, Viewport
from pong.ui.kit.style import LARGER_TEXT
from tests.ui.no_window import MeasuringSurface

SIZES = {
    "small phone": Viewport(2 * 667, 2 * 375, density=2),
    "notched phone": Viewport(3 * 844, 3 * 390, density=3, insets=Insets(47, 0, 47, 21)),
    "tablet": Viewport(2 * 1180, 2 * 820, density=2),
    "desktop": Viewport(1280, 720),
}


class View(NamedTuple):
    """One way of seeing a screen."""

    size: str
    device: str
    text_scale: float

    def __str__(self):
        return f"{self.size} by {self.device}" + (", larger" if self.text_scale > 1 else "")


EVERY_VIEW = [View(*each) for each in product(SIZES, ("keys", "pad", "touch"), (1, LARGER_TEXT))]
TIGHTEST_VIEW = View("small phone", "keys", LARGER_TEXT)  # the keys' hints take the most room
TELLING_VIEWS = [
    View("small phone", "touch", LARGER_TEXT),
    TIGHTEST_VIEW,
    View("notched phone", "touch", LARGER_TEXT),
    View("notched phone", "touch", 1),
    View("tablet", "touch", LARGER_TEXT),
    View("desktop", "pad", LARGER_TEXT),
    View("desktop", "keys", 1),
]
QUICK_VIEWS = [  # one for each device
    View("notched phone", "touch", LARGER_TEXT),
    TIGHTEST_VIEW,
    View("desktop", "pad", LARGER_TEXT),
]


class Line(NamedTuple):
    """A line of text as it was drawn. All of it is in the window's points."""

    text: str
    rect: Rect  # the part that is in sight
    width: float  # of the whole line
    size: float
    clip: Rect


class NotingCanvas(Canvas):
    """A canvas that notes how each line of text was drawn."""

    def __init__(self, viewport):
        surface = MeasuringSurface()
        surface.size = viewport
        super().__init__(surface)
        self._lines = {}

    @property
    def lines(self):
        """The lines that can be read in the last frame."""
        return [self._lines[written] for written in self.texts]

    def text(self, text, at, style, *arguments, **keywords):
        count = len(self.texts)
        super().text(text, at, style, *arguments, **keywords)
        if len(self.texts) > count:
            written = self.texts[-1]
            width = self.width(written.text, style) * self._layer.zoom
            self._lines[written] = Line(*written, width, self._size_of(style), self._layer.clip)


_CANVASES = {size: NotingCanvas(viewport) for size, viewport in SIZES.items()}


@contextmanager
def seen_in(game, view):
    """Draw the top screen in this view, and give the canvas. Afterwards all is as it was."""
    shell = game.window.shell
    devices = game.app.devices
    own_canvas = shell.canvas
    own_device = devices.last_used
    screen = game.app.screen
    focus = screen.focus
    screen.age = max(screen.age, 1)  # it has slid into place
    shell.canvas = _CANVASES[view.size]
    devices.last_used = view.device
    with patch.object(App, "text_scale", view.text_scale):
        _build_afresh(game)
        game.draw()
        yield shell.canvas
    shell.canvas = own_canvas
    devices.last_used = own_device
    _build_afresh(game)
    if focus:
        screen.focus_on(focus.key)


def _build_afresh(game):
    for screen in game.app.screens:
        screen.refresh()
