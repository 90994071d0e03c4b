"""Vectors, the deflection and the one collision loop. Nothing here knows of a window."""
