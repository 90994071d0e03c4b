"""Ramps: draw lines, and drop a ball on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.elastic import reflect, slide
from pong.physics.vector import ZERO, Vec2
from pong.physics.world import TICK, World

GRAVITY = Vec2(0, 900)
BALL_RADIUS, LINE_RADIUS = 11, 2.5
MOST_SEGMENTS = 1500
_GRIP = 0.06  # rolling resistance: the ball stays put on a slope under about 3.4°
_ONE_CONTACT = 1.5  # px; impacts this close together are the two sides of one joint
_BEND_DEGREES = 25  # a rolling ball follows a gentler bend than this without a bounce
_ROLLING_TICKS = 3  # how long a ball may be off a line and still count as rolling

_FIRST_DROP, _FIRST_CUP = Vec2(230, 130), Vec2(1050, 630)
_CUP_SHAPE = [Vec2(-90, -130), Vec2(-65, 0), Vec2(65, 0), Vec2(90, -130)]  # about its floor
_CUP_KEEP = 0.4  # it is padded, or a ball that lands in it would bounce out again
_COURSE = [[Vec2(150, 250), Vec2(330, 330)], [Vec2(480, 450), Vec2(700, 470)]]


@dataclass
class Bounce:
    position: Vec2  # of the ball's centre
    normal: Vec2
    incoming: Vec2
    outgoing: Vec2
    tick: int

    @property
    def angles(self) -> tuple[float, float, float]:
        """Incoming and outgoing, from the normal, and between them the ground's, from level."""
        level = math.degrees(math.atan2(abs(self.normal.x), abs(self.normal.y)))
        return _from(self.normal, -self.incoming), level, _from(self.normal, self.outgoing)


class Line(Capsule):
    def __init__(self, start: Vec2, end: Vec2, game: "Ramps", keep: float) -> None:
        super().__init__(start, end, LINE_RADIUS, keep=keep, grip=_GRIP)
        self._game = game

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        return self._game.leave_line(ball, normal, self.keep)


class Ramps:
    def __init__(self, keep: float = 0.9) -> None:
        self.keep = keep
        self.world = World(gravity=GRAVITY)
        self.strokes: list[Sequence[Vec2]] = []
        self.drop_point = _FIRST_DROP
        self.cup = [_FIRST_CUP + corner for corner in _CUP_SHAPE]
        self.bounces = 0
        self.last_bounce: Bounce | None = None
        self._history: list[list[Sequence[Vec2]]] = []
        self._tick = 0
        self._rolled_at = -math.inf
        self._lay_out(list(_COURSE))

    @property
    def ball(self) -> Ball | None:
        return self.world.balls[0] if self.world.balls else None

    @property
    def segments_left(self) -> int:
        return MOST_SEGMENTS - sum(len(stroke) - 1 for stroke in self.strokes)

    @property
    def in_cup(self) -> bool:
        """Whether the ball has stopped bouncing inside the cup, and wasn't simply dropped in."""
        ball, (rim, left, right, far_rim) = self.ball, self.cup
        dropped_in = rim.x <= self.drop_point.x <= far_rim.x
        if ball is None or self._rolled_at != self._tick or dropped_in:
            return False
        return left.x < ball.x < right.x and rim.y < ball.y < left.y

    def draw(self, points: Sequence[Vec2]) -> bool:
        """Add a stroke through these points, and say whether all of it fitted under the cap."""
        kept = points[: self.segments_left + 1]
        if len(kept) > 1:
            self._history.append(self.strokes)
            self._lay_out([*self.strokes, kept])
        return len(kept) == len(points)

    def clear(self) -> None:
        if self.strokes:
            self._history.append(self.strokes)
            self._lay_out([])

    def undo(self) -> None:
        """Take back the last stroke or clearing; after those, the lines of the first course."""
        self._lay_out(self._history.pop() if self._history else self.strokes[:-1])

    def new_course(self, random: Random) -> None:
        """No lines yet, the ball on one side, and the cup somewhere lower on the other."""
        side, middle = random.choice((-1, 1)), COURT_WIDTH / 2
        self.drop_point = Vec2(middle - side * random.uniform(150, 520), random.uniform(150, 220))
        floor = Vec2(middle + side * random.uniform(100, 500), random.uniform(500, 630))
        self.cup = [floor + corner for corner in _CUP_SHAPE]
        self.world.balls.clear()
        self.bounces, self.last_bounce = 0, None
        self.clear()
        self._lay_out([])

    def drop(self, point: Vec2 | None = None) -> None:
        self.drop_point = point or self.drop_point
        self.world.balls[:] = [Ball(self.drop_point, ZERO, BALL_RADIUS)]
        self.bounces, self.last_bounce, self._rolled_at = 0, None, -math.inf

    def step(self) -> None:
        self._tick += 1
        if any(contact.resting for contact in self.world.step(TICK)):
            self._rolled_at = self._tick
        ball = self.ball
        if ball and (ball.y > COURT_HEIGHT + 50 or not -50 < ball.x < COURT_WIDTH + 50):
            self.world.balls.clear()

    def leave_line(self, ball: Ball, normal: Vec2, keep: float) -> Vec2:
        """The rule for every line: a mirror that takes its toll once for each contact."""
        incoming, last = ball.velocity, self.last_bounce
        rolling = self._tick - self._rolled_at <= _ROLLING_TICKS
        if rolling and _from(normal, -incoming) > 90 - _BEND_DEGREES:
            self._rolled_at = self._tick
            return slide(incoming, normal, _GRIP)
        if (
            last
            and self._tick - last.tick <= 1
            and math.dist(last.position, ball.position) < _ONE_CONTACT
        ):
            last.outgoing = reflect(incoming, normal)
            # The joint acts as one mirror, square to the whole change of direction.
            turn = _unit(last.outgoing) - _unit(last.incoming)
            last.normal = _unit(turn) if turn != ZERO else normal
            return last.outgoing
        outgoing = reflect(incoming, normal, min(keep, self.keep))
        self.last_bounce = Bounce(ball.position, normal, incoming, outgoing, self._tick)
        self.bounces += 1
        return outgoing

    def _lay_out(self, strokes: list[Sequence[Vec2]]) -> None:
        self.strokes = strokes
        self.world.obstacles = [
            Line(start, end, self, _CUP_KEEP if stroke is self.cup else 1.0)
            for stroke in (self.cup, *strokes)
            for start, end in pairwise(stroke)
        ]


def _unit(vector: Vec2) -> Vec2:
    return vector / (vector.length or 1)


def _from(normal: Vec2, direction: Vec2) -> float:
    """The angle between two directions, in degrees."""
    across = normal.x * direction.y - normal.y * direction.x
    return math.degrees(math.atan2(abs(across), normal.dot(direction)))
