"""The impacts within one step, resolved in time order.

While a step is under way, a ball's x and y are where its present course would have had it at the
step's start. Every ball is then at `position + velocity * time`, and an impact needs to touch only
the balls that take part in it.
"""

from collections.abc import Callable, Collection, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.broad import Neighbours, Pair
from pong.physics.crowd.forecast import Forecast
from pong.physics.crowd.resting import Supports
from pong.physics.crowd.simultaneous import as_one_surface, bounce_together
from pong.physics.crowd.touch import Touch, islands
from pong.physics.elastic import exchange, line_of_centres, reflect
from pong.physics.sweep import NEVER, time_to_circle
from pong.physics.vector import Vec2

# A cluster that lost speed in every impact would collide without end. So balls lose nothing
_ELASTIC_BELOW = 2.0  # when they meet slower than this, in px/s,
_ELASTIC_AFTER = 200  # or after this many impacts in one step.
_INSTANT = 1e-9  # seconds; impacts this close together differ only by rounding
_CRUSH = 150  # under gravity, a step with more impacts than this, and than balls, is a crush


class Contact(NamedTuple):
    """One impact, as `ball` felt it."""

    time: float  # seconds into the step
    ball: Ball
    other: Ball | Capsule
    position: Vec2  # of the ball's centre
    normal: Vec2  # from the other towards the ball
    incoming: Vec2
    outgoing: Vec2
    resting: bool = False  # it lay or rolled on the other rather than bounced


Bounce = Callable[[Capsule, Ball, Vec2], Vec2]  # from an obstacle, a ball and the normal


def own_bounce(obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
    return obstacle.bounce(ball, normal)


def _lossless(obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
    return reflect(ball.velocity, normal)


class Impacts:
    def __init__(
        self,
        balls: list[Ball],
        obstacles: list[Capsule],
        near: Neighbours | Forecast,
        seconds: float,
        elapsed: float,
        restitution: float,
        bounce: Bounce,
        supports: Supports | None = None,
    ) -> None:
        self._balls, self._obstacles, self._near = balls, obstacles, near
        self._seconds, self._elapsed = seconds, elapsed
        self._restitution, self._bounce, self._supports = restitution, bounce, supports
        self.contacts: list[Contact] = []
        self.held: set[int] = set()  # balls that reached the cap, and sit out the step
        self._busy: set[Ball] = set()  # those that reached _ELASTIC_AFTER
        self._impact_counts = [0] * len(balls)
        # (time, whether the other is a ball, ball, other, their count of impacts so far).
        # If that count has grown by the time the impact is due, it no longer happens.
        self._queue: list[tuple[float, bool, int, int, int]] = []
        self._predict(near.pairs, near.touches, 0.0)

    def resolve(self, cap: int) -> None:
        """Take impacts earliest first, looking again after each, at most `cap` for one ball."""
        balls, counts, held = self._balls, self._impact_counts, self.held
        while self._queue:
            now, pairs, touches = self._next_instant()
            bouncing: Collection[int]
            if touches:  # obstacles go first, as each has a rule of its own
                bouncing = touches
                if pairs:
                    self._predict(pairs, (), now)
            else:
                bouncing = pairs[0] if len(pairs) == 1 else set().union(*pairs)
            for index in bouncing:
                ball = balls[index]
                ball.x += ball.vx * now
                ball.y += ball.vy * now
            if touches:
                for index, obstacles in touches.items():
                    self._hit_obstacles(balls[index], obstacles, now)
            elif len(pairs) == 1:
                self._hit_ball(pairs[0], now)
            else:
                self._hit_balls(pairs, now)
            for index in bouncing:
                ball, rewind = balls[index], now
                counts[index] += 1
                if counts[index] == _ELASTIC_AFTER:
                    self._busy.add(ball)
                if counts[index] >= cap:
                    held.add(index)
                    rewind = self._seconds  # so that it ends the step where it is
                ball.x -= ball.vx * rewind
                ball.y -= ball.vy * rewind
            for index in bouncing:
                if index not in held:
                    new_pairs, new_touches = self._near.after_impact(index, now)
                    if new_pairs or new_touches:
                        self._predict(new_pairs, new_touches, now)

    def _predict(self, pairs: Iterable[Pair], touches: Iterable[Pair], now: float) -> None:
        balls, counts, held, queue = self._balls, self._impact_counts, self.held, self._queue
        for first, second in pairs:
            if first > second:
                first, second = second, first
            a, b = balls[first], balls[second]
            vx, vy = a.vx - b.vx, a.vy - b.vy
            x, y = a.x - b.x + vx * now, a.y - b.y + vy * now
            time = now + time_to_circle(x, y, vx, vy, a.raw_radius + b.raw_radius)
            if time <= self._seconds and not (
                a.ghost or b.ghost or first in held or second in held
            ):
                heappush(queue, (time, True, first, second, counts[first] + counts[second]))
        for index, number in touches:
            ball, obstacle = balls[index], self._obstacles[number]
            time = now + obstacle.time_to(ball, now)
            if time <= self._seconds and obstacle.touches(ball):
                heappush(queue, (time, False, index, number, counts[index]))

    def _next_instant(self) -> tuple[float, list[Pair], dict[int, list[Capsule]]]:
        """The time of the earliest impact, the pairs that meet then, and each ball's obstacles."""
        queue, counts, supports = self._queue, self._impact_counts, self._supports
        now, until, last = 0.0, NEVER, None
        pairs: list[Pair] = []
        touches: dict[int, list[Capsule]] = {}
        while queue and queue[0][0] <= until:
            time, is_ball, index, other, counts_then = impact = heappop(queue)
            if impact == last or counts_then != counts[index] + (counts[other] if is_ball else 0):
                continue
            last = impact  # it may have been predicted twice
            if supports and self._is_supported(supports, is_ball, index, other, time):
                continue
            if until == NEVER:
                now, until = time, time + _INSTANT
            if is_ball:
                pairs.append((index, other))
            else:
                touches.setdefault(index, []).append(self._obstacles[other])
        return now, pairs, touches

    def _is_supported(
        self, supports: Supports, is_ball: bool, index: int, other: int, now: float
    ) -> bool:
        """Whether this is no impact but part of a pile, which the step's end will settle."""
        ball = self._balls[index]
        x, y = ball.x + ball.vx * now, ball.y + ball.vy * now
        if not is_ball:
            obstacle = self._obstacles[other]
            touch = Touch(ball, obstacle, obstacle.normal_at(x, y))
            return supports.bears(ball, obstacle) and supports.catches(touch, touch.closing_speed)
        mate, counts = self._balls[other], self._impact_counts
        if len(self.contacts) > max(_CRUSH, len(counts)) and counts[index] and counts[other]:
            supports.crushed.update((ball, mate))
            return True
        if ball not in supports.supported and mate not in supports.supported:
            return False
        apart = Vec2(x - (mate.x + mate.vx * now), y - (mate.y + mate.vy * now))
        touch = Touch(ball, mate, apart / apart.length)
        return supports.catches(touch, touch.closing_speed)

    def _hit_ball(self, pair: Pair, now: float) -> None:
        a, b = self._balls[pair[0]], self._balls[pair[1]]
        normal, incoming, restitution = line_of_centres(a, b), a.velocity, self._restitution
        if restitution < 1:
            restitution = self._restitution_for([Touch(a, b, normal)])
        outgoing, (b.vx, b.vy) = exchange(a, b, normal, restitution)
        a.vx, a.vy = outgoing
        self.contacts.append(
            Contact(self._elapsed + now, a, b, a.position, normal, incoming, outgoing)
        )

    def _hit_balls(self, pairs: list[Pair], now: float) -> None:
        meeting = [(self._balls[first], self._balls[second]) for first, second in pairs]
        for island in islands(Touch(a, b, line_of_centres(a, b)) for a, b in meeting):
            incoming = [touch.ball.velocity for touch in island]
            bounce_together(island, self._restitution_for(island))
            for (a, b, normal, _), was in zip(island, incoming, strict=True):
                self.contacts.append(
                    Contact(self._elapsed + now, a, b, a.position, normal, was, a.velocity)
                )

    def _restitution_for(self, touches: list[Touch]) -> float:
        slow = max([touch.closing_speed for touch in touches]) < _ELASTIC_BELOW
        busy = any(touch.ball in self._busy or touch.other in self._busy for touch in touches)
        return 1.0 if slow or busy else self._restitution

    def _hit_obstacles(self, ball: Ball, met: list[Capsule], now: float) -> None:
        obstacles, normal = as_one_surface(ball, met)
        obstacle, incoming, supports, resting = obstacles[0], ball.velocity, self._supports, False
        bounce = _lossless if obstacle.keep < 1 and ball in self._busy else self._bounce
        if supports is None or not obstacle.solid:
            ball.velocity = outgoing = bounce(obstacle, ball, normal)
        else:
            # The drift uses the velocity of mid-step. Bouncing that, and not the velocity of
            # this very moment, would add energy to every bounce in a step's first half.
            since_middle = supports.gravity * (now - self._seconds / 2)
            incoming += since_middle
            resting = supports.catches(Touch(ball, obstacle, normal), -incoming.dot(normal))
            if resting:
                supports.land(ball, obstacles, normal, since_middle)
                outgoing = ball.velocity
            else:
                ball.velocity = incoming
                outgoing = bounce(obstacle, ball, normal)
                ball.velocity = outgoing - since_middle
        time, position = self._elapsed + now, ball.position
        for each in obstacles:
            self.contacts.append(
                Contact(time, ball, each, position, normal, incoming, outgoing, resting)
            )
