"""The impacts within one step, resolved in time order.

While a step is under way, a ball's x and y are where its present course would have had it at the
step's start. Every ball is then at `position + velocity * time`, and an impact needs to touch only
the balls that take part in it.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.broad import Neighbours
from pong.physics.capsule import Capsule
from pong.physics.elastic import exchange, line_of_centres
from pong.physics.forecast import Forecast
from pong.physics.resting import Supports
from pong.physics.sweep import time_to_circle
from pong.physics.vector import ZERO, Vec2

# Balls that meet slower than this (px/s) lose nothing, or a cluster would collide without end.
_ELASTIC_BELOW = 2.0


class Contact(NamedTuple):
    """One impact, as `ball` felt it."""

    time: float  # seconds into the step
    ball: Ball
    other: Ball | Capsule
    position: Vec2  # of the ball's centre
    normal: Vec2  # from the other towards the ball
    incoming: Vec2
    outgoing: Vec2
    resting: bool = False  # it lay or rolled on an obstacle rather than bounced


Bounce = Callable[[Capsule, Ball, Vec2], Vec2]  # from an obstacle, a ball and the normal


def own_bounce(obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
    return obstacle.bounce(ball, normal)


class Impacts:
    def __init__(
        self,
        balls: list[Ball],
        obstacles: list[Capsule],
        near: Neighbours | Forecast,
        seconds: float,
        restitution: float,
        gravity: Vec2,
        bounce: Bounce,
    ) -> None:
        self._bounce = bounce
        self._balls, self._obstacles, self._near = balls, obstacles, near
        self._seconds, self._restitution, self._gravity = seconds, restitution, gravity
        self.supports = None if gravity == ZERO else Supports(gravity, seconds)
        self.held: set[int] = set()  # balls that reached the cap, and sit out the step
        self._turns = [0] * len(balls)
        # (time, ball, other, the sum of their turns so far). If that sum has grown by the time
        # the impact is due, it no longer happens. An obstacle's number n is stored as ~n, below 0.
        self._queue: list[tuple[float, int, int, int]] = []
        for first, second in near.pairs:
            self._foresee_pair(first, second, 0.0)
        for index, number in near.touches:
            self._foresee_touch(index, number, 0.0)

    def resolve(self, cap: int, contacts: list[Contact], elapsed: float) -> None:
        """Take impacts earliest first, looking again after each, at most `cap` for one ball."""
        turns, queue = self._turns, self._queue
        while queue:
            now, index, other, foreseen = heappop(queue)
            if other < 0:
                if foreseen == turns[index]:
                    self._move_to_impact(index, now)
                    contacts.append(self._hit_obstacle(index, ~other, now, elapsed))
                    self._set_off(index, now, cap)
                    self._look_again(index, now)
            elif foreseen == turns[index] + turns[other]:
                self._move_to_impact(index, now)
                self._move_to_impact(other, now)
                contacts.append(self._hit_ball(index, other, elapsed + now))
                self._set_off(index, now, cap)
                self._set_off(other, now, cap)
                self._look_again(index, now)
                self._look_again(other, now)

    def _move_to_impact(self, index: int, now: float) -> None:
        ball = self._balls[index]
        ball.x += ball.vx * now
        ball.y += ball.vy * now

    def _set_off(self, index: int, now: float, cap: int) -> None:
        """Put a ball on its new course or, at the cap, on one that ends the step where it is."""
        self._turns[index] += 1
        if self._turns[index] >= cap:
            self.held.add(index)
            now = self._seconds
        ball = self._balls[index]
        ball.x -= ball.vx * now
        ball.y -= ball.vy * now

    def _look_again(self, index: int, now: float) -> None:
        if index in self.held:
            return
        pairs, touches = self._near.after_turn(index, now)
        for _, other in pairs:
            if other not in self.held:
                self._foresee_pair(index, other, now)
        for _, number in touches:
            self._foresee_touch(index, number, now)

    def _foresee_pair(self, first: int, second: int, now: float) -> None:
        if first > second:
            first, second = second, first
        a, b = self._balls[first], self._balls[second]
        vx, vy = a.vx - b.vx, a.vy - b.vy
        x, y = a.x - b.x + vx * now, a.y - b.y + vy * now
        time = now + time_to_circle(x, y, vx, vy, a.radius + b.radius)
        if time <= self._seconds and not (a.ghost or b.ghost):
            heappush(self._queue, (time, first, second, self._turns[first] + self._turns[second]))

    def _foresee_touch(self, index: int, number: int, now: float) -> None:
        ball, obstacle = self._balls[index], self._obstacles[number]
        time = now + obstacle.time_to(ball, now)
        if time <= self._seconds and obstacle.touches(ball):
            heappush(self._queue, (time, index, ~number, self._turns[index]))

    def _hit_ball(self, first: int, second: int, time: float) -> Contact:
        a, b = self._balls[first], self._balls[second]
        normal, incoming, restitution = line_of_centres(a, b), a.velocity, self._restitution
        if restitution < 1 and (b.velocity - incoming).dot(normal) < _ELASTIC_BELOW:
            restitution = 1.0
        outgoing, (b.vx, b.vy) = exchange(a, b, normal, restitution)
        a.vx, a.vy = outgoing
        return Contact(time, a, b, a.position, normal, incoming, outgoing)

    def _hit_obstacle(self, index: int, number: int, now: float, elapsed: float) -> Contact:
        ball, obstacle = self._balls[index], self._obstacles[number]
        normal, incoming, resting = obstacle.normal_at(ball.x, ball.y), ball.velocity, False
        if self.supports is None or not obstacle.solid:
            ball.velocity = outgoing = self._bounce(obstacle, ball, normal)
        else:
            # The drift uses the velocity of mid-step. Bouncing that, and not the velocity of
            # this very moment, would add energy to every bounce in a step's first half.
            since_middle = self._gravity * (now - self._seconds / 2)
            incoming += since_middle
            resting = self.supports.catches(incoming, normal)
            if resting:
                ball.velocity = outgoing = self.supports.land(ball, normal, obstacle.grip)
            else:
                ball.velocity = incoming
                outgoing = self._bounce(obstacle, ball, normal)
                ball.velocity = outgoing - since_middle
        return Contact(
            elapsed + now, ball, obstacle, ball.position, normal, incoming, outgoing, resting
        )
