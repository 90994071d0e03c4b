"""Everybody can see the game, in every arena and at every heat."""

import math

import pytest

from pong.content.arenas import Arena
from pong.content.challenges import Challenge
from pong.content.listing import every
from pong.content.palette import HIGH_CONTRAST, NIGHT, contrast, linear, warmed

# From Machado, Oliveira and Fernandes (2009), at full severity, for linear red, green and blue.
BLINDNESS = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}


def themes():
    looks = {place.look.theme for place in (*every(Arena), *every(Challenge))}
    return [HIGH_CONTRAST, NIGHT, *(warmed(each, heat) for each in looks for heat in (0, 0.5, 1))]


@pytest.mark.parametrize("ink", ["text", "quiet", "left", "right", "good", "bad"])
def test_balls_paddles_and_text_stand_out(ink):
    for theme in themes():
        assert contrast(getattr(theme, ink), theme.court) >= 4.5
        assert contrast(getattr(theme, ink), theme.panel) >= 4.5


@pytest.mark.parametrize("kind", BLINDNESS)
def test_the_sides_differ_with_colour_blindness(kind):
    def as_seen(colour):
        return [
            sum(map(math.prod, zip(row, linear(colour), strict=True))) for row in BLINDNESS[kind]
        ]

    for theme in themes():
        assert math.dist(as_seen(theme.left), as_seen(theme.right)) > 0.5  # black to white is 1.7
