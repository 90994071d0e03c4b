"""A question or a short menu in the middle of the screen, over the dimmed one beneath."""

from collections.abc import Callable, Sequence

from pong.match.court import CENTRE
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.screen import Screen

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

    def draw(self, canvas: Canvas) -> None:
        theme, left = canvas.theme, CENTRE.x - _WIDTH / 2
        with canvas.layer(dim=0.6):
            self._beneath.draw_as_backdrop(canvas)
        rect = (left, self._top, left + _WIDTH, self._bottom)
        canvas.box(rect, theme.panel, corner=14)
        canvas.box(rect, theme.line, corner=14, outline=1.5)
        canvas.text(
            self.title, (left + 40, self._top + 46), style.HEADING, theme.text, room=_WIDTH - 80
        )
        if self.note:
            canvas.text(self.note, (left + 40, self._top + 82), style.NOTE, theme.quiet)
        self.menu.draw(canvas)


def confirm(app: App, question: str, note: str, answer: str, action: Callable[[], object]) -> None:
    """Ask before something is lost. The harmless answer has the focus, so one key can't do it."""

    def agree() -> None:
        app.pop()
        action()

    app.push(Dialog(app, question, note, [Button("No, go back", app.pop), Button(answer, agree)]))
