"""Medals, results, bests and accuracy: the standard ones, and a page for each set of marks."""

from pong.physics.vector import Vec2
from pong.play.drills import DRILLS
from pong.play.progress import SKILLS, Row, sections, trend
from pong.storage.book import Book
from pong.ui.app import App
from pong.ui.court.targets import draw_medal
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Choice
from pong.ui.screens.screen import Screen, heading

_WIDTH, _ROW = 360, 30
_PLACES = {  # x, y, and the most rows that fit
    "Medals": (40, 110, 11),
    "Against the computer": (460, 110, 5),
    "Head to head": (460, 320, 4),
    "Bests": (880, 110, 11),
}
_SAMPLES_DRAWN = 60


class RecordsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._books = {"": app.records.shelf} | app.records.shelf.marked
        self._turn_to("")
        if len(self._books) > 1:
            pages = Choice(
                "Results",
                list(self._books),
                lambda: self.marks,
                self._turn_to,
                lambda marks: f"with {marks}" if marks else "standard",
            )
            pages.span = 600
            self.menu = Menu([pages], 460, 18, 780)

    def hints(self) -> list[Hint]:
        turn = [Hint("← →", "results with help or other rules")] if self.menu.widgets else []
        return [*turn, self.back_hint()]

    def draw(self, canvas: Canvas) -> None:
        book = self._books[self.marks]
        heading(canvas, "Records")
        self.menu.draw(canvas)
        for title, (x, y, most) in _PLACES.items():
            rows = self._sections[title] or [Row("Nothing yet", "")]
            if len(rows) > most:
                rows = [
                    *rows[: most - 1],
                    Row(f"and {len(rows) - most + 1} more, in `pong records`", ""),
                ]
            _draw_table(canvas, title, rows, x, y)
        x, y, _ = _PLACES["Medals"]
        for row, drill in enumerate(DRILLS, 1):
            draw_medal(
                canvas, book.medals.get(drill.name), (x + _WIDTH - 90, y + 8 + _ROW * row), 9
            )
        _draw_accuracy(canvas, book)

    def _turn_to(self, marks: str) -> None:
        self.marks, self._sections = marks, sections(self._books[marks])


def _draw_table(canvas: Canvas, title: str, rows: list[Row], x: float, y: float) -> None:
    theme = canvas.theme
    canvas.text(title, (x, y), style.STRONG, theme.left)
    canvas.box((x, y + 17, x + _WIDTH, y + 18), theme.line)
    for row, (label, value) in enumerate(rows, 1):
        value, line = canvas.fitted(value, style.STRONG, _WIDTH / 2), y + 8 + _ROW * row
        room = _WIDTH - 12 - canvas.width(value, style.STRONG)
        canvas.text(label, (x, line), style.BODY, theme.quiet, room=room)
        canvas.text(value, (x + _WIDTH, line), style.STRONG, theme.text, "right")


def _draw_accuracy(canvas: Canvas, book: Book) -> None:
    theme, top, bottom, width = canvas.theme, 540, 650, 570
    for left, (skill, title) in zip((40, 670), SKILLS.items(), strict=True):
        samples = book.accuracy.get(skill, [])
        canvas.text(title, (left, top - 26), style.STRONG, theme.left)
        canvas.text(
            trend(samples) if samples else "Nothing yet",
            (left + width, top - 26),
            style.BODY,
            theme.text,
            "right",
        )
        canvas.box((left, top - 8, left + width, bottom + 8), theme.panel, corner=8)
        drawn = samples[-_SAMPLES_DRAWN:]
        points = [
            Vec2(left + width * (index + 0.5) / len(drawn), bottom - (bottom - top) * percent / 100)
            for index, percent in enumerate(drawn)
        ]
        canvas.line(points, theme.good)
        for point in points:
            canvas.circle(point, 3, theme.good)
