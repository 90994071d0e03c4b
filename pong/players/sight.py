"""A player can tell two things by watching a ball: where it is going, and its kind of shot."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pong.content.cast import Habit
from pong.court import CENTRE, COURT_WIDTH
from pong.match.arenas import Layout
from pong.match.view import PaddleView, View
from pong.physics.ball import Ball
from pong.physics.path import Waypoint, trace
from pong.physics.vector import clamp

_EASY_SPEED = 480  # px/s; a straight shot across the court at this speed has a difficulty of 1
_PER_BOUNCE = 0.25  # the share by which each bounce still to come adds to the difficulty
_AT_THE_PADDLE = 0.2  # the share of the difficulty that is left when the ball is at the paddle
_SLOW_PACE = 1.3  # times a serve's speed; a shot below this is slow
_HARMLESS_PACE = 1.5  # times a block's speed; a shot up to this is no threat
_THREATENING_PACE = 2.1  # from here on, more pace adds no threat
_THREATENING_SLOPE = 0.5  # about 27°; from here on, a steeper angle adds no threat
_ROUNDING = 1e-6  # px by which a path may end short of a paddle's line


class Arrival(NamedTuple):
    """An arrival says when and where a ball will reach a paddle's line."""

    time: float  # seconds from now
    y: float
    bounces: int  # on the way there


def path_of(ball: Ball, view: View, layout: Layout) -> list[Waypoint]:
    """Return the path of a ball, up to the line of one paddle or the other."""
    left, right = view.paddles
    left_line = left.face_x + ball.radius
    right_line = right.face_x - ball.radius
    hits_left_by_brick = layout.lives
    return trace(ball, layout.scenery, left_line, right_line, lives=hits_left_by_brick)


def bounces_on(path: list[Waypoint]) -> int:
    """Return how many bounces a path has: every waypoint but its start and its end."""
    return len(path) - 2


def arrival(path: list[Waypoint], radius: float, paddle: PaddleView) -> Arrival | None:
    """Return when and where a ball's path reaches this paddle's line, or None if it doesn't."""
    end = path[-1]
    distance_in_front = (end.x - paddle.face_x) * paddle.forward  # +1 if it faces right, or -1
    if distance_in_front > radius + _ROUNDING:
        return None
    return Arrival(end.time, end.y, bounces_on(path))


def difficulty(vx: float, vy: float, bounces: int, distance: float) -> float:
    """Return how hard it is to judge a ball `distance` px away, where an easy long shot is 1."""
    pace = math.sqrt(vx * vx + vy * vy) / _EASY_SPEED
    for_speed = pace * math.sqrt(math.sqrt(pace))  # the power of 1.25, the same on every machine
    for_bounces = 1 + _PER_BOUNCE * bounces
    share_of_court = min(1.0, distance / COURT_WIDTH)
    for_distance = _AT_THE_PADDLE + (1 - _AT_THE_PADDLE) * share_of_court
    return for_speed * for_bounces * for_distance


def threat(vx: float, vy: float, block_speed: float) -> float:
    """Return how much of a threat a shot is: 0 if it is slow or flat, and 1 if fast and steep.

    `block_speed` is that of a plain block at this point of the rally, in px/s.

    >>> [threat(vx, vy, block_speed=500) for vx, vy in ((1500, 0), (400, 300), (1200, 900))]
    [0.0, 0.0, 1.0]
    """
    pace = math.sqrt(vx * vx + vy * vy) / block_speed
    for_pace = clamp((pace - _HARMLESS_PACE) / (_THREATENING_PACE - _HARMLESS_PACE), 0.0, 1.0)
    steep_vy = _THREATENING_SLOPE * abs(vx)
    for_angle = 1.0 if abs(vy) >= steep_vy else abs(vy) / steep_vy
    return for_pace * for_angle


def unease(calm: float, shot_threat: float) -> float:
    """Return the share of its errors that a player of this calm makes on a shot of this threat.

    >>> unease(calm=0, shot_threat=0), unease(calm=1, shot_threat=0.25)
    (1, 0.25)
    """
    harmlessness = 1 - shot_threat
    return 1 - calm * harmlessness


class ShotFacts(NamedTuple):
    """These facts about a shot decide which of the `SHOT_KINDS` it belongs to."""

    pace: float  # its speed, as a multiple of the serve's
    landing: float  # its y at the other paddle
    bounces: int
    motion: float = 0.0  # of the paddle that hit it
    last_hit_at: float = CENTRE.y  # where the other player last took the ball
    threat: float = 1.0  # as it left the paddle
    downward: bool = False  # whether it was going down as it left the paddle


# Each kind of shot has a test. A rival's habit is a kind that it plays, and its weakness is a kind
# that it misjudges. Distances are in px.
SHOT_KINDS: dict[Habit, Callable[[ShotFacts], bool]] = {
    "none": lambda shot: False,
    "banked": lambda shot: shot.bounces > 0,
    "direct": lambda shot: shot.bounces == 0 and shot.pace >= _SLOW_PACE,
    "fast": lambda shot: shot.pace >= 1.8,
    "slow": lambda shot: shot.pace < _SLOW_PACE,
    "corner": lambda shot: abs(shot.landing - CENTRE.y) > 220,
    "middle": lambda shot: abs(shot.landing - CENTRE.y) < 90,
    "high": lambda shot: shot.landing < 200,
    "low": lambda shot: shot.landing > 520,
    "downward": lambda shot: shot.downward,
    "behind": lambda shot: abs(shot.landing - shot.last_hit_at) < 70,
    "far": lambda shot: abs(shot.landing - shot.last_hit_at) > 300,
    "sliced": lambda shot: abs(shot.motion) > 0.4,
}
