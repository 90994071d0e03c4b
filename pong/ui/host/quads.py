"""Any number of quads in one draw call."""

import struct
from array import array
from collections.abc import Mapping
from pathlib import Path

import arcade
from arcade.gl import Buffer, BufferDescription

QUAD = struct.Struct("16f")  # the four inputs of quad.vert
_TRIANGLES = (0, 1, 2, 2, 1, 3)  # by the corners' numbers


class Quads:
    """Each quad is sent once for each corner. Instancing would spare that, but software OpenGL
    takes every instance for a draw call of its own."""

    def __init__(self, context: arcade.ArcadeContext, fragment_shader: str) -> None:
        self.waiting: list[bytes] = []
        self._context, here = context, Path(__file__).parent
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

    def draw(self, uniforms: Mapping[str, object]) -> None:
        if not self.waiting:
            return
        context, count = self._context, len(self.waiting)
        for name, value in uniforms.items():
            if value != self._uniforms.get(name):
                self._program[name] = value
        self._uniforms = uniforms
        if count > self._room:
            self._room = 2 * count
            indices = [4 * quad + corner for quad in range(self._room) for corner in _TRIANGLES]
            _fill(self._indices, array("I", indices).tobytes())
        _fill(self._buffer, b"".join([quad * 4 for quad in self.waiting]))
        # The window's own alpha stays 1, or a compositor would let the desktop show through.
        context.blend_func = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ZERO,
            context.ONE,
        )
        with context.enabled(context.BLEND):
            self._geometry.render(self._program, vertices=count * len(_TRIANGLES))
        self.waiting.clear()


def _fill(buffer: Buffer, data: bytes) -> None:
    buffer.orphan(size=len(data))
    buffer.write(data)
