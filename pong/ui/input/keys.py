"""Between the names of keys in the settings file and the symbols that the window reports."""

from arcade import key

from pong.settings.keys import NAMED_KEYS

FIXED_KEYS = {key.ESCAPE: "escape", key.ENTER: "enter", key.NUM_ENTER: "enter"}
_SYMBOLS: dict[str, int] = {name: getattr(key, name.upper()) for name in NAMED_KEYS}
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()}
_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_SCAN_SHIFT = 32  # pyglet reports a key that it has no name for as its scan code, shifted by this


def symbol_of(name: str) -> int:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if len(name) == 1:
        return ord(name)
    kind, _, code = name.partition("_")
    return int(code) << _SCAN_SHIFT if kind == "scan" else int(code)


def name_of(symbol: int) -> str:
    if symbol in _NAMES:
        return _NAMES[symbol]
    if ord("!") <= symbol <= ord("~"):
        return chr(symbol).lower()
    return f"scan_{symbol >> _SCAN_SHIFT}" if symbol >> _SCAN_SHIFT else f"key_{symbol}"


def label_of(name: str) -> str:
    """How a key is shown on screen."""
    return (
        name.upper() if len(name) == 1 else _LABELS.get(name, name.replace("_", " ").capitalize())
    )
