"""Measuring the game with no window."""
