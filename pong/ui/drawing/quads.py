"""Any number of quads in one draw call."""

import struct
from collections.abc import Mapping
from pathlib import Path

import arcade
from arcade.gl import BufferDescription

QUAD = struct.Struct("16f")  # the four inputs of quad.vert


class Quads:
    def __init__(self, context: arcade.ArcadeContext, fragment_shader: str) -> None:
        self.waiting = bytearray()
        self._context, here = context, Path(__file__).parent
        self._program = context.load_program(
            vertex_shader=here / "quad.vert", fragment_shader=here / fragment_shader
        )
        self._buffer = context.buffer(reserve=QUAD.size, usage="stream")
        corners = context.buffer(data=struct.pack("8f", 0, 0, 1, 0, 0, 1, 1, 1))
        inputs = ["in_ends", "in_form", "in_colour", "in_end_colour"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["in_corner"]),
                BufferDescription(self._buffer, "4f 4f 4f 4f", inputs, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

    def draw(self, uniforms: Mapping[str, object]) -> None:
        if not self.waiting:
            return
        context = self._context
        for name, value in uniforms.items():
            self._program[name] = value
        self._buffer.orphan(size=len(self.waiting))
        self._buffer.write(bytes(self.waiting))
        # The window's own alpha stays 1, or a compositor would let the desktop show through.
        context.blend_func = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ZERO,
            context.ONE,
        )
        with context.enabled(context.BLEND):
            self._geometry.render(self._program, instances=len(self.waiting) // QUAD.size)
        self.waiting.clear()
