from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Vec2
from pong.extras.ramps import BALL_RADIUS, GRAVITY, LINE_RADIUS, MOST_SEGMENTS, Ramps
from tests.slow import examples

CLEARANCE = BALL_RADIUS + LINE_RADIUS


def course(points, drop, keep=0.9):
    game = Ramps(keep)
    game.clear()
    game.draw([Vec2(*point) for point in points])
    game.drop(Vec2(*drop))
    return game


def energy(ball):
    return ball.velocity.dot(ball.velocity) / 2 - GRAVITY.y * ball.y


def first_bounce(game):
    while not game.bounces:
        game.step()
    for _ in range(5):
        game.step()
    return game.last_bounce


def come_to_rest(game):
    """Step until the ball has been perfectly still for half a second, never gaining energy."""
    still = 0
    for _ in range(120 * 90):
        before = energy(game.ball)
        position = game.ball.position
        game.step()
        assert energy(game.ball) <= before + 1e-6
        resting = game.ball.velocity == (0, 0) and (game.ball.position - position).length < 1e-9
        still = still + 1 if resting else 0
        if still == 60:
            assert game.world.capped_steps == 0
            return game.ball
    pytest.fail("the ball never came to rest")


def test_free_fall_is_half_g_t_squared():
    game = course([], drop=(100, 50))
    for _ in range(120):
        game.step()
    assert game.ball.y == pytest.approx(50 + GRAVITY.y / 2)


@pytest.mark.parametrize("tilt", [10, 45])
def test_a_bounce_is_a_mirror_that_keeps_a_share_of_the_speed(tilt):
    along = Vec2(200, 0).rotated(tilt)
    bounce = first_bounce(course([Vec2(400, 400) - along, Vec2(400, 400) + along], drop=(400, 100)))
    assert bounce.angles == pytest.approx((tilt, tilt, tilt))
    assert bounce.outgoing == pytest.approx(
        Vec2(0, -0.9 * bounce.incoming.length).rotated(2 * tilt), abs=1e-6
    )


@pytest.mark.parametrize("ends_y", [400, 200, 550], ids=["flat", "right-angled hollow", "ridge"])
def test_the_joint_of_two_lines_is_one_bounce(ends_y):
    game = course([(200, ends_y), (400, 400), (600, ends_y)], drop=(400, 100))
    bounce = first_bounce(game)
    assert game.bounces == 1
    assert bounce.outgoing == pytest.approx(bounce.incoming * -0.9, abs=1e-6)


def test_it_rests_on_the_flat_without_sinking():
    ball = come_to_rest(course([(100, 400), (700, 400)], drop=(400, 100)))
    assert ball.position == pytest.approx((400, 400 - CLEARANCE), abs=1e-6)


def test_it_rolls_down_a_slope_with_no_bounce():
    game = course([(100, 200), (500, 500)], drop=(180 + 0.6 * CLEARANCE, 260 - 0.8 * CLEARANCE))
    for _ in range(60):
        game.step()
    assert game.bounces == 0
    assert game.ball.velocity.length == pytest.approx(900 * (0.6 - 0.06 * 0.8) * 0.5, rel=1e-3)


@pytest.mark.parametrize("half_width", [25, 150, 400])
def test_it_rests_at_the_bottom_of_a_hollow(half_width):
    vee = [(450 - half_width, 300), (450, 600), (450 + half_width, 300)]
    ball = come_to_rest(course(vee, drop=(450 + half_width / 3, 320)))
    assert ball.x == pytest.approx(450, abs=1e-3)


@examples(quick=4, slow=12)
@given(
    st.lists(st.floats(400, 600), min_size=3, max_size=30),
    st.sampled_from([0, 0.5, 0.9]),
    st.floats(150, 750),
)
def test_on_any_ground_it_comes_to_rest_above_the_lines(heights, keep, x):
    ground = [(100 + 700 * step / (len(heights) - 1), y) for step, y in enumerate(heights)]
    game = course([(100, 50), *ground, (800, 50)], drop=(x, 200), keep=keep)
    ball = come_to_rest(game)
    nearest = min(line.clearance(*ball.position) for line in game.world.obstacles)
    assert nearest == pytest.approx(BALL_RADIUS, abs=1e-5)


def test_the_first_course_lands_in_the_cup():
    game = Ramps()
    game.drop()
    come_to_rest(game)
    assert game.in_cup


def test_undo_takes_back_a_stroke_or_a_clearing():
    game = Ramps()
    first = list(game.strokes)
    game.draw([Vec2(0, 0), Vec2(50, 50)])
    game.clear()
    game.undo()
    assert len(game.strokes) == len(first) + 1
    game.undo()
    assert game.strokes == first


def test_a_new_course_moves_the_cup_below_the_ball():
    game = Ramps()
    old = game.cup
    game.new_course(Random(1))
    assert (game.strokes, len(game.world.obstacles)) == ([], 3)
    assert game.cup != old
    assert game.cup[0].y > game.drop_point.y


def test_a_stroke_is_cut_at_the_cap():
    game = Ramps()
    assert not game.draw([Vec2(step % 1000, step // 1000) for step in range(2 * MOST_SEGMENTS)])
    assert game.segments_left == 0
    assert not game.draw([Vec2(0, 0), Vec2(9, 9)])


def test_a_fast_graze_of_a_steep_line_is_a_bounce_and_loses_nothing_at_one():
    game = course([(380, 200), (400, 600), (420, 200)], drop=(402, 100), keep=1)
    before = energy(game.ball)
    for _ in range(120):
        game.step()
    assert game.bounces > 0
    assert energy(game.ball) == pytest.approx(before)


@pytest.mark.parametrize("y", [600, 400], ids=["inside", "above"])
def test_dropping_the_ball_straight_into_the_cup_is_no_win(y):
    game = Ramps()
    game.drop(Vec2(1050, y))
    come_to_rest(game)
    assert (game.ball.x, game.in_cup) == (1050, False)
