import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.physics.maths import atan2, cos_sin, hypot

sizes = st.floats(-1e300, 1e300)


@given(st.floats(-720, 720))
def test_cosine_and_sine_agree_with_the_platforms(degrees):
    expected = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    assert cos_sin(degrees) == pytest.approx(expected, rel=0, abs=4e-15)


def test_a_huge_angle_is_reduced_exactly():
    assert cos_sin(360e15 + 64 * 45) == (1, 0)


@given(sizes | st.floats(-9, 9), sizes | st.floats(-9, 9))
def test_arctangent_and_length_agree_with_the_platforms(x, y):
    assert atan2(y, x) == pytest.approx(math.degrees(math.atan2(y, x)), rel=0, abs=1e-13)
    assert hypot(x, y) == pytest.approx(math.hypot(x, y), rel=1e-15, abs=1e-320)
