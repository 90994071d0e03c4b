import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Vec2


def test_arithmetic_is_a_vectors_and_not_a_tuples():
    assert 2 * Vec2(1, 2) == Vec2(1, 2) * 2 == Vec2(1, 2) + Vec2(1, 2) == (2, 4)
    assert -Vec2(6, 8) / 2 == (-3, -4)
    assert Vec2(3, 4).length == 5


@pytest.mark.parametrize(
    ("degrees", "expected"),
    [(90, (-4, 3)), (180, (-3, -4)), (-90, (4, -3)), (720, (3, 4)), (60, (-1.9641, 4.5981))],
)
def test_rotation_is_anticlockwise_with_y_up(degrees, expected):
    assert Vec2(3, 4).rotated(degrees) == pytest.approx(expected, abs=1e-4)


@given(st.floats(-1000, 1000))
def test_rotation_keeps_length_and_can_be_undone(degrees):
    turned = Vec2(3, 4).rotated(degrees)
    assert turned.length == pytest.approx(5)
    assert turned.rotated(-degrees) == pytest.approx((3, 4))
