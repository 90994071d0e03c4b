from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.balance import survey
from benchmarks.soak import corner, soak
from pong import Match, Vec2
from pong.court import CENTRE, SERVE_DEGREES
from pong.match.events import Bounced
from pong.physics.path import trace
from pong.physics.vector import between
from pong.settings.presets import with_preset
from pong.settings.schema import SCHEMA
from tests.helpers import ball, only, tuned
from tests.slow import slow_except

LARGEST_RADIUS = 24 * 1.6  # the largest ball, made heavy
ARENAS = [name for name in SCHEMA["match.arena"].choices if name != "open"]


def match_in(arena):
    return Match(tuned(match={"arena": arena}))


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.long
def test_an_arena_is_the_same_from_both_sides(arena):
    shapes = {(each.start, each.end, each.radius) for each in match_in(arena).layout.bumpers}
    assert shapes or match_in(arena).view().goals
    assert {((1280 - a.x, a.y), (1280 - b.x, b.y), radius) for a, b, radius in shapes} == shapes


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.long
def test_every_serve_reaches_its_receiver_untouched(arena):
    scenery = match_in(arena).layout.scenery
    for degrees in range(-SERVE_DEGREES, SERVE_DEGREES + 1):
        serve = ball(*CENTRE, *Vec2(480, 0).rotated(degrees), radius=24)
        assert len(trace(serve, scenery, 56, 1224)) == 2


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.long
def test_every_gap_is_closed_or_lets_the_largest_ball_through(arena):
    for wall_or_bumper, bumper in combinations(match_in(arena).layout.scenery, 2):
        axis = [between(bumper.start, bumper.end, step / 50) for step in range(51)]
        gap = min(wall_or_bumper.clearance(*point) for point in axis) - bumper.radius
        assert gap <= 0 or gap > 2 * LARGEST_RADIUS or not 0 < bumper.y < 720


@pytest.mark.parametrize("arena", slow_except(["pillars", "pinball"], ARENAS))
@pytest.mark.long
def test_few_strong_shots_come_back_and_some_are_bank_shots(arena):
    back, banked = survey(arena)
    assert back <= 0.2
    assert banked >= 0.04 or match_in(arena).view().goals


@given(st.floats(0, 360), st.floats(-89, 89))
def test_a_bumper_always_sends_a_ball_away_and_across(facing, slant):
    match = match_in("pillars")
    normal = Vec2(1, 0).rotated(facing)
    leaving = match.layout.bumpers[0].bounce(ball(0, 0, *normal.rotated(slant) * -600), normal)
    assert leaving.dot(normal) >= 0
    assert leaving.length == pytest.approx(600)
    assert abs(leaving.x) >= 0.45 * 480


@pytest.mark.parametrize("seed", slow_except([0, 1, 2], range(12)))
@pytest.mark.long
def test_soak_at_the_corners_of_the_settings(seed):
    history = soak(corner(seed), seed, seconds=25)
    assert history
    assert history == soak(corner(seed), seed, seconds=25)


@pytest.mark.parametrize("arena", slow_except(["pinball"], ARENAS))
@pytest.mark.parametrize("seconds", [25, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.long
def test_soak_in_a_crowded_arena(arena, seconds):
    chaos = with_preset(tuned(), "chaos")
    chaos = chaos.replace({"arena": arena, "points_to_win": 99})
    met = {bounce.off for bounce in only(Bounced, soak(chaos, seed=1, seconds=seconds))}
    assert met | {"bumper"} == {"wall", "bumper", "ball"}
    assert "bumper" in met or not match_in(arena).view().bumpers
