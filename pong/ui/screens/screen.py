"""What every screen has in common."""

from pathlib import Path

from pong.physics.vector import Vec2
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.hints import Hint
from pong.ui.kit.page import Page


class Screen(Page):
    """A page of this game: its menu clicks, and Esc goes back."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def hints(self) -> list[Hint]:
        return [Hint("↑ ↓", "choose"), Hint("Enter", "select", pad="a"), self.back_hint()]

    def back_hint(self, text: str = "back") -> Hint:
        return Hint("escape", text, self.on_back, pad="b")

    def on_command(self, command: Command) -> None:
        if self.menu.obey(command):
            self.app.audio.play("select" if command == "confirm" else "tick")
        elif command == "back":
            self.on_back()

    def on_back(self) -> None:
        self.app.pop()

    def on_drop(self, path: Path) -> None:
        self.app.screens[0].on_drop(path)  # the title, which knows the other screens

    def on_press(self, point: Vec2) -> None:
        if self.menu.press(point):
            self.app.audio.play("select")


def heading(canvas: Canvas, text: str, note: str = "") -> None:
    canvas.text(text, (40, 38), style.HEADING, canvas.theme.text)
    if note:
        canvas.text(
            note, (58 + canvas.width(text, style.HEADING), 41), style.NOTE, canvas.theme.quiet
        )
