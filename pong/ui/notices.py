"""Brief messages over any screen, and the standing one about a broken settings file."""

import textwrap

from pong.match.court import CENTRE
from pong.ui.drawing.canvas import Canvas
from pong.ui.drawing.theme import Colour, faded

_MOST_LINES = 7
_COLUMNS = 104


class Notices:
    def __init__(self) -> None:
        self.text, self.is_problem, self._seconds_left = "", False, 0.0

    def show(self, text: str, *, problem: bool = False) -> None:
        self.text, self.is_problem = text, problem
        self._seconds_left = 2 + min(len(text) / 25, 8)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.text = ""

    def draw(self, canvas: Canvas, standing: str | None) -> None:
        top, theme = 12.0, canvas.theme
        if standing:
            top = _banner(canvas, standing, top, theme.bad, "!") + 8
        if self.text:
            _banner(
                canvas,
                self.text,
                top,
                *((theme.bad, "!") if self.is_problem else (theme.good, "•")),
            )


def _banner(canvas: Canvas, text: str, top: float, colour: Colour, mark: str) -> float:
    lines = [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, _COLUMNS)]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["… and more: `pong settings` lists it all."]
    half = max(canvas.width(line, 17) for line in lines) / 2 + 30
    rect = (CENTRE.x - half, top, CENTRE.x + half, top + 18 + 23 * len(lines))
    canvas.box(rect, canvas.theme.panel, corner=9)
    canvas.box(rect, faded(colour, 0.7), corner=9, outline=1.5)
    canvas.text(mark, (rect[0] + 21, top + 20), 19, colour, "bold", "centre")
    for row, line in enumerate(lines):
        canvas.text(line, (rect[0] + 40, top + 20 + 23 * row), 17, canvas.theme.text)
    return rect[3]
