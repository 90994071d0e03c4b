"""What a player can tell by watching a ball: where it is going, and how hard that is to judge."""

import math
from typing import NamedTuple

from pong.match.match import Match
from pong.match.paddle import Paddle
from pong.physics.ball import Ball
from pong.physics.path import Waypoint, trace
from pong.settings.schema import COURT_WIDTH

_EASY_SPEED = 480  # px/s
_SPEED_POWER = 1.3
_PER_BOUNCE = 0.25
_AT_THE_PADDLE = 0.2  # the share of a misjudgement that no nearness removes


class Arrival(NamedTuple):
    time: float
    y: float
    ball: Ball
    bounces: int


def path_of(match: Match, ball: Ball) -> list[Waypoint]:
    """Where a ball goes, up to the line of one paddle or the other."""
    left, right = match.paddles
    return trace(ball, match.scenery, left.face_x + ball.radius, right.face_x - ball.radius)


def arrival(path: list[Waypoint], ball: Ball, paddle: Paddle) -> Arrival | None:
    """When and where a path reaches this paddle's line, if it does."""
    time, x, y = path[-1]
    if (x - paddle.face_x) * paddle.forward > ball.radius + 1e-6:
        return None
    return Arrival(time, y, ball, len(path) - 2)


def difficulty(ball: Ball, bounces: int, distance: float) -> float:
    """The error in judging a ball that is `distance` away, against that of an easy long shot."""
    speed: float = (math.hypot(ball.vx, ball.vy) / _EASY_SPEED) ** _SPEED_POWER
    nearness = _AT_THE_PADDLE + (1 - _AT_THE_PADDLE) * min(1.0, distance / COURT_WIDTH)
    return speed * (1 + _PER_BOUNCE * bounces) * nearness
