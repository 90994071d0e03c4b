"""The figures on a paddle's card."""

import pytest

from pong import Settings
from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.ui.screens.cards import usual_scale


def power_of(name):
    return usual_scale(load_content(PaddleFile, name), Settings())


def test_power_counts_the_middle_of_the_paddle_for_more_than_its_tips():
    # From the middle out, in sixths, the scales are 1, 1, 1, 1.5, 2, 2.5 and 3.
    one_half = 5 * 1 + 4 * 1 + 3 * 1.5 + 2 * 2 + 1 * 2.5
    assert power_of("standard") == pytest.approx((6 * 1 + 2 * one_half) / 36)


def test_the_hammer_has_more_power_than_the_standard_paddle():
    assert power_of("hammer") > power_of("standard")
