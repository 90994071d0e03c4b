"""What a player can tell by watching a ball: where it is going, and what kind of shot it is."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pong.content.cast import Habit
from pong.court import CENTRE, COURT_WIDTH
from pong.match.arenas import Layout
from pong.match.view import PaddleView, View
from pong.physics.ball import Ball
from pong.physics.path import Waypoint, trace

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
    lines = left.face_x + ball.radius, right.face_x - ball.radius
    return trace(ball, layout.scenery, *lines, lives=layout.lives)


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


class ShotFacts(NamedTuple):
    pace: float  # its speed, as a multiple of the serve's
    landing: float  # its y at the other paddle
    bounces: int
    motion: float = 0.0  # of the paddle that hit it
    last_hit_at: float = CENTRE.y  # where the other player last took the ball


# A rival's habit is a kind that it plays, and its weakness one that it misjudges.
SHOT_KINDS: dict[Habit, Callable[[ShotFacts], bool]] = {
    "none": lambda shot: False,
    "banked": lambda shot: shot.bounces > 0,
    "direct": lambda shot: shot.bounces == 0 and shot.pace >= 1.3,
    "fast": lambda shot: shot.pace >= 1.8,
    "slow": lambda shot: shot.pace < 1.3,
    "corner": lambda shot: abs(shot.landing - CENTRE.y) > 220,
    "middle": lambda shot: abs(shot.landing - CENTRE.y) < 90,
    "high": lambda shot: shot.landing < 200,
    "low": lambda shot: shot.landing > 520,
    "behind": lambda shot: abs(shot.landing - shot.last_hit_at) < 70,
    "far": lambda shot: abs(shot.landing - shot.last_hit_at) > 300,
    "sliced": lambda shot: abs(shot.motion) > 0.4,
}
