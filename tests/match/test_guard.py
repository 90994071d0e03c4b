import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong import Vec2
from pong.match.arenas import Bumper
from pong.match.events import Returned, Scored
from pong.physics.world import TICK
from tests.helpers import ball, only, rally, run

CROSSING = 1168  # px between the paddles' faces


def seconds_to_arrive(match):
    start = match.tick
    while not only(Returned | Scored, match.step(0, 0)):
        assert match.tick < 10_000
    return (match.tick - start) * TICK


@settings(max_examples=25)
@given(st.floats(292, 428), st.sampled_from([100, 480, 2000]), st.sampled_from([1, 3, 10]))
def test_the_steepest_shots_arrive_within_three_crossings(y, base_speed, max_scale):
    deflection = {"cone_degrees": 178, "base_speed": base_speed, "max_scale": max_scale}
    match = rally(ball(70, y, -base_speed, 0), deflection=deflection)
    seconds_to_arrive(match)
    assert seconds_to_arrive(match) <= 3 * CROSSING / base_speed


@pytest.mark.parametrize("model", ["vector", "segments"])
@pytest.mark.parametrize("y", range(294, 427, 12))
def test_an_ordinary_shot_is_never_touched(model, y):
    match = rally(ball(70, y, -480, 0), deflection={"model": model})
    (hit,) = only(Returned, run(match, 6))
    while match.balls[0].x < 1190:
        assert (match.balls[0].vx, abs(match.balls[0].vy)) == (
            hit.shot.velocity.x,
            abs(hit.shot.velocity.y),
        )
        match.step(0, 0)


def test_a_ball_stopped_dead_gets_going_again():
    first = ball(600, 300, 400, 0)
    match = rally(first, ball(618, 300, 0, 400))
    run(match, 60)
    assert abs(first.x - 600) > 100


def test_a_ball_caught_between_bumpers_still_gets_out_in_time():
    match = rally(ball(640, 360, 480, 0))
    match.world.obstacles += [
        Bumper(Vec2(x, 0), Vec2(x, 720), 5, match.layout.guard) for x in (500, 780)
    ]
    assert CROSSING / 480 < seconds_to_arrive(match) <= 3 * CROSSING / 480
    assert not match.balls[0].ghost


def test_a_knocked_ball_is_held_to_the_fastest_shot():
    light = ball(640, 360, -1400, 0)
    run(rally(light, ball(600, 360, 1400, 0, mass=4)), 3)  # the knock alone gives 3,080
    assert light.velocity == pytest.approx((1440, 0))


def test_a_return_reports_the_velocity_that_the_guard_leaves_it():
    (hit,) = only(Returned, run(rally(ball(70, 300, -480, 0), deflection={"cone_degrees": 178}), 6))
    assert (hit.velocity.x, hit.velocity.length) == pytest.approx((0.45 * 480, 1440))


def test_the_cap_never_slows_the_fastest_shot():
    fastest = {"match": {"rally_speedup": 0.5}, "power_ups": {"enabled": True}}
    match = rally(ball(70, 300, -480, 0), **fastest)
    match.rally = 5
    match.grant("power_shot", "left", match.balls[0])
    (hit,) = only(Returned, run(match, 6))
    assert hit.velocity.length == pytest.approx(480 * 3 * 1.25 * 1.6)
