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
from pong.ui.kit.geometry import Viewport
from pong.ui.kit.style import Face
from pong.ui.kit.surface import QUAD, Region

_BASELINE_START = "ls"  # Pillow's name for this anchor
_CORNERS = 4  # of a quad
_TRIANGLES = (0, 1, 2, 2, 1, 3)  # a quad's two triangles, by the numbers of its corners


class GlSurface:
    """The `Surface` of a desktop window. OpenGL draws the quads, and Pillow the text and icons."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._shapes = _Quads(window.ctx, "shape.frag")
        self._stamps = _Quads(window.ctx, "stamp.frag")

    def viewport(self) -> Viewport:
        width, height = self._window.get_framebuffer_size()
        return Viewport(width, height, density=self._window.scale)

    def clear(self, colour: Colour) -> None:
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(*colour)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)  # arcade's `clear` also wipes the depth buffer

    def draw(
        self, shapes: list[bytes], stamps: list[bytes], uniforms: Mapping[str, Any], clip: Region
    ) -> None:
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(*clip)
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
        font = font_for(text, face, pixels)
        left, top, right, bottom = font.getbbox(text, anchor=_BASELINE_START)
        return round(left), round(top), round(right), round(bottom)

    def write_text(
        self, text: str, face: Face, pixels: float, left: int, top: int, region: Region
    ) -> None:
        _, _, width, height = region
        image = Image.new("L", (width, height))
        font = font_for(text, face, pixels)
        ImageDraw.Draw(image).text((-left, -top), text, fill=255, font=font, anchor=_BASELINE_START)
        self._texture.write(image.tobytes(), viewport=region)

    def write_icon(self, name: str, region: Region) -> None:
        _, _, width, height = region
        with Image.open(ASSETS / "icons" / f"{name}.png") as icon:
            image = icon.getchannel("A").resize((width, height), Image.Resampling.HAMMING)
        self._texture.write(image.tobytes(), viewport=region)


@lru_cache(maxsize=2048)
def _advance(text: str, face: Face, pixels: float) -> float:
    """Return how far a text moves the pen, in pixels."""
    return font_for(text, face, pixels).getlength(text)


class _Quads:
    """Draws any number of quads with one shader, in one draw call.

    Each is sent once for each corner. Instancing would spare that, but software OpenGL takes every
    instance for a draw call of its own.
    """

    def __init__(self, context: arcade.ArcadeContext, fragment_shader: str) -> None:
        self._context = context
        shaders = ASSETS / "shaders"
        self._program = context.load_program(
            vertex_shader=shaders / "quad.vert", fragment_shader=shaders / fragment_shader
        )
        self._uniforms: Mapping[str, object] = {}  # as the shader last got them
        self._buffer = context.buffer(reserve=QUAD.size, usage="stream")
        self._indices = context.buffer(reserve=4)
        self._capacity = 0  # how many quads the indices are enough for
        inputs = ["in_ends", "in_form", "in_colour", "in_end_colour"]
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "4f 4f 4f 4f", inputs)],
            index_buffer=self._indices,
            mode=context.TRIANGLES,
        )

    def draw(self, quads: list[bytes], uniforms: Mapping[str, object]) -> None:
        if not quads:
            return
        self._set_uniforms(uniforms)
        if len(quads) > self._capacity:
            self._make_indices(capacity=2 * len(quads))
        _fill(self._buffer, b"".join([quad * _CORNERS for quad in quads]))
        context = self._context
        # The window's own alpha stays 1, or a compositor would let the desktop show through.
        context.blend_func = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ZERO,
            context.ONE,
        )
        with context.enabled(context.BLEND):
            self._geometry.render(self._program, vertices=len(quads) * len(_TRIANGLES))

    def _set_uniforms(self, uniforms: Mapping[str, object]) -> None:
        """Send the shader those of its values that have changed."""
        for name, value in uniforms.items():
            if value != self._uniforms.get(name):
                self._program[name] = value
        self._uniforms = uniforms

    def _make_indices(self, capacity: int) -> None:
        """List the corners of each triangle, for this many quads."""
        indices = [_CORNERS * quad + corner for quad in range(capacity) for corner in _TRIANGLES]
        _fill(self._indices, array("I", indices).tobytes())
        self._capacity = capacity


def _fill(buffer: Buffer, data: bytes) -> None:
    """Replace a buffer's contents. Orphaning spares a wait for the GPU to finish with the old."""
    buffer.orphan(size=len(data))
    buffer.write(data)
