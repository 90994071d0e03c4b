"""Gamepads, which may come and go at any time. A host says what their sticks and buttons do."""

import math
from itertools import count
from typing import Protocol

from pong.physics.vector import ZERO, Vec2, clamp
from pong.ui.kit.commands import Command

# These are apart, so that a stick near the line doesn't flutter.
_MENU_TILT = 0.6
_MENU_RELEASE = 0.4


class Listener(Protocol):
    def on_pad_button(self, button: str) -> None: ...
    def on_pad_direction(self, direction: Command | None) -> None: ...
    def on_pad_plugged(self, connected: bool) -> None: ...


class Pad:
    """One controller's stick and D-pad, with y down as on the court."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._stick = ZERO
        self._dpad = ZERO
        self._direction: Command | None = None

    def steer(self, dead_zone: float) -> Vec2:
        """Return where the D-pad points, or else the stick's tilt beyond the dead zone."""
        if self._dpad != ZERO:
            return self._dpad
        return Vec2(*(past_dead_zone(tilt, dead_zone) for tilt in self._stick))

    def tilt(self, stick: Vec2 | None = None, dpad: Vec2 | None = None) -> None:
        """Take a new place of the stick or the D-pad, and tell of any new way that it points."""
        self._stick = stick or self._stick
        self._dpad = dpad or self._dpad
        x, y = self.steer(0)
        direction: Command | None = None
        least_tilt = _MENU_RELEASE if self._direction else _MENU_TILT
        if max(abs(x), abs(y)) > least_tilt:
            across: Command = "right" if x > 0 else "left"
            upright: Command = "down" if y > 0 else "up"
            direction = across if abs(x) > abs(y) else upright
        if direction != self._direction:
            self._direction = direction
            self._listener.on_pad_direction(direction)


class Pads:
    """The gamepads that are plugged in."""

    def __init__(self, listener: Listener) -> None:
        # A pad keeps its place, and so its paddle, when another is unplugged.
        self.slots: dict[int, Pad] = {}
        self.listener = listener

    def plug(self, pad: Pad) -> None:
        first_free = next(slot for slot in count() if slot not in self.slots)
        self.slots[first_free] = pad
        self.listener.on_pad_plugged(True)

    def unplug(self, pad: Pad) -> None:
        self.slots = {slot: each for slot, each in self.slots.items() if each is not pad}
        self.listener.on_pad_plugged(False)


def past_dead_zone(tilt: float, dead_zone: float) -> float:
    """Return 0 inside the dead zone, and then rise smoothly to 1 at full tilt."""
    return math.copysign(clamp((abs(tilt) - dead_zone) / (1 - dead_zone), 0, 1), tilt)
