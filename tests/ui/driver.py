"""Plays the real window from inside the test process, with a clock of its own."""

from pong.settings.store import SettingsStore
from pong.ui.host.gamepads import Gamepads
from pong.ui.host.speakers import ArcadeSpeakers
from pong.ui.shell import Shell

# isort: split
import arcade
from arcade import key
from pyglet import gl


class Driver:
    """A player at the window, who presses keys, points, waits and looks."""

    def __init__(self, window):
        self.window = window
        self.closed = False
        self.resize(1280, 720)
        self.restart()

    def restart(self):
        """Start again from the files on disk."""
        shell = Shell(SettingsStore(), self.window.shell.canvas, ArcadeSpeakers(), self._close)
        self.window.shell = shell
        self.window.gamepads = Gamepads(shell.pads)
        self.app = shell.app
        self.title = shell.app.screen
        self.window.on_deactivate()
        self.window.on_activate()
        self.window.on_show()

    @property
    def screen(self):
        return self.app.screen

    @property
    def showing(self):
        name = type(getattr(self.screen, "overlay", self.screen)).__name__
        return name.removesuffix("Screen").removesuffix("Overlay")

    def play(self, left="human", right="human", **changes):
        self.app.change(
            {name.replace("__", "."): value for name, value in changes.items()}, passing=True
        )
        self.title.play((left, right), seed=1)
        return self.screen.activity.match

    def down(self, name):
        self.window.on_key_press(getattr(key, name), 0)

    def up(self, name):
        self.window.on_key_release(getattr(key, name), 0)

    def press(self, *names):
        """Press and release each key in turn. "^S" stands for Ctrl+S."""
        for name in names:
            symbol = getattr(key, name.removeprefix("^"))
            modifiers = key.MOD_CTRL if name.startswith("^") else 0
            self.window.on_key_press(symbol, modifiers)
            self.window.on_key_release(symbol, 0)

    def choose(self, label):
        """Walk the focus to a row, by key."""
        for _ in self.screen.menu.widgets:
            if self.screen.menu.focused.label.strip() == label:
                return self.screen.menu.focused
            self.press("DOWN")
        raise AssertionError(f"no row called {label}")

    def select(self, label):
        self.choose(label)
        self.press("ENTER")

    def type(self, text):
        for letter in text:
            self.window.on_text(letter)

    def point(self, x, y):
        self.window.on_mouse_motion(x, 720 - y, 0, 0)

    def drag(self, start, end=None):
        end = end or start
        self.window.on_mouse_press(start[0], 720 - start[1], arcade.MOUSE_BUTTON_LEFT, 0)
        self.point(*end)
        self.window.on_mouse_release(end[0], 720 - end[1], arcade.MOUSE_BUTTON_LEFT, 0)

    def wait(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.window.on_update(1 / fps)

    def see_the_result(self):
        """Wait for play to end, and skip the winning point."""
        for _ in range(100):
            if hasattr(self.screen, "activity"):
                self.wait(0.05, fps=20)
        self.press("J")

    def resize(self, width, height):
        if self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            self.window.flip()  # the new back buffer comes with the next frame
        self.window.viewport = (0, 0, width, height)

    def picture(self):
        self.window.switch_to()
        self.window.on_draw()
        return arcade.get_image().convert("RGB")

    def draw(self):
        """Draw a frame but colour no pixels, which is most of the work for software OpenGL."""
        self.window.switch_to()
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        try:
            self.window.on_draw()
        finally:
            gl.glDisable(gl.GL_RASTERIZER_DISCARD)

    def words(self):
        """Return all the text of one frame."""
        self.draw()
        return [text for text, _ in self.window.shell.canvas.texts]

    def _close(self):
        self.closed = True
