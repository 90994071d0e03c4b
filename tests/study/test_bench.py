import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong import DeflectionSettings
from pong.physics.capsule import Capsule
from pong.physics.path import points
from pong.study.bench import REACH, Bench


@settings(max_examples=40)
@given(
    st.sampled_from(["vector", "linear", "segments", "mirror"]),
    st.floats(-REACH, REACH),
    st.floats(-60, 60),
)
def test_a_fired_ball_follows_the_drawn_path_to_its_end(model, place, incoming_degrees):
    bench = Bench(DeflectionSettings(model=model))
    bench.place, bench.incoming_degrees = place, incoming_degrees
    path = points(bench.path())
    legs = [Capsule(start, end) for start, end in pairwise(path)]
    bench.fire()
    (fired,) = bench.world.balls
    while bench.world.balls:
        assert min(leg.clearance(*fired.position) for leg in legs) < 1e-5
        bench.step()
    assert math.dist(fired.position, path[-1]) < 13


def test_past_the_tip_the_offset_is_clamped():
    bench = Bench(DeflectionSettings())
    bench.place = 5
    assert (bench.place, bench.shot.offset) == pytest.approx((REACH, 1))
