"""The deflection read backwards: which stretch of the paddle sends a ball to a target."""

from itertools import groupby
from typing import NamedTuple

from pong.content.challenges import Target
from pong.court import COURT_HEIGHT, FORWARD
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.path import Waypoint, trace
from pong.physics.shot import Shot
from pong.physics.vector import Vec2, clamp

TARGET_X = 1170  # short of the far paddle, which takes no part
_STEPS = 50  # from the middle of the paddle to a tip
OFFSETS = tuple(step / _STEPS for step in range(-_STEPS, _STEPS + 1))  # that a search tries
_MOST_BOUNCES = 60  # of a path that is followed


class Spot(NamedTuple):
    """A stretch of the paddle, in offsets."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def width(self) -> float:
        return self.high - self.low

    def distance_to(self, offset: float) -> float:
        """Return how far an offset is from this stretch, which is 0 within it."""
        return abs(offset - clamp(offset, self.low, self.high))


def paddle_y_for(match: Match, offset: float, ball_y: float) -> float | None:
    """Return where the left paddle's centre must be to take a ball at this offset.

    Returns None if the paddle would have to be in a wall.
    """
    half = match.paddles[0].length / 2
    centre_y = ball_y + offset * half
    return centre_y if half <= centre_y <= COURT_HEIGHT - half else None


def try_shot(
    match: Match, offset: float, y: float, incoming: Vec2, motion: float = 0
) -> tuple[Shot, list[Waypoint]]:
    """Return the shot that the left paddle would give a ball at this height, and its path."""
    paddle = match.paddles[0]
    radius = match.rules.ball_radius
    shot = deflect(offset, incoming, paddle.deflection, motion=motion, rule=match.rules.rule)
    velocity = match.layout.guard.leaving(shot, FORWARD["left"])
    ball = Ball(Vec2(paddle.face_x + radius, y), velocity, radius)
    return shot, trace(ball, match.layout.scenery, 0, TARGET_X, legs=_MOST_BOUNCES)


def spots_for(
    match: Match, target: Target, y: float, incoming: Vec2, motion: float = 0
) -> list[Spot]:
    """Return every stretch of the paddle that meets the target, the widest first."""

    def meets_target(offset: float) -> bool:
        if paddle_y_for(match, offset, y) is None:
            return False
        shot, path = try_shot(match, offset, y, incoming, motion)
        _, *bounces, arrival = path
        return target.is_met(arrival.y, len(bounces), shot.scale)

    spots = []
    for meets, neighbours in groupby(OFFSETS, meets_target):
        if meets:
            offsets = list(neighbours)
            spots.append(Spot(low=offsets[0], high=offsets[-1]))
    return sorted(spots, key=lambda spot: spot.width, reverse=True)
