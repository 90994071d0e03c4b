"""Pyglet's gamepads, which may not be supported at all."""

from typing import Any

import pyglet

from pong.physics.vector import Vec2
from pong.ui.host.platforms import PLATFORM
from pong.ui.kit.pads import Listener, Pad, Pads


class _Gamepad(Pad):
    """Passes one pyglet controller's events on, with y turned to point down."""

    def __init__(self, controller: Any, listener: Listener) -> None:
        super().__init__(listener)
        controller.open()
        controller.push_handlers(self)

    def on_stick_motion(self, _controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self.tilt(stick=Vec2(vector.x, -vector.y))

    def on_dpad_motion(self, _controller: Any, vector: Any) -> None:
        self.tilt(dpad=Vec2(vector.x, -vector.y))

    def on_button_press(self, _controller: Any, button: str) -> None:
        self._listener.on_pad_button(button)


class Gamepads:
    """Opens and closes the machine's gamepads as they are plugged in and out."""

    def __init__(self, pads: Pads) -> None:
        self._pads = pads
        self._open: dict[Any, _Gamepad] = {}  # by controller

    def start(self) -> None:
        """Open the gamepads that are there now, and listen for others."""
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
            self._open[controller] = _Gamepad(controller, self._pads.listener)
        except pyglet.input.DeviceException:  # in use, or not ours to read
            return
        self._pads.plug(self._open[controller])

    def on_disconnect(self, controller: Any) -> None:
        if pad := self._open.pop(controller, None):
            controller.remove_handlers(pad)
            self._pads.unplug(pad)
