"""A person as a player: keys, mouse and gamepads become one move a tick."""

from pong.match.court import INDEX, SIDES, Side
from pong.match.view import View
from pong.physics.vector import clamp
from pong.physics.world import TICK
from pong.ui.input.devices import Devices


class Person:
    def __init__(self, devices: Devices, side: Side, *, alone: bool) -> None:
        """A person who plays `alone` has every device."""
        self.side, self.alone, self._devices = side, alone, devices

    def move(self, view: View) -> float:
        centre_y, reach = view.paddles[INDEX[self.side]].centre_y, view.rules.paddle_speed * TICK
        devices, side, alone = self._devices, self.side, self.alone
        pairs = [devices.keys_of(each) for each in SIDES if alone or each == side]
        up, down = (devices.latest_of(names) is not None for names in zip(*pairs, strict=True))
        pads = devices.pads_of(side, alone=alone)
        move = down - up + sum(pad.steer(devices.controls.dead_zone).y for pad in pads)
        if devices.has_mouse(side, alone=alone):
            if move or up:
                devices.mouse_y = None
            elif devices.mouse_y is not None:
                move = (devices.mouse_y - centre_y) / reach
        return clamp(move, -1, 1)
