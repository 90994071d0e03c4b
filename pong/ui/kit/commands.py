"""What a menu can be told, by key or by gamepad, and how keys are shown.

A key is known by its name in the settings file, or as "enter" or "escape".
"""

from typing import Literal

Direction = Literal["up", "down", "left", "right"]
Command = Literal[Direction, "confirm", "back", "pause"]

KEY_COMMANDS: dict[str, Command] = {
    "up": "up",
    "down": "down",
    "left": "left",
    "right": "right",
    "enter": "confirm",
    "space": "confirm",
    "escape": "back",
}
PAD_COMMANDS: dict[str, Command] = {"a": "confirm", "b": "back", "start": "pause"}

_FIRST_REPEAT = 0.38  # seconds
_NEXT_REPEAT = 0.06
_LONGEST_FRAME = 0.1  # a longer one counts as this, or a tap during a stall would repeat


class Repeater:
    """Repeats the direction that is held down, but only on the screen where it was pressed."""

    def __init__(self) -> None:
        self.held: Command | None = None
        self._screen: object = None
        self._wait = 0.0

    def press(self, command: Command, screen: object) -> None:
        self.held = command if command in ("up", "down", "left", "right") else None
        self._screen = screen
        self._wait = _FIRST_REPEAT

    def release(self, command: Command | None) -> None:
        if command == self.held:
            self.held = None

    def due(self, seconds: float, screen: object) -> Command | None:
        """Let this much time pass, and return the held direction if it is to be repeated now."""
        self._wait -= min(seconds, _LONGEST_FRAME)
        if self._wait > 0 or screen is not self._screen:
            return None
        self._wait = _NEXT_REPEAT
        return self.held


PADDLE_CONTROLS = ("left_up", "left_down", "right_up", "right_down")
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
# Labels that the keyboard's layout changes. There is one keyboard, and the host keeps this true.
LAYOUT_LABELS: dict[str, str] = {}

_SHORT_LABELS = {"pageup": "PgUp", "pagedown": "PgDn"}


def label_of(name: str) -> str:
    """Return how a key is shown on screen: by what is printed on it, where that is known."""
    if name in _SHORT_LABELS:
        return _SHORT_LABELS[name]
    label = LAYOUT_LABELS.get(name) or ARROWS.get(name, name)
    if len(label) == 1:
        # Greek's two sigmas are two keys with one capital, and ß has none.
        return label.upper() if label.upper().lower() == label else label
    return label.replace("_", " ").capitalize()
