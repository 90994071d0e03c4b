"""Dodge, Billiards and Ramps."""

from pong import Vec2
from pong.extras.billiards import LEFT, TOP


def scenes(game):
    yield from dodge(game)
    yield from billiards(game)
    yield from ramps(game)


def dodge(game):
    game.title.open_dodge()
    yield "dodge"
    run = game.screen.game
    game.press("SPACE")
    game.wait(1.1, fps=20)
    run.world.balls[0].position = run.player + Vec2(25, 0)
    game.wait(0.05, fps=20)
    yield "dodge, touched"


def billiards(game):
    game.title.open_billiards()
    yield "billiards"
    screen = game.screen
    del screen.game.world.balls[2:]
    screen.game.cue_ball.position = Vec2(LEFT + 60, TOP + 60)
    screen.game.world.balls[1].position = Vec2(LEFT + 30, TOP + 30)
    screen.degrees = -135
    screen.power = 0.2
    game.press("SPACE")
    game.wait(1.5, fps=20)
    yield "billiards, cleared"


def ramps(game):
    game.title.open_ramps()
    yield "ramps"
    game.press("SPACE")
    game.wait(0.9, fps=20)
    yield "ramps, a bounce"
    game.press("ESCAPE")
    yield "ramps, paused"
