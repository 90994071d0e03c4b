import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Ball, Vec2, collide
from pong.physics.elastic import reflect
from tests.helpers import ball

velocities = st.builds(Vec2, st.floats(-4000, 4000), st.floats(-4000, 4000))
masses = st.floats(0.1, 100)


@pytest.mark.parametrize(
    ("a", "b", "restitution", "expected"),
    [
        (ball(0, 0, 400, 0), ball(18, 0, mass=3), 1, (-200, 0, 200, 0)),
        (ball(0, 0, 400, 0), ball(10, 10), 1, (200, -200, 200, 200)),
        (ball(0, 0, 400, 0), ball(18, 0, 0, 400), 1, (0, 0, 400, 400)),
        (ball(0, 0, 400, 0), ball(18, 0), 0, (200, 0, 200, 0)),
        (ball(0, 0, -10, 0), ball(15, 0, 10, 0), 1, (-10, 0, 10, 0)),
    ],
    ids=["head-on", "cut", "stops dead", "inelastic", "already separating"],
)
def test_known_collisions(a, b, restitution, expected):
    before = repr((a, b))
    velocity_a, velocity_b = collide(a, b, restitution)
    assert (*velocity_a, *velocity_b) == pytest.approx(expected, abs=1e-9)
    assert repr((a, b)) == before


@given(velocities, velocities, masses, masses, st.floats(0, 360), st.just(1) | st.floats(0, 1))
def test_momentum_is_kept_and_energy_never_gained(u, v, m, n, degrees, restitution):
    a = Ball(Vec2(0, 0), u, 10, m)
    b = Ball(Vec2(20, 0).rotated(degrees), v, 10, n)
    new_u, new_v = collide(a, b, restitution)
    assert new_u * m + new_v * n == pytest.approx(u * m + v * n, abs=1e-6)
    before = m * u.dot(u) + n * v.dot(v)
    after = m * new_u.dot(new_u) + n * new_v.dot(new_v)
    assert after <= before * (1 + 1e-12) + 1e-12
    assert restitution < 1 or after == pytest.approx(before, rel=1e-12)


@pytest.mark.parametrize(
    ("tilt", "keep", "expected"),
    [(45, 1, (400, 0)), (45, 0.9, (360, 0)), (10, 1, (136.81, -375.88))],
)
def test_a_fall_onto_a_slope(tilt, keep, expected):
    normal = Vec2(0, -1).rotated(tilt)
    assert reflect(Vec2(0, 400), normal, keep) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"radius": 0}, "radius"),
        ({"radius": math.inf}, "radius"),
        ({"mass": -1}, "mass"),
        ({"mass": math.nan}, "mass"),
        ({"x": math.nan}, "position"),
        ({"vy": math.inf}, "velocity"),
    ],
)
def test_an_impossible_ball_is_refused(values, cause):
    with pytest.raises(ValueError, match=cause):
        ball(**{"x": 0, "y": 0} | values)


def test_restitution_above_one_is_refused():
    with pytest.raises(ValueError, match="restitution must be from 0 to 1"):
        collide(ball(0, 0), ball(18, 0), restitution=1.5)
