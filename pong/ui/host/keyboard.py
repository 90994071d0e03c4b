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

# The default key of each control.
_DEFAULTS = {setting.name: setting.default for setting in SCHEMA.values() if setting.kind == "key"}
_MAC_ALTS = {key.LOPTION: "lalt", key.ROPTION: "ralt"}

# A symbol is pyglet's number for a key. A name is what the settings file calls it.
_SYMBOLS: dict[str, int] = {name: getattr(key, name.upper()) for name in NAMED_KEYS}
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()}
_NAMES |= {key.ESCAPE: "escape", key.ENTER: "enter", key.NUM_ENTER: "enter", key.F11: "f11"}


def symbol_of(name: str) -> int:
    """Return the symbol for a key's name, such as "up", "w", "scan_47" or "key_233"."""
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if len(name) == 1:
        return ord(name)
    kind, _, code = name.partition("_")
    if kind == "scan":
        return int(code) << SCAN_SHIFT  # pyglet keeps a scan code in a symbol's high bits
    return int(code)


def name_of(symbol: int) -> str:
    """Return the name that the settings file has for a key's symbol."""
    if symbol in _NAMES:
        return _NAMES[symbol]
    if ord("!") <= symbol <= ord("~"):
        return chr(symbol).lower()
    scan_code = symbol >> SCAN_SHIFT
    return f"scan_{scan_code}" if scan_code else f"key_{symbol}"


class Keyboard:
    """Works out which symbols each pressed key stands for, and remembers them for its release."""

    def __init__(self) -> None:
        self._held: dict[Key, list[int]] = {}
        self.adapt(ControlSettings(), {})

    def adapt(self, controls: ControlSettings, layout: Mapping[str, str]) -> None:
        """Follow the bindings and the layout, which gives the letter printed at each place."""
        bindings = {control: getattr(controls, control) for control in _DEFAULTS}
        self._bound = set(bindings.values())  # the names that some control is bound to
        defaults = {name for control, name in bindings.items() if name == _DEFAULTS[control]}
        typable = {layout.get(place, place) for place in PLACES.values()}
        missing = set(PLACES.values()) - typable
        self._by_place = defaults | missing | {"lalt", "ralt"}  # the names that also mean a place

        # A paddle's keys are shown by place, where the hand goes. P for pause is easier as P.
        paddle_keys = {bindings[control] for control in PADDLE_CONTROLS}
        self._set_labels(layout, shown_by_place=missing | (defaults & paddle_keys))

    def _set_labels(self, layout: Mapping[str, str], shown_by_place: set[str]) -> None:
        """Tell the hints what to call each key whose name is not what is printed on it."""
        LAYOUT_LABELS.clear()
        LAYOUT_LABELS["f11"] = PLATFORM.full_screen_key
        for name in self._bound:
            if name.startswith("key_"):
                label = symbol_string(symbol_of(name))
                if not label.isdigit():  # pyglet gives a bare number for a key it doesn't know
                    LAYOUT_LABELS[name] = label
        for name, printed in layout.items():
            moved = name in shown_by_place and not name.isdigit() and printed not in self._bound
            if printed.strip() and (moved or name.startswith("scan_")):
                LAYOUT_LABELS[name] = printed

    def press(self, pressed: Key | int) -> list[int]:
        """Return the symbols that a key stands for. The first is its own, and no other is bound."""
        pressed = _as_key(pressed)
        symbols = list(pressed.symbols)  # pyglet's numbers for what it can type
        if pressed.place in self._by_place:  # its place is its name on an American keyboard
            symbols.append(symbol_of(pressed.place))
        stands_for = [self._own_symbol(pressed, symbols)]
        for symbol in symbols:
            if symbol not in stands_for and name_of(symbol) not in self._bound:
                stands_for.append(symbol)
        self._held[pressed] = stands_for
        return stands_for

    def _own_symbol(self, pressed: Key, symbols: list[int]) -> int:
        """Choose a key's main symbol: one that is bound, or else one with a real name."""
        for symbol in symbols:
            if name_of(symbol) in self._bound:
                return symbol
        for symbol in (pressed.plain, *symbols):
            if not name_of(symbol).startswith("scan_"):
                return symbol
        return pressed.plain

    def release(self, released: Key | int) -> list[int]:
        """Return the symbols that a key stood for when it was pressed."""
        return self._held.pop(_as_key(released), [])

    def forget(self) -> None:
        """Treat every key as released."""
        self._held.clear()


def _as_key(reported: Key | int) -> Key:
    """Make a `Key` of a bare symbol, which is how Windows and macOS report modifier keys."""
    if isinstance(reported, Key):
        return reported
    return Key(
        code=-reported,  # negative, so that it is no real key's code
        symbols=(reported,),
        plain=reported,
        place=_MAC_ALTS.get(reported, ""),
    )
