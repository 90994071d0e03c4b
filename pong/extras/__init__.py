"""The rules of Dodge, Billiards and Ramps."""
