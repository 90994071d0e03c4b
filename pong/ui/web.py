"""The host in a browser. web/main.js makes a `BrowserHost`, and gives it the page to draw on."""

import gc
import re
import shutil
from pathlib import Path
from typing import Any

from pong.physics.vector import Vec2
from pong.settings.adopting import open_mended_store
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Insets, Viewport
from pong.ui.kit.pads import Pad
from pong.ui.shell import Shell
from pong.ui.web_keys import WebKeyboard
from pong.ui.web_page import WebBrowser, WebSpeakers, WebSurface

_IDLE_SECONDS = 0.1  # between two frames of a still screen
_POLL_SECONDS = 1.0  # between two looks at the files, which only another tab can change

# The folders that the page makes up for the game: see web/storage.js, arrivals.js and main.js.
_STORAGE = r"/home/(player|earlier/[^/\s]*)/(config|data)/pong"
_FOLDER_OF_A_FILE = re.compile(rf"({_STORAGE}|/tmp/arrival-\d+|/game/pong/assets|/game)/")
_STORAGE_ITSELF = re.compile(_STORAGE)


def without_folders(message: str) -> str:
    """Return a message without the page's own folders, which the player has no way to look in.

    >>> without_folders("/home/player/config/pong/paddles/spoon.toml: kind is missing")
    'paddles/spoon.toml: kind is missing'
    >>> without_folders("No space left in /home/player/data/pong")
    "No space left in this browser's storage"
    """
    message = _FOLDER_OF_A_FILE.sub("", message)
    return _STORAGE_ITSELF.sub("this browser's storage", message)


class BrowserHost:
    """Passes a web page's events to the shell. Places are in CSS px, from the game's top left."""

    def __init__(self, page: Any) -> None:
        self._surface = WebSurface(page)
        self._browser = WebBrowser(page)
        store, problem = open_mended_store()
        canvas = Canvas(self._surface, reword=without_folders)
        self.shell = Shell(store, canvas, WebSpeakers(page), close=lambda: None)
        self.app = self.shell.app
        self.app.browser = self._browser
        self.app.poll_seconds = _POLL_SECONDS
        self._keyboard = WebKeyboard(self.shell, self._browser.switch_full_screen)
        self._waited = 0.0  # seconds since the last frame
        self._is_blank = True  # as the canvas is at first, and after each change of its size
        self._pads: dict[int, Pad] = {}  # by the browser's index
        if page.isTouchScreen():
            self.app.devices.last_used = "touch"
        if problem:
            self.app.warn(problem)
        # The collector has been off since Python started: see scripts/compile_for_web.py.
        gc.freeze()
        gc.enable()

    def resize(self, width: int, height: int, density: float, *insets: float) -> None:
        """Take the canvas's size in true pixels, and its hidden left, top, right and bottom."""
        self._surface.window = Viewport(width, height, density, Insets(*insets))
        self._is_blank = True

    def frame(self, seconds: float) -> bool:
        """Update and draw the game if a frame is due. Returns whether to hide the pointer."""
        self._waited += seconds
        if self.shell.busy or self._waited >= _IDLE_SECONDS or self._is_blank:
            self.shell.note_frame(self._waited)
            self.shell.update(self._waited)
            self.shell.draw()
            self._surface.send()
            self._waited = 0.0
            self._is_blank = False
        return self.app.screen.hides_pointer

    def key_down(self, code: str, typed: str, with_ctrl: bool, with_alt: bool) -> bool:
        """Handle a key's press. Returns whether the game took it, so that the browser must not."""
        with self.shell.recovery.guard():
            return self._keyboard.press(code, typed, with_ctrl=with_ctrl, with_alt=with_alt)
        return True  # the game has recovered from an error

    def key_up(self, code: str) -> None:
        self._keyboard.release(code)

    def take_text(self, text: str) -> None:
        """Hand on what the player has entered in the page's text field."""
        with self.shell.recovery.guard():
            self._browser.put_text(text)

    def offer_to_copy(self, line: str) -> None:
        """Show a line in the page's text field, for when the browser refuses the clipboard."""
        self._browser.ask_text("Copy this link", line, len(line), put=lambda text: None)

    def pointer_down(self, pointer_id: int, x: float, y: float) -> None:
        self.shell.pointer_down(pointer_id, Vec2(x, y))

    def pointer_moved(self, pointer_id: int, x: float, y: float) -> None:
        self.shell.pointer_moved(pointer_id, Vec2(x, y))

    def pointer_up(self, pointer_id: int, x: float, y: float) -> None:
        self.shell.pointer_up(pointer_id, Vec2(x, y))

    def other_press(self, x: float, y: float) -> None:
        self.shell.other_press(Vec2(x, y))

    def pad(
        self, index: int, x: float, y: float, dpad_x: float, dpad_y: float, pressed: str
    ) -> None:
        """Handle a gamepad's left stick, its d-pad, and the buttons that have just been pressed."""
        if index not in self._pads:
            self._pads[index] = Pad(self.shell)
            self.shell.pads.plug(self._pads[index])
        self._pads[index].tilt(Vec2(x, y), Vec2(dpad_x, dpad_y))
        for button in pressed.split():
            self.shell.on_pad_button(button)

    def unplug(self, index: int) -> None:
        if pad := self._pads.pop(index, None):
            self.shell.pads.unplug(pad)

    def open_link(self, link: str) -> None:
        """Open what follows the # of the page's address."""
        from pong.ui.web_arrivals import show_link  # slow to import, and most visits bring none

        with self.shell.recovery.guard():
            show_link(self.app, link)

    def open_file(self, folder: str, name: str) -> None:
        """Open a file or a pack that the page has put in a temporary folder, and delete that."""
        from pong.ui.web_arrivals import show_file

        with self.shell.recovery.guard():
            show_file(self.app, Path(folder, name))
        shutil.rmtree(folder)
