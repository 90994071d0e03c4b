"""The one collision loop, which every game here runs on.

A step is cut into pieces, each a tick long at most. `seconds` is the length of a piece, and
`elapsed` is how far into the step it starts. `bounce` is the function that says how a ball leaves
an obstacle. A forecast lists what may meet in the next few pieces, which it calls its steps.
"""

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
_PUSH_PASSES = 8  # tries at parting overlaps, before the balls count as jammed
_FIRST_FORECAST_STEPS = 4  # how far a new forecast looks ahead
_FEW_IMPACTS = 4  # a forecast saves time with up to this many impacts in a tick,
_BALLS_PER_EXTRA_IMPACT = 12  # and with one more for every so many balls
_MANY_BALLS = 100  # from here on, `add` no longer searches the list at every call


class World:
    """A world moves balls among obstacles. Gravity and friction are accelerations, in px/s².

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
        self.capped_steps = 0  # ticks in which a ball had the most impacts that are allowed
        self.pushes = 0  # how many times overlaps have been pushed apart
        self._added: set[Ball] = set()  # lets `add` spot a repeat quickly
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
        """Build a world with four walls round the rectangle from (0, 0) to (width, height).

        `restitution` is between balls. A ball leaves a wall with `wall_keep` of its speed.
        """
        require_within(0, 1, wall_keep=wall_keep)
        require_positive(width=width, height=height)
        walls = room(width, height)
        for wall in walls:
            wall.keep = float(wall_keep)
        return cls(walls, gravity=gravity, friction=friction, restitution=restitution)

    def add(self, ball: Ball) -> None:
        """Put a ball into the world. Raises ValueError if it is there already."""
        # Searching a long list at every call would make filling a world take quadratic time.
        # So a set is asked first, and is made afresh if a program may have edited the list.
        if len(self.balls) < _MANY_BALLS or len(self.balls) != len(self._added):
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
        seconds = float(seconds)
        pieces = math.ceil(seconds * TICK_RATE)  # so that none is longer than a tick
        contacts: list[Contact] = []
        for piece in range(pieces):
            elapsed = seconds * piece / pieces
            contacts += self._advance_quickly(seconds / pieces, elapsed, own_bounce)
        return contacts

    def tick(self, bounce: Bounce = own_bounce) -> list[Contact]:
        """Move on by one tick. `bounce` lets a game say how a ball leaves each obstacle."""
        return self._advance_quickly(TICK, 0.0, bounce)

    def _advance(self, seconds: float, elapsed: float, bounce: Bounce) -> list[Contact]:
        """Move on by one piece of a step, which starts `elapsed` seconds into that step.

        This is velocity Verlet: accelerate for half the time, move, and accelerate again.
        """
        self._accelerate(seconds / 2)
        neighbours, most_impacts_per_ball = self._separate_overlaps(seconds)

        # Under gravity, the supports hold up each ball that lies on something.
        supports, resting_contacts = self._find_supports(neighbours, seconds, elapsed)
        if supports and supports.hold_everything_still:
            return resting_contacts
        if resting_contacts:  # holding balls up has changed their paths
            neighbours = Neighbours(self.balls, self.obstacles, seconds)

        impacts = Impacts(
            self.balls,
            self.obstacles,
            neighbours,
            seconds,
            elapsed,
            self.restitution,
            bounce,
            supports,
        )
        impacts.resolve(most_impacts_per_ball)
        if impacts.held:  # some ball reached that limit, and was stopped for this piece
            self.capped_steps += 1
        self._drift(seconds)

        self._accelerate(seconds / 2)
        if supports and (supports.supported or supports.crushed):
            supports.end()  # holds up resting and heaped balls against that second pull too
        return resting_contacts + impacts.contacts

    def _separate_overlaps(self, seconds: float) -> tuple[Neighbours, int]:
        """Push apart whatever overlaps.

        Returns what is then near enough to meet, and how many impacts one ball may have. That is
        far fewer if the balls are jammed, so that no pushing parts them.
        """
        near = Neighbours(self.balls, self.obstacles, seconds)
        # Balls in a pile sink into each other a little, so gravity allows more. Both are in px.
        allowed_overlap = SLOP if self.gravity == ZERO else PILE_SLOP
        for _ in range(_PUSH_PASSES):
            if not any_overlap(self.balls, self.obstacles, near, allowed_overlap):
                return near, _IMPACT_CAP
            push_apart(self.balls, self.obstacles)
            self.pushes += 1
            near = Neighbours(self.balls, self.obstacles, seconds)
        return near, _JAMMED_CAP

    def _find_supports(
        self, near: Neighbours, seconds: float, elapsed: float
    ) -> tuple[Supports | None, list[Contact]]:
        """Hold up the balls that lie on something under gravity.

        Returns the supports, if any are needed, and a contact for each touch that bears weight.
        """
        anything_is_near = near.pairs or near.obstacle_pairs
        if self.gravity == ZERO or not anything_is_near:
            return None, []
        supports = Supports(self.balls, self.obstacles, self.gravity, seconds)
        contacts = []
        for touch, incoming in supports.begin():  # which stops the balls sinking into things
            contact = Contact(
                time=elapsed,
                ball=touch.ball,
                other=touch.other,
                position=touch.ball.position,
                normal=touch.normal,
                incoming=incoming,
                outgoing=touch.ball.velocity,
                resting=True,
            )
            contacts.append(contact)
        return supports, contacts

    def _drift(self, seconds: float) -> None:
        """Move every ball in a straight line."""
        for ball in self.balls:
            ball.x += ball.vx * seconds
            ball.y += ball.vy * seconds

    def _accelerate(self, seconds: float) -> None:
        """Let gravity and friction change every ball's velocity."""
        if not self.friction and self.gravity == ZERO:
            return
        pull_x, pull_y = self.gravity * seconds
        for ball in self.balls:
            ball.vx += pull_x
            ball.vy += pull_y
            if self.friction and (ball.vx or ball.vy):
                ball.vx, ball.vy = slowed(ball.velocity, self.friction * seconds)

    def _advance_quickly(self, seconds: float, elapsed: float, bounce: Bounce) -> list[Contact]:
        """Give the same result as `_advance`, but use a forecast to skip work where possible.

        Each call moves on by one piece of a step, which is a tick at most. A forecast knows in
        which pieces anything can meet (it calls them its steps). In the others, balls only drift.
        """
        # A forecast needs straight paths, and pays only while impacts are few.
        if self.friction or self.gravity != ZERO or self._too_many_impacts_to_forecast:
            contacts = self._advance(seconds, elapsed, bounce)
            self._too_many_impacts_to_forecast = self._is_too_busy_to_forecast(contacts)
            return contacts

        forecast = self._forecast
        if forecast is None or not forecast.holds(self.balls, self.obstacles, seconds):
            forecast = self._start_forecast(seconds)  # there is none, or things have been changed
        elif forecast.steps_done == forecast.steps:  # it looks no further than this
            forecast.renew()

        something_may_meet = forecast.survey()  # it also notes which things those are
        if something_may_meet:
            return self._advance_through_impacts(forecast, seconds, elapsed, bounce)
        forecast.drift()
        return []

    def _start_forecast(self, seconds: float) -> Forecast:
        """Make a new forecast, keep it, and return it."""
        steps = _FIRST_FORECAST_STEPS
        if self._forecast is not None and self._forecast.steps_done <= 1:
            # The last one was spoilt at once, so a program may be steering balls at every step.
            steps = 1
        self._forecast = Forecast(self.balls, self.obstacles, seconds, steps)
        return self._forecast

    def _advance_through_impacts(
        self, forecast: Forecast, seconds: float, elapsed: float, bounce: Bounce
    ) -> list[Contact]:
        """Move on by one piece of a step, looking only at what the forecast says may meet."""
        # An overlap, a ball at the impact cap or an error in `bounce` would spoil the forecast.
        # So drop it now, and take it back once none of those has happened.
        self._forecast = None
        if any_overlap(self.balls, self.obstacles, forecast):
            return self._advance(seconds, elapsed, bounce)

        impacts = Impacts(
            self.balls, self.obstacles, forecast, seconds, elapsed, self.restitution, bounce
        )
        impacts.resolve(_IMPACT_CAP)
        forecast.drift()  # moves every ball on to the end of the piece

        if impacts.held:  # some ball reached the cap, and was stopped for this piece
            self.capped_steps += 1
        else:
            self._forecast = forecast
        self._too_many_impacts_to_forecast = self._is_too_busy_to_forecast(impacts.contacts)
        return impacts.contacts

    def _is_too_busy_to_forecast(self, contacts: list[Contact]) -> bool:
        """Return whether a step had so many impacts that a forecast would cost, not save, time."""
        return len(contacts) > _FEW_IMPACTS + len(self.balls) / _BALLS_PER_EXTRA_IMPACT
