"""Hosting, joining and playing a game with another machine."""
