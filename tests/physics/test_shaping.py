"""Curves, a moving paddle, a paddle that faces any way, and rules of one's own."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import DeflectionSettings, Vec2, deflect

LEFTWARDS = Vec2(-400, 0)
PLAIN = DeflectionSettings(base_speed=400, cone_degrees=60, max_scale=2)
curves = st.lists(st.floats(0, 1), min_size=2, max_size=17)


@given(st.floats(-1, 1), st.floats(0, 178), st.floats(1, 10), st.floats(-1, 1))
def test_at_their_defaults_the_new_keys_change_no_bit(offset, cone, greatest, motion):
    settings = DeflectionSettings(cone_degrees=cone, max_scale=greatest)
    shot = deflect(offset, LEFTWARDS, settings, motion=motion)
    assert shot[1:3] == (offset * cone / 2, max(1, abs(offset) * greatest))


@pytest.mark.parametrize(
    ("offset", "angle", "scale"),
    [(0, 0, 2), (0.25, 5, 3), (-0.5, -10, 4), (0.75, 30, 2), (1, 50, 1)],
)
def test_curves_are_joined_by_straight_lines(offset, angle, scale):
    settings = DeflectionSettings(
        cone_degrees=100, max_scale=4, angle_curve=[0, 0.2, 1], scale_curve=[0.5, 1, 0]
    )
    assert deflect(offset, LEFTWARDS, settings)[1:3] == pytest.approx((angle, scale))


@pytest.mark.parametrize(
    ("offset", "motion", "angle"), [(0, 0.5, 10), (0.5, -1, 24.5), (1, 1, 89), (0, 7, 20)]
)
def test_a_moving_paddle_drags_the_shot(offset, motion, angle):
    settings = DeflectionSettings(cone_degrees=178, motion_degrees=20)
    assert deflect(offset, LEFTWARDS, settings, motion=motion).angle_degrees == angle


@given(st.floats(-1, 1), st.floats(-1, 1), curves, curves, st.floats(0, 90))
def test_any_shape_is_symmetric_and_sends_the_ball_back(offset, motion, angles, scales, drag):
    settings = DeflectionSettings(angle_curve=angles, scale_curve=scales, motion_degrees=drag)
    shot, mirrored = (deflect(s * offset, LEFTWARDS, settings, motion=s * motion) for s in (1, -1))
    assert shot.velocity == (mirrored.velocity.x, -mirrored.velocity.y)
    assert shot.velocity.x > 0
    assert 1 <= shot.scale <= 3 + 1e-12


@pytest.mark.parametrize("curve", [[1], [0] * 18, [0, 1.1], [0, True], "01", [0, math.nan]])
def test_a_bad_curve_is_refused(curve):
    with pytest.raises(ValueError, match="angle_curve"):
        DeflectionSettings(angle_curve=curve)


@pytest.mark.parametrize(
    ("facing", "expected"),
    [((1, 0), (692.82, -400)), ((0, -5), (-400, -692.82)), ((-1, 0), (-692.82, 400))],
)
def test_a_positive_angle_turns_anticlockwise_from_the_way_the_paddle_faces(facing, expected):
    shot = deflect(1, Vec2(0, 300), PLAIN, facing=Vec2(*facing))  # 800 px/s at 30°
    assert shot.velocity == pytest.approx(expected, abs=0.005)


def test_a_floor_mirrors_as_a_floor_does():
    mirror = DeflectionSettings(model="mirror")
    assert deflect(0, Vec2(300, 400), mirror, facing=Vec2(0, -1)).velocity == (300, -400)
    with pytest.raises(ValueError, match="along the paddle"):
        deflect(0, Vec2(300, 0), mirror, facing=Vec2(0, -1))
    with pytest.raises(ValueError, match="facing must be a direction"):
        deflect(0, Vec2(300, 0), mirror, facing=Vec2(0, 0))


def test_a_rule_sees_the_hit_and_is_rotated_and_flipped():
    hits = []
    shot = deflect(0.5, Vec2(9, 1), PLAIN, motion=-1, rule=lambda hit: hits.append(hit) or (30, 2))
    assert hits == [(0.5, (9, 1), -1, PLAIN)]
    assert shot.velocity == pytest.approx((-692.82, -400), abs=0.005)


def test_a_rule_is_clamped():
    assert deflect(0, LEFTWARDS, PLAIN, rule=lambda hit: (-200, 0.1))[1:3] == (-89, 1)


@pytest.mark.parametrize("answer", [None, 3, (1, 2, 3), ("a", "b"), (math.nan, 1), (0, 1e308)])
def test_nonsense_from_a_rule_gives_its_file_and_line(answer):
    def rule(hit):
        return answer

    with pytest.raises(
        ValueError, match=f"shaping.py, line {rule.__code__.co_firstlineno}: a rule"
    ):
        deflect(0, LEFTWARDS, PLAIN, rule=rule)


def test_a_rule_that_raises_gives_the_line_that_did():
    def rule(hit):
        return 1 / hit.offset, 1

    line = rule.__code__.co_firstlineno + 1
    with pytest.raises(ValueError, match=f"shaping.py, line {line}: ZeroDivisionError"):
        deflect(0, LEFTWARDS, PLAIN, rule=rule)
