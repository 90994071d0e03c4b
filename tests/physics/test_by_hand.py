"""Cases of the shot and the collision that are worked out by hand, at the edges of each rule."""

import math

import pytest

from pong import DeflectionSettings, Vec2, collide, contact_offset, deflect, remap
from pong.physics.deflection import along_curve
from pong.physics.elastic import line_of_centres, reflect, slide, slowed
from pong.physics.sweep import CREEP
from tests.helpers import ball

LEFTWARDS = Vec2(-480, 0)


def test_a_curve_is_straight_between_its_points():
    values = [along_curve([0.2, 1, 0.6], place) for place in (0, 0.25, 0.5, 0.75, 1)]
    assert values == pytest.approx([0.2, 0.6, 1, 0.8, 0.6])


def test_remap_keeps_the_place_in_a_range():
    assert remap(13, 10, 22, 100, 60) == 90  # a quarter of the way


@pytest.mark.parametrize(("motion", "angle"), [(0.5, 10), (7, 20), (-7, -20)])
def test_motion_drags_a_shot_no_further_than_full_speed_does(motion, angle):
    settings = DeflectionSettings(motion_degrees=20)
    assert deflect(0, LEFTWARDS, settings, motion=motion).angle_degrees == angle


def test_an_offset_stops_at_the_tips():
    assert [contact_offset(y, 100, 200) for y in (0, 125, 300)] == [1, 0.5, -1]
    assert [deflect(at, LEFTWARDS, DeflectionSettings()).offset for at in (7, -7)] == [1, -1]


def test_unequal_balls_share_the_change_by_mass():
    # They close at 4 and part at 2. Of that change of 6, the lighter ball takes three fifths.
    light = ball(0, 0, 3, 7, mass=2)
    heavy = ball(18, 0, -1, 0, mass=3)
    light_after, heavy_after = collide(light, heavy, 0.5)
    assert (*light_after, *heavy_after) == pytest.approx((-0.6, 7, 1.4, 0))


def test_even_slow_balls_swap_velocities():
    assert collide(ball(0, 0, 0.5, 0), ball(18, 0)) == ((0, 0), (0.5, 0))


def test_the_line_of_centres_points_at_the_first_ball():
    assert line_of_centres(ball(13, 24), ball(10, 20)) == pytest.approx((0.6, 0.8))
    assert line_of_centres(ball(11, 20), ball(10, 20)) == (1, 0)
    assert line_of_centres(ball(10, 20), ball(10, 20)) == (-1, 0)


def test_a_reflection_off_a_slope():
    # The velocity has -10 along the normal, so 20 times the normal is added to it.
    normal = Vec2(0.6, 0.8)
    assert reflect(Vec2(-10, -5), normal) == pytest.approx((2, 11))
    assert reflect(Vec2(-10, -5), normal, keep=0.5) == pytest.approx((1, 5.5))


@pytest.mark.parametrize(("vy", "after"), [(20, (100, 0)), (0.5, (100, 0)), (-20, (100, -20))])
def test_a_ball_slides_only_if_it_is_heading_into_the_surface(vy, after):
    assert slide(Vec2(100, vy), Vec2(0, -1)) == after


def test_grip_takes_a_share_of_the_speed_into_the_surface():
    assert slide(Vec2(100, 20), Vec2(0, -1), grip=0.25) == pytest.approx((95, 0))


def test_a_ball_that_moves_along_a_surface_is_left_alone_however_slow():
    assert slide(Vec2(CREEP / 2, 0), Vec2(0, -1)) == (CREEP / 2, 0)


def test_friction_takes_speed_away_and_stops_a_creeping_ball():
    assert slowed(Vec2(30, 40), 10) == pytest.approx((24, 32))
    assert slowed(Vec2(30, 40), 60) == (0, 0)
    assert slowed(Vec2(CREEP, 0), 0) == (0, 0)


@pytest.mark.parametrize("name", ["ball_y", "top", "bottom"])
def test_contact_offset_names_a_number_that_is_not_finite(name):
    numbers = {"ball_y": 150, "top": 100, "bottom": 200}
    with pytest.raises(ValueError, match=f"^{name} "):
        contact_offset(**numbers | {name: math.nan})


@pytest.mark.parametrize("name", ["value", "from_start", "from_end", "to_start", "to_end"])
def test_remap_names_a_number_that_is_not_finite(name):
    numbers = {"value": 1, "from_start": 0, "from_end": 2, "to_start": 0, "to_end": 4}
    with pytest.raises(ValueError, match=f"^{name} "):
        remap(**numbers | {name: math.nan})


def test_a_paddle_is_taken_to_be_still():
    assert deflect(0, LEFTWARDS, DeflectionSettings(motion_degrees=20)).angle_degrees == 0


@pytest.mark.parametrize(
    ("incoming", "motion", "message"),
    [
        (LEFTWARDS, math.nan, "^motion "),
        (Vec2(math.nan, 0), 0, "^the incoming velocity "),
        (Vec2(0, 480), 0, "^the incoming velocity has no x, .* send it back$"),
    ],
)
def test_deflect_names_what_it_cannot_use(incoming, motion, message):
    with pytest.raises(ValueError, match=message):
        deflect(0, incoming, DeflectionSettings(), motion=motion)
