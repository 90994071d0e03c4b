"""Yardsticks for the computer's levels, and for whether aiming pays."""

import math
from collections import deque
from dataclasses import replace
from functools import partial
from itertools import product

from pong import Computer
from pong.court import FORWARD, INDEX
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.aim import Stroke
from pong.players.levels import LEVELS, Level
from pong.players.sight import SHOT_KINDS, ShotFacts, arrival, path_of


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


class Placing(Computer):
    """A computer that can tell what kind of shot an offset would give."""

    def gives(self, kind, view, ball, coming, offset):
        """Return whether the paddle can take the ball at this offset, for this kind of shot."""
        me = view.paddles[INDEX[self.side]]
        rival = view.paddles[1 - INDEX[self.side]]
        half = me.length / 2
        if not half <= coming.y + offset * half <= 720 - half:
            return False
        speedup = view.rules.speedup(view.rally)
        velocity = deflect(offset, ball.velocity, me.deflection).velocity * speedup
        start = Vec2(me.face_x + ball.radius * me.forward, coming.y)
        path = path_of(Ball(start, velocity, ball.radius), view, self._layout)
        landing = arrival(path, ball.radius, rival)
        if not landing:
            return False
        pace = velocity.length / me.deflection.base_speed
        facts = ShotFacts(pace, landing.y, landing.bounces, downward=velocity.y > 0)
        return SHOT_KINDS[kind](facts)


class Modelled(Placing):
    """A modelled person, who is 220 ms late and misjudges fast and bouncing balls the most.

    A blocker takes every ball in the middle. An aimer does too, unless the ball is slow: that one
    it takes on the outer part, sending it towards the wall that is further away. One that knows a
    `weakness` plays the firmest shot of that kind instead, whenever it has one.
    """

    SLOW = 800  # px/s
    OUTER = 0.7  # an offset
    FIRM = (0.7, 0.65, 0.6, 0.55, 0.5)  # the offsets with which it plays on a weakness

    def __init__(self, misjudgement, aims, side, seed=None, *, weakness="none"):
        super().__init__(Level(0.22, misjudgement, recovery=0.5, scatter=0), side, seed)
        self.aims = aims
        self.weakness = weakness

    def _aim(self, view, ball, coming):
        if not self.aims or ball.velocity.length >= self.SLOW:
            return None
        to_far_wall = math.copysign(1, coming.y - 360)
        if self.weakness != "none":
            for size, direction in product(self.FIRM, (to_far_wall, -to_far_wall)):
                if self.gives(self.weakness, view, ball, coming, size * direction):
                    return Stroke(size * direction)
        return Stroke(self.OUTER * to_far_wall)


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
