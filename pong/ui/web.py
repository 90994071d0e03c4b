"""The host in a browser. web/main.js makes a `BrowserHost`, and gives it the page to draw on."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pong.content.links import keep_content, read_link
from pong.content.palette import Colour
from pong.content.reading import kind_of
from pong.physics.vector import Vec2
from pong.play.game import LocalGame
from pong.play.tour import TourGame
from pong.replay.file import SUFFIX, ReplayError, load
from pong.replay.library import Library
from pong.settings.faults import SettingsError
from pong.settings.reading import load_settings, read_text, user_file
from pong.settings.store import SettingsStore
from pong.settings.values import differences
from pong.storage.content_files import is_path
from pong.storage.files import write_new
from pong.ui.kit.audio import LAYERS
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.pads import Pad
from pong.ui.kit.style import Face
from pong.ui.kit.surface import QUAD, Letterbox, Region
from pong.ui.screens.files import open_file
from pong.ui.shell import Shell

_IDLE_SECONDS = 0.1  # between two frames of a still screen


class _Page:
    """The surface, the speakers and the browser. Calls to JavaScript are slow, so they are few."""

    def __init__(self, page: Any) -> None:
        self._page, self.pixels = page, (1280, 720)
        self._advance = lru_cache(maxsize=2048)(lambda *text: float(page.advance(*text)))

    def size(self) -> tuple[int, int]:
        return self.pixels

    def clear(self, colour: Colour, region: Region | None = None) -> None:
        self._page.clear(*colour[:3], *(region or (0, 0, *self.pixels)))

    def draw(self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any]) -> None:
        values = QUAD.pack(
            *uniforms["window"],
            *uniforms["origin"],
            *uniforms["veil"],
            uniforms["scale"],
            len(shapes),
            *[0] * 6,
        )
        self._page.draw(b"".join([values, *shapes, *stamps]))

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
    """Points come in the canvas's pixels, with y down."""

    def __init__(self, page: Any) -> None:
        self._page, problem = _Page(page), ""
        try:
            store = SettingsStore()
        except SettingsError as error:  # nobody can edit the file here, so it is set aside
            aside = write_new(user_file().with_suffix(".damaged.toml"), user_file().read_bytes())
            user_file().unlink()
            store, problem = SettingsStore(), f"{error}\nIt is kept as {aside.name}."
        self.shell = Shell(store, Canvas(self._page), self._page, close=lambda: None)
        self.app, self._waited = self.shell.app, _IDLE_SECONDS
        self.app.browser = self._page
        self._pads: dict[int, Pad] = {}
        if problem:
            self.app.warn(problem)

    def frame(self, seconds: float, width: int, height: int) -> bool:
        """Says whether the pointer should be hidden."""
        self._waited += seconds
        if self.shell.busy or self._waited >= _IDLE_SECONDS or (width, height) != self._page.pixels:
            self._page.pixels, seconds, self._waited = (width, height), self._waited, 0.0
            self.shell.update(seconds)
            self.shell.draw()
        return self.app.screen.hides_pointer

    def key(self, names: str, down: bool, with_ctrl: bool) -> None:
        """`names` has a space between those that the key stands for."""
        if down:
            self.shell.key_down(names.split(), with_ctrl=with_ctrl)
        for name in () if down else names.split():
            self.shell.key_up(name)

    def pointer(self, action: str, x: float, y: float) -> None:
        point, shell = self._to_court(x, y), self.shell
        if action == "move":
            shell.point(point)
        elif action == "up":
            shell.release(point)
        else:
            shell.press(point, main_button=action == "down")

    def touch(self, *places: float) -> bool:
        return self.shell.touch(list(map(self._to_court, places[::2], places[1::2])))

    def pad(
        self, index: int, x: float, y: float, dpad_x: float, dpad_y: float, pressed: str
    ) -> None:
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
        """The tab is hidden, and may never come back: pause, and save what is under way."""
        self.shell.interrupt()
        self.app.save_comfort()
        for screen in self.app.screens:
            if isinstance(activity := getattr(screen, "activity", None), LocalGame | TourGame):
                activity.close()

    def open_link(self, link: str) -> None:
        self._try(lambda: open_file(self.app, keep_content(*read_link(link))))

    def open_file(self, path: str) -> None:
        """One that the page has put in a temporary folder."""
        self._try(partial(self._take_in, Path(path)))

    def _take_in(self, path: Path) -> None:
        if not is_path(path.name):
            load(path)
            open_file(
                self.app, write_new(Library().folder / f"{path.stem}{SUFFIX}", path.read_bytes())
            )
        elif kind_of(path):
            open_file(self.app, keep_content(path.stem, read_text(path)))
        elif self.app.change(differences(self.app.settings, load_settings(path))):
            self.app.save()

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except ReplayError as error:
            self.app.warn(f"That file can't be played: {error}.")
        except (SettingsError, OSError) as error:
            self.app.warn(str(error))

    def _to_court(self, x: float, y: float) -> Vec2:
        return Letterbox.fit(*self._page.pixels).to_court(x, self._page.pixels[1] - y)
