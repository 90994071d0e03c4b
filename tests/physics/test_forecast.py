"""A forecast saves work and changes no bit, whatever a program does between steps."""

import copy
import pickle
from random import Random

import pytest

from benchmarks.scenes import scatter
from pong import Vec2, World
from pong.physics.capsule import Capsule
from pong.physics.world import TICK
from tests.helpers import ball


class Slider(Capsule):
    slides = True

    def shift(self, down):
        self.y = self.y + down
        self.end_y = self.end_y + down
        self.top = self.top + down
        self.bottom = self.bottom + down


def meddle(world, random):
    one = random.choice(world.balls)
    post = world.obstacles[4]
    spot = Vec2(random.uniform(30, 370), random.uniform(30, 270))
    random.choice(
        [
            lambda: setattr(one, "position", spot),
            lambda: setattr(one, "velocity", spot * 3),
            lambda: setattr(one, "radius", random.uniform(3, 25)),
            lambda: setattr(one, "ghost", not one.ghost),
            lambda: post.place(*spot, *spot + Vec2(20, 10)),
            world.balls.reverse,
            lambda: world.step(0.003),
        ]
    )()


@pytest.mark.parametrize(("count", "seed"), [(1, 0), (3, 1), (12, 2), (40, 3)])
def test_a_world_moves_as_one_that_looks_at_everything_in_every_step(count, seed):
    ahead = scatter(count, 400, 300, 1500, seed)
    ahead.obstacles.append(Capsule(Vec2(150, 100), Vec2(200, 160), 8))
    plain = copy.deepcopy(ahead)
    plain._advance_quickly = plain._advance
    for world in (ahead, plain):
        random = Random(seed)
        world.impacts = 0
        for _ in range(600):
            if random.random() < 0.08:
                meddle(world, random)
            world.impacts += len(world.step(TICK))
    assert ahead.impacts == plain.impacts > 10
    assert repr(ahead.balls) == repr(plain.balls)


def under_way():
    """A ball at x = 110 with nothing in its way, so that the forecast is empty."""
    world = World([Capsule(Vec2(900, 0), Vec2(900, 50)), Slider(Vec2(140, 0), Vec2(140, 50))])
    world.balls += [ball(100, 300, 120, 0, 10), ball(150, 340, radius=10)]
    for _ in range(10):
        assert world.step(TICK) == []
    return world


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.obstacles[0].place(140, 250, 140, 350),
        lambda world: world.obstacles[1].shift(275),
        lambda world: world.obstacles.append(Capsule(Vec2(140, 250), Vec2(140, 350))),
        lambda world: world.balls.append(ball(150, 300)),
        lambda world: setattr(world.balls[1], "y", 300),
        lambda world: setattr(world.balls[1], "vy", -200),
        lambda world: setattr(world.balls[1], "radius", 35),
    ],
)
@pytest.mark.parametrize(
    "duplicate", [lambda world: world, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_what_is_put_in_the_way_is_hit(change, duplicate):
    world = duplicate(under_way())
    change(world)
    assert any(world.step(TICK) for _ in range(30))


def test_forces_take_hold_at_once():
    world = under_way()
    world.gravity = Vec2(0, 120)
    world.step(TICK)
    world.gravity = Vec2(0, 0)
    world.friction = 120
    assert world.balls[1].vy == pytest.approx(1)
    world.step(TICK)
    assert world.balls[1].vy == 0
