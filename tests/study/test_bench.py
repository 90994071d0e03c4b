import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong import Ball, Capsule, Match, Settings, Vec2
from pong.match.rules import Rules
from pong.physics.path import points
from pong.settings.presets import with_preset
from pong.study.bench import REACH, Bench


def bench_for(changes):
    return Bench(Rules.of(Settings().replace(changes)))


@settings(max_examples=25)
@given(
    st.sampled_from(["vector", "linear", "segments", "mirror"]),
    st.floats(-REACH, REACH),
    st.floats(-60, 60),
)
def test_a_fired_ball_follows_the_drawn_path_to_its_end(model, place, incoming_degrees):
    bench = bench_for({"deflection.model": model})
    bench.place = place
    bench.incoming_degrees = incoming_degrees
    path = points(bench.path(bench.in_a_match(bench.shot)))
    legs = [Capsule(start, end) for start, end in pairwise(path)]
    bench.fire()
    (fired,) = bench.world.balls
    while bench.world.balls:
        assert min(leg.clearance(*fired.position) for leg in legs) < 1e-5
        bench.step()
    assert math.dist(fired.position, path[-1]) < 13


def test_past_the_tip_the_offset_is_clamped():
    bench = bench_for({})
    bench.place = REACH
    assert (bench.hit.offset, bench.shot.offset) == (1, 1)


def test_the_bench_has_the_players_own_paddle_and_ball():
    bench = bench_for({"paddle.length": 200, "accessibility.left_paddle": 50, "ball.radius": 14})
    assert bench.contact_at(0.5) == (40 + 16 + 14, 360 - 25)
    assert bench.seconds_to_cross(bench.shot_at(0)) == (1280 - 2 * 70) / 480


def test_the_bench_shows_what_a_match_does_to_a_steep_shot():
    wild = with_preset(Settings(), "wild")
    bench = Bench(Rules.of(wild))
    match = Match(wild)
    bench.place = 1
    match.serve(Ball(bench.contact_at(1) + Vec2(1, 0), Vec2(-400, 0)))
    match.step(0, 0)
    assert bench.shot.velocity.x == pytest.approx(20.94, abs=0.01)  # 1200 cos 89°
    assert bench.in_a_match(bench.shot) == match.balls[0].velocity
    assert bench.seconds_to_cross(bench.shot) == 1150 / 180
