"""Impacts at one instant, and balls that rest on balls."""

import math
from itertools import pairwise, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scenes import deepest_overlap, energy, pile
from pong import Ball, Vec2, World
from pong.physics.capsule import Capsule
from pong.physics.world import TICK
from tests.helpers import ball
from tests.slow import examples

DOWN = Vec2(0, 900)


def holding(world, *balls):
    for each in balls:
        world.add(each)
    return world


def total_energy(world):
    heights = (each.mass * world.gravity.dot(each.position) for each in world.balls)
    return energy(world.balls) - math.fsum(heights)


def run(world, seconds):
    """Step, checking what must always hold. Returns the number of impacts."""
    impacts = 0
    for _ in range(round(seconds / TICK)):
        before = total_energy(world)
        impacts += sum(not contact.resting for contact in world.step(TICK))
        assert total_energy(world) <= before + 1e-7 * abs(before)
    assert world.capped_steps == 0
    return impacts


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_ball_splits_a_pair_evenly_in_any_order_of_adding(order):
    balls = [ball(300, 300, 400, 0, 10), ball(400, 290, radius=10), ball(400, 310, radius=10)]
    contacts = holding(World(), *(balls[index] for index in order)).step(0.5)
    assert [contact.time for contact in contacts] == pytest.approx([(100 - 300**0.5) / 400] * 2)
    assert [speed for each in balls for speed in each.velocity] == pytest.approx(
        [-80, 0, 240, -80 * 3**0.5, 240, 80 * 3**0.5], abs=1e-9
    )


def test_a_split_with_no_restitution_leaves_nothing_approaching():
    balls = [ball(300, 300, 400, 0, 10), ball(400, 290, radius=10), ball(400, 310, radius=10)]
    holding(World(restitution=0), *balls).step(0.5)
    assert [each.vx for each in balls] == pytest.approx([160, 120, 120])


@pytest.mark.parametrize("gravity", [Vec2(0, 0), DOWN], ids=["floating", "on the floor"])
def test_two_balls_into_newtons_cradle_send_two_out(gravity):
    moving = [ball(x, 290, 400, 0, 10) for x in (100, 120)]
    still = [ball(x, 290, 0, 0, 10) for x in (190, 210, 230, 250)]
    row = moving + still
    holding(World.box(900, 300, gravity=gravity), *row).step(0.5)
    assert [each.vx for each in row] == pytest.approx([0, 0, 0, 0, 400, 400], abs=1e-6)


@pytest.mark.parametrize("rise", [20, 100, 400])
def test_a_ball_sent_into_the_middle_of_a_groove_comes_straight_back(rise):
    sides = [Capsule(Vec2(0, 0), Vec2(x, -rise), keep=0.5) for x in (-100, 100)]
    falling = ball(0, -200, 0, 400)
    assert len(holding(World(sides), falling).step(1)) == 2
    assert falling.velocity == pytest.approx((0, -200), abs=1e-6)


@pytest.mark.parametrize(("speed", "parting"), [(1.9, 1.9), (2.1, 1.05)])
@pytest.mark.parametrize("pairs", [1, 2])
def test_balls_that_meet_at_under_two_pixels_a_second_lose_nothing(speed, parting, pairs):
    world = World(restitution=0.5)
    for y in range(0, 100 * pairs, 100):
        holding(world, ball(0, y, speed, 0, 10), ball(21, y, radius=10))
    world.step(1)
    assert world.balls[1].vx - world.balls[0].vx == pytest.approx(parting)


def test_the_time_of_an_impact_between_balls_counts_from_the_start_of_a_long_step():
    (contact,) = holding(World(), ball(0, 0, 100, 0, 10), ball(93, 0, radius=10)).step(1)
    assert contact.time == pytest.approx(0.73)


def test_an_overlap_pushes_no_ball_through_a_thin_line():
    small = ball(97, 0, radius=2)
    world = World([Capsule(Vec2(103, -500), Vec2(103, 500))])
    holding(world, ball(80, 0, radius=30, mass=100), small).step(0.1)
    assert small.x <= 101 + 1e-6
    assert deepest_overlap(world) < 1e-5


def test_a_ball_in_a_corner_nudges_the_one_under_it_along():
    lower = ball(63.086, 695, radius=5)
    upper = ball(73, 693.689, radius=5)
    world = holding(World.box(78, 700, gravity=Vec2(0, 600)), lower, upper)
    assert run(world, 0.5) < 20
    assert lower.x < 63


@pytest.mark.parametrize("drop", [0, 100])
def test_a_heavy_ball_stays_on_a_light_one(drop):
    light = ball(50, 690, radius=10)
    heavy = ball(50, 670 - drop, radius=10, mass=100)
    run(holding(World.box(100, 700, gravity=DOWN, restitution=0.5), light, heavy), 2)
    assert (light.y, heavy.y) == pytest.approx((690, 670), abs=1e-6)
    assert light.velocity == heavy.velocity == (0, 0)


def test_a_ball_just_off_the_top_of_another_topples():
    top = ball(50.01, 670, radius=10)
    run(holding(World.box(900, 700, gravity=DOWN), ball(50, 690, radius=10), top), 1.5)
    assert top.x > 70


@pytest.mark.parametrize(
    ("count", "width"), [(6, 70), pytest.param(30, 130, marks=pytest.mark.slow)]
)
def test_a_pile_comes_to_rest(count, width):
    world = pile(count, width)
    run(world, 2)
    settled = repr(world.balls)
    assert run(world, 0.1) == 0
    assert repr(world.balls) == settled
    assert energy(world.balls) == 0
    assert deepest_overlap(world) < 0.01


def test_a_block_that_lands_hard_takes_a_bounded_number_of_impacts():
    world = World.box(200, 700, gravity=DOWN, restitution=0.5)
    holding(world, *(ball(10 + n % 10 * 20, 689 - n // 10 * 20, 0, 900, 10) for n in range(100)))
    assert max(run(world, TICK) for _ in range(4)) < 500


@pytest.mark.parametrize(("grip", "stays"), [(0.1, False), (0.5, True)])
def test_grip_holds_up_a_pyramid(grip, stays):
    # Each lower ball is pushed out by tan 30° / 2 of a weight and bears 1.5, so it needs 0.19.
    world = World([Capsule(Vec2(-500, 10), Vec2(500, 10), grip=grip)], gravity=DOWN)
    top = ball(0, -(300**0.5), radius=10)
    run(holding(world, ball(-10, 0, radius=10), ball(10, 0, radius=10), top), 0.2)
    assert (top.y == pytest.approx(-(300**0.5))) == stays


@pytest.mark.parametrize("speed", [20, 900])
def test_a_ball_does_not_trip_on_the_joints_of_a_flat_floor(speed):
    floor = [Capsule(Vec2(a, 10), Vec2(b, 10)) for a, b in pairwise(range(-7, 999, 7))]
    rolling = ball(0, 0, speed, 0, 10)
    run(holding(World(floor, gravity=DOWN), rolling), 1)
    assert (*rolling.position, *rolling.velocity) == pytest.approx((speed, 0, speed, 0), abs=1e-3)


def test_the_walls_of_a_box_can_take_speed():
    moving = ball(50, 50, 100, 0)
    holding(World.box(100, 100, wall_keep=0.25), moving).step(0.5)
    assert moving.velocity == pytest.approx((-25, 0))
    with pytest.raises(ValueError, match="wall_keep must be from 0 to 1"):
        World.box(100, 100, wall_keep=2)


def test_adding_a_ball_does_not_search_a_long_list():
    class Counted(Ball):
        comparisons = 0
        __hash__ = Ball.__hash__

        def __eq__(self, other):
            Counted.comparisons += 1
            return self is other

    world = holding(World(), *(Counted(Vec2(20 * n, 0)) for n in range(1000)))
    assert Counted.comparisons < 1000
    world.balls.append(ball(0, 50))
    for again in (world.balls[500], world.balls[-1]):
        with pytest.raises(ValueError, match="already"):
            world.add(again)


def random_scene(seed, flip=1):
    """Balls on a honeycomb, so that many touch, in a box round x = 0. `flip` mirrors it."""
    random = Random(seed)
    world = World.box(
        110,
        150,
        gravity=random.choice([Vec2(0, 0), DOWN, Vec2(200 * flip, 600)]),
        restitution=random.choice([0, 0.5, 0.9, 1]),
        wall_keep=random.choice([0.5, 1]),
    )
    for cell in random.sample(range(16), random.randint(2, 9)):
        row, column = divmod(cell, 4)
        x, y = 20 * column + 10 * (row % 2) - 45, 140 - row * 300**0.5
        vx, vy = Vec2(random.choice([0, 0, 20, 400]), 0).rotated(random.uniform(0, 360))
        world.add(ball(55 + flip * x, y, flip * vx, vy, 10, random.choice([1, 1, 0.5, 8])))
    return world


seeds = st.integers(0, 1_000_000)


@examples(quick=12, slow=40)
@given(seeds)
def test_a_mirrored_scene_gives_the_mirrored_result(seed):
    world = random_scene(seed)
    mirrored = random_scene(seed, flip=-1)
    world.step(0.05)
    mirrored.step(0.05)
    for a, b in zip(world.balls, mirrored.balls, strict=True):
        assert (a.x, a.y) == pytest.approx((110 - b.x, b.y), abs=1e-4)


@examples(quick=12, slow=40)
@given(seeds)
def test_the_order_of_adding_does_not_matter(seed):
    world = random_scene(seed)
    shuffled = random_scene(seed)
    twins = list(shuffled.balls)
    Random(seed).shuffle(shuffled.balls)
    shuffled.obstacles.reverse()
    world.step(0.05)
    shuffled.step(0.05)
    for a, b in zip(world.balls, twins, strict=True):
        assert a.position == pytest.approx(b.position, abs=1e-4)


@examples(quick=10, slow=20)
@given(seeds)
def test_energy_never_rises_and_the_cap_is_not_reached(seed):
    world = random_scene(seed)
    run(world, 0.5)
    assert deepest_overlap(world) < 0.25
