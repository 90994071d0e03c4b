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


def test_a_plain_pair_counts_as_a_vector_on_either_side():
    pair = (3, 4)
    vector = Vec2(1, 2)
    results = [pair + vector, vector + pair, pair - vector, vector - pair]
    assert results == [(4, 6), (4, 6), (2, 2), (-2, -2)]
    assert {type(result) for result in results} == {Vec2}


@pytest.mark.parametrize("other", [Vec2(3, 4), (3, 4)])
def test_two_vectors_cannot_be_multiplied(other):
    with pytest.raises(TypeError, match="use dot"):
        Vec2(1, 2) * other


def test_a_failed_approx_shows_both_vectors():
    with pytest.raises(AssertionError) as failure:
        assert Vec2(400, 0) == pytest.approx(Vec2(401, 0))
    assert "400" in str(failure.value)
    assert "401" in str(failure.value)
    assert "representation of details failed" not in str(failure.value)
