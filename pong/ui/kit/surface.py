"""What a host gives the canvas to draw on, and the one texture that holds all text and icons."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, Self

from pong.content.palette import Colour
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.vector import Vec2
from pong.ui.kit.style import Face

QUAD = struct.Struct("16f")  # the four inputs of quad.vert
_CAP_HEIGHT = 0.69  # of Liberation, as a share of its size
Region = tuple[int, int, int, int]  # x, y, width and height, in pixels


class Surface(Protocol):
    def size(self) -> tuple[int, int]:
        """In the display's true pixels."""

    def clear(self, colour: Colour, region: Region | None = None) -> None: ...

    def draw(self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any]) -> None:
        """Two lists of quads: one for shape.frag, and over it one for stamp.frag."""

    def new_texture(self, side: int) -> int:
        """Gives the side that it could really have."""

    def advance(self, text: str, face: Face, pixels: float) -> float: ...

    def text_box(self, text: str, face: Face, pixels: float) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the ink, from the start of the baseline."""

    def write_text(
        self, text: str, face: Face, pixels: float, left: int, top: int, region: Region
    ) -> None: ...

    def write_icon(self, name: str, region: Region) -> None: ...


class Stamp(NamedTuple):
    """In pixels: the offset from its anchor, and its place in the texture."""

    left: float
    top: float
    region: Region
    advance: float


class Stamps:
    """Text and icons, rendered at the window's true size so that they are sharp."""

    def __init__(self, surface: Surface, scale: float, flush: Callable[[], None]) -> None:
        self.scale, self._surface, self._flush = scale, surface, flush
        self._side = surface.new_texture(max(1024, round(1400 * scale)))
        self._made: dict[object, Stamp] = {}
        self._x = self._y = self._shelf_height = 0

    def text(self, text: str, size: float, face: Face) -> Stamp:
        """Anchored at its left, half way up a capital."""
        stamp = self._made.get((text, size, face))
        if stamp is None:
            surface, pixels = self._surface, size * self.scale
            left, top, right, bottom = surface.text_box(text, face, pixels)
            region = self._reserve(min(max(right - left, 1), self._side), max(bottom - top, 1))
            surface.write_text(text, face, pixels, left, top, region)
            top += round(pixels * _CAP_HEIGHT / 2)
            stamp = Stamp(left, top, region, surface.advance(text, face, pixels))
            self._made[text, size, face] = stamp
        return stamp

    def icon(self, name: str, size: float) -> Stamp:
        """Anchored at its centre."""
        stamp = self._made.get((name, size))
        if stamp is None:
            half = max(1, round(size * self.scale / 2))
            region = self._reserve(2 * half, 2 * half)
            self._surface.write_icon(name, region)
            stamp = self._made[name, size] = Stamp(-half, -half, region, 0)
        return stamp

    def width(self, text: str, size: float, face: Face) -> float:
        return self._surface.advance(text, face, size * self.scale) / self.scale

    def _reserve(self, width: int, height: int) -> Region:
        """Fill the texture shelf by shelf; when it is full, draw what waits and start again."""
        if self._x + width > self._side:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height > self._side:
            self._flush()
            self._made.clear()
            self._x = self._y = self._shelf_height = 0
        region = (self._x, self._y, width, height)
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return region


class Letterbox(NamedTuple):
    width: int
    height: int
    scale: float
    left: int  # the bars' thickness
    bottom: int

    @classmethod
    def fit(cls, width: int, height: int) -> Self:
        width, height = max(width, 1), max(height, 1)
        scale = min(width / COURT_WIDTH, height / COURT_HEIGHT)
        left, bottom = (width - COURT_WIDTH * scale) / 2, (height - COURT_HEIGHT * scale) / 2
        return cls(width, height, scale, round(left), round(bottom))

    def to_court(self, x: float, y: float) -> Vec2:
        return Vec2((x - self.left) / self.scale, (self.height - self.bottom - y) / self.scale)

    def bars(self) -> list[tuple[int, int, int, int]]:
        width, height, _, left, bottom = self
        if left:
            return [(0, 0, left, height), (width - left, 0, left, height)]
        return [(0, 0, width, bottom), (0, height - bottom, width, bottom)] if bottom else []
