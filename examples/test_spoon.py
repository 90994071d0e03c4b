"""How to test a paddle's file."""

from pathlib import Path

import pytest

from pong import Vec2, deflect, load_paddle

SPOON = load_paddle(Path(__file__).with_name("spoon.toml"))


def test_it_is_fastest_half_way_to_a_tip():
    shot = deflect(0.5, Vec2(-480, 0), SPOON)
    assert shot.angle_degrees == pytest.approx(15)  # half of ±30°
    assert shot.scale == pytest.approx(3)  # all of the default max_scale


def test_it_is_short_but_no_slower():
    assert SPOON.length == 104
    assert SPOON.speed == load_paddle("standard").speed
