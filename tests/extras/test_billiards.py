import math
from itertools import combinations

import pytest

from benchmarks.more_games import checked_break
from pong import Vec2
from pong.extras.billiards import BALL_RADIUS, CLOTH, FULL_POWER, HEAD_SPOT, LEFT, TOP, Billiards
from tests.slow import slow_except


def table_with(*spots, restitution=1):
    game = Billiards(15, restitution)
    del game.world.balls[1 + len(spots) :]
    for each, spot in zip(game.world.balls[1:], spots, strict=True):
        each.position = spot
    return game


def settle(game):
    for _ in range(3000):
        game.step()
    assert not game.moving


def towards(start, end):
    return (end - start) / math.dist(start, end)


@pytest.mark.parametrize(("rack", "rows"), [(15, 5), (45, 9)])
def test_the_rack_is_tight(rack, rows):
    gaps = [
        math.dist(a.position, b.position) - 2 * BALL_RADIUS
        for a, b in combinations(Billiards(rack).numbers, 2)
    ]
    assert min(gaps) > -1e-9
    assert sum(gap < 1e-9 for gap in gaps) == 3 * rows * (rows - 1) / 2


def test_a_ball_stops_where_friction_says_and_never_rolls_back():
    game = table_with(Vec2(900, 200))
    game.shoot(Vec2(1, 0), 400 / FULL_POWER)
    while game.moving:
        game.step()
        assert game.cue_ball.vx >= 0
    assert game.cue_ball.x - HEAD_SPOT.x == pytest.approx(400**2 / (2 * CLOTH), abs=0.01)


@pytest.mark.parametrize("aside", [0, 5, 13, 22])
def test_a_full_hit_stops_the_cue_ball_and_a_cut_parts_at_right_angles(aside):
    game = table_with(HEAD_SPOT + Vec2(200, aside))
    ghost, target = game.aim(Vec2(1, 0))
    game.shoot(Vec2(1, 0), 0.4)
    while not (contacts := game.step()):
        pass
    assert contacts[0].other is target
    assert contacts[0].position == pytest.approx(ghost)
    assert game.cue_ball.velocity.dot(target.velocity) == pytest.approx(0, abs=1e-6)
    assert (game.cue_ball.velocity == (0, 0)) == (aside == 0)


@pytest.mark.parametrize("pocket", range(6))
def test_a_potted_cue_ball_costs_a_shot_and_comes_back_on_a_free_spot(pocket):
    game = table_with(HEAD_SPOT)
    game.cue_ball.position = Vec2(640, 366)
    game.shoot(towards(game.cue_ball.position, game.pockets[pocket].start), 1)
    settle(game)
    assert (game.shots, game.remaining) == (2, 1)
    assert 2 * BALL_RADIUS < math.dist(game.cue_ball.position, HEAD_SPOT) < 3 * BALL_RADIUS


def test_potting_the_last_ball_clears_the_table():
    game = table_with(Vec2(LEFT + 100, TOP + 100))
    game.cue_ball.position = Vec2(LEFT + 200, TOP + 200)
    assert game.shoot(Vec2(-1, -1) / math.sqrt(2), 0.3)
    assert not game.shoot(Vec2(1, 0), 1)
    settle(game)
    assert (game.cleared, game.shots) == (True, 1)


@pytest.mark.parametrize("seed", slow_except([0], range(4)))
def test_a_full_break_of_45_settles_soundly(seed):
    assert 1 < len(checked_break(seed)) / 120 < 20


@pytest.mark.parametrize(("rack", "rows"), [(15, 5), (45, 9)])
def test_a_straight_break_is_symmetric(rack, rows):
    game = Billiards(rack)
    game.shoot(Vec2(1, 0), 1)
    while not game.step():
        pass
    top, *_, bottom = list(game.numbers)[-rows:]
    assert bottom.vy > 100
    assert (top.vx, -top.vy) == pytest.approx(bottom.velocity, rel=1e-9)
