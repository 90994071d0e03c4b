"""This package has the players that need no device: the computer, and bots from files."""
