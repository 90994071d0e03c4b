"""Replays: recording a match, its file, and all that can be done with one and no window."""
