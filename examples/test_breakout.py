from random import Random

import pytest
from breakout import HALF_PADDLE, WIDTH, Breakout


def test_the_paddles_left_half_sends_the_ball_up_and_left():
    game = Breakout()
    game.move_paddle(WIDTH / 2 + HALF_PADDLE * 6 / 13)  # 6/13 of 65° is 30°
    game.step(1.5)
    assert game.ball.velocity == pytest.approx((-190, -329.09), abs=0.01)


def test_a_player_who_follows_the_ball_clears_the_wall():
    game = Breakout()
    random = Random(1)
    for _ in range(60 * 600):
        game.move_paddle(game.ball.position.x + random.uniform(-40, 40))
        game.step(1 / 60)
    assert (len(game.bricks), game.lives) == (0, 3)


def test_three_misses_end_the_game():
    game = Breakout()
    game.move_paddle(0)
    for _ in range(60 * 10):
        game.step(1 / 60)
    assert (len(game.bricks), game.lives) == (40, 0)
