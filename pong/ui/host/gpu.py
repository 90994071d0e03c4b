"""The canvas's surface, in OpenGL and Pillow."""

from array import array
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import arcade
from arcade.gl import Buffer, BufferDescription
from PIL import Image, ImageDraw
from pyglet import gl

from pong.content.palette import Colour
from pong.storage.files import ASSETS
from pong.ui.host.fonts import font_for
from pong.ui.kit.style import Face
from pong.ui.kit.surface import QUAD, Region

_TRIANGLES = (0, 1, 2, 2, 1, 3)  # by the corners' numbers


class GlSurface:
    def __init__(self, window: arcade.Window) -> None:
        self._window, context = window, window.ctx
        self._shapes, self._stamps = _Quads(context, "shape.frag"), _Quads(context, "stamp.frag")

    def size(self) -> tuple[int, int]:
        width, height = self._window.get_framebuffer_size()
        return width, height

    def clear(self, colour: Colour, region: Region | None = None) -> None:
        if region:
            # Arcade multiplies by the scale and rounds down, which would miss the last pixel.
            area: Any = tuple((pixels + 0.5) / self._window.scale for pixels in region)
            self._window.clear(color_normalized=colour, viewport=area)
        else:
            gl.glClearColor(*colour)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)  # arcade's `clear` also wipes the depth buffer

    def draw(self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any]) -> None:
        self._texture.use(0)
        self._shapes.draw(shapes, uniforms)
        self._stamps.draw(stamps, uniforms)

    def new_texture(self, side: int) -> int:
        side = min(side, self._window.ctx.info.MAX_TEXTURE_SIZE)
        self._texture = self._window.ctx.texture((side, side), components=1)
        return side

    def advance(self, text: str, face: Face, pixels: float) -> float:
        return _advance(text, face, pixels)

    def text_box(self, text: str, face: Face, pixels: float) -> tuple[int, int, int, int]:
        left, top, right, bottom = font_for(text, face, pixels).getbbox(text, anchor="ls")
        return round(left), round(top), round(right), round(bottom)

    def write_text(
        self, text: str, face: Face, pixels: float, left: int, top: int, region: Region
    ) -> None:
        image = Image.new("L", region[2:])
        ImageDraw.Draw(image).text((-left, -top), text, 255, font_for(text, face, pixels), "ls")
        self._texture.write(image.tobytes(), viewport=region)

    def write_icon(self, name: str, region: Region) -> None:
        with Image.open(ASSETS / "icons" / f"{name}.png") as icon:
            image = icon.getchannel("A").resize(region[2:], Image.Resampling.HAMMING)
        self._texture.write(image.tobytes(), viewport=region)


@lru_cache(maxsize=2048)
def _advance(text: str, face: Face, pixels: float) -> float:
    return font_for(text, face, pixels).getlength(text)


class _Quads:
    """Any number of quads in one draw call.

    Each is sent once for each corner. Instancing would spare that, but software OpenGL takes every
    instance for a draw call of its own.
    """

    def __init__(self, context: arcade.ArcadeContext, fragment_shader: str) -> None:
        self._context, here = context, ASSETS / "shaders"
        self._program = context.load_program(
            vertex_shader=here / "quad.vert", fragment_shader=here / fragment_shader
        )
        self._uniforms: Mapping[str, object] = {}
        self._buffer = context.buffer(reserve=QUAD.size, usage="stream")
        self._indices, self._room = context.buffer(reserve=4), 0
        inputs = ["in_ends", "in_form", "in_colour", "in_end_colour"]
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "4f 4f 4f 4f", inputs)],
            index_buffer=self._indices,
            mode=context.TRIANGLES,
        )

    def draw(self, quads: list[bytes], uniforms: Mapping[str, object]) -> None:
        if not quads:
            return
        context, count = self._context, len(quads)
        for name, value in uniforms.items():
            if value != self._uniforms.get(name):
                self._program[name] = value
        self._uniforms = uniforms
        if count > self._room:
            self._room = 2 * count
            indices = [4 * quad + corner for quad in range(self._room) for corner in _TRIANGLES]
            _fill(self._indices, array("I", indices).tobytes())
        _fill(self._buffer, b"".join([quad * 4 for quad in quads]))
        # The window's own alpha stays 1, or a compositor would let the desktop show through.
        context.blend_func = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ZERO,
            context.ONE,
        )
        with context.enabled(context.BLEND):
            self._geometry.render(self._program, vertices=count * len(_TRIANGLES))


def _fill(buffer: Buffer, data: bytes) -> None:
    buffer.orphan(size=len(data))
    buffer.write(data)
