"""The checks of arenas, drills and rooms that `inspection.py` makes."""
