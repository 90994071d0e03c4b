"""The names that keys have in the file. Any key on any layout has one."""

import re

# In capitals, each of these is also pyglet's name for the key.
NAMED_KEYS = (
    *("up", "down", "left", "right", "space", "tab", "backspace", "insert", "delete"),
    *("home", "end", "pageup", "pagedown", "lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"),
    *(f"f{number}" for number in range(1, 13) if number != 11),
    *(f"num_{number}" for number in range(10)),
)
# The keys that can't be bound, each with what it does.
RESERVED_KEYS = {"escape": "goes back", "enter": "confirms", "f11": "switches full screen"}

# One printable ASCII character; or, for a key with no name, the code that the keyboard sends.
CHARACTER_OR_CODE = re.compile(r"[!-~]|(key|scan)_[1-9][0-9]{0,9}")


def is_key_name(name: str) -> bool:
    """Return whether a setting can be bound to a key of this name.

    >>> [is_key_name(name) for name in ("w", "pageup", "scan_25", "escape", "banana")]
    [True, True, True, False, False]
    """
    return name in NAMED_KEYS or CHARACTER_OR_CODE.fullmatch(name) is not None
