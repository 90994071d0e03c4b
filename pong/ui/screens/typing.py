"""Typing a short text: on the keyboard, or letter by letter with a gamepad or the mouse."""

from collections.abc import Callable

from pong.content.palette import faded
from pong.court import CENTRE
from pong.physics.vector import ZERO, Vec2
from pong.storage.names import printable
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS, Command
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button
from pong.ui.screens.screen import Screen

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.: "
_COLUMNS, _KEY = 10, 52
_LEFT, _TOP = CENTRE.x - _COLUMNS * _KEY / 2, 330


class TextField(Button):
    """A row that shows a text, and opens a screen to type it on."""

    takes_text = True

    def __init__(
        self,
        app: App,
        label: str,
        get: Callable[[], str],
        put: Callable[[str], object],
        limit: int,
        show: Callable[[], str] | None = None,
    ) -> None:
        super().__init__(
            label, lambda: app.push(TypingScreen(app, label, get(), put, limit)), show or get
        )


class TypingScreen(Screen):
    def __init__(
        self, app: App, title: str, text: str, put: Callable[[str], object], limit: int
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._put, self._limit = title, text, put, limit
        self._beneath, self._focus = app.screen, 0
        self._selected = bool(text)  # so that typing replaces the old text

    @property
    def slide(self) -> Vec2:
        return ZERO

    def hints(self) -> list[Hint]:
        return [
            Hint("Type", "or pick a letter", pad="a"),
            Hint("backspace", "rub out", self._rub_out, pad="x"),
            Hint("enter", "done", self._finish, pad="start"),
            self.back_hint("cancel"),
        ]

    def draw(self, canvas: Canvas) -> None:
        theme, right = canvas.theme, _LEFT + _COLUMNS * _KEY
        with canvas.layer(dim=0.75):
            self._beneath.draw_as_backdrop(canvas)
        canvas.panel((_LEFT - 36, 160, right + 36, 572))
        canvas.text(self.title, (_LEFT, 204), style.HEADING, theme.text, room=440)
        canvas.text(
            f"{len(self.text)} / {self._limit}", (right, 206), style.SMALL, theme.quiet, "right"
        )
        canvas.box((_LEFT, 242, right, 302), theme.line, corner=8, outline=1.5)
        text = canvas.fitted(self.text, style.HEADING, right - _LEFT - 44)
        end = _LEFT + 18 + canvas.width(text, style.HEADING)
        if self._selected:
            canvas.box((_LEFT + 14, 254, end + 2, 290), faded(theme.left, 0.25), corner=4)
        canvas.text(text, (_LEFT + 16, 272), style.HEADING, theme.text)
        canvas.box((end + 2, 256, end + 4, 288), theme.left)
        for index, letter in enumerate(LETTERS):
            rect, focused = _place(index), index == self._focus
            canvas.box(
                rect, faded(theme.left, 0.25) if focused else faded(theme.line, 0.5), corner=6
            )
            label, size = ("space", style.SMALL) if letter == " " else (letter, style.ROW)
            canvas.text(label, rect.centre, size, theme.text, "centre")

    def on_key(self, key: str) -> bool:
        """A letter is only text here, whatever it is bound to."""
        return key == "space" or key not in (*KEY_COMMANDS, "backspace")

    def on_text(self, text: str) -> None:
        if typed := "".join(each for each in text if printable(each) == each):
            self.text = (("" if self._selected else self.text) + typed)[: self._limit]
            self._selected = False

    def on_command(self, command: Command) -> None:
        steps = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}
        if command in steps:
            self._focus = (self._focus + steps[command]) % len(LETTERS)
        elif command == "confirm":
            self.on_text(LETTERS[self._focus])
        else:
            super().on_command(command)

    def on_point(self, point: Vec2) -> None:
        under = (index for index in range(len(LETTERS)) if _place(index).contains(point))
        self._focus = next(under, self._focus)

    def on_press(self, point: Vec2) -> None:
        self.on_point(point)
        if _place(self._focus).contains(point):
            self.on_command("confirm")

    def _rub_out(self) -> None:
        self.text, self._selected = "" if self._selected else self.text[:-1], False

    def _finish(self) -> None:
        self.app.pop()
        self._put(self.text)


def _place(index: int) -> Rect:
    x, y = _LEFT + index % _COLUMNS * _KEY, _TOP + index // _COLUMNS * _KEY
    return Rect(x + 2, y + 2, x + _KEY - 2, y + _KEY - 2)
