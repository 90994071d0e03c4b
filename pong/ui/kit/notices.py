"""Brief messages over any screen, and the standing one about a broken settings file."""

import textwrap
from functools import lru_cache

from pong.content.palette import faded
from pong.court import CENTRE
from pong.storage.names import printable
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

_MOST_LINES = 7
_COLUMNS, _LINE_HEIGHT = 104, 23
_MOST_CHARACTERS = 2 * _MOST_LINES * _COLUMNS
_TOP_EDGE, _LOW_EDGE, _MARGIN = 12, 672, 8


class Notices:
    def __init__(self) -> None:
        self.text, self.is_problem, self._seconds_left = "", False, 0.0

    def show(self, text: str, *, problem: bool = False) -> None:
        self.text, self.is_problem = text, problem
        self._seconds_left = 2 + min(len(text) / 25, 8)

    def warn(self, text: str) -> None:
        """A problem that doesn't replace another which is still in view."""
        earlier = self.text if self.is_problem and text not in self.text else ""
        self.show(f"{earlier}\n{text}".strip(), problem=True)

    def add(self, text: str) -> None:
        """Under whatever is in view."""
        self.show(f"{self.text}\n{text}".strip(), problem=self.is_problem and bool(self.text))

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.text = ""

    def draw(self, canvas: Canvas, standing: str | None, *, low: bool, right: float) -> None:
        banners = [(standing, True), (self.text, self.is_problem)]
        edge = _LOW_EDGE if low else _TOP_EDGE
        for text, is_problem in banners:
            if text:
                lines = _wrapped(text)
                height = 18 + _LINE_HEIGHT * len(lines)
                _banner(canvas, lines, edge - height if low else edge, height, right, is_problem)
                edge += (height + 8) * (-1 if low else 1)


@lru_cache(maxsize=4)
def _wrapped(text: str) -> list[str]:
    # A file's name may hold anything, even bytes that are no characters.
    paragraphs = map(printable, text[:_MOST_CHARACTERS].split("\n"))
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, _COLUMNS)]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["… and more."]
    return lines


def _banner(
    canvas: Canvas, lines: list[str], top: float, height: float, right: float, is_problem: bool
) -> None:
    theme = canvas.theme
    colour, mark = (theme.bad, "!") if is_problem else (theme.good, "•")
    half = max(canvas.width(line, style.BODY) for line in lines) / 2 + 30
    left = max(_MARGIN, min(CENTRE.x - half, right - _MARGIN - 2 * half))
    rect = (left, top, left + 2 * half, top + height)
    canvas.panel(rect, faded(colour, 0.7))
    canvas.text(mark, (left + 21, top + 20), style.STRONG, colour, "centre")
    for row, line in enumerate(lines):
        canvas.text(line, (left + 40, top + 20 + _LINE_HEIGHT * row), style.BODY, theme.text)
