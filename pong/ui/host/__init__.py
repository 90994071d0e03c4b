"""The desktop: window, GPU, fonts, sound and devices. Only this imports arcade and pyglet."""

import gc
from contextlib import suppress

import pyglet

from pong.ui.host.platforms import PLATFORM

# Spares a check for errors after every OpenGL call. It must be set before arcade loads.
pyglet.options.debug_gl = False

# Nearly all that this import makes lasts for good, so looking for garbage in it only takes time.
gc.disable()
# Importing arcade opens the sound device. If a library is missing, `open_window` says which.
with PLATFORM.opening_sound(), suppress(ImportError):
    import arcade  # noqa: F401
gc.freeze()
gc.enable()
