"""Plays the real window from inside the test process, with a clock of its own."""

from collections import deque

from pong import Vec2
from pong.settings.store import SettingsStore
from pong.ui.host.gamepads import Gamepads
from pong.ui.host.speakers import ArcadeSpeakers
from pong.ui.kit.pointers import MOUSE
from pong.ui.shell import Shell

# isort: split
import arcade
from arcade import key
from pyglet import gl


def first_step(layout, goal):
    """Return the arrow that begins the shortest way from the focus to a control."""
    waiting = deque([(layout.focus, None)])
    seen = {layout.focus}
    while waiting:
        control, first = waiting.popleft()
        if control is goal:
            return first
        for arrow in ("down", "up") if control.adjusts else ("down", "up", "right", "left"):
            neighbour = layout.neighbour(control, arrow)
            if neighbour and neighbour not in seen:
                seen.add(neighbour)
                waiting.append((neighbour, first or arrow))
    raise AssertionError(f"no arrow keys lead to {goal.label}")


class Driver:
    """A player at the window, who presses keys, points, waits and looks."""

    def __init__(self, window):
        self.window = window
        self.closed = False
        self.clipboard = []  # all that has been copied, which is kept from the real one
        self.resize(1280, 720)
        self.restart()

    def restart(self):
        """Start again from the files on disk."""
        shell = Shell(SettingsStore(), self.window.shell.canvas, ArcadeSpeakers(), self._close)
        self.window.shell = shell
        self.window.gamepads = Gamepads(shell.pads)
        self.app = shell.app
        self.app.copy_text = self.clipboard.append
        self.title = shell.app.screen
        self.window.on_deactivate()
        self.window.on_activate()
        self.window.on_show()

    @property
    def screen(self):
        """The top screen, laid out."""
        return self.window.shell.screen

    @property
    def showing(self):
        return type(self.screen).__name__.removesuffix("Screen")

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

    def control(self, label):
        """Return the control with this label, or with this key."""
        controls = self.screen.layout.controls
        found = [each for each in controls if label in (each.label, each.key)]
        assert found, f"no control called {label} among {[each.label for each in controls]}"
        return found[0]

    def choose(self, label):
        """Walk the focus to a control, by the arrow keys."""
        for _ in range(200):
            if self.screen.focus is self.control(label):
                return self.screen.focus
            self.press(first_step(self.screen.layout, self.control(label)).upper())
        raise AssertionError(f"the focus never came to {label}")

    def place_of(self, label):
        """Scroll a control into sight, and return its middle in CSS px."""
        control = self.control(label)
        self.screen.layout.bring_into_view(control)
        return self.in_pixels(self.screen.layout.visible_part(control).centre)

    def in_pixels(self, point):
        """Turn a place in the screen's points into CSS px."""
        return Vec2(*point) * self.window.shell.canvas.viewport.zoom

    def on_court(self, x, y):
        """Return where a place on the top screen's court is, in CSS px."""
        court = self.screen.court_box
        return self.in_pixels(Vec2(court.rect.left, court.rect.top) + Vec2(x, y) * court.zoom)

    def click(self, label):
        self.swipe(self.place_of(label), pointer=MOUSE)

    def use_touch(self):
        self.app.devices.last_used = "touch"

    def tap(self, label):
        self.use_touch()
        self.swipe(self.place_of(label))

    def swipe(self, start, end=None, pointer=0):
        """Put a finger down, move it in a few steps, and lift it. Places are in CSS px."""
        shell = self.window.shell
        start = Vec2(*start)
        end = Vec2(*(end or start))
        shell.pointer_down(pointer, start)
        for step in range(1, 5):
            shell.pointer_moved(pointer, start + (end - start) * (step / 4))
        shell.pointer_up(pointer, end)

    def select(self, label):
        self.choose(label)
        self.press("ENTER")

    def type(self, text):
        for letter in text:
            self.window.on_text(letter)

    def point(self, x, y):
        """Move the mouse to a place in CSS px."""
        self.window.on_mouse_motion(x, self.window.height - y, 0, 0)

    def drag(self, start, end=None):
        """Press the mouse's button, move it and let go. Places are in CSS px."""
        end = end or start
        left = arcade.MOUSE_BUTTON_LEFT
        self.window.on_mouse_press(start[0], self.window.height - start[1], left, 0)
        self.point(*end)
        self.window.on_mouse_release(end[0], self.window.height - end[1], left, 0)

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
