"""The keyboard in a browser: what each key is called, and which are left to the browser.

A browser gives a key's `code`, which is its place on an American keyboard, and what it types.
"""

import re
from collections.abc import Callable

from pong.settings.keys import NAMED_KEYS
from pong.settings.schema import SCHEMA
from pong.settings.values import value_of
from pong.ui.kit.commands import LAYOUT_LABELS
from pong.ui.screens.rebind import RebindScreen
from pong.ui.shell import Shell
from pong.ui.shortcuts import settled_actions

# A key with no name goes by the desktop's number for it, so that one settings file suits both.
_NUMBERED = {
    "NumpadMultiply": ("key_65450", "Num *"),
    "NumpadAdd": ("key_65451", "Num +"),
    "NumpadSubtract": ("key_65453", "Num -"),
    "NumpadDecimal": ("key_65454", "Num ."),
    "NumpadDivide": ("key_65455", "Num /"),
}
_LATIN_1 = range(0xA1, 0x100)  # such as ö, whose number is that of its character

_NAMES_BY_CODE = {
    "Enter": "enter",
    "NumpadEnter": "enter",
    "Escape": "escape",
    "F11": "f11",
    "ShiftLeft": "lshift",
    "ShiftRight": "rshift",
    "ControlLeft": "lctrl",
    "ControlRight": "rctrl",
    "AltLeft": "lalt",
    "AltRight": "ralt",
    "Backquote": "`",
    "Minus": "-",
    "Equal": "=",
    "BracketLeft": "[",
    "BracketRight": "]",
    "Backslash": "\\",
    "Semicolon": ";",
    "Quote": "'",
    "Comma": ",",
    "Period": ".",
    "Slash": "/",
}
_CTRL_KEYS = ("lctrl", "rctrl")
_BROWSERS_KEYS = ("f5", "f11", "f12")  # which reload, fill the screen and open its tools
_UNUSABLE = "unusable"  # no key's name, so the screen that binds keys refuses it in words


def names_of(code: str, typed: str) -> list[str]:
    """Return all that a key stands for: what it types, and then its place. There may be nothing.

    >>> names_of("KeyW", "z"), names_of("KeyW", "ц"), names_of("Semicolon", "Ö")
    (['z', 'w'], ['w'], ['key_246', ';'])
    """
    names = [_name_of_place(code)]
    if not code.startswith("Numpad"):
        names.insert(0, _name_of_character(typed.lower()))
    return [name for name in dict.fromkeys(names) if name]


def _name_of_character(character: str) -> str:
    if len(character) != 1:
        return ""
    if "!" <= character <= "~":
        return character
    return f"key_{ord(character)}" if ord(character) in _LATIN_1 else ""


def _name_of_place(code: str) -> str:
    if code in _NAMES_BY_CODE:
        return _NAMES_BY_CODE[code]
    if code in _NUMBERED:
        name, _ = _NUMBERED[code]
        return name
    name = re.sub("^(Key|Digit|Arrow)", "", code).replace("Numpad", "num_").lower()
    return name if len(name) == 1 or name in NAMED_KEYS else ""


class WebKeyboard:
    """Passes the page's keys to the shell, and remembers what each stood for until its release."""

    def __init__(self, shell: Shell, switch_full_screen: Callable[[], None]) -> None:
        self._shell = shell
        self._app = shell.app
        self._switch_full_screen = switch_full_screen
        self._held: dict[str, list[str]] = {}  # the names of each key, by its code
        LAYOUT_LABELS.update(_NUMBERED.values())
        LAYOUT_LABELS.update({f"key_{number}": chr(number) for number in _LATIN_1})

    def press(self, code: str, typed: str, *, with_ctrl: bool, with_alt: bool) -> bool:
        """Handle a key's press. Returns whether the game took it, so that the browser must not."""
        names = names_of(code, typed)
        if isinstance(self._app.screen, RebindScreen):
            # With Ctrl to steer, a press of W would close the tab, and no page can stop that.
            can_be_bound = bool(names) and names[0] not in _CTRL_KEYS
            self._shell.key_down(names if can_be_bound else [_UNUSABLE])
            return True
        if with_alt and names == ["enter"]:
            self._switch_full_screen()
            return True
        is_taken = self._is_for_the_game(names, with_ctrl=with_ctrl)
        if is_taken:
            self._held[code] = names
            self._shell.key_down(names, with_ctrl=with_ctrl)
        if len(typed) == 1 and not with_ctrl:
            self._shell.type_text(typed)
        return is_taken

    def release(self, code: str) -> None:
        for name in self._held.pop(code, []):
            self._shell.key_up(name)
        if code in ("MetaLeft", "MetaRight"):  # macOS reports no release under Cmd
            self._shell.forget_keys()

    def _is_for_the_game(self, names: list[str], *, with_ctrl: bool) -> bool:
        """Say whether the game takes a key. The browser keeps any of its own that is not in use."""
        if not names:
            return False
        if not with_ctrl and names[0] not in _BROWSERS_KEYS:
            return True
        in_use = self._keys_in_use()
        if not with_ctrl or in_use.intersection(_CTRL_KEYS):  # a desktop's settings may bind Ctrl
            return not in_use.isdisjoint(names)
        return any(f"ctrl+{name}" in in_use for name in names)

    def _keys_in_use(self) -> set[str]:
        """Return the keys of the settings and of the top screen's actions, with any "ctrl+"."""
        app = self._app
        bindings = [setting.key for setting in SCHEMA.values() if setting.kind == "key"]
        keys = {str(value_of(app.settings, binding)) for binding in bindings}
        keys.add(f"ctrl+{app.settings.controls.mute}")
        keys.update(action.key for action in settled_actions(app, app.screen) if action.do)
        return keys
