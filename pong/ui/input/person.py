"""A person as a player: keys, mouse and gamepads become one move a tick."""

from pong.match.court import INDEX, SIDES, Side
from pong.match.view import View
from pong.physics.vector import clamp
from pong.physics.world import TICK
from pong.players.key_ramp import KeyRamp
from pong.ui.input.devices import Devices


class Person:
    def __init__(self, devices: Devices, side: Side, *, alone: bool) -> None:
        """A person who plays `alone` has every device."""
        self.side, self.alone, self._devices = side, alone, devices
        self._ramp = KeyRamp()

    def move(self, view: View) -> float:
        devices, side, alone = self._devices, self.side, self.alone
        pairs = [devices.keys_of(each) for each in SIDES if alone or each == side]
        directions = {name: way for pair in pairs for name, way in zip(pair, (-1, 1), strict=True)}
        move = self._ramp.move(directions.get(devices.latest_of(directions) or "", 0))
        pads = devices.pads_of(side, alone=alone)
        move += sum(pad.steer(devices.controls.dead_zone).y for pad in pads)
        if devices.has_mouse(side, alone=alone):
            if move:
                devices.mouse_y = None
            elif devices.mouse_y is not None:
                gap = devices.mouse_y - view.paddles[INDEX[side]].centre_y
                move = gap / (view.rules.paddle_speed * TICK)
        return clamp(move, -1, 1)
