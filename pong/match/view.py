"""What can be seen of a match at one tick. It is plain data that nobody can change."""

from functools import lru_cache
from typing import NamedTuple

from pong.content.arenas import Goal
from pong.court import COURT_WIDTH, FORWARD, OTHER, Side
from pong.match.power_ups import Effect
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind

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


class BrickView(NamedTuple):
    shape: BumperView
    hits_left: int  # or -1 for a door, which no hit wears down
    hits: int  # when it is whole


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
    bumpers: tuple[BumperView, ...]  # with the bricks that still stand
    rules: Rules
    bricks: tuple[BrickView, ...] = ()  # those that still stand

    @property
    def goals(self) -> tuple[Goal, ...]:
        """The zones that are worth more, which are the same at both ends."""
        return self.rules.setup.arena.goal

    @property
    def me(self) -> PaddleView:
        return self.paddles[0]

    @property
    def rival(self) -> PaddleView:
        return self.paddles[1]

    def mirrored(self) -> "View":
        """The same moment with left and right swapped."""
        (left, right), bumpers, bricks = self.paddles, self.bumpers, self.bricks
        if bricks:  # all else in an arena is its own mirror image
            bumpers, bricks = _mirrored_bricks(bumpers, bricks)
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
            self.winner and OTHER[self.winner], self.overtime, bumpers, self.rules.mirrored, bricks,
        )  # fmt: skip


@lru_cache(maxsize=16)  # they stay the same for seconds on end
def _mirrored_power_ups(
    pickups: tuple[Pickup, ...], effects: tuple[Effect, ...]
) -> tuple[tuple[Pickup, ...], tuple[Effect, ...]]:
    return (
        tuple(Pickup(kind, Vec2(COURT_WIDTH - x, y)) for kind, (x, y) in pickups),
        tuple(effect._replace(owner=OTHER[effect.owner]) for effect in effects),
    )


@lru_cache(maxsize=4)
def _mirrored_bricks(
    bumpers: tuple[BumperView, ...], bricks: tuple[BrickView, ...]
) -> tuple[tuple[BumperView, ...], tuple[BrickView, ...]]:
    flipped = []
    for (start, end, radius), hits_left, hits in bricks:
        start, end = (Vec2(COURT_WIDTH - x, y) for x, y in (start, end))
        flipped.append(BrickView(BumperView(start, end, radius), hits_left, hits))
    return (*bumpers[: -len(bricks)], *(brick.shape for brick in flipped)), tuple(flipped)
