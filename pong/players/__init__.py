"""Whoever moves a paddle without a device: the computer, and bots from files."""
