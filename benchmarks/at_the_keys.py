"""A second model of a person, which shares none of the computer's sight, steering or aim.

It sees the court late, extends the ball's line by eye, and holds a key until its paddle is there.
It knows nothing of a bumper until it has seen the ball come off one.
"""

import math
from collections import deque
from functools import partial
from random import Random
from typing import NamedTuple

from pong.court import CENTRE, COURT_HEIGHT, INDEX, OTHER
from pong.physics.deflection import deflect
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.key_ramp import KeyRamp
from pong.players.sight import SHOT_KINDS, ShotFacts
from pong.session.session import in_steps

LOOK_TICKS = 6  # from one look at the court to the next
NEAR_ENOUGH = 5  # px from its target, within which it lets go of the key
CHOOSES_WITHIN = 1  # seconds before the hit, when it chooses its shot
OFFSETS = (-0.7, -0.6, -0.5, -0.4, 0.4, 0.5, 0.6, 0.7)  # from which an aimer chooses
FIRM = 0.5  # the least offset with which it plays on a weakness
DARING = 400  # px/s; this over the ball's speed is the greatest offset that it dares


class Ability(NamedTuple):
    """How well a person sees and moves."""

    delay: float  # seconds by which its sight is late
    slip: float  # px of error for each px that a ball at a serve's speed has still to go
    tremor: float  # px of error that stay, however near the ball is
    foresight: float = math.inf  # seconds ahead that it looks; with a limit it foresees no bounce


class Option(NamedTuple):
    """A shot that an aimer could play."""

    offset: float
    facts: ShotFacts
    hurry: float  # px/s at which the rival would have to run


def folded(y, radius):
    """Return where a line that runs on to `y` ends if the walls turn it, and how often they do."""
    room = COURT_HEIGHT - 2 * radius
    turns, rest = divmod(y - radius, room)
    if turns % 2:
        rest = room - rest
    return radius + rest, abs(int(turns))


class AtTheKeys:
    """A person at the keys. A blocker takes every ball in the middle.

    An aimer plays the shot that would hurry the rival most, from where the rival stands. One that
    knows a `weakness` plays a firm shot of that kind instead, whenever it has one.
    """

    def __init__(self, ability, side, seed=None, *, aims=False, weakness="none"):
        self.ability = ability
        self.side = side
        self.aims = aims
        self.weakness = weakness
        self.random = Random(f"{seed} {side}")
        self.keys = KeyRamp()
        self.seen = deque(maxlen=round(ability.delay * TICK_RATE / LOOK_TICKS) + 1)
        self.watching = None  # the id of a ball and who hit it; the next three are for that shot
        self.slip = 0.0
        self.tremor = 0.0
        self.offset = None  # until it has chosen

    def next_moves(self, view):
        """Look at the court, and return every move until the next look, in whole steps."""
        self.seen.append(view)
        me = view.paddles[INDEX[self.side]]
        target = self._target(self.seen[0], me)
        px_per_tick = view.rules.paddle_speeds[INDEX[self.side]] * TICK
        y = me.centre_y
        moves = []
        for _ in range(LOOK_TICKS):
            key = 0
            if abs(target - y) >= NEAR_ENOUGH:
                key = 1 if target > y else -1
            move = self.keys.move(key)
            y += move * px_per_tick
            moves.append(in_steps(move))
        return moves

    def _target(self, seen, me):
        """Return where it wants its paddle's middle, given the late view `seen`."""
        coming = []
        for ball in seen.balls:
            if ball.vx * me.forward < 0:
                seconds = (me.face_x - ball.x) / ball.vx
                if seconds > self.ability.delay:
                    coming.append((seconds, ball))
        if not coming:
            self.watching = None
            return CENTRE.y
        seconds, ball = min(coming)
        if self.watching != (ball.id, ball.hitter):
            self.watching = (ball.id, ball.hitter)
            self.slip = self.random.gauss(0, self.ability.slip)
            self.tremor = self.random.gauss(0, self.ability.tremor)
            self.offset = None
        y = self._guess(ball, seconds, me)
        if self.aims and self.offset is None and seconds < CHOOSES_WITHIN:
            self.offset = self._choose(seen, me, ball, y)
        half = me.length / 2
        return clamp(y + (self.offset or 0) * half, half, COURT_HEIGHT - half)

    def _guess(self, ball, seconds, me):
        """Return the y at which it expects a ball that is `seconds` away."""
        if self.ability.foresight == math.inf:
            y, _ = folded(ball.y + ball.vy * seconds, ball.radius)
        else:
            ahead = ball.y + ball.vy * min(seconds, self.ability.foresight)
            y = clamp(ahead, ball.radius, COURT_HEIGHT - ball.radius)
        speed = ball.velocity.length
        pace = speed / me.deflection.base_speed
        px_to_go = speed * seconds
        return y + self.slip * pace * px_to_go + self.tremor

    def _choose(self, seen, me, ball, y):
        """Return the offset at which to take a ball that it expects at `y`."""
        options = list(self._options(seen, me, ball, y))
        is_the_weakness = SHOT_KINDS[self.weakness]
        telling = [
            option.offset
            for option in options
            if abs(option.offset) >= FIRM and is_the_weakness(option.facts)
        ]
        if telling:
            return max(telling, key=abs)
        if options:
            return max(options, key=lambda option: option.hurry).offset
        return 0.0

    def _options(self, seen, me, ball, y):
        """Yield each shot that it dares, and that leaves its paddle inside the court."""
        rival = seen.paddles[INDEX[OTHER[self.side]]]
        half = me.length / 2
        for offset in OFFSETS:
            dares = abs(offset) <= DARING / ball.velocity.length
            if not (dares and half <= y + offset * half <= COURT_HEIGHT - half):
                continue
            shot = deflect(offset, ball.velocity, me.deflection)
            velocity = shot.velocity * seen.rules.speedup(seen.rally)
            seconds = (rival.face_x - me.face_x) / velocity.x
            landing, bounces = folded(y + velocity.y * seconds, ball.radius)
            pace = velocity.length / me.deflection.base_speed
            facts = ShotFacts(pace, landing, bounces, downward=velocity.y > 0)
            yield Option(offset, facts, hurry=abs(landing - rival.centre_y) / seconds)


# Each was set to fare as the first model does against one level, with no thought of the Tour.
BEGINNER = Ability(delay=0.2, slip=0.12, tremor=25, foresight=0.5)  # against easy
MIDDLING = Ability(delay=0.25, slip=0.066, tremor=8)  # against normal
GOOD = Ability(delay=0.2, slip=0.05, tremor=5)  # against hard

AT_THE_KEYS = {
    "beginner": partial(AtTheKeys, BEGINNER),
    "middling aimer": partial(AtTheKeys, MIDDLING, aims=True),
    "middling blocker": partial(AtTheKeys, MIDDLING),
    "good aimer": partial(AtTheKeys, GOOD, aims=True),
    "good blocker": partial(AtTheKeys, GOOD),
}
