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
from typing import Any, NamedTuple

import pyglet

# A place on the keyboard is named by what an American one has there. These are by PC scan code.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
PLACES = {first + step: name for first, row in _ROWS.items() for step, name in enumerate(row)}
# The digits of the number pad, by PC scan code.
_NUMBER_PAD = {82: 0, 79: 1, 80: 2, 81: 3, 75: 4, 76: 5, 77: 6, 71: 7, 72: 8, 73: 9}
# The places by macOS key code. A space is a code that has no place.
_MAC_PLACES = dict(enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"))
SCAN_SHIFT = 32  # pyglet reports a key that it has no name for as its code, shifted by this
_STDERR = 2  # its file descriptor


@dataclass(frozen=True)
class Key:
    """A physical key: it is the same at its release as at its press, whatever Shift did between."""

    code: int
    symbols: tuple[int, ...] = field(compare=False)  # all that a file may call it, the best first
    plain: int = field(compare=False)  # its symbol with no modifier or lock
    place: str = field(default="", compare=False)  # what an American keyboard has there


class Platform:
    """What the window asks of the system, where pyglet has no answer or a wrong one."""

    full_screen_key = "F11"

    @contextmanager
    def opening_sound(self) -> Iterator[None]:
        """Wrap the opening of the sound device in whatever this system needs."""
        yield

    def attach(self, window: Any) -> None:
        """Make the window's key events carry a `Key`, wherever the system can tell one."""

    def layout(self, window: Any) -> dict[str, str]:
        """Return what is printed on the key at each place, as far as it is known."""
        return {}

    def pointer(self, window: Any) -> tuple[float, float] | None:
        """Return where the pointer is, even outside the window, as its mouse events would."""
        return None

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        """Return a display's width and height, in the units of a window's size."""
        return screen.width / screen.get_scale(), screen.height / screen.get_scale()

    def after_flip(self, window: Any) -> None:
        pass

    def add_gamepad_mappings(self) -> None:
        pass


class _PointerState(NamedTuple):
    """X11's answer to where the pointer is, which also tells the keyboard's state."""

    x: int
    y: int
    state: int


class X11(Platform):
    """Linux, through Xlib."""

    _FIRST_CODE = 8  # X11's key codes are scan codes plus this
    _RIGHT_ALT = 108  # its key code
    _LAYOUT_BITS = 0x6000  # of an event's state: which of the user's layouts is on
    _NUM_LOCK = 0x10

    @contextmanager
    def opening_sound(self) -> Iterator[None]:
        """Silence stderr, to which ALSA and OpenAL write a screenful if there is no sound card."""
        if sys.stderr is None:
            yield
            return
        terminal = os.dup(_STDERR)
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, _STDERR)
        try:
            yield
        finally:
            os.dup2(terminal, _STDERR)
            os.close(terminal)
            os.close(nowhere)

    def attach(self, window: Any) -> None:
        self._report_physical_keys(window)
        self._mend_drag_and_drop(window)

    def _report_physical_keys(self, window: Any) -> None:
        """Wrap pyglet's reader of key events, so that it gives a `Key` in place of a symbol."""
        read_event = window._event_text_symbol

        def read_key(event: Any) -> tuple[str | None, Key | None]:
            text, sent = read_event(event)
            code = event.xkey.keycode
            if not (sent and code):
                return text, None
            layout = event.xkey.state & self._LAYOUT_BITS
            unlocked = self._symbol(window, code, layout)
            locked = self._symbol(window, code, layout | self._NUM_LOCK)
            place = "ralt" if code == self._RIGHT_ALT else PLACES.get(code - self._FIRST_CODE, "")
            return text, Key(code, symbols=(sent, locked, unlocked), plain=locked, place=place)

        window._event_text_symbol = read_key

    def _mend_drag_and_drop(self, window: Any) -> None:
        """Wrap two of pyglet's handlers, which raise a TypeError on some drags."""
        drag_enter = window._event_drag_enter
        drag_drop = window._event_drag_drop

        def enter(event: Any) -> None:
            try:
                drag_enter(event)
            except TypeError:  # pyglet fails on a drag that offers three types or fewer
                files = window._xdnd_atoms["text/uri-list"]
                offered_types = event.xclient.data.l[2:5]
                window._xdnd_format = files if files in offered_types else None

        def drop(event: Any) -> None:
            with suppress(TypeError):  # and on a drop of anything but files
                drag_drop(event)

        window._event_drag_enter = enter
        window._event_drag_drop = drop

    def layout(self, window: Any) -> dict[str, str]:
        layout = self._query_pointer(window).state & self._LAYOUT_BITS
        printed = {}
        for scan, place in PLACES.items():
            code = scan + self._FIRST_CODE
            _, text = self._look_up(window, code, layout)
            printed[place] = text
            printed[f"scan_{code}"] = text
        return printed

    def pointer(self, window: Any) -> tuple[float, float] | None:
        x, y, _ = self._query_pointer(window)
        return x / window._scale, window.height - 1 - y / window._scale

    def _query_pointer(self, window: Any) -> _PointerState:
        xlib = import_module("pyglet.libs.x11.xlib")
        x, y = ctypes.c_int(), ctypes.c_int()
        state = ctypes.c_uint()
        # Xlib also fills in two windows, and the pointer's x and y on the whole desktop.
        unused = (xlib.Window(), xlib.Window(), ctypes.c_int(), ctypes.c_int())
        answers = [ctypes.byref(answer) for answer in (*unused, x, y, state)]
        xlib.XQueryPointer(window._x_display, window._view, *answers)
        return _PointerState(x.value, y.value, state.value)

    def _look_up(self, window: Any, code: int, state: int) -> tuple[int, str]:
        """Return the symbol and the text that a key gives, with the keyboard in this state."""
        xlib = import_module("pyglet.libs.x11.xlib")
        event = xlib.XKeyEvent(display=window._x_display, keycode=code, state=state)
        text = ctypes.create_string_buffer(16)
        symbol = xlib.KeySym()
        xlib.XLookupString(event, text, len(text) - 1, ctypes.byref(symbol), None)
        return symbol.value, text.value.decode(locale.getencoding(), "ignore")

    def _symbol(self, window: Any, code: int, state: int) -> int:
        """Return a key's symbol as pyglet would: made from its code, if it has no name."""
        symbol, _ = self._look_up(window, code, state)
        return symbol if symbol in pyglet.window.key._key_names else code << SCAN_SHIFT


class Windows(Platform):
    """Windows, through user32."""

    # The messages for a key, without and with Alt.
    _KEY_DOWN = (0x100, 0x104)
    _KEY_UP = (0x101, 0x105)
    # Bits of a key message's details.
    _EXTENDED = 1 << 24  # as for the right-hand Ctrl and Alt
    _WAS_DOWN = 1 << 30
    _SHIFT = 0x10  # its virtual key
    # The ways in which MapVirtualKeyW can translate.
    _SCAN_TO_VIRTUAL = 1
    _VIRTUAL_TO_CHARACTER = 2
    _KEEP_STATE = 4  # tells ToUnicode to leave a half-typed accent alone

    @contextmanager
    def opening_sound(self) -> Iterator[None]:
        """Prefer DirectSound, as pyglet's first choice, XAudio2, resets a sound's pitch at once."""
        if "PYGLET_AUDIO" not in os.environ:
            pyglet.options.audio = ("directsound", "xaudio2", "openal", "silent")
        yield

    def attach(self, window: Any) -> None:
        def on_key(message: int, virtual: int, details: int) -> None:
            down = message in self._KEY_DOWN
            is_repeat = down and details & self._WAS_DOWN
            if virtual == self._SHIFT or is_repeat:  # pyglet reads Shift another way
                return
            event = "on_key_press" if down else "on_key_release"
            pressed = self._read_key(virtual, details)
            window.dispatch_event(event, pressed, window._get_modifiers(details))

        for message in self._KEY_DOWN + self._KEY_UP:
            window._event_handlers[message] = on_key

    def _read_key(self, virtual: int, details: int) -> Key:
        """Return the physical key for a key message's virtual key and details."""
        key = pyglet.window.key
        code = (details >> 16) & 0x1FF  # the scan code, with the extended bit
        sent = self._symbol(virtual)
        if details & self._EXTENDED:
            sent = {key.LCTRL: key.RCTRL, key.LALT: key.RALT}.get(sent, sent)
        plain = key.NUM_0 + _NUMBER_PAD[code] if code in _NUMBER_PAD else sent
        return Key(
            code=code or virtual << SCAN_SHIFT,  # a key that a program sends may have no scan code
            symbols=(plain, sent),
            plain=plain,
            place=PLACES.get(code, ""),
        )

    def _symbol(self, virtual: int) -> int:
        """Return a virtual key's symbol as pyglet would: by name, by character, or else by code."""
        tables = import_module("pyglet.libs.win32.winkey")
        symbol: int | None = tables.keymap.get(virtual)
        if not symbol:
            character = self._system()._user32.MapVirtualKeyW(virtual, self._VIRTUAL_TO_CHARACTER)
            symbol = tables.chmap.get(character)
        return symbol or virtual << SCAN_SHIFT

    def layout(self, window: Any) -> dict[str, str]:
        user32 = self._system()._user32
        nothing_held = ctypes.create_string_buffer(256)
        buffer = ctypes.create_unicode_buffer(8)
        printed = {}
        for code, place in PLACES.items():
            virtual = user32.MapVirtualKeyW(code, self._SCAN_TO_VIRTUAL)
            count = user32.ToUnicode(
                virtual, code, nothing_held, buffer, len(buffer), self._KEEP_STATE
            )
            text = buffer.value[: abs(count)]  # a dead key gives a count of -1
            printed[place] = text
            printed[f"scan_{virtual}"] = text
        return printed

    def pointer(self, window: Any) -> tuple[float, float] | None:
        system = self._system()
        point = system.POINT()
        system._user32.GetCursorPos(ctypes.byref(point))
        system._user32.ScreenToClient(window._view_hwnd, ctypes.byref(point))
        return point.x / window._mouse_scale, (window._height - point.y) / window._mouse_scale

    def after_flip(self, window: Any) -> None:
        """Wait for the desktop to show the frame, as pyglet turns vsync off in a window."""
        if not window.fullscreen:
            self._system()._dwmapi.DwmFlush()

    def _system(self) -> Any:
        return import_module("pyglet.libs.win32")


class MacOS(Platform):
    """macOS, through Cocoa."""

    full_screen_key = "Option+Enter"  # F11 shows the desktop

    def __init__(self) -> None:
        self._printed: dict[str, str] = {}  # learnt as keys are pressed

    def attach(self, window: Any) -> None:
        self._report_physical_keys()
        self._close_on_cmd_q(window)

    def _report_physical_keys(self) -> None:
        """Wrap pyglet's reader of key events, so that it gives a `Key` in place of a symbol."""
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
            return Key(code, symbols=(sent, plain), plain=plain, place=place)

        view.getSymbol = read_key

    def _close_on_cmd_q(self, window: Any) -> None:
        """Make Cmd-Q close the window as the red button does. It would end the process at once."""

        def applicationShouldTerminate_(_delegate: Any, _sender: Any) -> int:
            window.dispatch_event("on_close")
            return 0  # Cocoa's NSTerminateCancel

        delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
        add_method = delegate.method("Q@")  # it returns an integer, and takes an object
        add_method(applicationShouldTerminate_)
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
        """List each Bluetooth gamepad as a USB one too.

        pyglet reports every pad as USB, but lists the DualSense only as Bluetooth.
        """
        usb = "03"
        bluetooth = "05"
        mappings = import_module("pyglet.input.controller_db").mapping_list
        wireless = [mapping for mapping in mappings if mapping.startswith(bluetooth)]
        mappings.extend(usb + mapping.removeprefix(bluetooth) for mapping in wireless)


_PLATFORMS = {"linux": X11, "win32": Windows, "darwin": MacOS}
PLATFORM = _PLATFORMS.get(sys.platform, Platform)()
