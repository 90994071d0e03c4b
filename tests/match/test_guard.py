import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong import Match, Shot, Vec2
from pong.match.arenas import Bumper
from pong.match.events import Returned, Scored
from pong.match.guard import flattened
from pong.physics.world import TICK
from tests.helpers import ball, only, rally, run, tuned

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
@pytest.mark.long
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


def test_the_guards_limits_follow_from_the_settings():
    # A level ball crosses the 1,150 px between its two hits in 287.5 ticks.
    guard = Match(tuned()).layout.guard
    assert (guard.least_vx, guard.overdue_ticks) == (216, 661)


@pytest.mark.parametrize(
    ("tables", "rule", "scale"),
    [
        ({"deflection": {"max_scale": 1}}, None, 3),
        ({"deflection": {"max_scale": 5, "scale_curve": [1, 0]}}, None, 5),
        ({"power_ups": {"enabled": True}}, None, 3.75),
        ({"match": {"rally_speedup": 0.1}}, None, 4.8),
        ({}, lambda hit: (0, 1), 10),
        (
            {"deflection": {"model": "mirror"}, "match": {"rally_speedup": 0.1, "max_speedup": 3}},
            None,
            3,
        ),
    ],
)
def test_the_cap_is_the_fastest_shot_and_at_least_three_times_base_speed(tables, rule, scale):
    guard = Match(tuned(**tables), rule=rule).layout.guard
    assert guard.top_speed == pytest.approx(480 * scale)
    assert guard.top_speed >= 480 * scale


@pytest.mark.parametrize(
    ("before", "age_ticks", "velocity"),
    [
        ((600, 0, 0, 360), 0, (-216, 288)),  # an upright ball leaves the centre
        ((700, 0, 0, -360), 0, (216, -288)),
        ((700, 0, -100, 0), 0, (-216, 0)),
        ((700, 0, 900, 1200), 0, (864, 1152)),  # from 1,500 px/s to the cap of 1,440
        ((880, 0, 300, 400), 661, (300, 400)),  # not yet overdue
        ((880, 0, 300, 400), 728, (400, 300)),  # 400 px to go, and a second until tick 848
        ((400, 0, -300, 400), 728, (-400, 300)),
        ((1275, 0, 300, 400), 900, (600, 0)),  # past the deadline, it is given one tick
        ((400, 0, 300, 400), 900, (960, 0)),  # but never more than twice the base speed
    ],
)
def test_the_guard_holds_a_ball_to_its_limits(before, age_ticks, velocity):
    held = ball(*before)
    Match(tuned()).layout.guard.enforce(held, age_ticks)
    assert held.velocity == pytest.approx(velocity)
    assert held.ghost is (age_ticks > 661)


@pytest.mark.parametrize("forward", [1, -1])
def test_an_upright_shot_leaves_the_way_that_its_paddle_faces(forward):
    upright = Shot(1, 90, 1, Vec2(0, 360))
    assert Match(tuned()).layout.guard.leaving(upright, forward) == (216 * forward, 288)


def test_an_unguarded_ball_may_lie_still():
    match = rally(ball(600, 300), ball(600, 400))
    match.unguarded = frozenset({1})
    match.step(0, 0)
    assert [each.vx for each in match.balls] == [0, -216]


def test_a_velocity_that_is_just_fast_enough_across_is_untouched():
    assert flattened(Vec2(300, 1e-9), 300, 1) == (300, 1e-9)
