"""What every screen has in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pong.match.court import CENTRE
from pong.physics.vector import Vec2
from pong.ui.drawing.canvas import Canvas
from pong.ui.input.commands import Command
from pong.ui.menu import Hint, Menu

if TYPE_CHECKING:
    from pong.ui.app import App


class Screen:
    """The window hands input to the top screen of its stack, in court coordinates."""

    hints_centre = CENTRE.x
    notices_low = False  # where the top of the screen has something that must stay in sight

    def __init__(self, app: App) -> None:
        self.app = app
        self.menu = Menu()

    @property
    def animated(self) -> bool:
        """Whether it moves by itself. A still screen is drawn only a few times a second."""
        return False

    @property
    def hides_pointer(self) -> bool:
        return False

    def hints(self) -> list[Hint]:
        return [Hint("↑ ↓", "choose"), Hint("Enter", "select", pad="a"), self.back_hint()]

    def back_hint(self, text: str = "back") -> Hint:
        return Hint("escape", text, self.on_back, pad="b")

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        self.menu.draw(canvas)

    def draw_in_front(self, canvas: Canvas) -> None:
        """Draw what no hint or notice may hide."""

    def draw_as_backdrop(self, canvas: Canvas) -> None:
        """The whole picture, for a screen that lies over this one."""
        self.draw(canvas)
        canvas.flush()
        self.draw_in_front(canvas)

    def on_key(self, symbol: int) -> bool:
        """Take a key before anything else can, by returning True."""
        return False

    def on_command(self, command: Command) -> None:
        if self.menu.obey(command):
            self.app.audio.play("select" if command == "confirm" else "tick")
        elif command == "back":
            self.on_back()

    def on_back(self) -> None:
        self.app.pop()

    def on_point(self, point: Vec2) -> None:
        self.menu.point(point)

    def on_press(self, point: Vec2) -> None:
        if self.menu.press(point):
            self.app.audio.play("select")

    def on_other_press(self, point: Vec2) -> None:
        """The right mouse button."""

    def on_release(self, point: Vec2) -> None:
        self.menu.release()

    def on_pointer_leave(self) -> None:
        pass

    def on_interrupt(self) -> None:
        """The player's hands are off: the window lost focus, or a gamepad was unplugged."""
        self.menu.release()

    def on_settings(self) -> None:
        """The settings have changed."""

    def when_applied(self, key: str) -> str:
        """When a changed setting takes effect on this screen, if not at once."""
        return ""


def heading(canvas: Canvas, text: str, note: str = "") -> None:
    canvas.text(text, (40, 38), 26, canvas.theme.text, "bold")
    if note:
        canvas.text(note, (58 + canvas.width(text, 26, "bold"), 41), 16, canvas.theme.quiet)
