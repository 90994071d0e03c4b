"""The row of hints under a screen. They are also its key bindings and its buttons."""

from collections.abc import Callable
from typing import NamedTuple

from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Rect
from pong.ui.kit.commands import LAYOUT_LABELS, label_of

_PAD_LABELS = {"leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "L3"}


class Hint(NamedTuple):
    """A key and what it does. With an action, it is the binding itself, and a button too."""

    key: str  # a name as in the settings file, or "ctrl+" and one; with no action, any label
    text: str  # with none, it works but is not shown
    action: Callable[[], object] | None = None
    pad: str = ""  # the gamepad button that does the same
    clickable: bool = True

    def label(self, on_pad: bool) -> str:
        if on_pad and self.pad:
            return _PAD_LABELS.get(self.pad, self.pad.capitalize())
        if self.action is None:
            return LAYOUT_LABELS.get("f11", "F11") if self.key == "F11" else self.key
        if self.key.startswith("ctrl+"):
            return f"Ctrl+{label_of(self.key.removeprefix('ctrl+'))}"
        return "Esc" if self.key == "escape" else label_of(self.key)


class HintBar:
    _Y, _GAP = 695, 24

    def __init__(self) -> None:
        self._buttons: list[tuple[Rect, Hint]] = []

    def at(self, point: Vec2, hints: list[Hint]) -> Hint | None:
        """Which of these hints was drawn at a point. The screen may have changed since."""
        drawn = [hint[:2] for rect, hint in self._buttons if rect.contains(point)]
        return next((hint for hint in hints if hint[:2] in drawn), None)

    def draw(
        self, canvas: Canvas, hints: list[Hint], centre: float, on_pad: bool, pointer: Vec2
    ) -> None:
        theme, y, hints = canvas.theme, self._Y, [hint for hint in hints if hint.text]
        caps = [max(24, canvas.width(hint.label(on_pad), style.TAG) + 14) for hint in hints]
        widths = [
            cap + 8 + canvas.width(hint.text, style.SMALL)
            for cap, hint in zip(caps, hints, strict=True)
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
            canvas.text(hint.label(on_pad), (x + cap / 2, y), style.TAG, theme.text, "centre")
            canvas.text(hint.text, (x + cap + 8, y), style.SMALL, colour)
            x += width + self._GAP
