"""The ball machine: a session's mode that feeds balls, and judges each return by its target."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from pong.content.challenges import Challenge, Drill, Feed
from pong.content.setup import Setup
from pong.court import COURT_HEIGHT
from pong.match.events import Bounced, Event, Returned, Scored, Served
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.play.feeds import course_of, incoming_of
from pong.play.spots import TARGET_X, Spot, spots_for
from pong.settings.schema import Settings
from pong.storage.book import Medal

# A challenge is the same for everybody, so that medals compare.
PLAIN_RALLY = {"power_ups.enabled": False, "match.rally_speedup": 0, "match.overtime_seconds": 0}

# All of these are in ticks.
FIRST_WAIT = 2 * TICK_RATE  # before the first feed, with its target in view
_WAIT = TICK_RATE  # before each later one
_READING = 2 * TICK_RATE  # more, to read a new lesson
_LAST_LOOK = TICK_RATE * 3 // 4  # at a ball's result, before the next target


def match_for(challenge: Challenge) -> Match:
    """Make the match that a challenge is played in. It neither serves nor scores."""
    paddle = challenge.own_paddle
    setup = Setup.model_construct(left=paddle, right=paddle, arena=challenge)
    return Match(Settings().replace(PLAIN_RALLY), 0, setup=setup, scoring=False, serving=False)


@dataclass
class Attempt:
    """One fed ball, and what the player has made of it so far."""

    feed: Feed
    start: Vec2
    velocity: Vec2
    spots: list[Spot]  # where on the paddle it needs to be taken, the widest first
    offset: float | None = None  # where it was taken
    scale: float = 0  # of the shot
    walls: int = 0  # met since the shot
    landed: float | None = None  # its y at the far end
    hit: bool | None = None  # whether it met its target, once that is known

    @property
    def spot(self) -> Spot | None:
        """The stretch to show: the nearest to where the ball was taken, or else the widest."""
        if not self.spots:
            return None
        offset = self.offset
        if offset is None:
            return self.spots[0]
        return min(self.spots, key=lambda spot: spot.distance_to(offset))

    @property
    def accuracy(self) -> float:
        """How well it was taken: 1 on the spot, and 0 a quarter of the paddle away or if missed."""
        if self.offset is None or self.spot is None:
            return 0.0
        return max(0.0, 1 - 2 * self.spot.distance_to(self.offset))

    def met_its_target(self) -> bool:
        """Say whether the ball was returned, and arrived as its target asks."""
        if self.offset is None or self.landed is None:
            return False
        return self.feed.target.is_met(self.landed, self.walls, self.scale)


class BallMachine:
    """Shows a target, feeds its ball, and judges the return; and so on, for each feed."""

    def __init__(self, feeds: Iterable[Feed], *, insists: bool = False) -> None:
        """If it `insists`, as in a lesson, a ball that is missed comes again."""
        self.over = False
        self.attempts: list[Attempt] = []  # fed, or about to be
        self.in_play: dict[int, Attempt] = {}  # by ball id
        self.waiting: Attempt | None = None  # the next to be fed, once its target is shown
        self._feeds = iter(feeds)
        self._insists = insists
        self._next: Feed | None = None  # the one after `waiting`, or None after the last
        self._wait = 0  # ticks until it feeds a ball, or shows the next target

    @property
    def current(self) -> Attempt:
        """The attempt to show: the oldest in play, or else the latest."""
        return next(iter(self.in_play.values()), self.attempts[-1])

    @property
    def hits(self) -> int:
        """How many targets have been met."""
        return sum(1 for attempt in self.attempts if attempt.hit)

    @property
    def accuracy(self) -> float:
        """The mean accuracy of the attempts, from 0 to 1."""
        return sum(attempt.accuracy for attempt in self.attempts) / len(self.attempts)

    def begin(self, match: Match) -> None:
        """Show the first target."""
        self._load(match, next(self._feeds), FIRST_WAIT)

    def follow(self, match: Match, events: list[Event]) -> None:
        """Judge what happened in the last tick, and feed the next ball if it is time."""
        for event in events:
            self._notice(event, match)
        self._stop_arrivals(match)
        self._wait -= 1
        if self._wait > 0:
            return
        if self.waiting:
            self._fire(match, self.waiting, events)
        elif not self.in_play:
            self._go_on(match)

    def _go_on(self, match: Match) -> None:
        """Show the next target, or end if there is none."""
        last = self.attempts[-1]
        if self._insists and not last.hit:
            if self._next:
                self._feeds = chain([self._next], self._feeds)  # it has to wait its turn again
            self._next = last.feed
        if self._next:
            self._load(match, self._next, _WAIT)
        else:
            self.over = True

    def _load(self, match: Match, feed: Feed, wait: int) -> None:
        """Show a feed's target, and get ready to send its ball in `wait` ticks."""
        lessons_seen = {earlier.feed.lesson for earlier in self.attempts}
        if feed.lesson and feed.lesson not in lessons_seen:
            wait += _READING
        course = course_of(match, feed)
        spots = spots_for(match, feed.target, feed.y, incoming_of(match, feed))
        self.waiting = Attempt(feed, course.start, course.velocity, spots)
        self.attempts.append(self.waiting)
        self._next = next(self._feeds, None)
        self._wait = wait

    def _fire(self, match: Match, attempt: Attempt, events: list[Event]) -> None:
        """Send the waiting ball. A feed that follows it is loaded at once."""
        ball = Ball(attempt.start, attempt.velocity, match.rules.ball_radius)
        match.add(ball, ball.velocity)
        self.in_play[ball.id] = attempt
        self.waiting = None
        events.append(Served("left", tick=match.tick, ball=ball.id))
        if self._next and self._next.follows is not None:
            self._load(match, self._next, round(self._next.follows * TICK_RATE))

    def _notice(self, event: Event, match: Match) -> None:
        """Note what an event means for the attempt whose ball it is about."""
        attempt = self.in_play.get(event.ball)
        if attempt is None:
            return
        if isinstance(event, Bounced):
            if event.off == "wall" and attempt.offset is not None:
                attempt.walls += 1
        elif isinstance(event, Scored):
            got_across = event.side == "left"
            self._finish(match, event.ball, event.position.y if got_across else None)
        elif isinstance(event, Returned) and event.side == "right":
            # The ball was so fast that it passed the target and met the far paddle in one tick.
            self._finish(match, event.ball, event.position.y)
        elif isinstance(event, Returned):
            _note_shot(attempt, event, match)

    def _stop_arrivals(self, match: Match) -> None:
        """Judge each ball that has reached the targets' line, by where it crossed that line."""
        for ball in list(match.balls):
            if ball.vx > 0 and ball.x >= TARGET_X:
                landed = ball.y - ball.vy * (ball.x - TARGET_X) / ball.vx
                self._finish(match, ball.id, clamp(landed, 0, COURT_HEIGHT))

    def _finish(self, match: Match, ball_id: int, landed: float | None) -> None:
        """Judge a ball, and take it out of play. `landed` is None if it never got across."""
        attempt = self.in_play.pop(ball_id)
        attempt.landed = landed
        attempt.hit = attempt.hit or attempt.met_its_target()
        for ball in list(match.balls):
            if ball.id == ball_id:
                match.remove(ball)
        if not self.waiting:
            self._wait = _LAST_LOOK


def _note_shot(attempt: Attempt, returned: Returned, match: Match) -> None:
    """Note how the player took the ball, and where it should have been taken."""
    target = attempt.feed.target
    attempt.offset = returned.shot.offset
    attempt.scale = returned.shot.scale
    attempt.spots = spots_for(
        match, target, returned.position.y, returned.incoming, returned.motion
    )
    if target.asks_nothing:  # so there is nothing more to wait for
        attempt.hit = True


class DrillMachine(BallMachine):
    """Feeds a drill. As a `lesson` it leaves out the mirrored feeds, and gives no medal."""

    def __init__(self, drill: Drill, *, lesson: bool = False) -> None:
        self.drill = drill
        self.is_lesson = lesson
        self.feeds = drill.feed if lesson else drill.feeds
        super().__init__(self.feeds, insists=lesson)

    @property
    def was_tried(self) -> bool:
        """Whether the player has got past the first ball."""
        return len(self.attempts) > 1

    @property
    def is_decided(self) -> bool:
        """Whether the last ball has been judged."""
        if self._next or any(attempt.hit is None for attempt in self.attempts):
            return False
        return not self.is_lesson or bool(self.attempts[-1].hit)

    @property
    def medal(self) -> Medal | None:
        """The medal that the hits so far are worth."""
        return None if self.is_lesson else self.drill.medal(self.hits)

    @property
    def tests_aim(self) -> bool:
        """Whether any feed asks for more than a return."""
        return not all(feed.target.asks_nothing for feed in self.feeds)
