"""The driver with no window and no OpenGL. Text is measured in the real fonts, and never drawn."""

from functools import cache
from itertools import pairwise
from types import SimpleNamespace

from arcade import key

from pong import Vec2
from pong.settings.store import SettingsStore
from pong.ui.host.fonts import font_for
from pong.ui.host.keyboard import name_of
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Viewport
from pong.ui.kit.pointers import MOUSE
from pong.ui.shell import Shell
from tests.content.windowless import Nowhere
from tests.ui.driver import Driver


@cache
def _length(text, face, pixels):
    return font_for(text, face, pixels).getlength(text)


@cache
def _advance(text, face, pixels):
    """Add up a text's width by pairs of letters, which keeps the kerning and is far quicker."""
    width = _length(text[:1], face, pixels)
    for first, second in pairwise(text):
        width += _length(first + second, face, pixels) - _length(first, face, pixels)
    return width


class MeasuringSurface(Nowhere):
    """A surface that knows how wide each text would be."""

    advance = staticmethod(_advance)


class WindowlessDriver(Driver):
    """A player who tells the shell directly what a window would tell it."""

    def __init__(self):
        self.surface = MeasuringSurface()
        self.closed = False
        self.clipboard = []
        self.restart()

    def restart(self):
        shell = Shell(SettingsStore(), Canvas(self.surface), Nowhere(), self._close)
        self.window = SimpleNamespace(shell=shell)
        self.app = shell.app
        self.app.copy_text = self.clipboard.append
        self.title = shell.app.screen

    def down(self, name):
        symbol = getattr(key, name.removeprefix("^"))
        self.window.shell.key_down([name_of(symbol)], with_ctrl=name.startswith("^"))

    def up(self, name):
        symbol = getattr(key, name.removeprefix("^"))
        self.window.shell.key_up(name_of(symbol))

    def press(self, *names):
        for name in names:
            self.down(name)
            self.up(name)

    def type(self, text):
        for letter in text:
            self.window.shell.type_text(letter)

    def point(self, x, y):
        self.window.shell.pointer_moved(MOUSE, Vec2(x, y))

    def drag(self, start, end=None):
        self.swipe(start, end, pointer=MOUSE)

    def wait(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.window.shell.update(1 / fps)

    def resize(self, width, height):
        self.surface.size = Viewport(width, height)

    def draw(self):
        self.window.shell.draw()
