"""The ball machine: a session's mode that feeds a drill's balls and judges each return."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, groupby
from typing import NamedTuple

from pong.content.cast import PaddleFile
from pong.content.challenges import Challenge, Feed, Target
from pong.content.setup import Setup
from pong.court import COURT_HEIGHT
from pong.match.dice import Dice
from pong.match.events import Bounced, Event, Returned, Scored, Served
from pong.match.flight import at_serve_speed
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.other_models import model_of
from pong.physics.path import Waypoint, trace
from pong.physics.shot import Shot
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.settings.schema import Settings

# A challenge is the same for everybody, so that medals compare.
PLAIN_RALLY = {"power_ups.enabled": False, "match.rally_speedup": 0, "match.overtime_seconds": 0}
MACHINE_X = 1206
FIRST_WAIT, _WAIT = 2 * TICK_RATE, TICK_RATE  # before a feed, with its target in view
_READING = 2 * TICK_RATE  # more, for a new lesson
_LAST_LOOK = TICK_RATE * 3 // 4  # at a ball's result, before the next target
_FREE_ZONE = 260  # px
TARGET_X = 1170  # short of the far paddle, which takes no part
STEPS = 50  # offsets tried between the middle and a tip


def match_for(challenge: Challenge, paddle: PaddleFile) -> Match:
    setup = Setup.model_construct(left=paddle, right=paddle, arena=challenge)
    return Match(Settings().replace(PLAIN_RALLY), 0, setup=setup, scoring=False, serving=False)


class Spot(NamedTuple):
    """A stretch of the paddle, in offsets."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def distance_to(self, offset: float) -> float:
        return abs(offset - clamp(offset, self.low, self.high))


def try_shot(
    match: Match, offset: float, y: float, incoming: Vec2, motion: float = 0
) -> tuple[Shot, list[Waypoint]]:
    """The shot that the left paddle would give a ball at this height, and its path."""
    paddle, rules = match.paddles[0], match.rules
    shot = deflect(offset, incoming, paddle.deflection, motion=motion, rule=rules.rule)
    start = Vec2(paddle.face_x + rules.ball_radius, y)
    ball = Ball(start, match.layout.guard.leaving(shot, 1), rules.ball_radius)
    return shot, trace(ball, match.layout.scenery, 0, TARGET_X, legs=60)


def spots_for(
    match: Match, target: Target, y: float, incoming: Vec2, motion: float = 0
) -> list[Spot]:
    """Every stretch of the paddle that meets the target, the widest first."""
    half = match.paddles[0].length / 2

    def works(offset: float) -> bool:
        if not half <= y + offset * half <= COURT_HEIGHT - half:
            return False  # the paddle would have to be in a wall
        shot, path = try_shot(match, offset, y, incoming, motion)
        return target.is_met(path[-1].y, len(path) - 2, shot.scale)

    offsets = [step / STEPS for step in range(-STEPS, STEPS + 1)]
    runs = [list(run) for good, run in groupby(offsets, works) if good]
    return sorted((Spot(run[0], run[-1]) for run in runs), key=lambda spot: spot.low - spot.high)


@dataclass
class Attempt:
    """One ball of a drill."""

    feed: Feed
    start: Vec2
    velocity: Vec2
    spots: list[Spot]  # where it needs to be taken, the widest first
    offset: float | None = None  # where it was taken
    scale: float = 0
    walls: int = 0  # since then
    landed: float | None = None  # its y at the far end
    hit: bool | None = None  # once it is known

    @property
    def spot(self) -> Spot | None:
        """The stretch to show: the nearest to where the ball was taken, once it has been."""
        offset = self.offset
        if offset is None or not self.spots:
            return self.spots[0] if self.spots else None
        return min(self.spots, key=lambda spot: spot.distance_to(offset))

    @property
    def accuracy(self) -> float:
        """1 on the spot, falling to 0 a quarter of the paddle away, or for a miss."""
        if self.offset is None or self.spot is None:
            return 0.0
        return max(0.0, 1 - 2 * self.spot.distance_to(self.offset))


class BallMachine:
    def __init__(self, feeds: Iterable[Feed], *, insists: bool = False) -> None:
        """If it `insists`, as in a lesson, a ball that is missed comes again."""
        self._feeds, self._insists, self.over = iter(feeds), insists, False
        self.attempts: list[Attempt] = []  # fed, or about to be
        self.in_play: dict[int, Attempt] = {}  # by ball id
        self.waiting: Attempt | None = None  # the next to be fed, once its target is shown
        self._next: Feed | None = None
        self._wait = 0  # ticks

    @property
    def current(self) -> Attempt:
        """The oldest in play, or else the latest."""
        return next(iter(self.in_play.values()), self.attempts[-1])

    @property
    def hits(self) -> int:
        return sum(bool(attempt.hit) for attempt in self.attempts)

    @property
    def accuracy(self) -> float:
        return sum(attempt.accuracy for attempt in self.attempts) / len(self.attempts)

    def begin(self, match: Match) -> None:
        self._next = next(self._feeds)
        self._load(match, self._next, FIRST_WAIT)

    def follow(self, match: Match, events: list[Event]) -> None:
        for event in events:
            self._notice(event, match)
        for ball in list(match.balls):
            if ball.vx > 0 and ball.x >= TARGET_X:
                landed = ball.y - ball.vy * (ball.x - TARGET_X) / ball.vx
                self._finish(match, ball.id, clamp(landed, 0, COURT_HEIGHT))
        self._wait -= 1
        if self.waiting and self._wait <= 0:
            self._fire(match, self.waiting, events)
        elif not (self.waiting or self.in_play) and self._wait <= 0:
            if self._insists and not self.attempts[-1].hit:
                self._feeds = chain([self._next] if self._next else [], self._feeds)
                self._next = self.attempts[-1].feed
            self.over = self._next is None
            if self._next:
                self._load(match, self._next, _WAIT)

    def _load(self, match: Match, feed: Feed, wait: int) -> None:
        if feed.lesson not in ["", *(earlier.feed.lesson for earlier in self.attempts)]:
            wait += _READING
        start, velocity = course_of(match, feed)
        incoming = _as_it_arrives(match, feed, velocity)
        self.waiting = Attempt(
            feed, start, velocity, spots_for(match, feed.target, feed.y, incoming)
        )
        self.attempts.append(self.waiting)
        self._next, self._wait = next(self._feeds, None), wait

    def _fire(self, match: Match, attempt: Attempt, events: list[Event]) -> None:
        ball = Ball(attempt.start, attempt.velocity, match.rules.ball_radius)
        match.add(ball, ball.velocity)
        self.in_play[ball.id], self.waiting = attempt, None
        events.append(Served("left", tick=match.tick, ball=ball.id))
        if self._next and self._next.follows is not None:
            self._load(match, self._next, round(self._next.follows * TICK_RATE))

    def _notice(self, event: Event, match: Match) -> None:
        attempt = self.in_play.get(event.ball)
        if attempt is None:
            return
        if isinstance(event, Bounced):
            attempt.walls += event.off == "wall" and attempt.offset is not None
        elif isinstance(event, Scored):
            self._finish(match, event.ball, event.position.y if event.side == "left" else None)
        elif isinstance(event, Returned) and event.side == "right":  # too fast to stop before it
            self._finish(match, event.ball, event.position.y)
        elif isinstance(event, Returned):
            attempt.offset, attempt.scale = event.shot.offset, event.shot.scale
            attempt.spots = spots_for(
                match, attempt.feed.target, event.position.y, event.incoming, event.motion
            )
            if attempt.feed.target.asks_nothing:  # nothing more to wait for
                attempt.hit = True

    def _finish(self, match: Match, number: int, landed: float | None) -> None:
        attempt = self.in_play.pop(number)
        attempt.landed = landed
        attempt.hit = attempt.hit or (
            landed is not None
            and attempt.offset is not None
            and attempt.feed.target.is_met(landed, attempt.walls, attempt.scale)
        )
        for ball in [ball for ball in match.balls if ball.id == number]:
            match.remove(ball)
        if not self.waiting:
            self._wait = _LAST_LOOK


def course_of(match: Match, feed: Feed) -> tuple[Vec2, Vec2]:
    """Where a feed starts, and its velocity. To come off a wall, it aims at a mirror image."""
    radius = match.rules.ball_radius
    start = Vec2(MACHINE_X, feed.y if feed.start is None else feed.start)
    mirror = radius if feed.wall < 0 else COURT_HEIGHT - radius
    way = (
        Vec2(match.paddles[0].face_x + radius, 2 * mirror - feed.y if feed.wall else feed.y) - start
    )
    return start, way * (feed.speed / -way.x)


def _as_it_arrives(match: Match, feed: Feed, velocity: Vec2) -> Vec2:
    tuning = match.rules.deflection
    arriving = Vec2(velocity.x, -velocity.y if feed.wall else velocity.y)
    return at_serve_speed(arriving, velocity, model_of(tuning, match.rules.rule), tuning.base_speed)


def endless_feeds(match: Match, *, hardening: bool = False) -> Iterator[Feed]:
    """Each target is where some shot really goes. `hardening` shrinks them, and quickens balls."""
    dice = Dice(match.seed, "free practice")
    for number in count():
        ease = 12 / (12 + number)  # from 1 towards 0
        zone = 90 + 370 * ease if hardening else _FREE_ZONE
        speed = 1250 - 790 * ease if hardening else match.rules.deflection.base_speed
        half = match.paddles[0].length / 2
        offset, centre = dice.uniform(-0.85, 0.85), dice.uniform(half, COURT_HEIGHT - half)
        y = clamp(centre - offset * half, 30, COURT_HEIGHT - 30)
        feed = Feed.model_construct(y=y, start=dice.uniform(150, 570), speed=speed)
        _, path = try_shot(match, offset, y, _as_it_arrives(match, feed, course_of(match, feed)[1]))
        top = clamp(path[-1].y - zone / 2, 0, COURT_HEIGHT - zone)
        yield feed.model_copy(update={"target": Target.model_construct(top=top, bottom=top + zone)})


class SurvivalMachine(BallMachine):
    """It feeds until three balls have missed their targets."""

    LIVES = 3

    @property
    def lives(self) -> int:
        return self.LIVES - sum(attempt.hit is False for attempt in self.attempts)

    @property
    def score(self) -> int:
        return sum(10 * multiplier(attempt) for attempt in self.attempts if attempt.hit)

    def follow(self, match: Match, events: list[Event]) -> None:
        if self.lives > 0 or self._wait > 1:
            super().follow(match, events)
        else:
            self.over = True


def multiplier(attempt: Attempt) -> int:
    """In Survival a tip counts double, and so does a bank."""
    return (2 if abs(attempt.offset or 0) >= 0.7 else 1) * (2 if attempt.walls else 1)
