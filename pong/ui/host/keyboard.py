"""What a physical key stands for, on any layout and whatever modifiers are down.

A name in the settings file means the key that types it. It also means its place on an American
keyboard, if it is a control's default or the layout has no key for it, unless the key in that place
is bound by its own name.
"""

from collections.abc import Mapping

from arcade import key
from pyglet.window.key import symbol_string

from pong.settings.keys import NAMED_KEYS
from pong.settings.schema import SCHEMA, ControlSettings
from pong.ui.host.platforms import PLACES, PLATFORM, SCAN_SHIFT, Key
from pong.ui.kit.commands import LAYOUT_LABELS, PADDLE_CONTROLS

_DEFAULTS = {each.name: each.default for each in SCHEMA.values() if each.kind == "key"}
_MAC_ALTS = {key.LOPTION: "lalt", key.ROPTION: "ralt"}


_SYMBOLS: dict[str, int] = {name: getattr(key, name.upper()) for name in NAMED_KEYS}
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()}
_NAMES |= {key.ESCAPE: "escape", key.ENTER: "enter", key.NUM_ENTER: "enter", key.F11: "f11"}


def symbol_of(name: str) -> int:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if len(name) == 1:
        return ord(name)
    kind, _, code = name.partition("_")
    return int(code) << SCAN_SHIFT if kind == "scan" else int(code)


def name_of(symbol: int) -> str:
    if symbol in _NAMES:
        return _NAMES[symbol]
    if ord("!") <= symbol <= ord("~"):
        return chr(symbol).lower()
    return f"scan_{symbol >> SCAN_SHIFT}" if symbol >> SCAN_SHIFT else f"key_{symbol}"


class Keyboard:
    def __init__(self) -> None:
        self._held: dict[Key, list[int]] = {}
        self.adapt(ControlSettings(), {})

    def adapt(self, controls: ControlSettings, layout: Mapping[str, str]) -> None:
        """Follow the bindings, and what the layout has at each place."""
        bindings = {control: getattr(controls, control) for control in _DEFAULTS}
        self._bound = set(bindings.values())
        defaults = {name for control, name in bindings.items() if name == _DEFAULTS[control]}
        typed = {layout.get(place, place) for place in PLACES.values()}
        missing = set(PLACES.values()) - typed
        self._by_place = defaults | missing | {"lalt", "ralt"}

        # A paddle's keys are shown by place, where the hand goes. P for pause is easier as P.
        shown_by_place = missing | (defaults & {bindings[each] for each in PADDLE_CONTROLS})
        LAYOUT_LABELS.clear()
        LAYOUT_LABELS["f11"] = PLATFORM.full_screen_key
        for name in self._bound:
            if name.startswith("key_") and not (known := symbol_string(symbol_of(name))).isdigit():
                LAYOUT_LABELS[name] = known
        for name, printed in layout.items():
            moved = name in shown_by_place and not name.isdigit() and printed not in self._bound
            if printed.strip() and (moved or name.startswith("scan_")):
                LAYOUT_LABELS[name] = printed

    def press(self, pressed: Key | int) -> list[int]:
        """The symbols that a key stands for. The first is its own, and no other is bound."""
        pressed = _as_key(pressed)
        symbols = list(pressed.symbols)
        if pressed.place in self._by_place:
            symbols.append(symbol_of(pressed.place))
        bound = [each for each in symbols if name_of(each) in self._bound]
        named = [each for each in (pressed.plain, *symbols) if "scan_" not in name_of(each)]
        own = [*bound, *named, pressed.plain][0]
        others = [each for each in symbols if each != own and each not in bound]
        self._held[pressed] = [own, *dict.fromkeys(others)]
        return self._held[pressed]

    def release(self, released: Key | int) -> list[int]:
        """What the key stood for when it was pressed."""
        return self._held.pop(_as_key(released), [])

    def forget(self) -> None:
        self._held.clear()


def _as_key(reported: Key | int) -> Key:
    """Modifier keys come as plain symbols on Windows and macOS."""
    if isinstance(reported, Key):
        return reported
    return Key(-reported, (reported,), reported, _MAC_ALTS.get(reported, ""))
