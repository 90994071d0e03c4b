"""Dodge: keep your ball clear of more and more others."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.ball import Ball
from pong.physics.impacts import Contact
from pong.physics.sweep import time_to_circle
from pong.physics.vector import Vec2, between, clamp
from pong.physics.world import TICK, TICK_RATE, World

PLAYER_RADIUS = 14
KEY_SPEED = 520  # px/s
_FIRST_ENEMIES = 3
_SPAWN_TICKS = 5 * TICK_RATE
_HARMLESS_TICKS = TICK_RATE
_RADII, _SPEEDS = (14, 44), (180, 340)
_ROOM_FOR_PLAYER = 420  # px between a new ball and the player: more than it goes while harmless
_TRIES = 200


class Dodge:
    def __init__(self, seed: int | None = None) -> None:
        self.world = World.box(COURT_WIDTH, COURT_HEIGHT)
        self.player = Vec2(COURT_WIDTH / 2, COURT_HEIGHT / 2)
        self.tick = 0
        self.hit_by: Ball | None = None
        self._born: dict[Ball, int] = {}
        self._random = Random(seed)

    @property
    def seconds(self) -> float:
        """The score: the time survived, rounded down to hundredths."""
        return self.tick * 100 // TICK_RATE / 100

    def maturity(self, enemy: Ball) -> float:
        """From 0 as it appears to 1, when it becomes dangerous."""
        return min(1.0, (self.tick - self._born[enemy]) / _HARMLESS_TICKS)

    def step(self, route: Sequence[Vec2] = ()) -> list[Contact]:
        """One tick, in which the player's ball passes through every point of `route`."""
        if self.hit_by:
            return []
        route = [self.player, *map(inside_court, route or [self.player])]
        for _ in range(_FIRST_ENEMIES + self.tick // _SPAWN_TICKS - len(self._born)):
            self._spawn(route[-1])
        starts = {enemy: enemy.position for enemy in self._born if self.maturity(enemy) == 1}
        contacts = self.world.step(TICK)
        self.tick += 1

        # The player's ball is swept like any other, so no flick is too fast to count.
        legs = len(route) - 1
        for leg, (start, end) in enumerate(pairwise(route)):
            touches = {
                enemy: _first_touch(
                    start - between(was, enemy.position, leg / legs),
                    end - between(was, enemy.position, (leg + 1) / legs),
                    PLAYER_RADIUS + enemy.radius,
                )
                for enemy, was in starts.items()
            }
            first = min(touches, key=touches.__getitem__, default=None)
            if first and touches[first] <= 1:
                self.hit_by, self.player = first, between(start, end, touches[first])
                return contacts
        self.player = route[-1]
        return contacts

    def add(self, enemy: Ball) -> None:
        self.world.add(enemy)
        self._born[enemy] = self.tick

    def _spawn(self, player: Vec2) -> None:
        """Add a ball on a free spot. With none to be found, the next tick tries again."""
        uniform = self._random.uniform
        radius = uniform(*_RADII)
        for _ in range(_TRIES):
            spot = Vec2(
                uniform(radius, COURT_WIDTH - radius), uniform(radius, COURT_HEIGHT - radius)
            )
            if math.dist(spot, player) > radius + _ROOM_FOR_PLAYER and all(
                math.dist(spot, other.position) > radius + other.radius for other in self._born
            ):
                # It comes straight at the player, so that standing still soon loses.
                velocity = (player - spot) * (uniform(*_SPEEDS) / math.dist(spot, player))
                self.add(Ball(spot, velocity, radius, mass=radius**2))
                return


def inside_court(point: Vec2) -> Vec2:
    return Vec2(
        clamp(point.x, PLAYER_RADIUS, COURT_WIDTH - PLAYER_RADIUS),
        clamp(point.y, PLAYER_RADIUS, COURT_HEIGHT - PLAYER_RADIUS),
    )


def _first_touch(gap: Vec2, later_gap: Vec2, reach: float) -> float:
    """The share of the way from one gap to the other at which it first closes to `reach`."""
    return 0.0 if gap.length <= reach else time_to_circle(*gap, *(later_gap - gap), reach)
