"""What a player can tell by watching a ball: where it is going, and how hard that is to judge."""

import math
from typing import NamedTuple

from pong.match.arenas import Layout
from pong.match.view import PaddleView, View
from pong.physics.ball import Ball
from pong.physics.path import Waypoint, trace
from pong.settings.schema import COURT_WIDTH

_EASY_SPEED = 480  # px/s
_PER_BOUNCE = 0.25
_AT_THE_PADDLE = 0.2  # the share of a misjudgement that no nearness removes


class Arrival(NamedTuple):
    time: float  # seconds from now
    y: float
    bounces: int


def path_of(ball: Ball, view: View, layout: Layout) -> list[Waypoint]:
    """Where a ball goes, up to the line of one paddle or the other."""
    left, right = view.paddles
    return trace(ball, layout.scenery, left.face_x + ball.radius, right.face_x - ball.radius)


def arrival(path: list[Waypoint], radius: float, paddle: PaddleView) -> Arrival | None:
    """When and where a ball's path reaches this paddle's line, if it does."""
    time, x, y = path[-1]
    if (x - paddle.face_x) * paddle.forward > radius + 1e-6:
        return None
    return Arrival(time, y, len(path) - 2)


def difficulty(vx: float, vy: float, bounces: int, distance: float) -> float:
    """The error in judging a ball that is `distance` away, against that of an easy long shot."""
    pace = math.sqrt(vx * vx + vy * vy) / _EASY_SPEED
    pace *= math.sqrt(math.sqrt(pace))  # to the power of 1.25
    nearness = _AT_THE_PADDLE + (1 - _AT_THE_PADDLE) * min(1.0, distance / COURT_WIDTH)
    return pace * (1 + _PER_BOUNCE * bounces) * nearness
