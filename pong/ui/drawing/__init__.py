"""Shapes, text and colours, drawn in court coordinates and sharp at any size."""
