"""Billiards: clear the table in the fewest shots."""

import math
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule, Sensor
from pong.physics.impacts import Contact
from pong.physics.sweep import time_to_circle
from pong.physics.vector import ZERO, Vec2, clamp
from pong.physics.world import TICK, World

LEFT, TOP, RIGHT, BOTTOM = 120, 108, 1160, 624  # the faces of the cushions
BALL_RADIUS = 13
FULL_POWER = 2600  # px/s
CLOTH = 190  # px/s² of friction
HEAD_SPOT = Vec2(LEFT + (RIGHT - LEFT) / 4, (TOP + BOTTOM) / 2)
_FOOT_SPOT = Vec2(LEFT + (RIGHT - LEFT) * 0.7, HEAD_SPOT.y)
_CUSHION_RADIUS, _CUSHION_KEEP = 10, 0.8
_CORNER_GAP, _SIDE_GAP = 46, 38  # from a pocket to the centre of a cushion's round end
_POCKET_RADIUS = 24  # wide enough, with a ball's own radius, that nothing slips past


class Pocket(Sensor):
    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        super().bounce(ball, normal)
        ball.ghost = True  # it has dropped, and is in nobody's way for the rest of the tick
        return ZERO


class Aim(NamedTuple):
    ghost: Vec2  # where the cue ball is at its first contact
    target: Ball | Capsule


class Billiards:
    def __init__(self, rack: int = 15, restitution: float = 0.96) -> None:
        self.rack = rack
        self.cushions, self.pockets = _cushions(), _pockets()
        self.world = World([*self.cushions, *self.pockets], friction=CLOTH, restitution=restitution)
        self.cue_ball = Ball(HEAD_SPOT, radius=BALL_RADIUS)
        self.numbers = {ball: number for number, ball in enumerate(_triangle(rack), 1)}
        self.world.balls += [self.cue_ball, *self.numbers]
        self.shots = 0

    @property
    def moving(self) -> bool:
        return any(ball.vx or ball.vy for ball in self.world.balls)

    @property
    def remaining(self) -> int:
        return sum(ball is not self.cue_ball for ball in self.world.balls)

    @property
    def cleared(self) -> bool:
        return not self.remaining and not self.moving

    def shoot(self, direction: Vec2, power: float) -> bool:
        """Strike the cue ball along a unit vector with power up to 1, if the table is still."""
        if self.moving or not self.remaining or power <= 0:
            return False
        self.cue_ball.velocity = direction * (FULL_POWER * clamp(power, 0, 1))
        self.shots += 1
        return True

    def step(self) -> list[Contact]:
        if not self.moving:
            return []
        contacts = self.world.step(TICK)
        for pocket in self.pockets:
            while pocket.visitors:
                ball = pocket.visitors.pop()
                self.world.balls.remove(ball)
                self.shots += ball is self.cue_ball
        if not self.moving and self.cue_ball not in self.world.balls:
            self.cue_ball = Ball(self._free_spot(), radius=BALL_RADIUS)
            self.world.add(self.cue_ball)
        return contacts

    def aim(self, direction: Vec2) -> Aim:
        """What the cue ball would meet first, along a unit vector."""
        cue = self.cue_ball
        probe = Ball(cue.position, direction, cue.radius)
        distances: dict[Ball | Capsule, float] = {
            obstacle: obstacle.time_to(probe) for obstacle in self.world.obstacles
        }
        for ball in self.world.balls:
            if ball is not cue:
                gap = cue.position - ball.position
                distances[ball] = time_to_circle(*gap, *direction, cue.radius + ball.radius)
        target = min(distances, key=distances.__getitem__)
        return Aim(cue.position + direction * distances[target], target)

    def _free_spot(self) -> Vec2:
        """The head spot, or the nearest place to it with room for a ball."""
        grid = (
            HEAD_SPOT + Vec2(x, y) * BALL_RADIUS for x in range(-16, 17) for y in range(-16, 17)
        )
        return next(
            spot
            for spot in sorted(grid, key=lambda spot: math.dist(spot, HEAD_SPOT))
            if all(math.dist(spot, ball.position) > 2.1 * BALL_RADIUS for ball in self.world.balls)
        )


def _triangle(count: int) -> list[Ball]:
    """Rows of touching balls, the apex towards the cue ball."""
    rows = (math.isqrt(8 * count + 1) - 1) // 2
    return [
        Ball(
            _FOOT_SPOT + Vec2(row * math.sqrt(3), 2 * place - row) * BALL_RADIUS, radius=BALL_RADIUS
        )
        for row in range(rows)
        for place in range(row + 1)
    ]


def _cushions() -> list[Capsule]:
    middle, radius = (LEFT + RIGHT) / 2, _CUSHION_RADIUS
    corner = _CORNER_GAP - radius
    ends = [
        (Vec2(start, y), Vec2(end, y))
        for y in (TOP - radius, BOTTOM + radius)
        for start, end in (
            (LEFT + corner, middle - _SIDE_GAP),
            (middle + _SIDE_GAP, RIGHT - corner),
        )
    ]
    ends += [
        (Vec2(x, TOP + corner), Vec2(x, BOTTOM - corner)) for x in (LEFT - radius, RIGHT + radius)
    ]
    return [Capsule(start, end, radius, keep=_CUSHION_KEEP) for start, end in ends]


def _pockets() -> list[Pocket]:
    corners = [Vec2(x, y) for x in (LEFT - 6, RIGHT + 6) for y in (TOP - 6, BOTTOM + 6)]
    sides = [Vec2((LEFT + RIGHT) / 2, y) for y in (TOP - 25, BOTTOM + 25)]
    return [Pocket(centre, _POCKET_RADIUS) for centre in corners + sides]
