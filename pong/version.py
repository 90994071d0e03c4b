"""The version, in a place that needs no package metadata."""

__version__ = "2.1.0"
