"""What every screen has in common, and the dialogs that can open over any of them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pong.content.palette import Theme
from pong.court import CENTRE
from pong.physics.vector import ZERO, Vec2
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.page import Page
from pong.ui.kit.widgets import Button, Widget


class Screen(Page):
    """A page of this game: its menu clicks, and Esc goes back."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def hints(self) -> list[Hint]:
        return [Hint("↑ ↓", "choose"), Hint("Enter", "select", pad="a"), self.back_hint()]

    def back_hint(self, text: str = "back") -> Hint:
        return Hint("escape", text, self.on_back, pad="b")

    def on_key(self, key: str) -> bool:
        """On a row of text, a letter is only text."""
        is_letter = len(key) == 1 or key.startswith(("key_", "scan_"))
        return is_letter and bool(self.menu.widgets) and self.menu.focused.takes_text

    def on_text(self, text: str) -> None:
        if text.strip() and self.menu.widgets and self.menu.focused.takes_text:
            self.menu.focused.activate()
            self.app.screen.on_text(text)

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


_WIDTH = 480


class Dialog(Screen):
    def __init__(self, app: App, title: str, note: str, widgets: Sequence[Widget] = ()) -> None:
        super().__init__(app)
        self.title, self.note = title, note
        self._beneath = app.screen
        head = 112 if note else 88
        height = head + sum(widget.height for widget in widgets) + (22 if widgets else 0)
        self._top, self._bottom = CENTRE.y - height / 2, CENTRE.y + height / 2
        self.menu = Menu(widgets, CENTRE.x - _WIDTH / 2 + 22, self._top + head, _WIDTH - 44)

    @property
    def theme(self) -> Theme:
        return self._beneath.theme

    @property
    def slide(self) -> Vec2:
        return ZERO  # only its own panel moves

    def draw(self, canvas: Canvas) -> None:
        theme, left = canvas.theme, CENTRE.x - _WIDTH / 2
        with canvas.layer(dim=0.6):
            self._beneath.draw_as_backdrop(canvas)
        with canvas.layer(shift=Vec2(0, 0 if self.app.calm else super().slide.x / 2)):
            canvas.panel((left, self._top, left + _WIDTH, self._bottom))
            title, note = (left + 40, self._top + 46), (left + 40, self._top + 82)
            canvas.text(self.title, title, style.HEADING, theme.text, room=_WIDTH - 80)
            canvas.text(self.note, note, style.NOTE, theme.quiet, room=_WIDTH - 70)
            self.menu.draw(canvas)


def confirm(app: App, question: str, note: str, answer: str, action: Callable[[], object]) -> None:
    """Ask before something is lost. The harmless answer has the focus, so one key can't do it."""

    def agree() -> None:
        app.pop()
        action()

    app.push(Dialog(app, question, note, [Button("No, go back", app.pop), Button(answer, agree)]))


class KeepQuestion(Dialog):
    """The lab's question about its changes, which quitting must not ask twice."""


def quit_game(app: App) -> None:
    """End the program, once the player has said what is to become of any changes in the lab."""
    if not app.draft.has_changes:
        app.close()
    elif not isinstance(app.screen, KeepQuestion):
        app.screen.on_interrupt()
        app.open("keep_changes", app.close)
