"""The window and everything in it: the only part of the project that imports arcade."""

import pyglet

# Spares a check for errors after every OpenGL call. It must be set before arcade loads.
pyglet.options.debug_gl = False
