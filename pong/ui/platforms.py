"""All that is particular to Windows, macOS or X11. docs/platforms.md says why each is needed."""

import ctypes
import sys
from typing import Any


class Platform:
    """What the window asks of the system, where pyglet has no answer or a wrong one."""

    def pointer(self, window: Any) -> tuple[float, float] | None:
        """Where the pointer is, even outside the window, in the terms of its mouse events."""
        return None


class X11(Platform):
    def pointer(self, window: Any) -> tuple[float, float] | None:
        from pyglet.libs.x11 import xlib

        x, y, unused = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
        answers = (xlib.Window(), xlib.Window(), unused, unused, x, y, ctypes.c_uint())
        if not xlib.XQueryPointer(window._x_display, window._view, *map(ctypes.byref, answers)):
            return None  # it is on another X screen
        return x.value / window._scale, window.height - 1 - y.value / window._scale


def current() -> Platform:
    return {"linux": X11}.get(sys.platform, Platform)()
