from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scenes import deepest_overlap
from pong import DeflectionSettings, Match, Vec2
from pong.match.events import Bounced, PickedUp, Returned, Scored
from pong.match.power_ups import POWER_UPS, Effect, powered, size_and_mass
from pong.settings.schema import SCHEMA
from tests.helpers import ball, offer, only, rally, run, tuned

WALL = {"paddle": {"length": 400}, "accessibility": {"right_paddle": 170}}  # misses nothing


def lengths(match):
    return [paddle.bottom - paddle.top for paddle in match.paddles]


def endless(**tables):
    """A level rally between two still paddles."""
    return rally(ball(640, 360, -480, 0), **tables)


def test_every_kind_in_the_schema_has_its_row():
    assert tuple(POWER_UPS) == SCHEMA["power_ups.kinds"].choices


@pytest.mark.parametrize("base_speed", [480, 2000])
def test_a_pickup_goes_to_the_last_hitter_and_a_serve_takes_none(base_speed):
    match = endless(deflection={"base_speed": base_speed, "min_scale": 10, "max_scale": 10})
    offer(match, "long_paddle", 400, 360)
    assert only(PickedUp, run(match, 120 * 500 // base_speed)) == []  # past it, not yet returned
    assert only(PickedUp, run(match, 100)) == [PickedUp("left", "long_paddle", Vec2(400, 360))]
    assert (lengths(match), match.spawner.pickups) == ([180, 120], ())


def test_each_effect_ends_at_its_own_time():
    match = endless(power_ups={"effect_seconds": 5})
    match.grant("long_paddle", "left", match.balls[0])
    run(match, 240)
    match.grant("long_paddle", "right", match.balls[0])
    for ticks, expected in ((359, [180, 180]), (1, [120, 180]), (239, [120, 180]), (1, [120, 120])):
        run(match, ticks)
        assert lengths(match) == expected


def test_the_same_effect_renews_and_opposite_ones_multiply():
    match = endless()
    for kind, side in (("long_paddle", "left"), ("long_paddle", "left"), ("short_paddle", "right")):
        match.grant(kind, side, match.balls[0])
    assert lengths(match) == pytest.approx([120 * 1.5 * 0.7, 120])


@pytest.mark.parametrize(
    ("kind", "angle", "scale"), [("wide_cone", 36.5, 1.5), ("power_shot", 27.5, 1.875)]
)
def test_shot_power_ups_go_through_the_owners_deflection(kind, angle, scale):
    match = rally(ball(100, 330, -480, 0))
    match.grant(kind, "left", match.balls[0])
    (hit,) = only(Returned, run(match, 12))
    assert (hit.shot.angle_degrees, hit.shot.scale) == pytest.approx((angle, scale))
    assert match.paddles[1].deflection == match.settings.deflection


def test_shot_power_ups_stay_within_the_limits():
    extreme = DeflectionSettings(cone_degrees=170, min_scale=9, max_scale=9)
    limits = DeflectionSettings(cone_degrees=178, min_scale=10, max_scale=10)
    assert powered(extreme, ["wide_cone", "power_shot"]) == limits


def test_a_heavy_ball_scatters_another_and_then_is_itself_again():
    heavy = ball(500, 360, 480, 0)
    other = ball(700, 360, -480, 0)
    match = rally(heavy, other, power_ups={"effect_seconds": 1})
    match.grant("heavy_ball", "left", heavy)
    assert (heavy.radius, heavy.mass) == (14.4, 4)
    run(match, 30)
    assert other.vx == pytest.approx((-480 * (1 - 4) + 2 * 4 * 480) / 5)
    run(match, 90)
    assert (heavy.radius, heavy.mass, match.effects) == (9, 1, ())


@given(st.floats(450, 830), st.floats(24, 696), st.sampled_from([3, 9, 24]))
def test_multiball_splits_clear_of_everything(x, y, radius):
    match = rally(ball(x, y, 480, 0, radius))
    match.grant("multiball", "left", match.balls[0])
    assert len(match.balls) == 3
    assert deepest_overlap(match.world) < 1e-9
    assert all(flight.hitter == "left" for flight in list(match.flights.values())[1:])


def test_the_twins_of_a_multiball_meet():
    match = rally(ball(600, 250, 480, 0))
    match.grant("multiball", "left", match.balls[0])
    assert "ball" in [bounce.off for bounce in only(Bounced, run(match, 220))]


@pytest.mark.parametrize("cap", [1, 2, 12, 64])
@pytest.mark.long
def test_multiball_stops_at_the_cap(cap):
    match = endless(power_ups={"max_balls": cap})
    for _ in range(6):
        for each in list(match.balls):
            match.grant("multiball", "left", each)
    assert len(match.balls) == cap


@pytest.mark.parametrize(
    ("power_ups", "model", "expected"),
    [
        ({"enabled": False}, "vector", set()),
        ({"enabled": True, "kinds": []}, "vector", set()),
        ({"enabled": True, "kinds": ["wide_cone"]}, "vector", {"wide_cone"}),
        ({"enabled": True, "kinds": ["wide_cone", "long_paddle"]}, "mirror", {"long_paddle"}),
    ],
)
@pytest.mark.long
def test_only_wanted_and_useful_pickups_appear(power_ups, model, expected):
    match = Match(tuned(power_ups=power_ups | {"every_seconds": 1}, deflection={"model": model}), 1)
    seen = set()
    for _ in range(1500):
        match.step(0, 0)
        seen.update(pickup.kind for pickup in match.spawner.pickups)
    assert seen == expected


def test_each_heavy_ball_keeps_its_own_time():
    match = rally(ball(500, 100, 480, 0), ball(500, 600, 480, 0))
    for each in (*match.balls, match.balls[0]):
        match.grant("heavy_ball", "left", each)
    assert [each.mass for each in match.balls] == [4, 4]


def test_an_effect_ends_with_its_ball():
    match = rally(ball(5, 50, -480, 0), ball(500, 600, 480, 0))
    match.grant("heavy_ball", "left", match.balls[0])
    match.grant("long_paddle", "left", match.balls[0])
    run(match, 3)
    assert [effect.kind for effect in match.effects] == ["long_paddle"]


@pytest.mark.long
def test_a_fourth_pickup_replaces_the_oldest():
    match = Match(tuned(power_ups={"enabled": True, "every_seconds": 1}), 1)
    seen = []
    for _ in range(900):
        match.serve(ball(640, 20, 480, 0))  # a serve takes none
        match.step(0, 0)
        seen += [pickup for pickup in match.spawner.pickups if pickup not in seen]
    assert len(seen) > 4
    assert list(match.spawner.pickups) == seen[-3:]


@pytest.mark.parametrize(("handicap", "longest"), [(100, 540), (150, 600)])
def test_a_long_paddle_never_shuts_the_goal(handicap, longest):
    match = endless(paddle={"length": 400}, accessibility={"left_paddle": handicap})
    match.grant("long_paddle", "left", match.balls[0])
    assert lengths(match) == [longest, 400]


def offered(match, seconds):
    """Each pickup that appears while nobody takes any, with the tick on which it did."""
    seen = {}
    for _ in range(seconds * 120):
        match.serve(ball(640, 20, 480, 0))
        match.step(0, 0)
        for pickup in match.spawner.pickups:
            seen.setdefault(pickup, match.tick)
    return seen


@pytest.mark.long
def test_the_first_pickup_is_a_multiball_after_four_seconds_of_play():
    seen = offered(Match(tuned(power_ups={"enabled": True}), 1), 5)
    assert [(pickup.kind, tick) for pickup, tick in seen.items()] == [("multiball", 480)]


@pytest.mark.long
def test_pickups_stay_clear_of_the_serve_and_of_bumpers():
    match = Match(
        tuned(power_ups={"enabled": True, "every_seconds": 1}, match={"arena": "pillars"}), 1
    )
    spots = [pickup.position for pickup in offered(match, 60)]
    assert len(spots) > 50
    assert min((spot - (640, 360)).length for spot in spots) > 84
    assert min(each.clearance(*spot) for spot in spots for each in match.layout.bumpers) > 42


@pytest.mark.long
def test_multiball_is_not_offered_when_it_could_add_no_ball():
    match = Match(tuned(power_ups={"enabled": True, "every_seconds": 1, "max_balls": 1}), 1)
    assert len({pickup.kind for pickup in offered(match, 40)} - {"multiball"}) == 5
    assert "multiball" not in {pickup.kind for pickup in offered(match, 10)}


@pytest.mark.long
def test_once_a_ball_has_split_other_pickups_get_their_turn():
    following = set()
    for seed in range(8):
        match = rally(ball(70, 360, -480, 0), seed=seed, power_ups={"enabled": True})
        offer(match, "multiball", 200, 360)
        assert only(PickedUp, run(match, 60))
        following.add(next(iter(offered(match, 4))).kind)
    assert len(following) > 1


@pytest.mark.parametrize("speed", [480, 900, 1300])
@pytest.mark.parametrize("x", [450, 640, 800])
@pytest.mark.long
def test_the_balls_of_a_multiball_arrive_one_after_another(x, speed):
    match = rally(ball(x, 150, speed, 0))
    match.paddles[1].move_to(660)
    match.grant("multiball", "left", match.balls[0])
    arrivals = [goal.tick / 120 for goal in only(Scored, run(match, 420))]
    assert len(arrivals) == 3
    assert min(later - sooner for sooner, later in pairwise(arrivals)) > 0.3


@pytest.mark.parametrize(("hits", "left"), [(0, 3), (1, 1), (2, 3)])
def test_an_extra_ball_bursts_at_its_last_hit(hits, left):
    match = rally(ball(640, 360, 480, 0), power_ups={"extra_ball_hits": hits}, **WALL)
    match.grant("multiball", "left", match.balls[0])
    returns = only(Returned, run(match, 340))
    assert (len(returns), len(match.balls), match.score) == (3, left, (0, 0))
    assert [hit.burst for hit in returns] == [False, hits == 1, hits == 1]


def test_the_last_ball_in_play_never_bursts():
    match = rally(ball(640, 360, 480, 0), **WALL)
    match.grant("multiball", "left", match.balls[0])
    match.balls[0].position = Vec2(1279, 20)
    assert len(only(Returned, run(match, 340))) == 2
    assert (len(match.balls), match.score) == (1, (1, 0))


@pytest.mark.parametrize(("y", "taken"), [(341, False), (339, True), (381, True)])
def test_a_shot_from_the_middle_third_takes_no_pickup(y, taken):
    match = rally(ball(70, y, -480, 0), power_ups={"aimed_only": True})
    offer(match, "long_paddle", 130, y)
    assert bool(only(PickedUp, run(match, 40))) == taken


def test_a_pickup_is_reported_and_its_effect_knows_its_times():
    match = rally(ball(600, 100, 480, 0), ball(66, 360, -480, 0))
    offer(match, "short_paddle", 100, 360)
    (taken,) = only(PickedUp, match.step(0, 0))
    assert (taken.tick, taken.ball) == (1, 2)
    assert match.effects == (("short_paddle", "left", 1, 1 + 12 * 120, 0),)
    assert match.effects[0].target == "right"


def test_a_pickup_appears_only_if_power_ups_are_on():
    for enabled in (False, True):
        match = endless(power_ups={"enabled": enabled})
        match.spawner.wait = 1
        match.step(0, 0)
        assert bool(match.spawner.pickups) == enabled


def test_a_heavy_ball_is_heavier_than_it_was_and_no_other_ball_is():
    match = rally(ball(500, 100, 480, 0, mass=2), ball(500, 600, 480, 0))
    match.grant("heavy_ball", "left", match.balls[0])
    match.grant("heavy_ball", "right", match.balls[0])
    assert [each.mass for each in match.balls] == [8, 1]


def test_effects_on_one_ball_multiply():
    heavy = Effect("heavy_ball", "left", starts=0, ends=9, ball=1)
    assert size_and_mass(1, [heavy, heavy]) == pytest.approx((2.56, 16))


def test_the_middle_third_includes_its_edges():
    assert not Match().rules.takes_pickups(1 / 3)
