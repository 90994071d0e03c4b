"""What can be seen of a match at one tick. It is plain data that nobody can change."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pong.match.court import FORWARD, OTHER, Side
from pong.match.power_ups import Effect
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import COURT_WIDTH, PowerUpKind

PICKUP_RADIUS = 28


class BallView(NamedTuple):
    id: int
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    hitter: Side | None  # who last returned it
    heavy: bool
    ghost: bool  # overdue, so it passes through bumpers and other balls
    hits_left: int  # until an extra ball bursts; 0 for a ball that never does

    @property
    def position(self) -> Vec2:
        return Vec2(self.x, self.y)

    @property
    def velocity(self) -> Vec2:
        return Vec2(self.vx, self.vy)

    def as_ball(self) -> Ball:
        ball = Ball(self.position, self.velocity, self.radius)
        ball.ghost = self.ghost
        return ball


class PaddleView(NamedTuple):
    side: Side
    x: float  # of its middle
    centre_y: float
    length: float
    width: float
    deflection: DeflectionSettings  # power-ups included

    @property
    def top(self) -> float:
        return self.centre_y - self.length / 2

    @property
    def bottom(self) -> float:
        return self.centre_y + self.length / 2

    @property
    def forward(self) -> int:
        return FORWARD[self.side]

    @property
    def face_x(self) -> float:
        return self.x + FORWARD[self.side] * self.width / 2


class BumperView(NamedTuple):
    start: Vec2
    end: Vec2
    radius: float


class Pickup(NamedTuple):
    kind: PowerUpKind
    position: Vec2

    @property
    def radius(self) -> float:
        return PICKUP_RADIUS


class View(NamedTuple):
    """A bot's view is mirrored so that the bot is on the left, which is what `me` means."""

    tick: int
    balls: tuple[BallView, ...]
    paddles: tuple[PaddleView, PaddleView]
    pickups: tuple[Pickup, ...]
    effects: tuple[Effect, ...]
    score: tuple[int, int]
    rally: int  # returns since the serve
    beat: int  # 3, 2 or 1 during the countdown, and 0 in play
    receiver: Side  # of the next serve
    winner: Side | None
    overtime: float  # the share of the paddles' length that overtime has taken
    bumpers: tuple[BumperView, ...]
    rules: Rules

    @property
    def me(self) -> PaddleView:
        return self.paddles[0]

    @property
    def rival(self) -> PaddleView:
        return self.paddles[1]

    def mirrored(self) -> "View":
        """The same moment with left and right swapped. Every arena is its own mirror image."""
        (left, right), rules = self.paddles, self.rules
        if rules.paddle_lengths[0] != rules.paddle_lengths[1]:
            rules = replace(rules, paddle_lengths=rules.paddle_lengths[::-1])
        balls = []
        for number, x, y, vx, vy, radius, hitter, heavy, ghost, hits in self.balls:
            hitter = hitter and OTHER[hitter]
            ball = (number, COURT_WIDTH - x, y, -vx, vy, radius, hitter, heavy, ghost, hits)
            balls.append(BallView(*ball))
        me = PaddleView("left", left.x, *right[2:])
        rival = PaddleView("right", right.x, *left[2:])
        pickups, effects = _mirrored_power_ups(self.pickups, self.effects)
        return View(
            self.tick, tuple(balls), (me, rival), pickups, effects,
            self.score[::-1], self.rally, self.beat, OTHER[self.receiver],
            self.winner and OTHER[self.winner], self.overtime, self.bumpers, rules,
        )  # fmt: skip


@lru_cache(maxsize=16)  # they stay the same for seconds on end
def _mirrored_power_ups(
    pickups: tuple[Pickup, ...], effects: tuple[Effect, ...]
) -> tuple[tuple[Pickup, ...], tuple[Effect, ...]]:
    return (
        tuple(Pickup(kind, Vec2(COURT_WIDTH - x, y)) for kind, (x, y) in pickups),
        tuple(effect._replace(owner=OTHER[effect.owner]) for effect in effects),
    )
