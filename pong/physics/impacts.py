"""The impacts within one step, resolved in time order.

While a step is under way, a ball's x and y are where its present course would have had it at the
step's start. Every ball is then at `position + velocity * time`, and an impact needs to change only
the balls that take part in it.

A ball's course is the straight line that it follows until its next impact. A `Touch` is two things
that are against each other, with the normal between them. A `Contact` is the record of an impact.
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

# A cluster that lost speed in every impact would collide without end. These two limits stop that.
_ELASTIC_BELOW = 2.0  # px/s; balls that meet slower than this lose no energy
_ELASTIC_AFTER = 200  # nor does a ball that has had this many impacts in one step
_INSTANT = 1e-9  # seconds; impacts this close together differ only by rounding
_CRUSH = 150  # under gravity, a step with more impacts than this, and than balls, is a crush

# A predicted impact is (time, whether the other is a ball, ball's index, other's index, count).
# The count is of the impacts that its balls had had. If that grows, the prediction is out of date.
_Prediction = tuple[float, bool, int, int, int]
_TIME = 0  # the place of the time in a prediction


class Contact(NamedTuple):
    """A contact is the record of one impact, as `ball` felt it."""

    time: float  # seconds into the step
    ball: Ball
    other: Ball | Capsule
    position: Vec2  # of the ball's centre
    normal: Vec2  # from the other towards the ball
    incoming: Vec2  # the ball's velocity before
    outgoing: Vec2  # and after
    resting: bool = False  # it lay or rolled on the other rather than bounced


# A bounce takes an obstacle, a ball and the normal, and returns the ball's new velocity.
Bounce = Callable[[Capsule, Ball, Vec2], Vec2]


def own_bounce(obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
    """Let the obstacle decide how the ball leaves."""
    return obstacle.bounce(ball, normal)


def _lossless(obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
    """Bounce the ball with all of its speed, whatever the obstacle would take."""
    return reflect(ball.velocity, normal)


class Impacts:
    """Predicts the impacts of one step as it is made. `resolve` then takes them earliest first.

    A pair is the indices of two balls. An obstacle pair is those of a ball and an obstacle.
    `now` is always in seconds since the start of the step.
    """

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
        self._balls = balls
        self._obstacles = obstacles
        self._near = near  # lists the pairs that are near enough to meet
        self._seconds = seconds  # the length of the step
        self._elapsed = elapsed  # added to each contact's time, when this is a piece of a long step
        self._restitution = restitution
        self._bounce = bounce
        self._supports = supports  # holds up resting balls; None without gravity
        self.contacts: list[Contact] = []
        self.held: set[int] = set()  # balls that used up their impacts, and sit out the step
        self._made_elastic: set[Ball] = set()  # balls with so many impacts that they lose no speed
        self._impact_counts = [0] * len(balls)
        self._queue: list[_Prediction] = []  # a heap, with the earliest first
        self._predict(near.pairs, near.obstacle_pairs, now=0.0)  # fills the queue

    def resolve(self, cap: int) -> None:
        """Empty the queue of predicted impacts, earliest first. One ball may have `cap` at most.

        The constructor queued the first ones. Each bounce queues those on the balls' new courses.
        """
        while self._queue:
            now, pairs, obstacles_by_ball = self._next_instant()
            bounced: Collection[int]  # the indices of the balls that change course now
            if obstacles_by_ball:
                # Obstacles go first, as each has a rule of its own. Any pairs wait in the queue.
                if pairs:
                    self._predict(pairs, obstacle_pairs=(), now=now)  # puts them back
                bounced = obstacles_by_ball
                self._move_to(bounced, now)
                for index, obstacles in obstacles_by_ball.items():
                    self._hit_obstacles(self._balls[index], obstacles, now)
            elif len(pairs) == 1:
                bounced = pairs[0]
                self._move_to(bounced, now)
                self._hit_ball(pairs[0], now)
            else:
                bounced = set().union(*pairs)  # every ball that is in a pair
                self._move_to(bounced, now)
                self._hit_balls(pairs, now)
            self._start_new_courses(bounced, now, cap)

    def _move_to(self, indices: Collection[int], now: float) -> None:
        """Move these balls from where they were at the step's start to where they are now."""
        for index in indices:
            ball = self._balls[index]
            ball.x += ball.vx * now
            ball.y += ball.vy * now

    def _start_new_courses(self, bounced: Collection[int], now: float, cap: int) -> None:
        """Wind balls that have just bounced back to the step's start, and predict their impacts.

        A ball that has had `cap` impacts is held: it stays where it is for the rest of the step.
        """
        counts = self._impact_counts
        for index in bounced:
            ball = self._balls[index]
            counts[index] += 1
            if counts[index] == _ELASTIC_AFTER:
                self._made_elastic.add(ball)  # or its ever smaller bounces would never end
            rewind_seconds = now
            if counts[index] >= cap:
                self.held.add(index)
                rewind_seconds = self._seconds  # the whole step, which its drift will undo
            ball.x -= ball.vx * rewind_seconds
            ball.y -= ball.vy * rewind_seconds
        for index in bounced:
            if index not in self.held:
                pairs, obstacle_pairs = self._near.after_impact(index, now)
                if pairs or obstacle_pairs:
                    self._predict(pairs, obstacle_pairs, now)

    def _predict(self, pairs: Iterable[Pair], obstacle_pairs: Iterable[Pair], now: float) -> None:
        """Queue an impact for each two things that meet between now and the step's end."""
        balls = self._balls
        counts = self._impact_counts
        for first, second in pairs:
            if first > second:
                first, second = second, first
            a = balls[first]
            b = balls[second]
            # Seen from b, a is a point that heads for a circle.
            vx = a.vx - b.vx
            vy = a.vy - b.vy
            x = a.x - b.x + vx * now
            y = a.y - b.y + vy * now
            time = now + time_to_circle(x, y, vx, vy, a.raw_radius + b.raw_radius)
            if time <= self._seconds:
                if a.ghost or b.ghost:  # a ghost passes through other balls
                    continue
                if first in self.held or second in self.held:  # it may have no more impacts
                    continue
                is_ball = True
                # If either ball bounces before then, this count shows that the entry is stale.
                count = counts[first] + counts[second]
                heappush(self._queue, (time, is_ball, first, second, count))
        for index, obstacle_index in obstacle_pairs:
            ball = balls[index]
            obstacle = self._obstacles[obstacle_index]
            time = now + obstacle.time_to(ball, now)
            if time <= self._seconds and obstacle.touches(ball):
                is_ball = False
                heappush(self._queue, (time, is_ball, index, obstacle_index, counts[index]))

    def _next_instant(self) -> tuple[float, list[Pair], dict[int, list[Capsule]]]:
        """Take the earliest impact from the queue, with all others of the same instant.

        Returns their time, the pairs that meet then, and the obstacles that each ball meets.
        """
        queue = self._queue
        now = 0.0
        instant_ends = NEVER  # until the first real impact is found
        previous = None
        pairs: list[Pair] = []
        obstacles_by_ball: dict[int, list[Capsule]] = {}
        while queue and queue[0][_TIME] <= instant_ends:
            prediction = heappop(queue)
            # `other` is the index of a ball or an obstacle. The counts are of impacts so far.
            time, is_ball, index, other, count_then = prediction
            count_now = self._impact_counts[index]
            if is_ball:
                count_now += self._impact_counts[other]
            if count_now != count_then:  # a ball has changed course since
                continue
            if prediction == previous:  # it was predicted twice
                continue
            previous = prediction
            if self._supports and self._is_supported(self._supports, is_ball, index, other, time):
                continue  # under gravity, the ball comes to rest there and doesn't bounce

            if instant_ends == NEVER:
                now = time
                instant_ends = time + _INSTANT
            if is_ball:
                pairs.append((index, other))
            else:
                obstacles_by_ball.setdefault(index, []).append(self._obstacles[other])
        return now, pairs, obstacles_by_ball

    def _is_supported(
        self, supports: Supports, is_ball: bool, index: int, other: int, now: float
    ) -> bool:
        """Return whether a meeting is no impact but part of a pile, to settle at the step's end.

        Ball `index` meets `other`, which is the index of a ball if `is_ball`, or else of an
        obstacle. A crush is a heap with too many impacts to follow; its balls are noted as such.
        """
        ball = self._balls[index]
        x = ball.x + ball.vx * now
        y = ball.y + ball.vy * now
        if not is_ball:
            obstacle = self._obstacles[other]
            touch = Touch(ball, obstacle, obstacle.normal_at(x, y))
            if not supports.bears(ball, obstacle):  # it isn't lying on the obstacle yet
                return False
            return supports.catches(touch, touch.closing_speed)  # too slow to bounce

        other_ball = self._balls[other]
        is_crush = len(self.contacts) > max(_CRUSH, len(self._balls))
        if is_crush and self._impact_counts[index] > 0 and self._impact_counts[other] > 0:
            supports.crushed.update((ball, other_ball))
            return True
        if ball not in supports.supported and other_ball not in supports.supported:
            return False  # both are in free fall
        other_x = other_ball.x + other_ball.vx * now
        other_y = other_ball.y + other_ball.vy * now
        apart = Vec2(x - other_x, y - other_y)
        touch = Touch(ball, other_ball, apart / apart.length)
        return supports.catches(touch, touch.closing_speed)

    def _hit_ball(self, pair: Pair, now: float) -> None:
        """Bounce two balls off each other, and record the contact."""
        first, second = pair
        a = self._balls[first]
        b = self._balls[second]
        normal = line_of_centres(a, b)
        restitution = self._restitution
        if restitution < 1:  # losing speed can make impacts endless, so some must lose none
            restitution = self._restitution_for([Touch(a, b, normal)])
        a_before = a.velocity
        a_after, b_after = exchange(a, b, normal, restitution)
        a.vx, a.vy = a_after
        b.vx, b.vy = b_after
        time = self._elapsed + now  # a long step is cut into pieces, so add those before this one
        self.contacts.append(Contact(time, a, b, a.position, normal, a_before, a_after))

    def _hit_balls(self, pairs: list[Pair], now: float) -> None:
        """Bounce several pairs of balls that meet at one instant, and record the contacts."""
        touches = []
        for first, second in pairs:
            a = self._balls[first]
            b = self._balls[second]
            touches.append(Touch(a, b, line_of_centres(a, b)))
        time = self._elapsed + now
        for island in islands(touches):  # each is a group of touches that share balls
            velocities_before = [touch.ball.velocity for touch in island]
            bounce_together(island, self._restitution_for(island))
            for touch, incoming in zip(island, velocities_before, strict=True):
                ball = touch.ball
                contact = Contact(
                    time, ball, touch.other, ball.position, touch.normal, incoming, ball.velocity
                )
                self.contacts.append(contact)

    def _restitution_for(self, touches: list[Touch]) -> float:
        """Return the world's restitution, or 1 where losing speed could make impacts endless."""
        slow = max([touch.closing_speed for touch in touches]) < _ELASTIC_BELOW
        busy = any(
            touch.ball in self._made_elastic or touch.other in self._made_elastic
            for touch in touches
        )
        return 1.0 if slow or busy else self._restitution

    def _hit_obstacles(self, ball: Ball, met: list[Capsule], now: float) -> None:
        """Bounce a ball off the obstacles that it meets at one instant, and record the contacts."""
        obstacles, normal = as_one_surface(ball, met)
        obstacle = obstacles[0]  # the one that is hit hardest decides the bounce
        bounce = self._bounce  # the game's function that gives the new velocity
        takes_speed = obstacle.keep < 1
        if takes_speed and ball in self._made_elastic:  # it has had too many ever smaller bounces
            bounce = _lossless

        supports = self._supports
        incoming = ball.velocity
        resting = False
        if supports is None or not obstacle.solid:  # there is no gravity, or nothing to rest on
            outgoing = bounce(obstacle, ball, normal)
            ball.velocity = outgoing
        else:
            # Under gravity the drift uses the velocity of mid-step. Bouncing that, and not the
            # velocity of this very moment, would add energy in a step's first half.
            gained_since_middle = supports.gravity * (now - self._seconds / 2)
            incoming += gained_since_middle
            resting = supports.catches(Touch(ball, obstacle, normal), -incoming.dot(normal))
            if resting:  # it is too slow to bounce
                supports.land(ball, obstacles, normal, gained_since_middle)
                outgoing = ball.velocity
            else:
                ball.velocity = incoming
                outgoing = bounce(obstacle, ball, normal)
                ball.velocity = outgoing - gained_since_middle

        time = self._elapsed + now
        for other in obstacles:
            contact = Contact(time, ball, other, ball.position, normal, incoming, outgoing, resting)
            self.contacts.append(contact)
