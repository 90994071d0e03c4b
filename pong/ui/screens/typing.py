"""Typing a short text: on the keyboard, or letter by letter with a gamepad or the mouse."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from pong.content.palette import faded
from pong.physics.vector import Vec2
from pong.storage.names import printable
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row, Sizing
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS
from pong.ui.kit.controls import Button, Control
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture, Text
from pong.ui.screens.screen import Dialog

_LETTER_ROWS = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "0123456789-.:")
_KEY_GAP = 3


def ask_for_text(app: App, title: str, text: str, put: Callable[[str], object], limit: int) -> None:
    """Let the player type up to `limit` characters. `put` gets them, unless that is cancelled."""
    if app.browser and app.devices.last_used != "pad":
        app.browser.ask_text(title, text, limit, partial(_take_from_browser, app, put, limit))
    else:
        app.push(TypingScreen(app, title, text, put, limit))


def _take_from_browser(app: App, put: Callable[[str], object], limit: int, text: str) -> None:
    put(_printable_part(text)[:limit])
    app.screen.refresh()


def _printable_part(text: str) -> str:
    return "".join(each for each in text if printable(each) == each)


class TextField(Control):
    """A label with a text, which can be typed anew. `shown` may stand in for the text."""

    takes_text = True

    def __init__(
        self,
        app: App,
        label: str,
        text: str,
        put: Callable[[str], object],
        limit: int,
        shown: str = "",
        **sizing: Unpack[Sizing],
    ) -> None:
        value = Text(shown or text, style.VALUE, align="right")
        super().__init__(label, Row(Text(label, style.ROW, grow=1, width=60), value), **sizing)
        self.text = text
        self._app = app
        self._put = put
        self._limit = limit

    def activate(self) -> None:
        ask_for_text(self._app, self.label, self.text, self._put, self._limit)

    def type_text(self, text: str) -> None:
        screen = TypingScreen(self._app, self.label, self.text, self._put, self._limit)
        self._app.push(screen)
        screen.on_text(text)


class TypingScreen(Dialog):
    """The text so far, above a grid of letters."""

    width = 600.0

    def __init__(
        self, app: App, title: str, text: str, put: Callable[[str], object], limit: int
    ) -> None:
        super().__init__(app, title)
        self.text = text
        self._put = put
        self._limit = limit
        self._is_selected = bool(text)  # so that typing replaces the old text
        self._in_capitals = True

    def body(self) -> Box:
        count = Text(f"{len(self.text)} / {self._limit}", style.SMALL, "quiet")
        field = Row(Picture(self._paint_text, grow=1), count, height=style.FINGER)
        rows = [Row(*map(self._letter_key, row), gap=_KEY_GAP) for row in _LETTER_ROWS]
        case = Button("Small letters" if self._in_capitals else "Capitals", self._turn_case, grow=1)
        case.key = "case"
        done = Button("Done", self._finish, main=True, grow=1)
        done.is_main = False  # it is bright, but a gamepad starts at the first letter
        last_row = Row(
            case,
            Button("Space", partial(self.on_text, " "), grow=1),
            Button("Rub out", self._rub_out, grow=1),
            done,
            gap=_KEY_GAP,
        )
        return Column(field, Column(*rows, last_row, gap=_KEY_GAP))

    def actions(self) -> list[Action]:
        return [
            Action("rub out", self._rub_out, key="backspace", pad="x", by_touch=False),
            Action("small or capital", self._turn_case, pad="y", by_touch=False),
            Action("done", self._finish, key="enter", pad="start", by_touch=False),
            self.back_action("cancel"),
        ]

    def on_key(self, key: str) -> bool:
        """A letter is only text here, whatever it is bound to."""
        return key == "space" or key not in (*KEY_COMMANDS, "backspace")

    def on_text(self, text: str) -> None:
        if typed := _printable_part(text):
            kept = "" if self._is_selected else self.text
            self.text = (kept + typed)[: self._limit]
            self._is_selected = False

    def _focus_hints(self) -> list[Action]:
        return [Action("pick a letter", pad="a")]  # a keyboard has its own letters

    def _letter_key(self, capital: str) -> Button:
        letter = capital if self._in_capitals else capital.lower()
        button = Button(letter, partial(self.on_text, letter), grow=1)
        button.key = capital
        button.padding = Vec2(2, 4)
        return button

    def _paint_text(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the text and its caret. Of one that is too long for the field, the end shows."""
        theme = canvas.theme
        canvas.box(rect, theme.line, style.CORNER, outline=1.5)
        inside = rect.shrunk(style.MARGIN, 6)
        width = canvas.width(self.text, style.HEADING)
        end = min(inside.left + width, inside.right)
        if self._is_selected:
            selection = Rect(inside.left - 2, inside.top, end + 2, inside.bottom)
            canvas.box(selection, faded(theme.left, 0.25), corner=4)
        canvas.box((end + 2, inside.top, end + 4, inside.bottom), theme.left)
        with canvas.layer(clip=inside.shrunk(-2, -4)):
            canvas.text(self.text, (end, rect.centre.y), style.HEADING, theme.text, "right")

    def _turn_case(self) -> None:
        self._in_capitals = not self._in_capitals

    def _rub_out(self) -> None:
        self.text = "" if self._is_selected else self.text[:-1]
        self._is_selected = False

    def _finish(self) -> None:
        self.app.pop()
        self._put(self.text)
