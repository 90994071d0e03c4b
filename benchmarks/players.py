"""Yardsticks for the computer's levels, and for whether aiming pays."""

import math
from collections import deque
from dataclasses import replace
from functools import partial

from pong import Computer
from pong.court import FORWARD, INDEX
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.aim import Stroke
from pong.players.levels import LEVELS, Level


class Beginner:
    """A player who predicts nothing, and follows where the nearest ball was 100 ms ago."""

    def __init__(self, side, seed=None):
        self.side = side
        self.seen = deque(maxlen=TICK_RATE // 10 + 1)

    def move(self, view):
        nearest = min(view.balls, key=lambda ball: ball.x * FORWARD[self.side], default=None)
        self.seen.append(nearest.y if nearest else 360)
        gap = self.seen[0] - view.paddles[INDEX[self.side]].centre_y
        return clamp(gap / (view.rules.paddle_speed * TICK), -1, 1)


class Modelled(Computer):
    """A modelled person, who is 220 ms late and misjudges fast and bouncing balls the most.

    A blocker takes every ball in the middle. An aimer does too, unless the ball is slow: that one
    it takes on the outer part, sending it towards the wall that is further away.
    """

    SLOW = 800  # px/s
    OUTER = 0.7  # an offset

    def __init__(self, misjudgement, aims, side, seed=None):
        super().__init__(Level(0.22, misjudgement, recovery=0.5, scatter=0), side, seed)
        self.aims = aims

    def _aim(self, view, ball, coming):
        if self.aims and ball.velocity.length < self.SLOW:
            return Stroke(math.copysign(self.OUTER, coming.y - 360))
        return None


class Still:
    """A player who never moves."""

    def __init__(self, side, seed=None):
        pass

    def move(self, view):
        return 0.0


PLAYERS = {name: partial(Computer, name) for name in LEVELS} | {
    "beginner": Beginner,
    "still": Still,
    "good aimer": partial(Modelled, 30, True),
    "good blocker": partial(Modelled, 30, False),
    "middling aimer": partial(Modelled, 48, True),
    "middling blocker": partial(Modelled, 48, False),
    "flawless": partial(Computer, replace(LEVELS["expert"], reaction=0, misjudgement=0)),
}
