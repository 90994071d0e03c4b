"""Choosing a drill, and playing it."""
