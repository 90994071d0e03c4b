"""Brief messages, which any screen shows at its foot."""

from pong.content.palette import faded
from pong.storage.names import printable
from pong.ui.kit import style
from pong.ui.kit.boxes import Column
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.pictures import Text

_MOST_LINES = 4
_MOST_CHARACTERS = 360
_CHARACTERS_A_SECOND = 25  # how fast a message is read
_LEAST_SECONDS = 2
_MOST_SECONDS = 10


class Notices:
    """The message that is in view, if there is one. It goes when there has been time to read it."""

    def __init__(self) -> None:
        self.text = ""
        self.is_problem = False
        self._seconds_left = 0.0

    def show(self, text: str, *, problem: bool = False) -> None:
        self.text = text
        self.is_problem = problem
        seconds_to_read = len(text) / _CHARACTERS_A_SECOND
        self._seconds_left = min(_LEAST_SECONDS + seconds_to_read, _MOST_SECONDS)

    def warn(self, text: str) -> None:
        """Show a problem, under any other problem that is still in view."""
        earlier = self.text if self.is_problem and text not in self.text else ""
        self.show(f"{earlier}\n{text}".strip(), problem=True)

    def add(self, text: str) -> None:
        """Show a message under whatever is in view."""
        problem_in_view = self.is_problem and bool(self.text)
        self.show(f"{self.text}\n{text}".strip(), problem=problem_in_view)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.text = ""


class NoticeBox(Column):
    """A message on a tinted strip, which has a place of its own in a screen's layout."""

    def __init__(self, text: str, *, is_problem: bool) -> None:
        mark = "! " if is_problem else ""  # so that colour isn't the only sign
        words = _shortened(mark + text)
        super().__init__(Text(words, style.NOTE, align="centre"), padding=2, align="middle")
        self._is_problem = is_problem

    def draw(self, canvas: Canvas) -> None:
        colour = canvas.theme.bad if self._is_problem else canvas.theme.good
        canvas.box(self.rect, faded(colour, 0.18), style.CORNER)
        super().draw(canvas)


def _shortened(text: str) -> str:
    """Return no more of a message than leaves room for the screen, as text that can be shown."""
    # A file's name may hold anything, even bytes that are no characters.
    lines = [printable(line) for line in text[:_MOST_CHARACTERS].split("\n")]
    if len(lines) > _MOST_LINES or len(text) > _MOST_CHARACTERS:
        return "\n".join(lines[:_MOST_LINES]) + " … and more."
    return "\n".join(lines)
