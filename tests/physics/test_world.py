import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scenes import deepest_overlap, energy, lost, scatter
from pong import Vec2, World
from pong.physics.capsule import Capsule
from pong.physics.path import trace
from pong.physics.world import TICK
from tests.helpers import ball


def box_with(*balls, width=1280, height=720, **forces):
    world = World.box(width, height, **forces)
    for each in balls:
        world.add(each)
    return world


@pytest.mark.parametrize(("count", "ticks"), [(12, 600), (200, 60), (400, 15)])
def test_a_closed_box_keeps_its_balls_apart_and_its_energy(count, ticks):
    world = scatter(count, 1280, 720, top_speed=4000)
    before = energy(world.balls)
    for _ in range(ticks):
        times = [contact.time for contact in world.step(TICK)]
        assert times == sorted(times)
        assert deepest_overlap(world) < 1e-6
    assert lost((each.position for each in world.balls), 1280, 720) == 0
    assert energy(world.balls) == pytest.approx(before, rel=1e-12)
    assert world.capped_steps == 0


def test_a_crowd_with_no_walls_keeps_its_momentum():
    world = scatter(100, 600, 400, top_speed=1000)
    world.obstacles.clear()

    def momentum():
        return sum((each.velocity * each.mass for each in world.balls), Vec2(0, 0))

    before = momentum()
    assert len(world.step(1)) > 50
    assert momentum() == pytest.approx(before, abs=1e-6)


def test_a_touching_row_passes_a_hit_to_its_last_ball():
    world = box_with(
        ball(100, 300, 400, 0, 10), *(ball(200 + 20 * n, 300, radius=10) for n in range(5))
    )
    world.step(0.5)
    assert [each.vx for each in world.balls] == pytest.approx([0, 0, 0, 0, 0, 400], abs=1e-9)
    assert world.balls[-1].x == pytest.approx(280 + 400 * 0.3)


def test_a_ball_aimed_into_a_corner_comes_back():
    world = box_with(ball(110, 110, -100, -100, 10))
    assert len(world.step(2)) == 2
    assert (*world.balls[0].position, *world.balls[0].velocity) == pytest.approx(
        (110, 110, 100, 100)
    )


def test_a_heavy_ball_pinning_a_light_one_counts_the_digits_of_pi():
    world = box_with(ball(50, 300, radius=10), ball(100, 300, -100, 0, 10, mass=10_000))
    assert len(world.step(5)) == 314


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.sampled_from([1, 7, 90, 1000]))
def test_motion_does_not_depend_on_the_length_of_a_step(seed, steps):
    ticked, other = (scatter(5, 800, 600, top_speed=600, seed=seed) for _ in range(2))
    for _ in range(360):
        ticked.step(TICK)
    for _ in range(steps):
        other.step(3 / steps)
    for a, b in zip(ticked.balls, other.balls, strict=True):
        assert a.position == pytest.approx(b.position, abs=1e-4)


@given(st.floats(0, 180), st.floats(500, 200_000))
def test_nothing_passes_through_a_thin_line_at_any_angle(degrees, speed):
    along = Vec2(300, 0).rotated(degrees)
    normal = along.rotated(90) / 300
    world = World([Capsule(-along, along)])
    world.add(ball(*normal * 100, *normal * -speed))
    world.step(0.5)
    assert world.balls[0].velocity == pytest.approx(normal * speed, abs=1e-6)


def test_the_round_end_of_a_capsule_deflects():
    world = World([Capsule(Vec2(0, 0), Vec2(100, 0), radius=11)])
    world.add(ball(-100, -20 / math.sqrt(2), 400, 0))  # meets it where the normal is at 45°
    world.step(0.5)
    assert world.balls[0].velocity == pytest.approx((0, -400), abs=1e-6)


def test_a_ball_that_starts_in_a_wall_bounces_once_and_is_clear():
    world = box_with(ball(300, 4, 400, -30))
    assert len(world.step(1)) == 1
    assert (world.balls[0].y, *world.balls[0].velocity) == pytest.approx((39, 400, 30))


def test_overlapping_balls_are_parted_without_a_change_of_velocity():
    a = ball(100, 100, -1, 0, 10)
    b = ball(115, 100, 1, 0, 10)
    assert box_with(a, b).step(TICK) == []
    assert (a.velocity, b.velocity) == ((-1, 0), (1, 0))
    assert b.x - a.x >= 20


@pytest.mark.parametrize(
    ("size", "make"),
    [
        (300, lambda: [ball(150, 150, 10 * n, 0) for n in range(8)]),
        (300, lambda: [ball(-20, 150, -500, 0)]),
        (60, lambda: [ball(10 + 2 * n, 30 + n % 3, 900, -70 * n) for n in range(20)]),
        (18, lambda: [ball(9, 9, 500, 300)]),
    ],
    ids=["one spot", "inside a wall", "jammed", "exact fit"],
)
def test_degenerate_starts_stay_in_the_box_with_their_energy(size, make):
    world = box_with(*make(), width=size, height=size)
    before = energy(world.balls)
    world.step(0.25)
    assert lost((each.position for each in world.balls), size, size) == 0
    assert energy(world.balls) == pytest.approx(before)


def test_a_ball_with_no_room_reaches_the_cap_and_holds_up_no_other():
    stuck = ball(100, 9, 0, 500)
    free = ball(300, 9, 120, 0, radius=2)
    world = box_with(stuck, free, height=18)
    world.step(TICK)
    assert world.capped_steps == 1
    assert free.x == pytest.approx(301)


def test_free_fall_is_half_g_t_squared():
    world = World(gravity=Vec2(0, 900))
    world.add(ball(0, 0))
    world.step(1.5)
    assert (world.balls[0].y, world.balls[0].vy) == pytest.approx((1012.5, 1350))


def test_perfect_bounces_under_gravity_keep_their_energy():
    dropped = ball(100, 103.7, 333, 0)
    world = box_with(dropped, gravity=Vec2(0, 900))
    assert len(world.step(20)) > 10
    assert dropped.velocity.dot(dropped.velocity) / 2 - 900 * (dropped.y - 103.7) == pytest.approx(
        333**2 / 2
    )


def test_friction_stops_a_ball_where_the_law_says():
    rolling = ball(100, 100, 300, 0)
    box_with(rolling, friction=200).step(3)
    assert rolling.velocity == (0, 0)
    assert rolling.x == pytest.approx(100 + 300**2 / (2 * 200), abs=0.01)


@settings(max_examples=30)
@given(st.floats(-70, 70))
def test_a_traced_path_is_the_one_the_ball_takes(degrees):
    world = box_with(ball(100, 300, *Vec2(900, 0).rotated(degrees)))
    world.obstacles.append(Capsule(Vec2(500, 200), Vec2(650, 330), 10))
    time, x, y = trace(world.balls[0], world.obstacles, 50, 1200)[-1]
    world.step(time)
    assert world.balls[0].position == pytest.approx((x, y), abs=1e-5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: World.box(0, 10), "width"),
        (lambda: World().step(-1), "seconds must be at least 0"),
        (lambda: World().step(math.nan), "seconds"),
        (lambda: World(gravity=Vec2(0, math.inf)), "gravity"),
        (lambda: box_with(*[ball(9, 9)] * 2), "already"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_heavier_ball_moves_less_when_an_overlap_is_pushed_apart():
    heavy = ball(100, 100, radius=10, mass=3)
    light = ball(116, 100, radius=10)
    box_with(heavy, light).step(TICK)
    assert (heavy.x, light.x) == pytest.approx((99, 119))


@pytest.mark.parametrize("name", ["mass", "radius"])
@pytest.mark.parametrize("value", [0, -1, math.inf, math.nan])
def test_a_ball_in_a_world_refuses_a_bad_size_or_mass(name, value):
    (inside,) = box_with(ball(100, 100, radius=2, mass=2)).balls
    with pytest.raises(ValueError, match=f"{name} must be positive"):
        setattr(inside, name, value)
    assert getattr(inside, name) == 2


def test_a_removed_ball_stays_put_and_is_in_nobodys_way():
    moving = ball(100, 100, 100, 0)
    removed = ball(130, 100, -100, 0)
    world = box_with(moving, removed)
    world.remove(removed)
    assert (world.step(1), moving.x, removed.x) == ([], pytest.approx(200), 130)
    with pytest.raises(ValueError, match="not in the world"):
        world.remove(removed)


@pytest.mark.parametrize("gap", [5, 50], ids=["overlapping", "approaching"])
def test_a_ghost_passes_through_other_balls(gap):
    ghost = ball(100, 100, 100, 0)
    other = ball(100 + gap, 100)
    ghost.ghost = True
    assert box_with(ghost, other).step(1) == []
    assert (ghost.x, other.x) == pytest.approx((200, 100 + gap))
