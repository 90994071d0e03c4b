"""Between the names of keys in the settings file and the symbols that the window reports."""

from arcade import key
from pyglet.window.key import symbol_string

from pong.settings.keys import NAMED_KEYS
from pong.ui.host.platforms import SCAN_SHIFT

FIXED_KEYS = {key.ESCAPE: "escape", key.ENTER: "enter", key.NUM_ENTER: "enter"}
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
# Labels that the keyboard's layout changes. There is one keyboard, and `Keyboard` keeps this true.
LAYOUT_LABELS: dict[str, str] = {}

_SHORT_LABELS = {"pageup": "PgUp", "pagedown": "PgDn"}
_SYMBOLS: dict[str, int] = {name: getattr(key, name.upper()) for name in NAMED_KEYS}
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()}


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


def label_of(name: str) -> str:
    """How a key is shown on screen: by what is printed on it, where that is known."""
    if name in _SHORT_LABELS:
        return _SHORT_LABELS[name]
    label = LAYOUT_LABELS.get(name) or ARROWS.get(name, name)
    if len(label) == 1:
        # Greek's two sigmas are two keys with one capital, and ß has none.
        return label.upper() if label.upper().lower() == label else label
    if name.startswith("key_") and not (known := symbol_string(symbol_of(name))).isdigit():
        label = known
    return label.replace("_", " ").capitalize()
