"""The web page as the game's `Surface`, `Speakers` and `Browser`. Its other half is in web/."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from pong.content.palette import Colour
from pong.ui.kit.audio import LAYERS
from pong.ui.kit.geometry import Viewport
from pong.ui.kit.style import Face
from pong.ui.kit.surface import QUAD, Region

_MOST_WIDTHS = 4096  # of texts, that are remembered


def _header(
    uniforms: Mapping[str, Any], shapes: int, stamps: int, clip: Region, *, clears: bool = False
) -> bytes:
    """Return what goes before a batch of quads. `readHeader` in web/surface.js reads it."""
    return QUAD.pack(
        *uniforms["window"],
        *uniforms["origin"],
        *uniforms["veil"],
        uniforms["scale"],
        shapes,
        stamps,
        *clip,
        clears,
    )


class WebSurface:
    """Draws on the page's canvas. Calls to JavaScript are slow, so a frame's quads go in one."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._draw = page.draw  # even to look it up is a call to JavaScript
        self.window = Viewport(1280, 720)  # until the page tells its size
        self._waiting: list[bytes] = []  # quads, each batch after its header
        self._advance = lru_cache(maxsize=_MOST_WIDTHS)(lambda *text: page.advance(*text))

    def viewport(self) -> Viewport:
        return self.window

    def clear(self, colour: Colour) -> None:
        """Add an empty batch that fills the window with the colour of its veil."""
        width, height, _, _ = self.window
        uniforms = {"window": (width, height), "origin": (0, 0), "veil": colour, "scale": 1}
        self._waiting.append(_header(uniforms, 0, 0, (0, 0, width, height), clears=True))

    def draw(
        self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any], clip: Region
    ) -> None:
        """Add a batch to those that wait for `send`."""
        self._waiting.append(_header(uniforms, len(shapes), len(stamps), clip))
        self._waiting += shapes
        self._waiting += stamps

    def send(self) -> None:
        """Draw the batches that wait. This must come before any change to the texture they use."""
        if self._waiting:
            self._draw(b"".join(self._waiting))
            self._waiting = []

    def new_texture(self, side: int) -> int:
        self.send()
        return int(self._page.newTexture(side))

    def advance(self, text: str, face: Face, pixels: float) -> float:
        return float(self._advance(text, face, pixels))

    def text_box(self, text: str, face: Face, pixels: float) -> tuple[int, int, int, int]:
        left, top, right, bottom = self._page.textBox(text, face, pixels)
        return left, top, right, bottom

    def write_text(
        self, text: str, face: Face, pixels: float, left: int, top: int, region: Region
    ) -> None:
        self.send()
        self._page.writeText(text, face, pixels, left, top, *region)

    def write_icon(self, name: str, region: Region) -> None:
        self.send()
        self._page.writeIcon(name, *region)


class WebSpeakers:
    """Plays sounds and music through the page."""

    def __init__(self, page: Any) -> None:
        self._page = page

    def start(self) -> None:
        """Do nothing, as the page starts sound by itself at the first key or touch."""

    def play(self, name: str, volume: float, pan: float, pitch: float) -> None:
        self._page.play(name, volume, pan, pitch)

    def set_music(self, volumes: list[float]) -> None:
        for layer, volume in zip(LAYERS, volumes, strict=True):
            self._page.setMusic(layer, volume)


class WebBrowser:
    """Asks the page for downloads, files, the clipboard, full screen and the text field."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self.allows_full_screen = bool(page.allowsFullScreen())
        self.put_text: Callable[[str], object] = lambda text: None  # for the open text field

    def download(self, name: str, content: bytes) -> None:
        self._page.download(name, content)

    def open_file(self) -> None:
        self._page.openFile()

    def share(self, link: str, words: str = "") -> None:
        self._page.share(link, words)

    def switch_full_screen(self) -> None:
        self._page.switchFullScreen()

    def ask_text(self, title: str, text: str, limit: int, put: Callable[[str], object]) -> None:
        self.put_text = put
        self._page.askText(title, text, limit)
