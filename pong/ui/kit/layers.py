"""A layer dims, moves, shrinks or clips what is drawn, on its way to the window."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pong.content.palette import Colour
from pong.physics.vector import ZERO, Vec2
from pong.ui.kit.geometry import Rect, Viewport
from pong.ui.kit.surface import Region

_MOST_REMEMBERED = 64  # layers; a frame nearly always has the same ones as the frame before


class Layer(NamedTuple):
    """How whatever is drawn in it is changed."""

    clip: Rect  # in the window's points
    dim: float = 0.0
    shift: Vec2 = ZERO
    zoom: float = 1.0
    words: bool = True  # whether text is drawn at all

    def in_window(self, rect: Rect) -> Rect:
        """Return where a rectangle that is drawn in this layer lands, in the window's points."""
        zoom = self.zoom
        x, y = self.shift
        left, top, right, bottom = rect
        return Rect(x + left * zoom, y + top * zoom, x + right * zoom, y + bottom * zoom)


@lru_cache(maxsize=_MOST_REMEMBERED)
def layer_inside(
    outer: Layer, dim: float, shift: Vec2, zoom: float, clip: Rect | None, words: bool
) -> Layer:
    """Return the layer that makes these changes, and then those of an outer one."""
    return Layer(
        clip=outer.clip.within(outer.in_window(clip)) if clip else outer.clip,
        dim=max(dim, outer.dim),
        shift=outer.shift + shift * outer.zoom,
        zoom=outer.zoom * zoom,
        words=words and outer.words,
    )


@lru_cache(maxsize=_MOST_REMEMBERED)
def for_shaders(layer: Layer, viewport: Viewport, veil: Colour) -> tuple[Mapping[str, Any], Region]:
    """Return a layer as a surface takes it: the uniforms of quad.vert, and the clip in pixels."""
    scale = viewport.scale
    uniforms = {
        "window": (viewport.width, viewport.height),
        "origin": layer.shift * scale,
        "scale": layer.zoom * scale,
        "veil": (*veil[:3], layer.dim),
    }
    left, top, right, bottom = (round(edge * scale) for edge in layer.clip)
    return uniforms, (left, viewport.height - bottom, max(0, right - left), max(0, bottom - top))
