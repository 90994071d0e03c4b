"""What a host gives the canvas to draw on, and the one texture that holds all text and icons."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from pong.content.palette import Colour
from pong.ui.kit.geometry import Viewport
from pong.ui.kit.style import Face

QUAD = struct.Struct("16f")  # the four inputs of quad.vert
_CAP_HEIGHT = 0.69  # of Liberation, as a share of its size
Region = tuple[int, int, int, int]  # x, y, width and height, in pixels


class Surface(Protocol):
    """What a host does for the canvas: it draws quads, and renders text into a texture."""

    def viewport(self) -> Viewport:
        """Return the window's size, as it is now."""

    def clear(self, colour: Colour) -> None:
        """Fill the whole window."""

    def draw(
        self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any], clip: Region
    ) -> None:
        """Draw quads with shape.frag, and over them quads with stamp.frag.

        No pixel changes outside `clip`, whose y runs up from the bottom, as OpenGL has it.
        """

    def new_texture(self, side: int) -> int:
        """Make the square texture for text, and return the side that it could really have."""

    def advance(self, text: str, face: Face, pixels: float) -> float:
        """Return how far a text moves the pen, in pixels."""

    def text_box(self, text: str, face: Face, pixels: float) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of the ink, from the start of the baseline."""

    def write_text(
        self, text: str, face: Face, pixels: float, left: int, top: int, region: Region
    ) -> None: ...

    def write_icon(self, name: str, region: Region) -> None: ...


class Stamp(NamedTuple):
    """A text or an icon that has been rendered into the texture. All of it is in pixels."""

    left: float  # of its ink, from its anchor
    top: float
    region: Region  # in the texture
    advance: float  # how far it moves the pen


class Stamps:
    """Text and icons, rendered at the window's true size so that they are sharp."""

    def __init__(self, surface: Surface, scale: float, flush: Callable[[], None]) -> None:
        self.scale = scale  # pixels to a point
        self.edition = object()  # a new one whenever all earlier stamps are lost
        self._surface = surface
        self._flush = flush  # draws all that waits, so that the texture can be used again
        self._side = surface.new_texture(max(1024, round(1050 * scale)))
        self._made: dict[object, Stamp] = {}
        self._x = 0  # where the next stamp goes
        self._y = 0
        self._shelf_height = 0

    def text(self, text: str, size: float, face: Face) -> Stamp:
        """Return the stamp of a text, which is anchored at its left, half way up a capital."""
        stamp = self._made.get((text, size, face))
        if stamp is None:
            surface = self._surface
            pixels = size * self.scale
            left, top, right, bottom = surface.text_box(text, face, pixels)
            region = self._reserve(min(max(right - left, 1), self._side), max(bottom - top, 1))
            surface.write_text(text, face, pixels, left, top, region)
            top += round(pixels * _CAP_HEIGHT / 2)
            stamp = Stamp(left, top, region, surface.advance(text, face, pixels))
            self._made[text, size, face] = stamp
        return stamp

    def icon(self, name: str, size: float) -> Stamp:
        """Return the stamp of an icon, which is anchored at its centre."""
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
            self._x = 0
            self._y += self._shelf_height
            self._shelf_height = 0
        if self._y + height > self._side:
            self._flush()
            self._start_again()
        region = (self._x, self._y, width, height)
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return region

    def _start_again(self) -> None:
        self.edition = object()
        self._made.clear()
        self._x = 0
        self._y = 0
        self._shelf_height = 0
