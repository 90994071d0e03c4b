"""A column of widgets, worked by keys, gamepad or mouse; and the row of hints under a screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pong.physics.vector import Vec2
from pong.ui.drawing.canvas import Canvas, Rect
from pong.ui.input.commands import Command
from pong.ui.input.keys import label_of
from pong.ui.widgets import Slider, Widget

_PAD_LABELS = {"leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "L3"}


class Menu:
    def __init__(
        self, widgets: Sequence[Widget] = (), left: float = 0, top: float = 0, width: float = 0
    ) -> None:
        self.widgets, self.focus = list(widgets), 0
        self._dragged: Slider | None = None
        for widget in widgets:
            widget.rect = Rect(left, top, left + width, top + widget.height)
            top += widget.height

    @property
    def focused(self) -> Widget:
        return self.widgets[self.focus]

    def obey(self, command: Command) -> bool:
        if not self.widgets or command in ("back", "pause"):
            return False
        if command in ("up", "down"):
            self.focus = (self.focus + (1 if command == "down" else -1)) % len(self.widgets)
        elif command == "confirm":
            self.focused.activate()
        else:
            self.focused.adjust(1 if command == "right" else -1)
        return True

    def point(self, point: Vec2) -> bool:
        """Follow the pointer, and say whether it is on a widget."""
        if self._dragged:
            self._dragged.drag(point)
            return True
        for index, widget in enumerate(self.widgets):
            if widget.rect.contains(point):
                self.focus = index
                return True
        return False

    def press(self, point: Vec2) -> bool:
        self.release()
        if not self.point(point):
            return False
        widget = self.focused
        if isinstance(widget, Slider) and widget.grips(point):
            self._dragged = widget
            widget.drag(point)
        else:
            widget.click(point)
        return True

    def release(self) -> None:
        self._dragged = None

    def draw(self, canvas: Canvas) -> None:
        for index, widget in enumerate(self.widgets):
            widget.draw(canvas, index == self.focus)


class Hint(NamedTuple):
    """A key and what it does. With an action, it is the binding itself, and a button too."""

    key: str  # a name as in the settings file, or "ctrl+" and one; with no action, any label
    text: str
    action: Callable[[], object] | None = None
    pad: str = ""  # the gamepad button that does the same
    clickable: bool = True

    def label(self, on_pad: bool) -> str:
        if on_pad and self.pad:
            return _PAD_LABELS.get(self.pad, self.pad.capitalize())
        if self.action is None:
            return self.key
        if self.key.startswith("ctrl+"):
            return f"Ctrl+{label_of(self.key.removeprefix('ctrl+'))}"
        return "Esc" if self.key == "escape" else label_of(self.key)


class HintBar:
    _Y, _SIZE, _GAP = 695, 15, 24

    def __init__(self) -> None:
        self._buttons: list[tuple[Rect, Hint]] = []

    def at(self, point: Vec2, hints: list[Hint]) -> Hint | None:
        """Which of these hints was drawn at a point. The screen may have changed since."""
        drawn = [hint[:2] for rect, hint in self._buttons if rect.contains(point)]
        return next((hint for hint in hints if hint[:2] in drawn), None)

    def draw(
        self, canvas: Canvas, hints: list[Hint], centre: float, on_pad: bool, pointer: Vec2
    ) -> None:
        theme, y, size = canvas.theme, self._Y, self._SIZE
        caps = [max(24, canvas.width(hint.label(on_pad), 14, "bold") + 14) for hint in hints]
        widths = [
            cap + 8 + canvas.width(hint.text, size) for cap, hint in zip(caps, hints, strict=True)
        ]
        x = centre - (sum(widths) + self._GAP * (len(hints) - 1)) / 2
        self._buttons = []
        for hint, cap, width in zip(hints, caps, widths, strict=True):
            rect = Rect(x - 6, y - 16, x + width + 6, y + 16)
            is_button = hint.action and hint.clickable
            if is_button:
                self._buttons.append((rect, hint))
            colour = theme.text if is_button and rect.contains(pointer) else theme.quiet
            canvas.box((x, y - 11, x + cap, y + 11), theme.line, corner=5, outline=1.5)
            canvas.text(hint.label(on_pad), (x + cap / 2, y), 14, theme.text, "bold", "centre")
            canvas.text(hint.text, (x + cap + 8, y), size, colour)
            x += width + self._GAP
