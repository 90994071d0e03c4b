"""A screen's one list of actions, shown as keys, as a gamepad's buttons or as real buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Device, Flow, Row, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.controls import Button, Control
from pong.ui.kit.pictures import Text

_PAD_LABELS = {"leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "L3"}
_HINT_HEIGHT = 22


class Action(NamedTuple):
    """Something that the player can do on a screen, whatever has the focus.

    With no `do`, it only tells of keys that the screen reads itself, and touch leaves it out.
    """

    text: str  # in small letters; with none, it works but is not shown
    do: Callable[[], object] | None = None
    key: str = ""  # as in the settings file, or "ctrl+" and that; with no `do`, any label
    pad: str = ""  # the gamepad button that does the same
    by_touch: bool = True  # False if a control on the screen, or a gesture, does the same

    def cap(self, device: Device) -> str:
        """Return what is printed on its key or its gamepad button, or "" if it has none."""
        if device == "pad":
            return _PAD_LABELS.get(self.pad, self.pad.capitalize())
        if self.do is None:
            return self.key
        if self.key.startswith("ctrl+"):
            return f"Ctrl+{label_of(self.key.removeprefix('ctrl+'))}"
        return "Esc" if self.key == "escape" else label_of(self.key)


def touch_buttons(actions: Sequence[Action]) -> list[Control]:
    """Return a real button for each action that a finger can use."""
    buttons: list[Control] = []
    for action in actions:
        if action.do and action.text and action.by_touch:
            button = Button(action.text[0].upper() + action.text[1:], action.do)
            button.key = ("action", action.text)
            button.takes_focus = False
            buttons.append(button)
    return buttons


def hint_bar(actions: Sequence[Action], device: Device) -> Flow:
    """Return a row of keys or gamepad buttons, with what each does. The mouse can click them."""
    hints = [_Hint(action, device) for action in actions if action.text and action.cap(device)]
    return Flow(*hints, gap=2, align="middle")


class _Hint(Control):
    """One key, and what it does."""

    padding = Vec2(6, 2)

    def __init__(self, action: Action, device: Device) -> None:
        words = Text(action.text, style.SMALL, "quiet")
        super().__init__(action.text, Row(_Cap(action.cap(device)), words, gap=5))
        self.key = ("action", action.text)
        self.takes_focus = False
        self._do = action.do

    def activate(self) -> None:
        if self._do:
            self._do()

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return _HINT_HEIGHT * ruler.canvas.text_scale

    def draw_background(self, canvas: Canvas) -> None:
        if self.pressed and self._do:
            super().draw_background(canvas)


class _Cap(Box):
    """The outline of a key, with what is printed on it."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = label

    def fit_width(self, ruler: Ruler) -> float:
        return max(18, ruler.canvas.width(self._label, style.LABEL) + 10)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, canvas.theme.line, corner=4, outline=1)
        canvas.text(self._label, self.rect.centre, style.LABEL, canvas.theme.text, "centre")
