"""The window and everything in it: the only part of the project that imports arcade."""

import pyglet

# Checking for errors after every OpenGL call doubles a frame's cost. Set before arcade loads.
pyglet.options.debug_gl = False
