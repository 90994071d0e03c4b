"""A puzzle room: the mode that feeds and judges it, and a search for its solution."""

from collections.abc import Callable
from copy import copy
from itertools import groupby
from typing import NamedTuple

from pong.content.challenges import Challenge, Feed
from pong.court import CENTRE
from pong.match.events import Bounced, Event, Returned, Served
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.vector import ZERO, Vec2
from pong.physics.world import TICK_RATE
from pong.play.machine import FIRST_WAIT, STEPS, TARGET_X, Spot, course_of

LEEWAY = 0.2  # in offsets, which is a tenth of the paddle
_BACK_X = 150  # a ball that comes back this far is spent: each gets one hit
_LONGEST_SHOT = 4 * TICK_RATE
_WAIT = TICK_RATE * 3 // 4


class Room:
    """One ball at a time. A fed ball passes through everything until it has been hit."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge, self.over, self.solved = challenge, False, False
        self.balls_used = 0
        self.rings_hit: frozenset[int] = frozenset()
        self.stopped_at: Vec2 | None = None  # where the gate stopped the last ball
        self._pocketed: frozenset[int] = frozenset()  # resting balls that are gone for good
        self._resting: dict[int, int] = {}  # their numbers, by ball id
        self._bounces: dict[int, int] = {}  # since the hit, by ball id
        self._scale, self._ends_at, self._wait = 0.0, 0, FIRST_WAIT

    @property
    def feed(self) -> Feed:
        """Of the ball in play, or else the next."""
        feeds = self.challenge.feed
        return feeds[(self.balls_used - self.in_play) % len(feeds)]

    @property
    def in_play(self) -> bool:
        return self._ends_at > 0

    @property
    def most_balls(self) -> int:
        return self.challenge.needed["bronze"]

    def begin(self, match: Match) -> None:
        """Put the resting balls in their places."""
        for ball in list(match.balls):
            match.remove(ball)
        self._resting, self._bounces = {}, {}
        for number, each in enumerate(self.challenge.ball):
            if number not in self._pocketed:
                match.add(ball := Ball(Vec2(*each.at), ZERO, each.radius, each.mass), ZERO)
                self._resting[ball.id] = number
        match.unguarded = frozenset(self._resting)

    def fire(self, match: Match, from_x: float | None = None) -> Ball:
        start, velocity = course_of(match, self.feed)
        if from_x is not None and not self.feed.wall:
            start += velocity * ((from_x - start.x) / velocity.x)
        match.add(ball := Ball(start, velocity, match.rules.ball_radius), velocity)
        ball.ghost, self.stopped_at = True, None
        self.balls_used += 1
        self._scale, self._ends_at = 0.0, match.tick + 2 * _LONGEST_SHOT
        return ball

    def follow(self, match: Match, events: list[Event]) -> None:
        if not self.in_play:
            self._wait -= 1
            if self._wait <= 0 and (self.solved or self.balls_used == self.most_balls):
                self.over = True
            elif self._wait <= 0:
                events.append(Served("left", tick=match.tick, ball=self.fire(match).id))
            return
        for event in events:
            if isinstance(event, Returned):
                self._scale, self._ends_at = event.shot.scale, match.tick + _LONGEST_SHOT
                self._bounces = {}
            elif isinstance(event, Bounced) and event.off != "ball":
                self._bounces[event.ball] = self._bounces.get(event.ball, 0) + 1
        for ball in list(match.balls) if self._scale else ():
            self._follow_ball(match, ball)
        if match.tick >= self._ends_at or not any(ball.vx or ball.vy for ball in match.balls):
            self._ends_at, self._wait = 0, _WAIT
            self.solved = len(self.rings_hit) == len(self.challenge.ring) and not match.layout.lives
            self.begin(match)

    def _follow_ball(self, match: Match, ball: Ball) -> None:
        resting = self._resting.get(ball.id)
        for number, ring in enumerate(self.challenge.ring):
            x, y, reach = ball.x - ring.at[0], ball.y - ring.at[1], ring.radius + ball.radius
            if (
                x * x + y * y <= reach * reach
                and number not in self.rings_hit
                and ring.for_resting == (resting is not None)
                and self._bounces.get(ball.id, 0) >= ring.walls
            ):
                self.rings_hit |= {number}
                self._open_doors(match, number + 1)
                if resting is not None:
                    self._pocketed |= {resting}
                    match.remove(ball)
                    return
        if resting is None and ball.x >= CENTRE.x and self._scale < self.challenge.gate:
            self.stopped_at = ball.position
            match.remove(ball)
        elif ball.x >= TARGET_X or (ball.x < _BACK_X and ball.vx < 0):
            match.remove(ball)

    def _open_doors(self, match: Match, ring: int) -> None:
        doors = [shape for shape in self.challenge.bumper if shape.opened_by == ring]
        ends = {ends for door in doors for ends in door.images(both_ends=False)}
        standing = tuple(brick for brick in match.layout.bricks if brick.shape[:2] not in ends)
        match.lay_out(match.layout.with_bricks(standing))


class Position(NamedTuple):
    """A room between two balls."""

    match: Match
    room: Room

    @classmethod
    def at_start(cls, match: Match, challenge: Challenge) -> "Position":
        start = cls(match.copy(), Room(challenge))
        start.room.begin(start.match)
        return start

    @property
    def progress(self) -> object:
        return self.room.solved or (self.match.layout.bricks, self.room.rings_hit)

    def after(self, paddle_y: float) -> "Position":
        """The next ball, played by the real rules with the paddle held here."""
        match, room = self.match.copy(), copy(self.room)
        match.paddles[0].move_to(paddle_y)
        room.fire(match, from_x=match.paddles[0].face_x + 20)
        while room.in_play:
            room.follow(match, match.step(0, 0))
        return Position(match, room)


def solve(
    position: Position, balls: int, each_try: Callable[[], object] = int
) -> list[Spot] | None:
    """A stretch of the paddle for each ball, every one with leeway, that solves the room."""
    if position.room.solved:
        return []
    if balls == 0:
        return None
    half, y = position.match.paddles[0].length / 2, position.room.feed.y
    results = []
    for offset in (step / STEPS for step in range(-STEPS, STEPS + 1)):
        each_try()
        if half <= y + offset * half <= 2 * CENTRE.y - half:
            results.append((offset, position.after(y + offset * half)))
    runs = [list(run) for _, run in groupby(results, lambda result: result[1].progress)]
    tried = [] if len(position.room.challenge.feed) > 1 else [position.progress]
    for run in sorted(
        runs,
        key=lambda run: (
            not run[0][1].room.solved,
            run[0][1].progress == position.progress,
            -len(run),
        ),
    ):
        spot, result = Spot(run[0][0], run[-1][0]), run[len(run) // 2][1]
        if spot.high - spot.low >= LEEWAY - 1e-9 and result.progress not in tried:
            tried.append(result.progress)
            if (rest := solve(result, balls - 1, each_try)) is not None:
                return [spot, *rest]
    return None


def is_solved_by(position: Position, paddle_y: Callable[[Feed], float]) -> bool:
    """Whether a player with one fixed idea solves it, with all the balls that there are."""
    while not position.room.solved and position.room.balls_used < position.room.most_balls:
        position = position.after(paddle_y(position.room.feed))
    return position.room.solved
