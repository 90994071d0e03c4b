"""What is held down and where the mouse is."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from pong.court import INDEX, SIDES, Side
from pong.match.view import View
from pong.physics.vector import ZERO, Vec2, at_most, clamp
from pong.physics.world import TICK
from pong.players.key_ramp import KeyRamp
from pong.settings.schema import ControlSettings
from pong.ui.kit.pads import Pad, Pads


class Devices:
    def __init__(self, gamepads: Pads) -> None:
        self.gamepads = gamepads
        self.controls = ControlSettings()
        self.mouse_y: float | None = None  # while the mouse is what its player last used
        self.by_touch = False  # whether a finger was used more lately than a key
        self.touches: dict[Side, float] = {}  # the y of a finger on each half of the screen
        self._held: list[str] = []  # the latest last
        self._tapped: list[str] = []  # since the last tick, so that the briefest press counts
        self.watcher: object = None  # the screen that is being updated
        self._watched: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()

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
        """Of these keys, named as in the settings file, the last pressed that is down."""
        self._watch(keys := set(names))
        return next((key for key in reversed(self._held + self._tapped) if key in keys), None)

    def watched_by(self, screen: object) -> set[str]:
        """The keys that a screen has asked about, and that nothing else may take from it."""
        return set(self._watched.get(screen, ()))

    def end_tick(self) -> None:
        self._tapped.clear()

    def forget(self) -> None:
        self._held.clear()
        self._tapped.clear()
        self.touches.clear()
        self.mouse_y = None

    def keys_of(self, side: Side) -> tuple[str, str]:
        return getattr(self.controls, f"{side}_up"), getattr(self.controls, f"{side}_down")

    def has_mouse(self, side: Side, *, alone: bool) -> bool:
        return self.controls.mouse == side or (alone and self.controls.mouse != "off")

    def pads_of(self, side: Side, *, alone: bool) -> list[Pad]:
        slot = 0 if self.controls.first_gamepad == side else 1
        return [pad for place, pad in self.gamepads.slots.items() if alone or place == slot]

    def direction(self) -> Vec2:
        """The arrows, or any gamepad, as a vector no longer than 1."""
        down = self.is_down
        arrows = Vec2(down("right") - down("left"), down("down") - down("up"))
        sticks = (pad.steer(self.controls.dead_zone) for pad in self.gamepads.slots.values())
        return at_most(arrows + sum(sticks, ZERO), 1)

    def _watch(self, keys: Iterable[str]) -> None:
        if self.watcher:
            self._watched.setdefault(self.watcher, set()).update(keys)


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
        target = next((y for half, y in devices.touches.items() if alone or half == side), None)
        if devices.has_mouse(side, alone=alone):
            devices.mouse_y = None if move else devices.mouse_y
            target = devices.mouse_y if target is None else target
        if target is not None and not move:
            gap = target - view.paddles[INDEX[side]].centre_y
            move = gap / (view.rules.paddle_speeds[INDEX[side]] * TICK)
        return clamp(move, -1, 1)
