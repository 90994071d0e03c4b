"""Text and icons, rendered at the window's true pixel size into one texture."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import arcade
from PIL import Image, ImageDraw

from pong.storage.files import ASSETS
from pong.ui.host.fonts import font_for
from pong.ui.kit.style import Face

_CAP_HEIGHT = 0.69  # of Liberation, as a share of its size


@lru_cache(maxsize=2048)
def _advance(text: str, face: Face, pixels: float) -> float:
    return font_for(text, face, pixels).getlength(text)


@lru_cache
def _icon(name: str) -> Image.Image:
    with Image.open(ASSETS / "icons" / f"{name}.png") as image:
        mask: Image.Image = image.getchannel("A")
    return mask


class Stamp(NamedTuple):
    """In pixels: the offset from its anchor, and its place in the texture."""

    left: float
    top: float
    region: tuple[int, int, int, int]
    advance: float


class Stamps:
    def __init__(
        self, context: arcade.ArcadeContext, scale: float, flush: Callable[[], None]
    ) -> None:
        self.scale = scale
        self._side = min(max(1024, round(1400 * scale)), context.info.MAX_TEXTURE_SIZE)
        self.texture = context.texture((self._side, self._side), components=1)
        self._flush = flush
        self._made: dict[object, Stamp] = {}
        self._x = self._y = self._shelf_height = 0

    def text(self, text: str, size: float, face: Face) -> Stamp:
        """Anchored at its left, half way up a capital."""
        stamp = self._made.get((text, size, face))
        if stamp is None:
            pixels = size * self.scale
            font = font_for(text, face, pixels)
            left, top, right, bottom = map(round, font.getbbox(text, anchor="ls"))
            image = Image.new("L", (min(max(right - left, 1), self._side), max(bottom - top, 1)))
            ImageDraw.Draw(image).text((-left, -top), text, 255, font, anchor="ls")
            top += round(pixels * _CAP_HEIGHT / 2)
            stamp = Stamp(left, top, self._store(image), _advance(text, face, pixels))
            self._made[text, size, face] = stamp
        return stamp

    def icon(self, name: str, size: float) -> Stamp:
        """Anchored at its centre."""
        stamp = self._made.get((name, size))
        if stamp is None:
            half = max(1, round(size * self.scale / 2))
            image = _icon(name).resize((2 * half, 2 * half), Image.Resampling.HAMMING)
            stamp = self._made[name, size] = Stamp(-half, -half, self._store(image), 0)
        return stamp

    def width(self, text: str, size: float, face: Face) -> float:
        return _advance(text, face, size * self.scale) / self.scale

    def _store(self, image: Image.Image) -> tuple[int, int, int, int]:
        """Fill the texture shelf by shelf; when it is full, draw what waits and start again."""
        if self._x + image.width > self._side:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + image.height > self._side:
            self._flush()
            self._made.clear()
            self._x = self._y = self._shelf_height = 0
        region = (self._x, self._y, image.width, image.height)
        self.texture.write(image.tobytes(), viewport=region)
        self._x += image.width
        self._shelf_height = max(self._shelf_height, image.height)
        return region
