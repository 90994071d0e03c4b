import math
from itertools import combinations

import pytest

from pong import Vec2
from pong.extras.dodge import PLAYER_RADIUS, Dodge
from tests.helpers import ball


def with_still_enemies():
    game = Dodge(seed=1)
    for x in (200, 400, 1000):
        game.add(ball(x, 100, radius=20))
    return game


def wait(game, ticks):
    for _ in range(ticks):
        game.step()


@pytest.mark.parametrize("seed", range(20))
def test_new_balls_appear_clear_of_the_player_and_each_other(seed):
    game = Dodge(seed)
    game.tick = 600 * 17  # twenty are due
    game.step()
    assert len(game.world.balls) == 20
    assert len({enemy.mass for enemy in game.world.balls}) == 20
    for enemy in game.world.balls:
        assert math.dist(enemy.position, game.player) > enemy.radius + 150
    for a, b in combinations(game.world.balls, 2):
        assert math.dist(a.position, b.position) >= a.radius + b.radius - 1e-6


def test_one_more_comes_every_five_seconds():
    game = with_still_enemies()
    wait(game, 600)
    assert (len(game.world.balls), game.seconds) == (3, 5)
    game.step()
    assert len(game.world.balls) == 4


def test_a_ball_is_harmless_for_its_first_second_only():
    game = with_still_enemies()
    game.step([Vec2(400, 100)])
    wait(game, 119)
    assert game.hit_by is None
    wait(game, 50)
    assert (game.hit_by, game.seconds) == (game.world.balls[1], 1)


def test_a_flick_through_a_ball_is_a_touch():
    game = with_still_enemies()
    wait(game, 120)
    game.step([Vec2(640, 100), Vec2(20, 100), Vec2(640, 360)])
    assert game.hit_by is game.world.balls[1]
    assert game.player == pytest.approx((420 + PLAYER_RADIUS, 100))


def test_a_flick_round_a_ball_is_not():
    game = with_still_enemies()
    game.player = Vec2(500, 100)
    wait(game, 120)
    game.step([Vec2(500, 200), Vec2(300, 200), Vec2(300, 100)])
    assert game.hit_by is None


def test_the_player_cannot_hide_outside_the_court():
    game = with_still_enemies()
    game.step([Vec2(-500, 9000)])
    assert game.player == (PLAYER_RADIUS, 720 - PLAYER_RADIUS)


@pytest.mark.parametrize("seed", range(20))
def test_standing_still_soon_loses(seed):
    game = Dodge(seed)
    while not game.hit_by and game.seconds < 8:
        game.step()
    assert game.hit_by
