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
        self._hectic = False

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
            return self._advance(TICK, 0.0, own_bounce)
        require_within(0, math.inf, seconds=seconds)
        seconds, contacts = float(seconds), list[Contact]()
        pieces = math.ceil(seconds * TICK_RATE)
        for piece in range(pieces):
            contacts += self._advance(seconds / pieces, seconds * piece / pieces, own_bounce)
        return contacts

    def tick(self, bounce: Bounce = own_bounce) -> list[Contact]:
        """`step(TICK)` for our own games, which may say how a ball leaves each obstacle."""
        return self._advance(TICK, 0.0, bounce)

    def _advance(self, seconds: float, elapsed: float, bounce: Bounce) -> list[Contact]:
        """One piece of a step. With no forces, a forecast spares most of the work."""
        if self.friction or self.gravity != ZERO or self._hectic:
            contacts = self._advance_in_full(seconds, elapsed, bounce)
            self._hectic = self._is_hectic(contacts)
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
            self._forecast = None  # until the step has gone as foreseen
            if any_overlap(balls, obstacles, forecast):
                return self._advance_in_full(seconds, elapsed, bounce)
            impacts = Impacts(
                balls, obstacles, forecast, seconds, elapsed, self.restitution, bounce
            )
            impacts.resolve(_IMPACT_CAP)
            contacts, self._hectic = impacts.contacts, self._is_hectic(impacts.contacts)
            if impacts.held:
                self.capped_steps += 1
            else:
                self._forecast = forecast
        forecast.drift()
        return contacts

    def _is_hectic(self, contacts: list[Contact]) -> bool:
        """Whether so many balls turn in a step that a forecast costs more than it saves."""
        return len(contacts) > 4 + len(self.balls) / 12

    def _advance_in_full(self, seconds: float, elapsed: float, bounce: Bounce) -> list[Contact]:
        """Velocity Verlet: half a kick, a drift from impact to impact, half a kick."""
        balls, obstacles, falling = self.balls, self.obstacles, self.gravity != ZERO
        self._kick(seconds / 2)
        near = Neighbours(balls, obstacles, seconds)
        if not (near.pairs or near.touches):
            self._drift(seconds)
            self._kick(seconds / 2)
            return []

        cap = _JAMMED_CAP
        for _ in range(_PUSH_PASSES):
            if not any_overlap(balls, obstacles, near, PILE_SLOP if falling else SLOP):
                cap = _IMPACT_CAP
                break
            push_apart(balls, obstacles)
            near = Neighbours(balls, obstacles, seconds)

        supports, contacts = None, []
        if falling:
            supports = Supports(balls, obstacles, self.gravity, seconds)
            for (ball, other, normal, _), was in supports.begin():
                contacts.append(
                    Contact(elapsed, ball, other, ball.position, normal, was, ball.velocity, True)
                )
            if not any(ball.vx or ball.vy for ball in balls) and len(supports.supported) == len(
                balls
            ):
                return contacts
            if contacts:
                near = Neighbours(balls, obstacles, seconds)

        impacts = Impacts(
            balls, obstacles, near, seconds, elapsed, self.restitution, bounce, supports
        )
        impacts.resolve(cap)
        self.capped_steps += bool(impacts.held)
        self._drift(seconds)
        self._kick(seconds / 2)
        if supports and (supports.supported or supports.crushed):
            supports.end()
        return contacts + impacts.contacts

    def _drift(self, seconds: float) -> None:
        for ball in self.balls:
            ball.x += ball.vx * seconds
            ball.y += ball.vy * seconds

    def _kick(self, seconds: float) -> None:
        if not self.friction and self.gravity == ZERO:
            return
        pull_x, pull_y = self.gravity * seconds
        for ball in self.balls:
            ball.vx += pull_x
            ball.vy += pull_y
            if self.friction and (ball.vx or ball.vy):
                ball.vx, ball.vy = slowed(ball.velocity, self.friction * seconds)
