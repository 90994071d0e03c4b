"""The host in a browser. web/main.js makes a `BrowserHost`, and gives it the page to draw on."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pong.content.installing import arrival_at, arrival_by_link, is_pack
from pong.physics.vector import Vec2
from pong.play.belongings import open_backup
from pong.play.today import dare_in_link
from pong.replay.file import ReplayError
from pong.replay.library import ReplayArrival
from pong.settings.adopting import is_settings_file, open_mended_store
from pong.settings.faults import SettingsError
from pong.settings.reading import load_settings
from pong.storage.backup import is_backup
from pong.storage.packs import is_path
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Insets, Viewport
from pong.ui.kit.pads import Pad
from pong.ui.screens.arrivals import offer_settings, take_in, take_in_replay
from pong.ui.screens.backups import offer_backup
from pong.ui.screens.today import TodayScreen
from pong.ui.shell import Shell
from pong.ui.web_keys import WebKeyboard
from pong.ui.web_page import WebBrowser, WebSpeakers, WebSurface

_IDLE_SECONDS = 0.1  # between two frames of a still screen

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
        self._keyboard = WebKeyboard(self.shell, self._browser.switch_full_screen)
        self._waited = 0.0  # seconds since the last frame
        self._is_blank = True  # as the canvas is at first, and after each change of its size
        self._pads: dict[int, Pad] = {}  # by the browser's index
        if page.isTouchScreen():
            self.app.devices.last_used = "touch"
        if problem:
            self.app.warn(problem)

    def resize(self, width: int, height: int, density: float, *insets: float) -> None:
        """Take the canvas's size in true pixels, and its hidden left, top, right and bottom."""
        self._surface.window = Viewport(width, height, density, Insets(*insets))
        self._is_blank = True

    def frame(self, seconds: float) -> bool:
        """Update and draw the game if a frame is due. Returns whether to hide the pointer."""
        self._waited += seconds
        if self.shell.busy or self._waited >= _IDLE_SECONDS or self._is_blank:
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
        """Show the card of the content or the day's run that a shared link holds."""
        self._try(partial(self._show_link, link))

    def _show_link(self, link: str) -> None:
        if dare := dare_in_link(link):
            TodayScreen(self.app, dare).show()
        else:
            take_in(self.app, arrival_by_link(link))

    def open_file(self, folder: str, name: str) -> None:
        """Open a file or a pack that the page has put in a temporary folder, and delete that."""
        self._try(partial(self._take_in, Path(folder, name)))
        shutil.rmtree(folder)

    def _take_in(self, path: Path) -> None:
        """Show the card of a backup, a pack, a replay, a settings file or a content file."""
        if is_backup(path):
            offer_backup(self.app, open_backup(path))
        elif is_pack(path):
            take_in(self.app, arrival_at(path))
        elif not is_path(path.name):  # content and settings are known by their suffix
            take_in_replay(self.app, ReplayArrival(path))
        elif is_settings_file(path):
            offer_settings(self.app, load_settings(path))
        else:
            take_in(self.app, arrival_at(path))

    def _try(self, action: Callable[[], object]) -> None:
        """Run an action that opens a file, and warn the player if it fails."""
        with self.shell.recovery.guard():
            try:
                action()
            except ReplayError as error:
                self.app.warn(f"That file can't be played: {error}.")
            except (SettingsError, OSError) as error:
                self.app.warn(str(error))
