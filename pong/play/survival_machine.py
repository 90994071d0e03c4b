"""The machine of Survival: it sends the balls of a timetable, and keeps the lives and the score.

Each ball has a ring, which only that ball can hit. The streak is the rings that have been hit in a
row. A ball that another has knocked is "loose": nobody could plan for that, so its ring goes,
and it can cost neither a life nor the streak.
"""

from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pong.match.events import Bounced, Event, Returned, Scored
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.vector import Vec2
from pong.play.spots import TARGET_X
from pong.play.timetable import Delivery, Ring, timetable_for

LIVES = 5
MOST_MULTIPLIER = 10
BULL = 0.35  # the share of a ring's radius that is its bull's-eye
_POINTS = 10  # for a ring, before the multiplier

Kind = Literal["ring", "bull", "missed ring", "lost life"]


class Moment(NamedTuple):
    """Something that changed the score, the streak or the lives, for the picture and the sound."""

    kind: Kind
    tick: int
    place: Ring  # of no size, for a lost life
    streak: int  # after a hit, or before a miss
    points: int = 0


@dataclass
class Sent:
    """A ball that is in play, and what has become of it and of its ring."""

    ball: Ball
    delivery: Delivery
    ring: Ring | None  # or None once the ball has passed it, or is loose
    is_returned: bool = False
    is_loose: bool = False

    @property
    def is_coming(self) -> bool:
        """Whether the player has yet to return it, and must."""
        return not self.is_returned and not self.is_loose


class SurvivalMachine:
    """A session's mode for one run. Nothing that the player does changes what it sends."""

    def __init__(self, match: Match) -> None:
        self.timetable = timetable_for(match)
        self.to_send = deque(self.timetable)
        self.in_play: dict[int, Sent] = {}  # by ball id, the oldest first
        self.moments: list[Moment] = []
        self.over = False
        self.lives = LIVES
        self.score = 0
        self.hits = 0  # of rings
        self.knocks = 0
        self.streak = 0
        self.best_streak = 0
        self.ticks = 0  # for which the run has lasted

    @property
    def multiplier(self) -> int:
        """What the next ring's points are multiplied by."""
        return min(self.streak + 1, MOST_MULTIPLIER)

    @property
    def next_to_return(self) -> Sent | None:
        return next((sent for sent in self.in_play.values() if sent.is_coming), None)

    @property
    def is_survived(self) -> bool:
        """Whether the run has ended with a life to spare."""
        return self.over and self.lives > 0

    def begin(self, match: Match) -> None:
        """Do nothing, as the court is empty until the first ball is due."""

    def follow(self, match: Match, events: list[Event]) -> None:
        """Judge the last tick, and send the next ball if it is due."""
        if self.over:
            return
        self.ticks = match.tick
        for event in events:
            self._notice(event)
        for sent in list(self.in_play.values()):
            if not sent.is_coming:
                self._judge(match, sent)
        if self.to_send and self.to_send[0].tick <= match.tick:
            self._send(match, self.to_send.popleft())
        match.rally = self.streak  # so the court warms and the music builds, as in a long rally
        has_balls_left = bool(self.to_send or self.in_play)
        if self.lives == 0 or not has_balls_left:
            self._end(match)

    def _send(self, match: Match, delivery: Delivery) -> None:
        start, velocity = delivery.course
        ball = Ball(start, velocity, match.rules.ball_radius)
        match.add(ball, velocity)
        self.in_play[ball.id] = Sent(ball, delivery, delivery.ring)

    def _notice(self, event: Event) -> None:
        if isinstance(event, Returned):
            self.in_play[event.ball].is_returned = True
        elif isinstance(event, Bounced) and event.off == "ball":
            self._knock(event.position)
        elif isinstance(event, Scored):
            sent = self.in_play.pop(event.ball)
            if sent.is_coming and self.lives > 0:
                self.lives -= 1
                self._end_streak("lost life", Ring(event.position, 0))

    def _knock(self, point: Vec2) -> None:
        """Set loose the two balls that have met at a point."""

        def distance(sent: Sent) -> float:
            return (sent.ball.position - point).length

        self.knocks += 1
        for sent in sorted(self.in_play.values(), key=distance)[:2]:
            sent.is_loose = True
            sent.ring = None

    def _judge(self, match: Match, sent: Sent) -> None:
        """See whether a ball has hit its ring or passed it. A hit or the far end takes it away."""
        ball = sent.ball
        ring = sent.ring
        if ring and _touches(ball, ring):
            self._score_ring(ring, ball)
            self._take_away(match, ball)
            return
        if ring and _has_passed(ball, ring):
            sent.ring = None
            self._end_streak("missed ring", ring)
        if ball.vx > 0 and ball.x >= TARGET_X:
            self._take_away(match, ball)

    def _score_ring(self, ring: Ring, ball: Ball) -> None:
        points = _POINTS * self.multiplier
        self.hits += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        is_bull = _is_heading_for_bull(ball, ring)
        if is_bull:
            points *= 2
        self.score += points
        kind: Kind = "bull" if is_bull else "ring"
        self.moments.append(Moment(kind, self.ticks, ring, self.streak, points))

    def _take_away(self, match: Match, ball: Ball) -> None:
        del self.in_play[ball.id]
        match.remove(ball)

    def _end_streak(self, kind: Kind, place: Ring) -> None:
        self.moments.append(Moment(kind, self.ticks, place, self.streak))
        self.streak = 0

    def _end(self, match: Match) -> None:
        self.over = True
        for ball in list(match.balls):
            self._take_away(match, ball)


def _touches(ball: Ball, ring: Ring) -> bool:
    return (ball.position - ring.centre).length <= ring.radius + ball.radius


def _has_passed(ball: Ball, ring: Ring) -> bool:
    return ball.vx > 0 and ball.x - ball.radius > ring.centre.x + ring.radius


def _is_heading_for_bull(ball: Ball, ring: Ring) -> bool:
    """Say whether the line that a ball is on takes its centre through a ring's bull's-eye."""
    to_centre = ring.centre - ball.position
    off_line = abs(to_centre.x * ball.vy - to_centre.y * ball.vx) / ball.velocity.length
    return off_line <= BULL * ring.radius
