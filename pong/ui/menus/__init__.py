"""Menus, their widgets, the hints under a screen and the notices over it."""
