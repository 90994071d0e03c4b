"""What is held down and where the mouse is, read as one move a paddle."""

from arcade import key

from pong.match.court import SIDES, Side
from pong.match.paddle import Paddle
from pong.physics.vector import ZERO, Vec2, at_most, clamp
from pong.settings.schema import ControlSettings
from pong.ui.input.gamepads import Gamepads
from pong.ui.input.keys import symbol_of


class Devices:
    def __init__(self, gamepads: Gamepads) -> None:
        self.gamepads = gamepads
        self.controls = ControlSettings()
        self.mouse_y: float | None = None  # while the mouse is what its player last used
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # since the last tick, so that the briefest press counts

    def press(self, symbol: int) -> None:
        self._held.add(symbol)
        self._tapped.add(symbol)

    def release(self, symbol: int) -> None:
        self._held.discard(symbol)

    def is_down(self, symbol: int) -> bool:
        return symbol in self._held or symbol in self._tapped

    def end_tick(self) -> None:
        self._tapped.clear()

    def forget(self) -> None:
        self._held.clear()
        self._tapped.clear()
        self.mouse_y = None

    def keys_of(self, side: Side) -> tuple[str, str]:
        return getattr(self.controls, f"{side}_up"), getattr(self.controls, f"{side}_down")

    def has_mouse(self, side: Side, *, alone: bool) -> bool:
        return self.controls.mouse == side or (alone and self.controls.mouse != "off")

    def move(self, paddle: Paddle, reach: float, *, alone: bool) -> float:
        """The move for a paddle that goes `reach` px a tick. A lone player has every device."""
        controls, side = self.controls, paddle.side
        pairs = [self.keys_of(each) for each in SIDES if alone or each == side]
        up, down = (
            any(self.is_down(symbol_of(name)) for name in names)
            for names in zip(*pairs, strict=True)
        )
        slot = 0 if controls.first_gamepad == side else 1
        pads = [pad for place, pad in self.gamepads.slots.items() if alone or place == slot]
        move = down - up + sum(pad.steer(controls.dead_zone).y for pad in pads)

        if self.has_mouse(side, alone=alone):
            if move or up:
                self.mouse_y = None
            elif self.mouse_y is not None:
                move = (self.mouse_y - paddle.centre_y) / reach
        return clamp(move, -1, 1)

    def direction(self) -> Vec2:
        """The arrows, or any gamepad, as a vector no longer than 1."""
        down = self.is_down
        arrows = Vec2(down(key.RIGHT) - down(key.LEFT), down(key.DOWN) - down(key.UP))
        sticks = (pad.steer(self.controls.dead_zone) for pad in self.gamepads.slots.values())
        return at_most(arrows + sum(sticks, ZERO), 1)
