"""The version, in a place that needs no package metadata."""

__version__ = "2.0.0"
