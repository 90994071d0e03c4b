"""Choosing where on the paddle to take the ball.

The deflection in force is tabulated along the paddle and read backwards: from the shot that would
trouble the rival most, to the offset that gives it. That inverts every model alike.
"""

import math
from itertools import pairwise
from random import Random

from pong.match.court import CENTRE, INDEX, OTHER
from pong.match.match import Match
from pong.match.paddle import Paddle
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.path import Waypoint
from pong.physics.sweep import time_to_circle
from pong.physics.vector import Vec2
from pong.players.levels import Level
from pong.players.sight import Arrival, arrival, difficulty, path_of
from pong.settings.schema import COURT_HEIGHT

_STEPS = 10  # offsets tried between the middle and a tip
_SETTLING = 0.1  # seconds to look, get going and stop
# It can't see into the rival, so it takes them for a player like itself.
_RIVAL_DOUBT = 30  # px; how unsure it is of whether they can get there
# Worth, where winning the point outright is 1.
_REBOUND_COST = 0.12  # a bumper sending the shot straight back
_STRETCH_WORTH = 0.03  # making the rival run the height of the court
_WHIM = 0.008


def choose_offset(
    match: Match, paddle: Paddle, coming: Arrival, level: Level, random: Random
) -> float:
    """The offset with the best odds: a tip gives a faster shot, and a likelier miss."""
    ball, half = coming.ball, paddle.length / 2
    # Each wall on the way flips y, which only the mirror model cares about.
    seen = Ball(
        ball.position, Vec2(-paddle.forward * abs(ball.vx), ball.vy * (-1) ** coming.bounces)
    )
    incoming = match.flights[ball].incoming(seen, paddle.deflection)
    probe = Ball(Vec2(paddle.face_x + paddle.forward * ball.radius, coming.y), radius=ball.radius)
    run = match.settings.paddle.speed * (coming.time - level.reaction - _SETTLING)
    error = _last_error(level, ball, bounces=0)

    best, best_worth = 0.0, -math.inf
    furthest = round(level.boldness * _STEPS)
    for offset in (step / _STEPS for step in range(-furthest, furthest + 1)):
        centre = coming.y + offset * half
        if not half <= centre <= COURT_HEIGHT - half or abs(centre - paddle.centre_y) > run:
            continue
        shot = deflect(offset, incoming, paddle.deflection)
        probe.vx, probe.vy = match.guard.limit(shot.velocity * match.speedup, paddle.forward)
        risk = _chance_beyond(half + ball.radius - abs(offset) * half, error)
        worth = (1 - risk) * _worth(match, paddle, probe, level) - risk + _WHIM * random.random()
        if worth > best_worth:
            best, best_worth = offset, worth
    return best


def _worth(match: Match, paddle: Paddle, shot: Ball, level: Level) -> float:
    rival = match.paddles[INDEX[OTHER[paddle.side]]]
    path = path_of(match, shot)
    landing = arrival(path, shot, rival)
    if landing is None:
        return -_REBOUND_COST
    reach = rival.length / 2 + shot.radius
    stretch = abs(landing.y - (rival.centre_y + CENTRE.y) / 2)  # they will be on their way back
    covered = reach + match.settings.paddle.speed * max(
        0.0, landing.time - level.reaction - _SETTLING
    )
    too_far = _chance_beyond(covered - stretch, _RIVAL_DOUBT)
    too_hard = 2 * _chance_beyond(reach, _last_error(level, shot, min(1, landing.bounces)))
    pickups = sum(_passes(path, each.start, each.radius + shot.radius) for each in match.pickups)
    winning = 1 - (1 - too_far) * (1 - too_hard)
    return winning + _STRETCH_WORTH * stretch / COURT_HEIGHT + level.greed * pickups


def _last_error(level: Level, ball: Ball, bounces: int) -> float:
    """How far out a player still is at the last moment when they can act, in px."""
    return level.misjudgement * difficulty(
        ball, bounces, abs(ball.vx) * (level.reaction + _SETTLING)
    )


def _passes(path: list[Waypoint], centre: Vec2, reach: float) -> bool:
    return any(
        time_to_circle(a.x - centre.x, a.y - centre.y, b.x - a.x, b.y - a.y, reach) <= 1
        for a, b in pairwise(path)
    )


def _chance_beyond(margin: float, error: float) -> float:
    """The chance that a normal error of this size exceeds the margin."""
    return math.erfc(margin / (max(error, 1e-9) * math.sqrt(2))) / 2
