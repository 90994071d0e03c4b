"""The machine of a puzzle room: it feeds one ball at a time, and judges what each one does."""

from copy import copy

from pong.content.challenges import Feed, Ring, Room
from pong.court import CENTRE, COURT_HEIGHT
from pong.match.events import Bounced, Event, Returned, Served
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.vector import ZERO, Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.play.feeds import MACHINE_X, course_of
from pong.play.machine import FIRST_WAIT
from pong.play.spots import TARGET_X
from pong.storage.book import Medal

_BACK_X = 150  # a ball that comes back this far is spent: each gets one hit

# All of these are in ticks.
_LONGEST_FEED = 8 * TICK_RATE  # until a ball that is never hit is given up
_LONGEST_SHOT = 4 * TICK_RATE  # from the hit
_IDLE_SHOT = TICK_RATE * 7 // 4  # from the hit, after which a shot that will do no more is ended
_FOLLOW_THROUGH = TICK_RATE // 4  # for which a longer shot is watched after its last success
_TIME_TO_MOVE = 2 * TICK_RATE  # from the end of one turn until the next ball arrives
_LEAST_WAIT = TICK_RATE // 8  # before a ball is fed
_LAST_LOOK = TICK_RATE // 2  # at the room, before the result


class RoomMachine:
    """A session's mode for a room. A fed ball passes through everything until it has been hit.

    The solver copies it shallowly, so a set or a table that lasts is replaced, and not changed.
    """

    def __init__(self, room: Room, *, is_retry: bool = False) -> None:
        """The first try begins with time to look at the room, and a retry begins at once."""
        self.room = room
        self.is_retry = is_retry
        self.over = False
        self.solved = False
        self.in_play = False  # whether a ball has been fed, and its turn is not yet over
        self.balls_used = 0
        self.rings_hit: frozenset[int] = frozenset()  # by index
        self.stopped_at: Vec2 | None = None  # where the gate stopped the last ball
        self._pocketed: frozenset[int] = frozenset()  # resting balls that are gone, by index
        self._resting: dict[int, int] = {}  # the index of each resting ball, by ball id
        self._bounces: dict[int, int] = {}  # since the hit, by ball id
        self._scale: float | None = None  # of the shot, once the ball has been hit
        self._turn_ends_at = 0  # the tick at which a ball that is still going is given up
        self._look_ahead_at: int | None = None  # the tick at which to ask if the shot will do more
        self._wait = _LEAST_WAIT if is_retry else FIRST_WAIT  # ticks until the next ball

    @property
    def ball_number(self) -> int:
        """The number of the ball in play, or else of the next. The first is 1."""
        return self.balls_used if self.in_play else self.balls_used + 1

    @property
    def feed(self) -> Feed:
        """The feed of the ball in play, or else of the next."""
        return self.feed_of(self.ball_number)

    @property
    def most_balls(self) -> int:
        """How many balls the player gets."""
        return self.room.needed["bronze"]

    @property
    def was_tried(self) -> bool:
        """Whether a ball has been fed."""
        return self.balls_used > 0

    @property
    def is_decided(self) -> bool:
        """Whether the result is known, though a ball may still be rolling."""
        return self.solved or (self.balls_used == self.most_balls and not self.in_play)

    @property
    def medal(self) -> Medal | None:
        """The medal that has been won, once the room is solved."""
        return self.room.medal(self.balls_used) if self.solved else None

    def feed_of(self, ball_number: int) -> Feed:
        """Return a ball's feed. The feeds come round and round."""
        return self.room.feed[(ball_number - 1) % len(self.room.feed)]

    def hits_needed(self, match: Match) -> int:
        """Return how many more hits, on rings and on bricks, would solve the room."""
        rings_left = len(self.room.ring) - len(self.rings_hit)
        return rings_left + sum(match.layout.lives.values())

    def begin(self, match: Match) -> None:
        """Clear the court, and put the resting balls in their places."""
        for ball in list(match.balls):
            match.remove(ball)
        self._resting = {}
        self._bounces = {}
        for index, resting in enumerate(self.room.ball):
            if index not in self._pocketed:
                x, y = resting.at
                y = clamp(y, resting.radius, COURT_HEIGHT - resting.radius)  # clear of the walls
                ball = Ball(Vec2(x, y), ZERO, resting.radius, resting.mass)
                match.add(ball, ZERO)
                self._resting[ball.id] = index
        match.unguarded = frozenset(self._resting)

    def fire(self, match: Match, from_x: float | None = None) -> Ball:
        """Feed the next ball. A search may start it at `from_x`, to skip most of its flight."""
        start, velocity = course_of(match, self.feed)
        if from_x is not None and not self.feed.wall:
            start += velocity * ((from_x - start.x) / velocity.x)
        ball = Ball(start, velocity, match.rules.ball_radius)
        match.add(ball, velocity)
        ball.ghost = True
        self.balls_used += 1
        self.in_play = True
        self.stopped_at = None
        self._scale = None
        self._look_ahead_at = None
        self._turn_ends_at = match.tick + _LONGEST_FEED
        return ball

    def follow(self, match: Match, events: list[Event]) -> None:
        """Judge what happened in the last tick, or else count down to the next ball."""
        if not self.in_play:
            self._count_down(match, events)
            return
        for event in events:
            self._notice(event, match.tick)
        if self._scale is not None:
            for ball in list(match.balls):
                self._follow_ball(match, ball, self._scale)
        bricks_left = match.layout.lives
        self.solved = len(self.rings_hit) == len(self.room.ring) and not bricks_left
        if match.tick == self._look_ahead_at:
            self._cut_turn_short(match)
        is_moving = any(ball.vx or ball.vy for ball in match.balls)
        if match.tick >= self._turn_ends_at or not is_moving:
            self._end_turn(match)

    def _count_down(self, match: Match, events: list[Event]) -> None:
        self._wait -= 1
        if self._wait > 0:
            return
        if self.is_decided:
            self.over = True
        else:
            ball = self.fire(match)
            events.append(Served("left", tick=match.tick, ball=ball.id))

    def _notice(self, event: Event, tick: int) -> None:
        """Note the player's shot, and count each ball's bounces from then on."""
        if isinstance(event, Returned):
            self._scale = event.shot.scale
            self._turn_ends_at = tick + _LONGEST_SHOT
            self._look_ahead_at = tick + _IDLE_SHOT
            self._bounces = {}
        elif isinstance(event, Bounced) and event.off != "ball":
            self._bounces[event.ball] = self._bounces.get(event.ball, 0) + 1

    def _cut_turn_short(self, match: Match) -> None:
        """Play the rest of the turn on a copy, and end the real one once it has done all it will.

        So a ball that only rattles about keeps nobody waiting, and a slow success still counts.
        """
        future = match.copy()
        machine = copy(self)
        machine._bounces = dict(self._bounces)
        ends_at = match.tick
        needed = self.hits_needed(match)
        while machine.in_play and not machine.solved:
            machine.follow(future, future.step(0, 0))
            if machine.hits_needed(future) < needed:
                needed = machine.hits_needed(future)
                ends_at = future.tick + _FOLLOW_THROUGH
        self._turn_ends_at = min(self._turn_ends_at, ends_at)

    def _end_turn(self, match: Match) -> None:
        """Set the room up for the next ball."""
        self.in_play = False
        self._wait = _LAST_LOOK if self.is_decided else self._wait_for(self.feed)
        self.begin(match)

    @staticmethod
    def _wait_for(feed: Feed) -> int:
        """Return the ticks to wait before a ball. A fast one waits, to leave time to move."""
        flight = round(MACHINE_X / feed.speed * TICK_RATE)
        return max(_LEAST_WAIT, _TIME_TO_MOVE - flight)

    def _follow_ball(self, match: Match, ball: Ball, scale: float) -> None:
        """Count the rings that a ball is in, and take it out of play if it is spent."""
        if ball.ghost:  # it was wedged, and must not get to a ring by passing through a bumper
            match.remove(ball)
            return
        is_fed_ball = ball.id not in self._resting
        for index, ring in enumerate(self.room.ring):
            if index in self.rings_hit or not self._hits_ring(ball, ring):
                continue
            self.rings_hit |= {index}
            self._open_doors(match, ring_number=index + 1)
            if not is_fed_ball:
                self._pocketed |= {self._resting[ball.id]}
                match.remove(ball)
                return
        is_too_slow = is_fed_ball and scale < self.room.gate
        has_come_back = ball.x < _BACK_X and ball.vx < 0
        if is_too_slow and ball.x >= CENTRE.x:
            self.stopped_at = ball.position
            match.remove(ball)
        elif ball.x >= TARGET_X or has_come_back:
            match.remove(ball)

    def _hits_ring(self, ball: Ball, ring: Ring) -> bool:
        """Say whether a ball touches a ring, is of the right kind, and has bounced enough."""
        ring_x, ring_y = ring.at
        x, y = ball.x - ring_x, ball.y - ring_y
        reach = ring.radius + ball.radius
        if x * x + y * y > reach * reach:
            return False
        is_resting_ball = ball.id in self._resting
        return ring.for_resting == is_resting_ball and self._bounces.get(ball.id, 0) >= ring.walls

    def _open_doors(self, match: Match, ring_number: int) -> None:
        """Take away the doors that this ring opens. The layout keeps doors among its bricks."""
        doors = [shape for shape in self.room.bumper if shape.opened_by == ring_number]
        opened = {ends for door in doors for ends in door.images(both_ends=False)}
        standing = [
            brick
            for brick in match.layout.bricks
            if (brick.shape.start, brick.shape.end) not in opened
        ]
        match.lay_out(match.layout.with_bricks(tuple(standing)))
