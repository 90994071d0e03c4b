"""What is held down and where the mouse is."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from pong.court import INDEX, SIDES, Side
from pong.match.view import View
from pong.physics.vector import ZERO, Vec2, at_most, clamp
from pong.physics.world import TICK
from pong.players.key_ramp import KeyRamp
from pong.settings.schema import ControlSettings
from pong.ui.kit.boxes import Device
from pong.ui.kit.pads import Pad, Pads

_ARROW_WAYS = {"left": Vec2(-1, 0), "right": Vec2(1, 0), "up": Vec2(0, -1), "down": Vec2(0, 1)}


class Devices:
    """The state of the keyboard, the mouse, the fingers and the gamepads, as play reads it."""

    def __init__(self, gamepads: Pads) -> None:
        self.gamepads = gamepads
        self.controls = ControlSettings()
        self.mouse_y: float | None = None  # while the mouse is what its player last used
        self.last_used: Device = "keys"
        self.touches: dict[Side, float] = {}  # on the court, the y of the thumb on each half
        self._held: list[str] = []  # the latest last
        self._tapped: list[str] = []  # since the last tick, so that the briefest press counts
        self.watcher: object = None  # the screen that is being updated
        self._watched: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()

    @property
    def by_touch(self) -> bool:
        return self.last_used == "touch"

    def press(self, key: str) -> None:
        self.release(key)
        self._held.append(key)
        self._tapped.append(key)

    def release(self, key: str) -> None:
        if key in self._held:
            self._held.remove(key)

    def is_down(self, key: str) -> bool:
        self._watch([key])
        return key in self._held or key in self._tapped

    def latest_of(self, names: Iterable[str]) -> str | None:
        """Return the last to be pressed of these keys, if any of them is down."""
        keys = set(names)
        self._watch(keys)
        return next((key for key in reversed(self._held + self._tapped) if key in keys), None)

    def watched_by(self, screen: object) -> set[str]:
        """Return the keys that a screen has asked about, and that nothing else may take from it."""
        return set(self._watched.get(screen, ()))

    def end_tick(self) -> None:
        self._tapped.clear()

    def forget(self) -> None:
        """Let go of every key and finger, and stop following the mouse."""
        self._held.clear()
        self._tapped.clear()
        self.touches.clear()
        self.mouse_y = None

    def keys_of(self, side: Side) -> tuple[str, str]:
        """Return the keys that move a side's paddle up and down."""
        return getattr(self.controls, f"{side}_up"), getattr(self.controls, f"{side}_down")

    def has_mouse(self, side: Side, *, alone: bool) -> bool:
        return self.controls.mouse == side or (alone and self.controls.mouse != "off")

    def pads_of(self, side: Side, *, alone: bool) -> list[Pad]:
        """Return the gamepads that move a side's paddle. One who plays alone has them all."""
        slot = 0 if self.controls.first_gamepad == side else 1
        return [pad for place, pad in self.gamepads.slots.items() if alone or place == slot]

    def direction(self) -> Vec2:
        """Return where the arrows and the gamepads point, as a vector no longer than 1."""
        arrows = ZERO
        for key, way in _ARROW_WAYS.items():
            if self.is_down(key):
                arrows += way
        sticks = (pad.steer(self.controls.dead_zone) for pad in self.gamepads.slots.values())
        return at_most(arrows + sum(sticks, ZERO), 1)

    def _watch(self, keys: Iterable[str]) -> None:
        if self.watcher:
            self._watched.setdefault(self.watcher, set()).update(keys)


class Person:
    """The player that a person's devices make. One who plays `alone` has every device."""

    def __init__(self, devices: Devices, side: Side, *, alone: bool) -> None:
        self.side = side
        self.alone = alone
        self._devices = devices
        self._ramp = KeyRamp()

    def move(self, view: View) -> float:
        """Follow the keys and the gamepad; or, if they are still, a thumb or the mouse."""
        devices = self._devices
        move = self._ramp.move(self._key_direction())
        for pad in devices.pads_of(self.side, alone=self.alone):
            move += pad.steer(devices.controls.dead_zone).y
        if move:
            if devices.has_mouse(self.side, alone=self.alone):
                devices.mouse_y = None  # until it moves again
            return clamp(move, -1, 1)
        target = self._pointed_y()
        if target is None:
            return 0.0
        gap = target - view.paddles[INDEX[self.side]].centre_y
        step = view.rules.paddle_speeds[INDEX[self.side]] * TICK
        return clamp(gap / step, -1, 1)

    def _key_direction(self) -> int:
        """Return -1 for up, +1 for down, or 0, by the last of this player's keys that is down."""
        directions: dict[str, int] = {}
        for side in SIDES if self.alone else (self.side,):
            up, down = self._devices.keys_of(side)
            directions |= {up: -1, down: 1}
        key = self._devices.latest_of(directions)
        return directions[key] if key else 0

    def _pointed_y(self) -> float | None:
        """Return the y of this player's thumb, or else of their mouse."""
        for half, y in self._devices.touches.items():
            if self.alone or half == self.side:
                return y
        if self._devices.has_mouse(self.side, alone=self.alone):
            return self._devices.mouse_y
        return None
