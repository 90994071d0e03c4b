"""Where on the paddle a ball needs to be taken: the real deflection, read backwards."""

from itertools import groupby
from typing import NamedTuple

from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.deflection import Shot, deflect
from pong.physics.path import Waypoint, trace
from pong.physics.vector import Vec2, clamp
from pong.play.drills import Target
from pong.settings.schema import COURT_HEIGHT

TARGET_X = 1170  # short of the far paddle, which takes no part
_STEPS = 50  # offsets tried between the middle and a tip


class Spot(NamedTuple):
    """A stretch of the paddle, in offsets."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def distance_to(self, offset: float) -> float:
        return abs(offset - clamp(offset, self.low, self.high))


def try_shot(
    match: Match, offset: float, y: float, incoming: Vec2, motion: float = 0
) -> tuple[Shot, list[Waypoint]]:
    """The shot that the left paddle would give a ball at this height, and its path."""
    paddle, rules = match.paddles[0], match.rules
    shot = deflect(offset, incoming, paddle.deflection, motion=motion, rule=rules.rule)
    start = Vec2(paddle.face_x + rules.ball_radius, y)
    ball = Ball(start, match.layout.guard.limit(shot.velocity, 1), rules.ball_radius)
    return shot, trace(ball, match.layout.scenery, 0, TARGET_X, legs=60)


def spots_for(
    match: Match, target: Target, y: float, incoming: Vec2, motion: float = 0
) -> list[Spot]:
    """Every stretch of the paddle that meets the target, the widest first."""
    half = match.paddles[0].length / 2

    def works(offset: float) -> bool:
        if not half <= y + offset * half <= COURT_HEIGHT - half:
            return False  # the paddle would have to be in a wall
        shot, path = try_shot(match, offset, y, incoming, motion)
        return target.is_met(path[-1].y, len(path) - 2, shot.scale)

    offsets = [step / _STEPS for step in range(-_STEPS, _STEPS + 1)]
    runs = [list(run) for good, run in groupby(offsets, works) if good]
    return sorted((Spot(run[0], run[-1]) for run in runs), key=lambda spot: spot.low - spot.high)
