"""These are the rules of Billiards: clear the table in the fewest shots."""

import math
from itertools import product
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule, Sensor
from pong.physics.impacts import Contact
from pong.physics.sweep import time_to_circle
from pong.physics.vector import ZERO, Vec2, clamp
from pong.physics.world import TICK, World

# The faces of the cushions are at these places, in px.
LEFT = 120
TOP = 108
RIGHT = 1160
BOTTOM = 624

BALL_RADIUS = 13
FULL_POWER = 2600  # px/s
CLOTH = 190  # px/s² of friction
HEAD_SPOT = Vec2(LEFT + (RIGHT - LEFT) / 4, (TOP + BOTTOM) / 2)  # where the cue ball starts
_FOOT_SPOT = Vec2(LEFT + (RIGHT - LEFT) * 0.7, HEAD_SPOT.y)  # the apex of the rack
_MIDDLE_X = (LEFT + RIGHT) / 2
_CUSHION_RADIUS = 10
_CUSHION_KEEP = 0.8  # the share of its speed that a ball keeps off a cushion
_CORNER_GAP = 46  # px from a corner pocket to the centre of a cushion's round end
_SIDE_GAP = 38  # the same from a side pocket
_POCKET_RADIUS = 24  # wide enough, with a ball's own radius, that nothing slips past
_CORNER_SETBACK = 6  # px by which a corner pocket's centre lies behind the cushions' faces
_SIDE_SETBACK = 25  # the same for a side pocket
_SEARCH_RADII = 16  # how far from the head spot a potted cue ball may come back, in ball radii
_CLEARANCE = 2.1 * BALL_RADIUS  # from its centre to that of any other ball


class Pocket(Sensor):
    """A pocket stops each ball that touches it, and lists it among its `visitors`."""

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        super().bounce(ball, normal)
        ball.ghost = True  # it has dropped, and is in nobody's way for the rest of the tick
        return ZERO


class Aim(NamedTuple):
    """An aim says what a shot would meet first, and where."""

    ghost: Vec2  # where the cue ball is at its first contact
    target: Ball | Capsule


class Billiards:
    """This is one game of Billiards: the table, the balls on it and the count of shots."""

    def __init__(self, rack: int = 15, restitution: float = 0.96) -> None:
        self.rack = rack  # how many balls there are to pot
        self.cushions = _cushions()
        self.pockets = _pockets()
        # `restitution` is the share of their closing speed with which two balls part.
        self.world = World([*self.cushions, *self.pockets], friction=CLOTH, restitution=restitution)
        self.cue_ball = Ball(HEAD_SPOT, radius=BALL_RADIUS)
        racked = _triangle(rack)  # the balls to pot, which are numbered from its apex
        self.numbers = {ball: number for number, ball in enumerate(racked, start=1)}
        self.world.balls += [self.cue_ball, *racked]
        self.shots = 0  # with one more for each time that the cue ball was potted

    @property
    def moving(self) -> bool:
        return any(ball.vx or ball.vy for ball in self.world.balls)

    @property
    def remaining(self) -> int:
        """The number of balls that are still to be potted."""
        return len([ball for ball in self.world.balls if ball is not self.cue_ball])

    @property
    def cleared(self) -> bool:
        return not self.remaining and not self.moving

    def shoot(self, direction: Vec2, power: float) -> bool:
        """Strike the cue ball along a unit vector, with a power of up to 1.

        Return whether the shot was played, which it isn't until every ball has stopped.
        """
        if self.moving or not self.remaining or power <= 0:
            return False
        self.cue_ball.velocity = direction * (FULL_POWER * clamp(power, 0, 1))
        self.shots += 1
        return True

    def step(self) -> list[Contact]:
        """Play one tick, and return its contacts. A potted cue ball returns once all is still."""
        if not self.moving:
            return []
        contacts = self.world.step(TICK)
        self._empty_pockets()
        if not self.moving and self.cue_ball not in self.world.balls:
            self.cue_ball = Ball(self._free_spot(), radius=BALL_RADIUS)
            self.world.add(self.cue_ball)
        return contacts

    def aim(self, direction: Vec2) -> Aim:
        """Return what the cue ball would meet first, if it were shot along a unit vector."""
        cue = self.cue_ball
        probe = Ball(cue.position, direction, cue.radius)  # at a speed of 1, times are distances
        distances: dict[Ball | Capsule, float] = {}
        for obstacle in self.world.obstacles:
            distances[obstacle] = obstacle.time_to(probe)
        for ball in self.world.balls:
            if ball is not cue:
                gap = cue.position - ball.position
                reach = cue.radius + ball.radius
                distances[ball] = time_to_circle(gap.x, gap.y, direction.x, direction.y, reach)
        nearest = min(distances, key=lambda target: distances[target])
        cue_at_contact = cue.position + direction * distances[nearest]
        return Aim(ghost=cue_at_contact, target=nearest)

    def _empty_pockets(self) -> None:
        """Take each potted ball off the table. Potting the cue ball costs a shot."""
        for pocket in self.pockets:
            while pocket.visitors:  # the balls that have dropped into it
                ball = pocket.visitors.pop()
                self.world.balls.remove(ball)
                if ball is self.cue_ball:
                    self.shots += 1

    def _free_spot(self) -> Vec2:
        """Return the cue ball's starting place, or the nearest place to it with room for a ball."""
        steps = range(-_SEARCH_RADII, _SEARCH_RADII + 1)
        spots = [HEAD_SPOT + Vec2(x, y) * BALL_RADIUS for x, y in product(steps, steps)]
        spots.sort(key=lambda spot: math.dist(spot, HEAD_SPOT))
        return next(spot for spot in spots if self._has_room_at(spot))

    def _has_room_at(self, spot: Vec2) -> bool:
        return all(math.dist(spot, ball.position) > _CLEARANCE for ball in self.world.balls)


def _triangle(count: int) -> list[Ball]:
    """Return a rack of touching balls, in as many whole rows as `count` fills, from the apex."""
    rows = (math.isqrt(8 * count + 1) - 1) // 2  # this solves rows * (rows + 1) / 2 = count
    balls = []
    for row in range(rows):
        for place in range(row + 1):
            # Balls that touch are two radii apart in a row, and their rows are √3 radii apart.
            radii_from_apex = Vec2(row * math.sqrt(3), 2 * place - row)
            balls.append(Ball(_FOOT_SPOT + radii_from_apex * BALL_RADIUS, radius=BALL_RADIUS))
    return balls


def _cushions() -> list[Capsule]:
    """Return the six cushions: two along the top, two along the bottom, and one at each end."""
    inset = _CORNER_GAP - _CUSHION_RADIUS  # from a corner of the cloth
    lines = []  # the middle line of each cushion, which lies one radius behind its face
    for y in (TOP - _CUSHION_RADIUS, BOTTOM + _CUSHION_RADIUS):
        lines.append((Vec2(LEFT + inset, y), Vec2(_MIDDLE_X - _SIDE_GAP, y)))
        lines.append((Vec2(_MIDDLE_X + _SIDE_GAP, y), Vec2(RIGHT - inset, y)))
    for x in (LEFT - _CUSHION_RADIUS, RIGHT + _CUSHION_RADIUS):
        lines.append((Vec2(x, TOP + inset), Vec2(x, BOTTOM - inset)))
    return [Capsule(start, end, _CUSHION_RADIUS, keep=_CUSHION_KEEP) for start, end in lines]


def _pockets() -> list[Pocket]:
    """Return the six pockets: one in each corner, and one in the middle of each long side."""
    centres = [
        Vec2(LEFT - _CORNER_SETBACK, TOP - _CORNER_SETBACK),
        Vec2(LEFT - _CORNER_SETBACK, BOTTOM + _CORNER_SETBACK),
        Vec2(RIGHT + _CORNER_SETBACK, TOP - _CORNER_SETBACK),
        Vec2(RIGHT + _CORNER_SETBACK, BOTTOM + _CORNER_SETBACK),
        Vec2(_MIDDLE_X, TOP - _SIDE_SETBACK),
        Vec2(_MIDDLE_X, BOTTOM + _SIDE_SETBACK),
    ]
    return [Pocket(centre, _POCKET_RADIUS) for centre in centres]
