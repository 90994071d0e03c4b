"""The one collision loop, which every game here runs on."""

import math
from collections.abc import Iterable
from typing import Self

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule, room
from pong.physics.crowd.broad import Neighbours
from pong.physics.crowd.forecast import Forecast
from pong.physics.crowd.overlap import any_overlap, push_apart
from pong.physics.crowd.resting import PILE_SLOP, Supports
from pong.physics.crowd.touch import SLOP
from pong.physics.elastic import slowed
from pong.physics.impacts import Bounce, Contact, Impacts, own_bounce
from pong.physics.vector import ZERO, Vec2, finite_vector, require_positive, require_within

TICK_RATE = 120
TICK = 1 / TICK_RATE

_IMPACT_CAP = 400  # for one ball in one tick; only a ball with no room to move gets there
_JAMMED_CAP = 8  # when balls can't be pushed apart, more impacts would only take time
_PUSH_PASSES = 8


class World:
    """Balls among obstacles. Gravity and friction are accelerations, in px/s².

    >>> world = World.box(1280, 720)
    >>> world.add(Ball(position=Vec2(1170, 300), velocity=Vec2(400, 0), radius=10))
    >>> [round(contact.time, 6) for contact in world.step(1)]
    [0.25]
    >>> round(world.balls[0].position.x, 6)
    970.0
    """

    def __init__(
        self,
        obstacles: Iterable[Capsule] = (),
        *,
        gravity: Vec2 = ZERO,
        friction: float = 0.0,
        restitution: float = 1.0,
    ) -> None:
        require_within(0, math.inf, friction=friction)
        require_within(0, 1, restitution=restitution)
        self.balls: list[Ball] = []
        self.obstacles = list(obstacles)
        self.gravity = finite_vector("gravity", gravity)
        self.friction = float(friction)
        self.restitution = float(restitution)  # between balls; an obstacle has its own rule
        self.capped_steps = 0  # ticks in which a ball reached the impact cap
        self._added: set[Ball] = set()
        self._forecast: Forecast | None = None
        self._too_many_impacts_to_forecast = False

    @classmethod
    def box(
        cls,
        width: float,
        height: float,
        *,
        gravity: Vec2 = ZERO,
        friction: float = 0.0,
        restitution: float = 1.0,
        wall_keep: float = 1.0,
    ) -> Self:
        """Four walls round the rectangle from (0, 0) to (width, height).

        `restitution` is between balls. A ball leaves a wall with `wall_keep` of its speed.
        """
        require_within(0, 1, wall_keep=wall_keep)
        require_positive(width=width, height=height)
        walls = room(width, height)
        for wall in walls:
            wall.keep = float(wall_keep)
        return cls(walls, gravity=gravity, friction=friction, restitution=restitution)

    def add(self, ball: Ball) -> None:
        # Searching a long list at every call would make filling a world take quadratic time.
        if len(self.balls) < 100 or len(self.balls) != len(self._added):
            self._added = set(self.balls)
        if ball in self._added and ball in self.balls:
            raise ValueError("that ball is already in the world")
        self._added.add(ball)
        self.balls.append(ball)

    def remove(self, ball: Ball) -> None:
        if ball not in self.balls:
            raise ValueError("that ball is not in the world")
        self.balls.remove(ball)

    def step(self, seconds: float) -> list[Contact]:
        """Move on by any length of time, and return the impacts in the order they happened."""
        if type(seconds) is float and seconds == TICK:
            return self.tick()
        require_within(0, math.inf, seconds=seconds)
        seconds, contacts = float(seconds), list[Contact]()
        pieces = math.ceil(seconds * TICK_RATE)
        for piece in range(pieces):
            contacts += self._advance_quickly(
                seconds / pieces, seconds * piece / pieces, own_bounce
            )
        return contacts

    def tick(self, bounce: Bounce = own_bounce) -> list[Contact]:
        """`step(TICK)` for our own games, which may say how a ball leaves each obstacle."""
        return self._advance_quickly(TICK, 0.0, bounce)

    def _advance(self, seconds: float, elapsed: float, bounce: Bounce) -> list[Contact]:
        """One piece of a step: velocity Verlet, with the balls moving from impact to impact."""
        self._accelerate(seconds / 2)
        near, cap = self._separate_overlaps(seconds)
        supports, resting = self._find_supports(near, seconds, elapsed)
        if supports and supports.hold_everything_still:
            return resting
        if resting:  # which changed their paths
            near = Neighbours(self.balls, self.obstacles, seconds)
        impacts = Impacts(
            self.balls, self.obstacles, near, seconds, elapsed, self.restitution, bounce, supports
        )
        impacts.resolve(cap)
        self._drift(seconds)
        self._accelerate(seconds / 2)
        if supports and (supports.supported or supports.crushed):
            supports.end()
        self.capped_steps += bool(impacts.held)
        return resting + impacts.contacts

    def _separate_overlaps(self, seconds: float) -> tuple[Neighbours, int]:
        """Gives what is near enough to meet, and how many impacts a ball may have."""
        near = Neighbours(self.balls, self.obstacles, seconds)
        allowed = SLOP if self.gravity == ZERO else PILE_SLOP
        for _ in range(_PUSH_PASSES):
            if not any_overlap(self.balls, self.obstacles, near, allowed):
                return near, _IMPACT_CAP
            push_apart(self.balls, self.obstacles)
            near = Neighbours(self.balls, self.obstacles, seconds)
        return near, _JAMMED_CAP

    def _find_supports(
        self, near: Neighbours, seconds: float, elapsed: float
    ) -> tuple[Supports | None, list[Contact]]:
        """Under gravity: what holds the balls up, and a contact for each ball that lies there."""
        if self.gravity == ZERO or not (near.pairs or near.touches):
            return None, []
        supports = Supports(self.balls, self.obstacles, self.gravity, seconds)
        return supports, [
            Contact(elapsed, ball, other, ball.position, normal, was, ball.velocity, resting=True)
            for (ball, other, normal, _), was in supports.begin()
        ]

    def _drift(self, seconds: float) -> None:
        for ball in self.balls:
            ball.x += ball.vx * seconds
            ball.y += ball.vy * seconds

    def _accelerate(self, seconds: float) -> None:
        if not self.friction and self.gravity == ZERO:
            return
        pull_x, pull_y = self.gravity * seconds
        for ball in self.balls:
            ball.vx += pull_x
            ball.vy += pull_y
            if self.friction and (ball.vx or ball.vy):
                ball.vx, ball.vy = slowed(ball.velocity, self.friction * seconds)

    def _advance_quickly(self, seconds: float, elapsed: float, bounce: Bounce) -> list[Contact]:
        """`_advance`, with the same result. With no forces, a forecast spares most of the work."""
        if self.friction or self.gravity != ZERO or self._too_many_impacts_to_forecast:
            contacts = self._advance(seconds, elapsed, bounce)
            self._too_many_impacts_to_forecast = self._too_many(contacts)
            return contacts
        balls, obstacles, forecast = self.balls, self.obstacles, self._forecast
        if forecast is None or not forecast.holds(balls, obstacles, seconds):
            # Looking far ahead is wasted on a program that steers the balls at every step.
            steps = 1 if forecast and forecast.step <= 1 else 4
            forecast = self._forecast = Forecast(balls, obstacles, seconds, steps)
        elif forecast.step == forecast.steps:
            forecast.renew()

        contacts = []
        if forecast.survey():
            self._forecast = None  # until the step has gone as forecast
            if any_overlap(balls, obstacles, forecast):
                return self._advance(seconds, elapsed, bounce)
            impacts = Impacts(
                balls, obstacles, forecast, seconds, elapsed, self.restitution, bounce
            )
            impacts.resolve(_IMPACT_CAP)
            contacts = impacts.contacts
            self._too_many_impacts_to_forecast = self._too_many(impacts.contacts)
            if impacts.held:
                self.capped_steps += 1
            else:
                self._forecast = forecast
        forecast.drift()
        return contacts

    def _too_many(self, contacts: list[Contact]) -> bool:
        """Whether so many balls bounce in a step that a forecast costs more than it saves."""
        return len(contacts) > 4 + len(self.balls) / 12
