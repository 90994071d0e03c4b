"""All that is particular to X11, Windows or macOS. docs/platforms.md says why each is needed.

Much of it reaches into pyglet 2.1, whose parts for a platform can be imported only there.
"""

import ctypes
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import pyglet

# A place on the keyboard is named by what an American one has there. These are by PC scan code.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
PLACES = {first + step: name for first, row in _ROWS.items() for step, name in enumerate(row)}
_NUMBER_PAD = dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), range(10), strict=True))
_MAC_PLACES = dict(enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"))
SCAN_SHIFT = 32  # pyglet reports a key that it has no name for as its code, shifted by this


@dataclass(frozen=True)
class Key:
    """A physical key: it is the same at its release as at its press, whatever Shift did between."""

    code: int
    symbols: tuple[int, ...] = field(compare=False)  # all that a file may call it, the best first
    plain: int = field(compare=False)  # its symbol with no modifier or lock
    place: str = field(default="", compare=False)


class Platform:
    """What the window asks of the system, where pyglet has no answer or a wrong one."""

    full_screen_key = "F11"

    @contextmanager
    def opening_sound(self) -> Iterator[None]:
        yield

    def attach(self, window: Any) -> None:
        """From now on, the window's key events carry a `Key` wherever the system can tell one."""

    def layout(self, window: Any) -> dict[str, str]:
        """What is printed at each place, as far as it is known."""
        return {}

    def pointer(self, window: Any) -> tuple[float, float] | None:
        """Where the pointer is, even outside the window, in the terms of its mouse events."""
        return None

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        """In the units of a window's size."""
        return screen.width / screen.get_scale(), screen.height / screen.get_scale()

    def after_flip(self, window: Any) -> None:
        pass

    def add_gamepad_mappings(self) -> None:
        pass


class X11(Platform):
    _FIRST_CODE = 8  # X11's key codes are scan codes plus this
    _LAYOUT_BITS = 0x6000  # of an event's state: which of the user's layouts is on
    _NUM_LOCK = 0x10

    @contextmanager
    def opening_sound(self) -> Iterator[None]:
        """With no sound card, ALSA and OpenAL write a screenful straight to the terminal."""
        if sys.stderr is None:
            yield
            return
        terminal, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 2)
        try:
            yield
        finally:
            os.dup2(terminal, 2)
            os.close(terminal)
            os.close(nowhere)

    def attach(self, window: Any) -> None:
        read_event, drag_enter = window._event_text_symbol, window._event_drag_enter

        def read_key(event: Any) -> tuple[str | None, Key | None]:
            text, sent = read_event(event)
            code, state = event.xkey.keycode, event.xkey.state & self._LAYOUT_BITS
            if not (sent and code):
                return text, None
            plain = self._symbol(window, code, state)
            locked = self._symbol(window, code, state | self._NUM_LOCK)
            place = PLACES.get(code - self._FIRST_CODE, "ralt" if code == 108 else "")
            return text, Key(code, (sent, locked, plain), locked, place)

        def enter(event: Any) -> None:
            try:
                drag_enter(event)
            except TypeError:  # pyglet fails on a drag that offers three types or fewer
                files = window._xdnd_atoms["text/uri-list"]
                window._xdnd_format = files if files in event.xclient.data.l[2:5] else None

        def drop(event: Any, drag_drop: Any = window._event_drag_drop) -> None:
            with suppress(TypeError):  # and on a drop of anything but files
                drag_drop(event)

        window._event_text_symbol = read_key
        window._event_drag_enter, window._event_drag_drop = enter, drop

    def layout(self, window: Any) -> dict[str, str]:
        state, printed = self._query(window)[2] & self._LAYOUT_BITS, {}
        for scan, place in PLACES.items():
            code = scan + self._FIRST_CODE
            printed[place] = printed[f"scan_{code}"] = self._look_up(window, code, state)[1]
        return printed

    def pointer(self, window: Any) -> tuple[float, float] | None:
        x, y, _ = self._query(window)
        return x / window._scale, window.height - 1 - y / window._scale

    def _query(self, window: Any) -> tuple[int, int, int]:
        xlib = import_module("pyglet.libs.x11.xlib")
        x, y, state, unused = ctypes.c_int(), ctypes.c_int(), ctypes.c_uint(), ctypes.c_int()
        answers = (xlib.Window(), xlib.Window(), unused, unused, x, y, state)
        xlib.XQueryPointer(window._x_display, window._view, *map(ctypes.byref, answers))
        return x.value, y.value, state.value

    def _look_up(self, window: Any, code: int, state: int) -> tuple[int, str]:
        xlib = import_module("pyglet.libs.x11.xlib")
        event = xlib.XKeyEvent(display=window._x_display, keycode=code, state=state)
        text, symbol = ctypes.create_string_buffer(16), xlib.KeySym()
        xlib.XLookupString(event, text, len(text) - 1, ctypes.byref(symbol), None)
        return symbol.value, text.value.decode(locale.getencoding(), "ignore")

    def _symbol(self, window: Any, code: int, state: int) -> int:
        symbol = self._look_up(window, code, state)[0]
        return symbol if symbol in pyglet.window.key._key_names else code << SCAN_SHIFT


class Windows(Platform):
    _KEY_DOWN, _KEY_UP = (0x100, 0x104), (0x101, 0x105)  # messages, without and with Alt
    _EXTENDED, _WAS_DOWN = 1 << 24, 1 << 30
    _SHIFT = 0x10

    @contextmanager
    def opening_sound(self) -> Iterator[None]:
        """pyglet's first choice, XAudio2, resets a sound's pitch at once."""
        if "PYGLET_AUDIO" not in os.environ:
            pyglet.options.audio = ("directsound", "xaudio2", "openal", "silent")
        yield

    def attach(self, window: Any) -> None:
        names, user32 = import_module("pyglet.libs.win32.winkey"), self._system()._user32
        key = pyglet.window.key

        def on_key(message: int, virtual: int, details: int) -> None:
            down, code = message in self._KEY_DOWN, details >> 16 & 0x1FF
            if virtual == self._SHIFT or (down and details & self._WAS_DOWN):
                return  # pyglet reads Shift another way, and a repeat is no press
            sent = names.keymap.get(virtual) or names.chmap.get(user32.MapVirtualKeyW(virtual, 2))
            sent = sent or virtual << SCAN_SHIFT
            if details & self._EXTENDED:
                sent = {key.LCTRL: key.RCTRL, key.LALT: key.RALT}.get(sent, sent)
            plain = key.NUM_0 + _NUMBER_PAD[code] if code in _NUMBER_PAD else sent
            pressed = Key(code or virtual << SCAN_SHIFT, (plain, sent), plain, PLACES.get(code, ""))
            event = "on_key_press" if down else "on_key_release"
            window.dispatch_event(event, pressed, window._get_modifiers(details))

        window._event_handlers.update(dict.fromkeys(self._KEY_DOWN + self._KEY_UP, on_key))

    def layout(self, window: Any) -> dict[str, str]:
        user32, printed = self._system()._user32, {}
        nothing_held, text = ctypes.create_string_buffer(256), ctypes.create_unicode_buffer(8)
        for code, place in PLACES.items():
            virtual = user32.MapVirtualKeyW(code, 1)
            # The 4 leaves a half-typed accent alone. A dead key gives a count of -1.
            count = user32.ToUnicode(virtual, code, nothing_held, text, len(text), 4)
            printed[place] = printed[f"scan_{virtual}"] = text.value[: abs(count)]
        return printed

    def pointer(self, window: Any) -> tuple[float, float] | None:
        system = self._system()
        point = system.POINT()
        system._user32.GetCursorPos(ctypes.byref(point))
        system._user32.ScreenToClient(window._view_hwnd, ctypes.byref(point))
        return point.x / window._mouse_scale, (window._height - point.y) / window._mouse_scale

    def after_flip(self, window: Any) -> None:
        """pyglet turns vsync off in a window, so wait for the desktop to show the frame."""
        if not window.fullscreen:
            self._system()._dwmapi.DwmFlush()

    def _system(self) -> Any:
        return import_module("pyglet.libs.win32")


class MacOS(Platform):
    full_screen_key = "Option+Enter"  # F11 shows the desktop

    def __init__(self) -> None:
        self._printed: dict[str, str] = {}  # learnt as keys are pressed

    def attach(self, window: Any) -> None:
        view: Any = import_module("pyglet.window.cocoa.pyglet_view")
        read_symbol = view.getSymbol

        def read_key(event: Any) -> Key:
            code = event.keyCode()
            sent = read_symbol(event) or (code + 1) << SCAN_SHIFT  # A has code 0
            place = _MAC_PLACES.get(code, "").strip()
            if place and not view.getModifiers(event) & pyglet.window.key.MOD_SHIFT:
                text = view.cocoapy.cfstring_to_string(event.charactersIgnoringModifiers())
                self._printed[place] = (text or "").lower()
            printed = self._printed.get(place, "")
            plain = ord(printed) if len(printed) == 1 and printed.isascii() else sent
            return Key(code, (sent, plain), plain, place)

        def applicationShouldTerminate_(_delegate: Any, _sender: Any) -> int:
            """Cmd-Q would end the process on the spot. Refuse, and close as the red button does."""
            window.dispatch_event("on_close")
            return 0

        view.getSymbol = read_key
        delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
        delegate.method("Q@")(applicationShouldTerminate_)
        loop: Any = pyglet.app.platform_event_loop
        loop.NSApp.setDelegate_(None)  # it looks at a delegate's methods only when given one
        loop.NSApp.setDelegate_(loop.appdelegate)

    def layout(self, window: Any) -> dict[str, str]:
        return self._printed

    def pointer(self, window: Any) -> tuple[float, float] | None:
        point = window._nswindow.mouseLocationOutsideOfEventStream()
        return point.x, point.y

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        return screen.width, screen.height

    def add_gamepad_mappings(self) -> None:
        """pyglet reports every pad as USB (03), but lists the DualSense only as Bluetooth (05)."""
        mappings = import_module("pyglet.input.controller_db").mapping_list
        mappings += [f"03{each[2:]}" for each in mappings if each.startswith("05")]


PLATFORM = {"linux": X11, "win32": Windows, "darwin": MacOS}.get(sys.platform, Platform)()
