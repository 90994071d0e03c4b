"""These are the rules of Dodge: keep your ball clear of more and more others."""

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
_SPAWN_TICKS = 5 * TICK_RATE  # from one new enemy to the next
_HARMLESS_TICKS = TICK_RATE  # while a new enemy fades in
_SMALLEST_RADIUS = 14
_LARGEST_RADIUS = 44
_SLOWEST = 180  # px/s
_FASTEST = 340
_ROOM_FOR_PLAYER = 420  # px between a new ball and the player: more than it goes while harmless
_TRIES = 200  # to find a free spot for a new enemy, in one tick


class Dodge:
    """This is one run of Dodge: the player's ball, the enemies and the time survived."""

    def __init__(self, seed: int | None = None) -> None:
        self.world = World.box(COURT_WIDTH, COURT_HEIGHT)  # its balls are the enemies
        self.player = Vec2(COURT_WIDTH / 2, COURT_HEIGHT / 2)
        self.tick = 0
        self.hit_by: Ball | None = None  # the enemy that ended the run
        self._appeared_at: dict[Ball, int] = {}  # the tick at which each enemy appeared
        self._random = Random(seed)

    @property
    def seconds(self) -> float:
        """The score, which is the time survived, rounded down to hundredths."""
        return self.tick * 100 // TICK_RATE / 100

    def maturity(self, enemy: Ball) -> float:
        """Return how far an enemy has faded in: from 0 as it appears, to 1 when it is dangerous."""
        return min(1.0, (self.tick - self._appeared_at[enemy]) / _HARMLESS_TICKS)

    def step(self, route: Sequence[Vec2] = ()) -> list[Contact]:
        """Play one tick, in which the player's ball passes through every point of `route`.

        Return the enemies' contacts with the walls and each other.
        """
        if self.hit_by:  # an enemy has ended the run
            return []
        path = [self.player]
        for point in route or [self.player]:  # with no route, it stays where it is
            path.append(inside_court(point))
        enemies_due = _FIRST_ENEMIES + self.tick // _SPAWN_TICKS
        for _ in range(enemies_due - len(self._appeared_at)):
            self._spawn(player=path[-1])
        # An enemy is dangerous once it has wholly faded in. Note where each starts the tick.
        dangerous = {
            enemy: enemy.position for enemy in self._appeared_at if self.maturity(enemy) == 1
        }
        contacts = self.world.step(TICK)
        self.tick += 1
        self._move_player(path, enemy_starts=dangerous)
        return contacts

    def add(self, enemy: Ball) -> None:
        """Put an enemy on the court. It is harmless until it has faded in."""
        self.world.add(enemy)
        self._appeared_at[enemy] = self.tick

    def _move_player(self, path: list[Vec2], enemy_starts: dict[Ball, Vec2]) -> None:
        """Move the player's ball along a path, to its end or to the first enemy that it touches.

        `enemy_starts` says where each dangerous enemy was as the tick began. Each leg of the path
        takes an equal share of the tick. All of a leg is tested, so no flick can jump an enemy.
        """
        legs = len(path) - 1
        for leg, (start, end) in enumerate(pairwise(path)):
            touches = {}  # for each enemy, the share of this leg after which they touch
            for enemy, enemy_start in enemy_starts.items():
                gap_before = start - between(enemy_start, enemy.position, leg / legs)
                gap_after = end - between(enemy_start, enemy.position, (leg + 1) / legs)
                touches[enemy] = _first_touch(gap_before, gap_after, PLAYER_RADIUS + enemy.radius)
            if touches and min(touches.values()) <= 1:  # a share over 1 is beyond this leg
                self.hit_by = min(touches, key=touches.__getitem__)  # the first to be touched
                self.player = between(start, end, touches[self.hit_by])
                return
        self.player = path[-1]

    def _spawn(self, player: Vec2) -> None:
        """Add an enemy on a free spot. With none to be found, the next tick tries again."""
        radius = self._random.uniform(_SMALLEST_RADIUS, _LARGEST_RADIUS)
        for _ in range(_TRIES):
            x = self._random.uniform(radius, COURT_WIDTH - radius)
            y = self._random.uniform(radius, COURT_HEIGHT - radius)
            spot = Vec2(x, y)
            distance = math.dist(spot, player)
            if distance > radius + _ROOM_FOR_PLAYER and self._is_clear_of_enemies(spot, radius):
                # It comes straight at the player, so that standing still soon loses.
                speed = self._random.uniform(_SLOWEST, _FASTEST)
                velocity = (player - spot) * (speed / distance)
                self.add(Ball(spot, velocity, radius, mass=radius**2))
                return

    def _is_clear_of_enemies(self, spot: Vec2, radius: float) -> bool:
        return all(
            math.dist(spot, enemy.position) > radius + enemy.radius for enemy in self._appeared_at
        )


def inside_court(point: Vec2) -> Vec2:
    """Return the nearest place to a point at which the player's ball is wholly on the court."""
    return Vec2(
        clamp(point.x, PLAYER_RADIUS, COURT_WIDTH - PLAYER_RADIUS),
        clamp(point.y, PLAYER_RADIUS, COURT_HEIGHT - PLAYER_RADIUS),
    )


def _first_touch(gap: Vec2, later_gap: Vec2, reach: float) -> float:
    """Return the share of the way from one gap to the other at which it closes to `reach`.

    The share is more than 1 if the gap doesn't close that far on the way.
    """
    if gap.length <= reach:
        return 0.0
    change = later_gap - gap
    return time_to_circle(gap.x, gap.y, change.x, change.y, reach)
