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
    """A ball in play. Places are in px with y down, and velocities are in px/s."""

    id: int
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    hitter: Side | None  # who last returned it
    heavy: bool  # whether a power-up has added to its mass
    ghost: bool  # overdue, so it passes through bumpers and other balls
    hits_left: int  # until an extra ball bursts; 0 for a ball that never does

    @property
    def position(self) -> Vec2:
        return Vec2(self.x, self.y)

    @property
    def velocity(self) -> Vec2:
        return Vec2(self.vx, self.vy)

    def as_ball(self) -> Ball:
        """Return a new Ball like this one, for tracing where it will go."""
        ball = Ball(self.position, self.velocity, self.radius)
        ball.ghost = self.ghost
        return ball

    def mirrored(self) -> "BallView":
        """Return this ball as it looks with left and right swapped."""
        return BallView(
            self.id,
            COURT_WIDTH - self.x,
            self.y,
            -self.vx,
            self.vy,
            self.radius,
            OTHER[self.hitter] if self.hitter else None,
            self.heavy,
            self.ghost,
            self.hits_left,
        )


class PaddleView(NamedTuple):
    """A paddle as it is now, after power-ups and overtime."""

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
        """The sign of x in which this paddle hits."""
        return FORWARD[self.side]

    @property
    def face_x(self) -> float:
        """The x of the edge that faces the court."""
        return self.x + FORWARD[self.side] * self.width / 2

    def in_place_of(self, other: "PaddleView") -> "PaddleView":
        """Return this paddle, moved to the other paddle's end of the court."""
        return PaddleView(
            other.side, other.x, self.centre_y, self.length, self.width, self.deflection
        )


class BumperView(NamedTuple):
    """The shape of a bumper or a brick: all within `radius` of the line from start to end."""

    start: Vec2
    end: Vec2
    radius: float


class BrickView(NamedTuple):
    """A bumper that can go: a brick that hits wear down, or a door."""

    shape: BumperView
    hits_left: int  # or -1 for a door, which no hit wears down
    hits: int  # when it is whole


class Pickup(NamedTuple):
    """A power-up that lies on the court, until a ball takes it."""

    kind: PowerUpKind
    position: Vec2

    @property
    def radius(self) -> float:
        return PICKUP_RADIUS


class View(NamedTuple):
    """All that can be seen of a match at one tick. Pairs are left and right.

    A bot's view is mirrored so that the bot is on the left, which is what `me` means.
    """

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
    bumpers: tuple[BumperView, ...]  # the fixed ones, and then the bricks that still stand
    rules: Rules
    bricks: tuple[BrickView, ...] = ()  # those that still stand

    @property
    def goals(self) -> tuple[Goal, ...]:
        """The goal zones, in which a goal is worth more. They are the same at both ends."""
        return self.rules.setup.arena.goal

    @property
    def me(self) -> PaddleView:
        return self.paddles[0]

    @property
    def rival(self) -> PaddleView:
        return self.paddles[1]

    def mirrored(self) -> "View":
        """Return the same moment with left and right swapped."""
        left, right = self.paddles
        left_score, right_score = self.score
        pickups, effects = _mirrored_power_ups(self.pickups, self.effects)
        bumpers = self.bumpers
        bricks = self.bricks
        if bricks:  # all else in an arena is its own mirror image
            bumpers, bricks = _mirrored_bricks(bumpers, bricks)
        return View(  # made in most ticks, and keywords would be slower
            self.tick,
            tuple(map(BallView.mirrored, self.balls)),
            (right.in_place_of(left), left.in_place_of(right)),  # each moves to the other's end
            pickups,
            effects,
            (right_score, left_score),
            self.rally,
            self.beat,  # the number that the countdown shows
            OTHER[self.receiver],
            OTHER[self.winner] if self.winner else None,
            self.overtime,
            bumpers,
            self.rules.mirrored,
            bricks,
        )


def _mirrored_point(point: Vec2) -> Vec2:
    return Vec2(COURT_WIDTH - point.x, point.y)


@lru_cache(maxsize=16)  # they stay the same for seconds on end
def _mirrored_power_ups(
    pickups: tuple[Pickup, ...], effects: tuple[Effect, ...]
) -> tuple[tuple[Pickup, ...], tuple[Effect, ...]]:
    """Return the pickups and the effects with left and right swapped."""
    return (
        tuple(Pickup(pickup.kind, _mirrored_point(pickup.position)) for pickup in pickups),
        tuple(effect._replace(owner=OTHER[effect.owner]) for effect in effects),
    )


@lru_cache(maxsize=4)
def _mirrored_bricks(
    bumpers: tuple[BumperView, ...], bricks: tuple[BrickView, ...]
) -> tuple[tuple[BumperView, ...], tuple[BrickView, ...]]:
    """Return a view's bumpers and bricks, with each brick moved to its mirror image.

    `bumpers` has the fixed ones, which are symmetric already, and then the shape of each brick.
    """
    fixed_count = len(bumpers) - len(bricks)  # the bricks come last
    new_bumpers = list(bumpers[:fixed_count])
    new_bricks = []
    for brick in bricks:
        start, end, radius = brick.shape
        shape = BumperView(_mirrored_point(start), _mirrored_point(end), radius)
        new_bumpers.append(shape)
        new_bricks.append(brick._replace(shape=shape))
    return tuple(new_bumpers), tuple(new_bricks)
