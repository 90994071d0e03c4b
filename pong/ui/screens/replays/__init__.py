"""Keeping, listing, watching and taking over replays."""
