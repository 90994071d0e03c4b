"""What a menu can be told, by key or by gamepad."""

from typing import Literal

from arcade import key

Command = Literal["up", "down", "left", "right", "confirm", "back", "pause"]

KEY_COMMANDS: dict[int, Command] = {
    key.UP: "up",
    key.DOWN: "down",
    key.LEFT: "left",
    key.RIGHT: "right",
    key.ENTER: "confirm",
    key.NUM_ENTER: "confirm",
    key.SPACE: "confirm",
    key.ESCAPE: "back",
}
PAD_COMMANDS: dict[str, Command] = {"a": "confirm", "b": "back", "start": "pause"}

_FIRST_REPEAT, _NEXT_REPEAT = 0.38, 0.06  # seconds


class Repeater:
    """Repeats the direction that is held down, but only on the screen where it was pressed."""

    def __init__(self) -> None:
        self.held: Command | None = None
        self._screen: object = None
        self._wait = 0.0

    def press(self, command: Command, screen: object) -> None:
        self.held = command if command in ("up", "down", "left", "right") else None
        self._screen, self._wait = screen, _FIRST_REPEAT

    def release(self, command: Command | None) -> None:
        if command == self.held:
            self.held = None

    def due(self, seconds: float, screen: object) -> Command | None:
        self._wait -= seconds
        if self._wait > 0 or screen is not self._screen:
            return None
        self._wait = _NEXT_REPEAT
        return self.held
