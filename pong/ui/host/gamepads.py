"""Gamepads, which may come and go at any time, or not be supported at all."""

import math
from typing import Any, Protocol

import pyglet

from pong.physics.vector import ZERO, Vec2, clamp
from pong.ui.host.platforms import PLATFORM
from pong.ui.kit.commands import Command

_MENU_TILT, _MENU_RELEASE = 0.6, 0.4  # apart, so that a stick near the line doesn't flutter


class Listener(Protocol):
    def on_pad_button(self, button: str) -> None: ...
    def on_pad_direction(self, direction: Command | None) -> None: ...
    def on_pad_plugged(self, connected: bool) -> None: ...


class Pad:
    """One controller's stick and D-pad, with y down as on the court."""

    def __init__(self, controller: Any, listener: Listener) -> None:
        self.controller, self._listener = controller, listener
        self._stick = self._dpad = ZERO
        self._direction: Command | None = None
        controller.open()
        controller.push_handlers(self)

    def steer(self, dead_zone: float) -> Vec2:
        if self._dpad != ZERO:
            return self._dpad
        return Vec2(*(past_dead_zone(tilt, dead_zone) for tilt in self._stick))

    def on_stick_motion(self, _controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._stick = Vec2(vector.x, -vector.y)
            self._point()

    def on_dpad_motion(self, _controller: Any, vector: Any) -> None:
        self._dpad = Vec2(vector.x, -vector.y)
        self._point()

    def on_button_press(self, _controller: Any, button: str) -> None:
        self._listener.on_pad_button(button)

    def _point(self) -> None:
        x, y = self.steer(0)
        direction: Command | None = None
        if max(abs(x), abs(y)) > (_MENU_RELEASE if self._direction else _MENU_TILT):
            across: Command = "right" if x > 0 else "left"
            direction = across if abs(x) > abs(y) else "down" if y > 0 else "up"
        if direction != self._direction:
            self._direction = direction
            self._listener.on_pad_direction(direction)


class Gamepads:
    def __init__(self, listener: Listener) -> None:
        # A pad keeps its place, and so its paddle, when another is unplugged.
        self.slots: dict[int, Pad] = {}
        self._listener = listener
        self._manager: Any = None

    def start(self) -> None:
        PLATFORM.add_gamepad_mappings()
        try:
            self._manager = pyglet.input.ControllerManager()
            present = self._manager.get_controllers()
        except OSError:  # as on a Linux with no /dev/input
            return
        self._manager.push_handlers(self)
        for controller in present:
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        try:
            pad = Pad(controller, self._listener)
        except pyglet.input.DeviceException:  # in use, or not ours to read
            return
        self.slots[min(set(range(len(self.slots) + 1)) - self.slots.keys())] = pad
        self._listener.on_pad_plugged(True)

    def on_disconnect(self, controller: Any) -> None:
        for slot, pad in list(self.slots.items()):
            if pad.controller is controller:
                controller.remove_handlers(pad)
                del self.slots[slot]
                self._listener.on_pad_plugged(False)


def past_dead_zone(tilt: float, dead_zone: float) -> float:
    """Nothing inside the dead zone, then rising smoothly to 1 at full tilt."""
    return math.copysign(clamp((abs(tilt) - dead_zone) / (1 - dead_zone), 0, 1), tilt)
