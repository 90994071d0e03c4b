"""Draws in court coordinates. Between two flushes, text and icons lie on top of the shapes."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from pong.content.palette import NIGHT, Colour
from pong.physics.vector import ZERO, Vec2, between
from pong.ui.kit.style import Style
from pong.ui.kit.surface import QUAD, Letterbox, Stamp, Stamps, Surface

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]

_STROKE, _GLOW, _BOX, _STAMP, _BAND = range(5)  # as in the shaders
_MOST_STORED = 200
_LEAST_SHRUNK = 0.55  # of a text's size, after which it is cut short
_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Vec2:
        return Vec2((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, point: Vec2) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom


def _strokes(points: Sequence[Point], colour: Colour, width: float) -> list[bytes]:
    return [
        QUAD.pack(*start, *end, width / 2, width / 2, 0, _STROKE, *colour, *colour)
        for start, end in pairwise(points)
    ]


_long_strokes = lru_cache(maxsize=128)(_strokes)  # a long line is seldom drawn just once


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.theme, self._surface = NIGHT, surface
        self._shapes: list[bytes] = []
        self._lettering: list[bytes] = []
        self._pixels = Letterbox.fit(*surface.size())
        self._stamps = Stamps(surface, self._pixels.scale, self.flush)
        self._dim, self._shift, self._zoom = 0.0, ZERO, 1.0
        self.texts: list[tuple[str, Rect]] = []  # all that can be read in this frame, and where
        self._stored: dict[Hashable, list[bytes]] = {}

    @contextmanager
    def frame(self) -> Iterator[None]:
        # An error may have cut the last frame short, inside a layer.
        self._dim = 0.0
        self._shift = ZERO
        self._zoom = 1.0
        self._shapes = []
        self._lettering = []
        self._pixels = Letterbox.fit(*self._surface.size())
        if self._pixels.scale != self._stamps.scale:
            self._stamps = Stamps(self._surface, self._pixels.scale, self.flush)
        self._surface.clear(self.theme.court)
        self.texts = []
        yield
        self.flush()
        for bar in self._pixels.bars():
            self._surface.clear((0, 0, 0, 1), bar)

    @contextmanager
    def layer(self, *, dim: float = 0.0, shift: Vec2 = ZERO, zoom: float = 1.0) -> Iterator[None]:
        """Dim, move or shrink all that is drawn inside, at nothing like the cost of a veil."""
        before = self._dim, self._shift, self._zoom
        inside = max(dim, self._dim), self._shift + shift * self._zoom, self._zoom * zoom
        if inside != before:
            self.flush()
            self._dim, self._shift, self._zoom = inside
        yield
        if inside != before:
            self.flush()
            self._dim, self._shift, self._zoom = before

    def stored(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Shapes that are the same in every frame, and so are worked out once for each key."""
        if key not in self._stored:
            waiting, self._shapes = self._shapes, []
            draw()
            if len(self._stored) > _MOST_STORED:
                self._stored.clear()
            self._stored[key], self._shapes = self._shapes, waiting
        self._shapes += self._stored[key]

    def panel(self, rect: tuple[float, float, float, float], edge: Colour | None = None) -> None:
        """A box that hides all that has been drawn beneath it."""
        self.flush()
        area = Rect(*rect)
        self.texts = [(text, box) for text, box in self.texts if not box.overlaps(area)]
        self.box(rect, self.theme.panel, corner=12)
        self.box(rect, edge or self.theme.line, corner=12, outline=1.5)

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
        """An outline with a tinted inside, for half the pixels of drawing one over the other."""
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
        """A stroke with square ends, so that a row of them makes one smooth gradient."""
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
        """A dotted line, evenly spaced round its corners."""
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
        if self.theme.glows:
            self._shapes.append(
                QUAD.pack(*centre, *centre, radius, radius, 0, _GLOW, *colour, *colour)
            )

    def meter(
        self, start: Point, length: float, share: float, colour: Colour, radius: float = 2
    ) -> None:
        """A level bar, filled from the left."""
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
        """One line, with `at` half way up its capitals. It shrinks to fit any `room`.

        One that `gives_way` is left out if it would lie on any text before it.
        """
        if not text:
            return
        if room is not None and (width := self.width(text, style)) > room:
            style = style._replace(size=int(style.size * max(_LEAST_SHRUNK, 0.97 * room / width)))
            text = self.fitted(text, style, room)
        zoom, (shift_x, shift_y) = self._zoom, self._shift
        stamp = self._stamps.text(text, style.size * zoom, style.face)
        width, half = stamp.advance / self._stamps.scale, 0.45 * style.size * zoom
        left, y = shift_x + at[0] * zoom - width * _ANCHOR[align], shift_y + at[1] * zoom
        box = Rect(left, y - half, left + width, y + half)
        if gives_way and any(box.overlaps(other) for _, other in self.texts):
            return
        self.texts.append((text, box))
        self._stamp(stamp, at, colour, round(stamp.advance * _ANCHOR[align]))

    def paragraph(
        self, text: str, at: Point, style: Style, colour: Colour, room: float, align: Align = "left"
    ) -> float:
        """As many lines as it takes. Gives the y of the line after."""
        (x, y), lines = at, [""]
        for word in text.split():
            if lines[-1] and self.width(f"{lines[-1]} {word}", style) > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        for line in lines:
            self.text(line, (x, y), style, colour, align, room=room)
            y += 1.4 * style.size
        return y

    def icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        self._stamp(self._stamps.icon(name, size * self._zoom), centre, colour, 0)

    def width(self, text: str, style: Style) -> float:
        return self._stamps.width(text, *style)

    def fitted(self, text: str, style: Style, room: float) -> str:
        """The text, cut short with "…" if it is wider than `room`."""
        if self.width(text, style) <= room:
            return text
        text = text[: int(4 * room / style.size)]  # no letter is narrower than this allows for
        while text and self.width(f"{text}…", style) > room:
            text = text[:-1]
        return f"{text}…"

    def _stamp(self, stamp: Stamp, at: Point, colour: Colour, back: int) -> None:
        self._lettering.append(
            QUAD.pack(*at, stamp.left - back, stamp.top, 0, 0, 0, _STAMP, *colour, *stamp.region)
        )

    def flush(self) -> None:
        """Draw what is waiting, so that all that comes after lies on top of it."""
        if not (self._shapes or self._lettering):
            return
        pixels = self._pixels
        uniforms = {
            "window": (pixels.width, pixels.height),
            "origin": Vec2(pixels.left, pixels.bottom) + self._shift * pixels.scale,
            "scale": pixels.scale * self._zoom,
            "veil": (*self.theme.court[:3], self._dim),
        }
        self._surface.draw(self._shapes, self._lettering, uniforms)
        self._shapes, self._lettering = [], []
