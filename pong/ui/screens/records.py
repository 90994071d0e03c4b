"""Every stored result, on one page. One that had help has a badge."""

from functools import partial

from pong.physics.vector import clamp
from pong.play.record_rows import Row, sections
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.hints import Hint
from pong.ui.screens.screen import Screen, heading

_COLUMNS = (
    ("The Tour", "Medals"),
    ("Against the computer", "Head to head"),
    ("Bests", "Accuracy", "Survival"),
)
_WIDTH, _ROW, _TOP, _IN_SIGHT = 376, 28, 100, 20


class RecordsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        rows = sections(app.records)
        # A title is a plain string, and a badge takes a line of its own.
        self._columns: list[list[str | Row]] = [
            [line for title in titles for line in _lines(title, rows[title])] for titles in _COLUMNS
        ]
        self._first, self._hidden = 0, max(0, max(map(len, self._columns)) - 1 - _IN_SIGHT)

    def hints(self) -> list[Hint]:
        pages = [
            Hint("pageup", "up", partial(self.on_scroll, -_IN_SIGHT // 2), pad="leftshoulder"),
            Hint("pagedown", "down", partial(self.on_scroll, _IN_SIGHT // 2), pad="rightshoulder"),
        ]
        return [*(pages if self._hidden else []), self.back_hint()]

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        heading(canvas, "Records")
        for column, lines in enumerate(self._columns):
            x = 40 + 412 * column
            for place, line in enumerate(lines[self._first : self._first + _IN_SIGHT]):
                y = _TOP + _ROW * place
                if isinstance(line, str):
                    canvas.text(line, (x, y), style.STRONG, theme.left)
                    canvas.box(
                        (x, y + 13, x + _WIDTH * bool(line), y + 14),
                        theme.line if line else theme.court,
                    )
                elif line.badge:
                    width = min(_WIDTH - 30, canvas.width(line.badge, style.SMALL))
                    canvas.box(
                        (x + _WIDTH - width - 18, y - 14, x + _WIDTH, y + 6),
                        GOLD,
                        corner=10,
                        outline=1.2,
                    )
                    canvas.text(
                        line.badge,
                        (x + _WIDTH - 9, y - 4),
                        style.SMALL,
                        GOLD,
                        "right",
                        room=_WIDTH - 30,
                    )
                else:
                    canvas.text(
                        line.value, (x + _WIDTH, y), style.STRONG, theme.text, "right", room=220
                    )
                    room = _WIDTH - 12 - min(220, canvas.width(line.value, style.STRONG))
                    canvas.text(line.label, (x, y), style.BODY, theme.quiet, room=room)
        if self._hidden:
            top = _TOP + 480 * self._first / self._hidden
            canvas.capsule((1262, top), (1262, top + 60), 3, theme.line)

    def on_command(self, command: Command) -> None:
        if command in ("up", "down"):
            self.on_scroll(1 if command == "down" else -1)
        else:
            super().on_command(command)

    def on_scroll(self, rows: int) -> None:
        self._first = int(clamp(self._first + rows, 0, self._hidden))


def _lines(title: str, rows: list[Row]) -> list[str | Row]:
    lines: list[str | Row] = [title]
    for row in rows or [Row("Nothing yet", "")]:
        lines += [row._replace(badge=""), row] if row.badge else [row]
    return [*lines, ""]
