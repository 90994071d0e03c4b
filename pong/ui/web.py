"""The host in a browser. web/main.js makes a `BrowserHost`, and gives it the page to draw on."""

import shutil
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pong.content.installing import arrival_at, arrival_by_link, is_pack
from pong.content.palette import Colour
from pong.physics.vector import Vec2
from pong.play.belongings import open_backup
from pong.replay.file import ReplayError
from pong.replay.library import ReplayArrival
from pong.settings.adopting import is_settings_file, open_mended_store
from pong.settings.faults import SettingsError
from pong.settings.reading import load_settings
from pong.storage.backup import is_backup
from pong.storage.packs import is_path
from pong.ui.kit.audio import LAYERS
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.pads import Pad
from pong.ui.kit.style import Face
from pong.ui.kit.surface import QUAD, Letterbox, Region
from pong.ui.screens.backups import offer_backup
from pong.ui.screens.files import offer_settings, take_in, take_in_replay
from pong.ui.shell import Shell

_IDLE_SECONDS = 0.1  # between two frames of a still screen


class _Page:
    """The web page as the game's `Surface`, `Speakers` and `Browser`.

    Calls to JavaScript are slow, so it makes few.
    """

    def __init__(self, page: Any) -> None:
        self._page = page
        self.pixels = (1280, 720)  # the canvas's width and height
        self._advance = lru_cache(maxsize=2048)(lambda *text: float(page.advance(*text)))

    def size(self) -> tuple[int, int]:
        return self.pixels

    def clear(self, colour: Colour, region: Region | None = None) -> None:
        red, green, blue, _ = colour
        if region is None:
            region = (0, 0, *self.pixels)
        self._page.clear(red, green, blue, *region)

    def draw(self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any]) -> None:
        """Send the page all the quads in one call, after a header that is the size of one quad."""
        padding = [0] * 6
        header = QUAD.pack(
            *uniforms["window"],
            *uniforms["origin"],
            *uniforms["veil"],
            uniforms["scale"],
            len(shapes),
            *padding,
        )
        self._page.draw(b"".join([header, *shapes, *stamps]))

    def new_texture(self, side: int) -> int:
        return int(self._page.newTexture(side))

    def advance(self, text: str, face: Face, pixels: float) -> float:
        return self._advance(text, face, pixels)

    def text_box(self, text: str, face: Face, pixels: float) -> tuple[int, int, int, int]:
        left, top, right, bottom = self._page.textBox(text, face, pixels)
        return left, top, right, bottom

    def write_text(
        self, text: str, face: Face, pixels: float, left: int, top: int, region: Region
    ) -> None:
        self._page.writeText(text, face, pixels, left, top, *region)

    def write_icon(self, name: str, region: Region) -> None:
        self._page.writeIcon(name, *region)

    def start(self) -> None:
        pass  # a browser starts sound at the first key or touch

    def play(self, name: str, volume: float, pan: float, pitch: float) -> None:
        self._page.play(name, volume, pan, pitch)

    def set_music(self, volumes: list[float]) -> None:
        for layer, volume in zip(LAYERS, volumes, strict=True):
            self._page.setMusic(layer, volume)

    def download(self, name: str, content: bytes) -> None:
        self._page.download(name, content)

    def open_file(self) -> None:
        self._page.openFile()

    def share(self, link: str) -> None:
        self._page.share(link)


class BrowserHost:
    """Passes a web page's events to the shell. Points come in the canvas's pixels, with y down."""

    def __init__(self, page: Any) -> None:
        self._page = _Page(page)
        store, problem = open_mended_store()
        self.shell = Shell(store, Canvas(self._page), self._page, close=lambda: None)
        self.app = self.shell.app
        self.app.browser = self._page
        self._waited = _IDLE_SECONDS  # since the last frame; this much makes the first one due
        self._pads: dict[int, Pad] = {}  # by the browser's index
        if problem:
            self.app.warn(problem)

    def frame(self, seconds: float, width: int, height: int) -> bool:
        """Update and draw the game if a frame is due. Returns whether to hide the pointer."""
        self._waited += seconds
        resized = (width, height) != self._page.pixels
        if self.shell.busy or self._waited >= _IDLE_SECONDS or resized:
            self._page.pixels = (width, height)
            elapsed = self._waited
            self._waited = 0.0
            self.shell.update(elapsed)
            self.shell.draw()
        return self.app.screen.hides_pointer

    def key(self, names: str, down: bool, with_ctrl: bool) -> None:
        """Handle a key's press or release. `names` are all it stands for, with spaces between."""
        if down:
            self.shell.key_down(names.split(), with_ctrl=with_ctrl)
        else:
            for name in names.split():
                self.shell.key_up(name)

    def pointer(self, action: str, x: float, y: float) -> None:
        """Handle the pointer. An action other than "move", "up" or "down" is another button."""
        point = self._to_court(x, y)
        if action == "move":
            self.shell.point(point)
        elif action == "up":
            self.shell.release(point)
        else:
            self.shell.press(point, main_button=action == "down")

    def touch(self, *places: float) -> bool:
        """Handle the fingers on the screen, given as x, y, x, y... Returns whether they steer."""
        xs = places[0::2]
        ys = places[1::2]
        return self.shell.touch([self._to_court(x, y) for x, y in zip(xs, ys, strict=True)])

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

    def leave(self) -> None:
        """Pause, and save what is under way: the tab is hidden, and may never come back."""
        self.shell.interrupt()

    def open_link(self, link: str) -> None:
        """Keep the content that a shared link holds, and open it."""
        self._try(lambda: take_in(self.app, arrival_by_link(link)))

    def open_file(self, folder: str, name: str) -> None:
        """Open a file or a pack that the page has put in a temporary folder, and delete that."""
        self._try(partial(self._take_in, Path(folder, name)))
        shutil.rmtree(folder)

    def _take_in(self, path: Path) -> None:
        """Keep a replay, a content file or a pack, and open it; or offer settings or a backup."""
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

    def _to_court(self, x: float, y: float) -> Vec2:
        width, height = self._page.pixels
        return Letterbox.fit(width, height).to_court(x, height - y)
