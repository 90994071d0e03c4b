"""Yardsticks for the computer's levels."""

from collections import deque
from dataclasses import replace
from functools import partial

from pong import Computer
from pong.match.court import FORWARD, INDEX
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.levels import LEVELS


class Beginner:
    """Predicts nothing: follows where the nearest ball was 100 ms ago."""

    def __init__(self, side, seed=None):
        self.side = side
        self.seen = deque(maxlen=TICK_RATE // 10 + 1)

    def move(self, view):
        nearest = min(view.balls, key=lambda ball: ball.x * FORWARD[self.side], default=None)
        self.seen.append(nearest.y if nearest else 360)
        gap = self.seen[0] - view.paddles[INDEX[self.side]].centre_y
        return clamp(gap / (view.rules.paddle_speed * TICK), -1, 1)


class Still:
    def __init__(self, side, seed=None):
        pass

    def move(self, view):
        return 0.0


PLAYERS = {name: partial(Computer, name) for name in LEVELS} | {
    "beginner": Beginner,
    "still": Still,
    "aimless expert": partial(Computer, replace(LEVELS["expert"], boldness=0)),
    "flawless": partial(Computer, replace(LEVELS["expert"], reaction=0, misjudgement=0)),
}
