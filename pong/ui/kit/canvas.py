"""Draws shapes and text, in points. Between two flushes, text and icons lie over the shapes."""

import math
import struct
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from pong.content.palette import NIGHT, Colour
from pong.physics.vector import ZERO, Vec2, between
from pong.ui.kit.geometry import Point, Rect
from pong.ui.kit.layers import Layer, for_shaders, layer_inside
from pong.ui.kit.style import LEAST_SIZE, LINE_HEIGHT, Style
from pong.ui.kit.surface import QUAD, Stamp, Stamps, Surface
from pong.ui.kit.wrapping import cut_short, wrap

Align = Literal["left", "centre", "right"]

# The kinds of quad, as the shaders number them.
_STROKE = 0
_GLOW = 1
_BOX = 2
_STAMP = 3
_BAND = 4
_ENDS = struct.Struct("4f48s")  # a quad as its two ends, and the rest

_MOST_STORED = 200
_MOST_WRAPPED = 2000
_SHARE_TO_THE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}  # of a text, by its alignment
_INK_HEIGHT = 0.9  # of a line of text, as a share of its size
_NO_CHANGE = nullcontext()


class Written(NamedTuple):
    """One line of text that can be read in this frame."""

    text: str
    rect: Rect  # the part that is in sight, in the window's points


@dataclass
class Kept:
    """A part of an earlier frame, which `Canvas.keep` can draw again."""

    made_for: object = None  # all that it depends on, as it then was
    shapes: Sequence[bytes] = ()
    lettering: Sequence[bytes] = ()
    texts: Sequence[Written] = ()


def _moved_down(shapes: list[bytes], distance: float) -> list[bytes]:
    return [
        _ENDS.pack(x, y + distance, end_x, end_y + distance, rest)
        for x, y, end_x, end_y, rest in map(_ENDS.unpack, shapes)
    ]


def _strokes(points: Sequence[Point], colour: Colour, width: float) -> list[bytes]:
    return [
        QUAD.pack(*start, *end, width / 2, width / 2, 0, _STROKE, *colour, *colour)
        for start, end in pairwise(points)
    ]


_long_strokes = lru_cache(maxsize=128)(_strokes)  # a long line is seldom drawn just once


class Canvas:
    """Collects a frame's shapes and text as quads, and hands them to the host's surface."""

    def __init__(self, surface: Surface, reword: Callable[[str], str] | None = None) -> None:
        """A host may `reword` each text that is wrapped, as every message is."""
        self.theme = NIGHT
        self.text_scale = 1.0  # above 1 for the setting "Larger text"
        self.has_ornament = True  # glows, patterns and sparks, which a slow device goes without
        self.viewport = surface.viewport()
        self.texts: list[Written] = []
        self._surface = surface
        self._reword = reword
        self._shapes: list[bytes] = []  # quads that wait to be drawn
        self._lettering: list[bytes] = []
        self._flushes = 0  # how often quads have gone to the surface
        self._stamps = Stamps(surface, self.viewport.scale, self.flush)
        self._layer = Layer(clip=self.viewport.whole)
        self._stored: dict[Hashable, list[bytes]] = {}
        self._wrapped: dict[Hashable, list[str]] = {}

    @property
    def glows(self) -> bool:
        """Whether glows and patterns are drawn. High contrast has none, nor has a slow device."""
        return self.theme.glows and self.has_ornament

    def measure_window(self) -> None:
        """Take up the window's size, as it is now."""
        viewport = self._surface.viewport()
        if viewport == self.viewport:
            return
        self.viewport = viewport
        self._layer = Layer(clip=viewport.whole)
        if viewport.scale != self._stamps.scale:
            self._stamps = Stamps(self._surface, viewport.scale, self.flush)
            self._wrapped.clear()

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Clear the window, and then draw all that is inside the `with`."""
        self.measure_window()
        self._surface.clear(self.theme.court)
        self.texts = []
        self._shapes = []
        self._lettering = []
        yield
        self.flush()

    def layer(
        self,
        *,
        dim: float = 0.0,
        shift: Vec2 = ZERO,
        zoom: float = 1.0,
        clip: Rect | None = None,
        words: bool = True,
    ) -> AbstractContextManager[None]:
        """Dim, move, shrink or clip all that is drawn inside the `with`.

        Dimming this way costs far less than a veil over it. `clip` is taken before the move.
        """
        inner = layer_inside(self._layer, dim, shift, zoom, clip, words)
        return _NO_CHANGE if inner == self._layer else self._drawing_in(inner)

    def can_show(self, rect: Rect) -> bool:
        """Say whether any of a rectangle would be in sight."""
        return self._layer.in_window(rect).overlaps(self._layer.clip)

    def stored(self, key: Hashable, draw: Callable[[], object], down: float = 0) -> None:
        """Draw shapes that are the same in every frame, but for being moved `down`.

        `draw` is called once for each key, with ornament and without.
        """
        key = (key, self.has_ornament)
        shapes = self._stored.get(key)
        if shapes is None:
            if len(self._stored) > _MOST_STORED:
                self._stored.clear()
            waiting = self._shapes
            self._shapes = []
            draw()
            shapes = self._stored[key] = self._shapes
            self._shapes = waiting
        self._shapes += _moved_down(shapes, down) if down else shapes

    def keep(self, kept: Kept, causes: object, draw: Callable[[], object]) -> None:
        """Draw shapes and text as they were kept, or call `draw` if they may have changed.

        `causes` are all that they depend on, apart from the canvas's own theme, sizes and layer.
        """
        if kept.made_for == (causes, self._conditions):
            self._shapes += kept.shapes
            self._lettering += kept.lettering
            self.texts += kept.texts
            return
        flushes = self._flushes
        first_shape = len(self._shapes)
        first_stamp = len(self._lettering)
        first_text = len(self.texts)
        draw()
        if self._flushes == flushes:  # or else some of it has gone, and it can't be kept
            kept.made_for = (causes, self._conditions)
            kept.shapes = self._shapes[first_shape:]
            kept.lettering = self._lettering[first_stamp:]
            kept.texts = self.texts[first_text:]

    def panel(self, rect: tuple[float, float, float, float], edge: Colour | None = None) -> None:
        """Draw a box that hides all that is beneath it, text too."""
        area = self._layer.in_window(Rect(*rect))
        if any(written.rect.overlaps(area) for written in self.texts):
            self.flush()
            self.texts = [written for written in self.texts if not written.rect.overlaps(area)]
        self.box(rect, self.theme.panel, corner=10)
        if edge:
            self.box(rect, edge, corner=10, outline=1)

    def frame_of(self, rect: Rect, colour: Colour) -> None:
        """Draw a thin line round a rectangle. An outlined box would cost every pixel within it."""
        self.stored(("frame", rect, colour), lambda: self._frame_of(rect, colour))

    def _frame_of(self, rect: Rect, colour: Colour) -> None:
        left, top, right, bottom = rect
        self.box((left, top - 1, right, top), colour)
        self.box((left, bottom, right, bottom + 1), colour)
        self.box((left - 1, top - 1, left, bottom + 1), colour)
        self.box((right, top - 1, right + 1, bottom + 1), colour)

    def taper(
        self,
        start: Point,
        end: Point,
        radius: float,
        end_radius: float,
        colour: Colour,
        end_colour: Colour,
    ) -> None:
        self._shapes.append(
            QUAD.pack(*start, *end, radius, end_radius, 0, _STROKE, *colour, *end_colour)
        )

    def capsule(
        self, start: Point, end: Point, radius: float, colour: Colour, outline: float = 0
    ) -> None:
        self._shapes.append(
            QUAD.pack(*start, *end, radius, radius, outline, _STROKE, *colour, *colour)
        )

    def rimmed(self, start: Point, end: Point, radius: float, colour: Colour, rim: float) -> None:
        """Draw an outline with a tinted inside, for half the cost of one over the other."""
        self.capsule(start, end, radius, colour, outline=-rim)

    def band(
        self,
        start: Point,
        end: Point,
        radius: float,
        colour: Colour,
        end_colour: Colour,
        end_radius: float = 0,
    ) -> None:
        """Draw a stroke with square ends, so that a row of them makes one smooth gradient."""
        self._shapes.append(
            QUAD.pack(*start, *end, radius, end_radius or radius, 0, _BAND, *colour, *end_colour)
        )

    def circle(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self.capsule(centre, centre, radius, colour, outline)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        strokes = _long_strokes if len(points) > 20 else _strokes
        self._shapes += strokes(tuple(points), colour, width)

    def dots(
        self, points: Sequence[Vec2], colour: Colour, gap: float = 15, radius: float = 2
    ) -> None:
        """Draw a dotted line, evenly spaced round its corners."""
        ahead = gap
        for start, end in pairwise(points):
            length = math.dist(start, end)
            while ahead <= length:
                self.circle(between(start, end, ahead / length), radius, colour)
                ahead += gap
            ahead -= length

    def arrow(self, start: Vec2, end: Vec2, colour: Colour, width: float = 3) -> None:
        if start != end:
            back = (start - end) * (4 * width / math.dist(start, end))
            self.line([start, end], colour, width)
            self.line([end + back.rotated(28), end, end + back.rotated(-28)], colour, width)

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        if self.glows:
            self._shapes.append(
                QUAD.pack(*centre, *centre, radius, radius, 0, _GLOW, *colour, *colour)
            )

    def meter(
        self, start: Point, length: float, share: float, colour: Colour, radius: float = 2
    ) -> None:
        """Draw a level bar, filled from the left."""
        x, y = start
        self.capsule(start, (x + length, y), radius, self.theme.line)
        self.capsule(start, (x + length * share, y), radius, colour)

    def box(
        self,
        rect: tuple[float, float, float, float],
        colour: Colour,
        corner: float = 0,
        outline: float = 0,
    ) -> None:
        self._shapes.append(QUAD.pack(*rect, corner, corner, outline, _BOX, *colour, *colour))

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        colour: Colour,
        align: Align = "left",
        *,
        room: float | None = None,
        gives_way: bool = False,
    ) -> None:
        """Draw one line, with `at` half way up its capitals. It is cut short to fit any `room`.

        One that `gives_way` is left out if it would lie on any text before it.
        """
        if not text or not self._layer.words:
            return
        if room is not None:
            text = self.fitted(text, style, room)
        size = self._size_of(style)
        stamp = self._stamps.text(text, size, style.face)
        width = stamp.advance / self._stamps.scale
        x, y = self._layer.shift + Vec2(*at) * self._layer.zoom
        left = x - width * _SHARE_TO_THE_LEFT[align]
        half = _INK_HEIGHT * size / 2
        rect = Rect(left, y - half, left + width, y + half).within(self._layer.clip)
        if rect.is_empty or (gives_way and any(rect.overlaps(each.rect) for each in self.texts)):
            return
        self.texts.append(Written(text, rect))
        self._stamp(stamp, at, colour, round(stamp.advance * _SHARE_TO_THE_LEFT[align]))

    def icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        self._stamp(self._stamps.icon(name, size * self._layer.zoom), centre, colour, 0)

    def width(self, text: str, style: Style) -> float:
        """Return how wide a line of text would be, in the units that are being drawn in."""
        return self._stamps.width(text, self._size_of(style), style.face) / self._layer.zoom

    def line_height(self, style: Style) -> float:
        """Return the step from one line to the next, in the units that are being drawn in."""
        return LINE_HEIGHT * self._size_of(style) / self._layer.zoom

    def wrapped(self, text: str, style: Style, room: float) -> list[str]:
        """Break a text into lines that are no wider than `room`."""
        key = (text, self._size_of(style), style.face, round(room * self._layer.zoom, 1))
        if key not in self._wrapped:
            if len(self._wrapped) > _MOST_WRAPPED:
                self._wrapped.clear()
            if self._reword:
                text = self._reword(text)
            self._wrapped[key] = wrap(text, lambda line: self.width(line, style) <= room + 0.1)
        return self._wrapped[key]

    def fitted(self, text: str, style: Style, room: float) -> str:
        """Return the text, cut short with "…" if it is wider than `room`."""
        return cut_short(text, lambda line: self.width(line, style) <= room)

    def flush(self) -> None:
        """Draw what is waiting, so that all that comes after lies on top of it."""
        if not (self._shapes or self._lettering):
            return
        uniforms, clip = for_shaders(self._layer, self.viewport, self.theme.court)
        self._surface.draw(self._shapes, self._lettering, uniforms, clip)
        self._flushes += 1
        self._shapes = []
        self._lettering = []

    @property
    def _conditions(self) -> object:
        """All that the same calls need in order to make the same quads."""
        return self.theme, self.has_ornament, self.text_scale, self._layer, self._stamps.edition

    @contextmanager
    def _drawing_in(self, layer: Layer) -> Iterator[None]:
        outer = self._layer
        self.flush()
        self._layer = layer
        try:
            yield
            self.flush()
        finally:
            self._layer = outer

    def _size_of(self, style: Style) -> float:
        """Return the size in the window's points at which this style is drawn now."""
        size = max(style.size * self._layer.zoom, LEAST_SIZE) * self.text_scale
        return round(size * 2) / 2  # few sizes, as each is rendered anew

    def _stamp(self, stamp: Stamp, at: Point, colour: Colour, back: int) -> None:
        """Add a stamp's quad, moved `back` pixels to the left of its anchor."""
        self._lettering.append(
            QUAD.pack(*at, stamp.left - back, stamp.top, 0, 0, 0, _STAMP, *colour, *stamp.region)
        )
