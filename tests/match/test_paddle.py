"""When a paddle meets a ball. The left one covers x 40 to 56, and y 300 to 420."""

import pytest

from pong import Match
from pong.match.events import Scored
from pong.physics.sweep import NEVER
from tests.helpers import ball, only, rally, run


def left_paddle():
    return Match().paddles[0]


@pytest.mark.parametrize(
    ("vx", "length", "touches"), [(-0.5, 0.5, True), (0, 120, False), (-480, 0, False)]
)
def test_a_paddle_of_any_length_touches_only_a_ball_that_is_coming(vx, length, touches):
    paddle = left_paddle()
    paddle.resize(length)
    assert paddle.touches(ball(60, 360, vx, 0)) is touches


def test_the_wait_for_a_hit_counts_from_now():
    coming = ball(165, 360, -100, 0)  # 100 px from touching
    assert left_paddle().time_to(coming) == 1
    assert left_paddle().time_to(coming, now=0.25) == 0.75


@pytest.mark.parametrize(
    ("start", "wait"),
    [
        ((148, 191, -100, 100), 0),  # a second later it is at (48, 291), just touching the tip
        ((148, 395, -100, -100), 0),  # it overlaps the tip, though it is moving away
        ((148, 391, -100, -100), 0),
        ((140, 200, -100, 100), 0),  # its centre is level with the paddle's back
        ((139, 200, -100, 100), NEVER),  # and here it is past it
        ((76, 0, -20, 145.5), NEVER),  # it would reach the tip a second later still, at x = 36
    ],
)
def test_a_ball_that_overlaps_is_hit_at_once_unless_it_is_past_the_back(start, wait):
    assert left_paddle().time_to(ball(*start), now=1) == wait


def test_a_ball_that_overlaps_has_missed_by_nothing():
    assert left_paddle().miss_of(ball(48, 295)).gap == 0


def test_of_two_equally_near_moments_a_miss_is_the_first():
    (goal,) = only(Scored, run(rally(ball(102, 281, -480, 0)), 30))
    assert goal.miss.position == (50, 281)


@pytest.mark.parametrize(("x", "vx"), [(60, -480), (1220, 480)])
def test_a_miss_is_measured_from_the_paddles_face_on(x, vx):
    match = rally(ball(x, 100, vx, 0))
    match.step(0, 0)
    assert match.flights[1].miss is not None


def test_a_return_forgets_a_near_miss():
    match = rally(ball(66, 360, -480, 0))
    far = left_paddle().miss_of(ball(48, 100))
    match.flights[1] = match.flights[1]._replace(miss=far)
    match.step(0, 0)
    assert (match.rally, match.flights[1].miss) == (1, None)


def test_a_paddles_capsule_runs_between_the_centres_of_its_tips():
    paddle = left_paddle()
    paddle.move_to(100)
    assert (paddle.start, paddle.end) == ((48, 48), (48, 152))
