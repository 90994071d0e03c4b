"""This package has the rules of Dodge, Billiards and Ramps."""
