"""Choosing how to take the ball.

The deflection in force is tabulated along the paddle and read backwards: from the shot that would
trouble the rival most, to the offset that gives it. That inverts every model, curve and rule alike.
"""

import math
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from pong.court import CENTRE, COURT_HEIGHT, INDEX, OTHER
from pong.match.arenas import Layout
from pong.match.dice import Dice
from pong.match.flight import at_serve_speed
from pong.match.view import PICKUP_RADIUS, BallView, PaddleView, View
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.other_models import model_of
from pong.physics.path import Waypoint
from pong.physics.rule import Rule
from pong.physics.shot import Shot
from pong.physics.sweep import time_to_circle
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import ZERO, Vec2
from pong.players.levels import Level
from pong.players.sight import SHOT_KINDS, Arrival, ShotFacts, arrival, difficulty, path_of

_STEPS = 10  # offsets tried between the middle and a tip
_SWING = 0.8  # share of full speed at which it moves the paddle, where that drags the shot
_SETTLING = 0.1  # seconds to look, get going and stop
# It can't see into the rival, so it takes them for a player like itself.
_RIVAL_DOUBT = 30  # px; how unsure it is of whether they can get there
# Worth, where winning the point outright is 1.
_REBOUND_COST = 0.12  # a bumper sending the shot straight back
_STRETCH_WORTH = 0.03  # making the rival run the height of the court
_VARIETY = 0.008  # added at random, so that it doesn't always pick the same of two equal shots


class Stroke(NamedTuple):
    offset: float
    motion: float = 0.0


def choose_stroke(
    view: View,
    layout: Layout,
    paddle: PaddleView,
    ball: BallView,
    coming: Arrival,
    level: Level,
    dice: Dice,
    last_hit_at: float = CENTRE.y,
) -> Stroke:
    """The stroke with the best odds: a tip gives a faster shot, and a likelier miss.

    `last_hit_at` is where the rival last took the ball.
    """
    rules, tuning, half = view.rules, paddle.deflection, paddle.length / 2
    model, speedup = model_of(tuning, rules.rule), rules.speedup(view.rally)
    incoming = Vec2(-paddle.forward * tuning.base_speed, 0.0)
    if model.kept_speed or rules.rule:  # only these can care how the ball comes in
        arriving = Vec2(-paddle.forward * abs(ball.vx), -ball.vy if coming.bounces % 2 else ball.vy)
        incoming = at_serve_speed(arriving, ZERO, model, tuning.base_speed)
    probe = Ball(Vec2(paddle.face_x + paddle.forward * ball.radius, coming.y), radius=ball.radius)
    speed = rules.paddle_speeds[INDEX[paddle.side]] * level.effort
    run = speed * (coming.time - level.reaction - (0 if level.exact else _SETTLING))
    stake = rules.setup.arena.points_at(coming.y)  # so it plays safer in front of a goal zone
    error = _last_error(level, ball.vx, ball.vy, bounces=0)

    best, best_worth = Stroke(0.0), -math.inf
    table = _tabulate if rules.rule else _remembered_table  # a user's rule may change its mind
    for (offset, motion), shot in table(tuning, rules.rule, incoming, level.boldness):
        centre = coming.y + offset * half
        if not half <= centre <= COURT_HEIGHT - half or abs(centre - paddle.centre_y) > run:
            continue
        probe.vx, probe.vy = layout.guard.leaving(shot, paddle.forward, speedup)
        risk = _chance_beyond(half + ball.radius - abs(offset) * half, error)
        greed = level.greed if rules.takes_pickups(offset) else 0.0
        worth, landing = _worth(view, layout, paddle, probe, level, greed)
        if landing and level.habit != "none":
            pace = probe.velocity.length / tuning.base_speed
            facts = ShotFacts(pace, landing.y, landing.bounces, motion, last_hit_at)
            worth += level.habit_worth * SHOT_KINDS[level.habit](facts)
        worth = (1 - risk) * worth - risk * stake
        worth += _VARIETY * dice.uniform()
        if worth > best_worth:
            best, best_worth = Stroke(offset, motion), worth
    return best


def _tabulate(
    tuning: DeflectionSettings, rule: Rule | None, incoming: Vec2, boldness: float
) -> list[tuple[Stroke, Shot]]:
    """Each stroke that it dares to try, with the shot that it gives."""
    furthest = round(boldness * _STEPS)
    offsets = [step / _STEPS for step in range(-furthest, furthest + 1)]
    drags = tuning.motion_degrees and "motion_degrees" in model_of(tuning, rule).keys
    return [
        (
            Stroke(offset, motion),
            deflect(offset, incoming, tuning, motion=motion, rule=rule),
        )
        for offset, motion in product(offsets, (-_SWING, 0.0, _SWING) if drags else (0.0,))
        if offset * motion >= -_SWING / 2  # a tip that is moving away from the ball would miss it
    ]


_remembered_table = lru_cache(maxsize=16)(_tabulate)


def _worth(
    view: View, layout: Layout, paddle: PaddleView, shot: Ball, level: Level, greed: float
) -> tuple[float, Arrival | None]:
    rival, radius = view.paddles[INDEX[OTHER[paddle.side]]], shot.radius
    path = path_of(shot, view, layout)
    landing = arrival(path, radius, rival)
    if landing is None:
        return -_REBOUND_COST, None
    reach = rival.length / 2 + radius
    stretch = abs(landing.y - (rival.centre_y + CENTRE.y) / 2)  # they will be on their way back
    time_to_run = max(0.0, landing.time - level.reaction - _SETTLING)
    too_far = _chance_beyond(
        reach + view.rules.paddle_speeds[INDEX[rival.side]] * time_to_run - stretch, _RIVAL_DOUBT
    )
    error = _last_error(level, shot.vx, shot.vy, min(1, landing.bounces))
    too_hard = 2 * _chance_beyond(reach, error)
    pickups = 0
    for each in view.pickups:
        pickups += _passes(path, each.position, PICKUP_RADIUS + radius)
    winning = (1 - (1 - too_far) * (1 - too_hard)) * view.rules.setup.arena.points_at(landing.y)
    return winning + _STRETCH_WORTH * stretch / COURT_HEIGHT + greed * pickups, landing


def _last_error(level: Level, vx: float, vy: float, bounces: int) -> float:
    """How far out a player still is at the last moment when they can act, in px."""
    return level.misjudgement * difficulty(vx, vy, bounces, abs(vx) * (level.reaction + _SETTLING))


def _passes(path: list[Waypoint], centre: Vec2, reach: float) -> bool:
    return any(
        time_to_circle(a.x - centre.x, a.y - centre.y, b.x - a.x, b.y - a.y, reach) <= 1
        for a, b in pairwise(path)
    )


def _chance_beyond(margin: float, error: float) -> float:
    """The chance that a normal error of this size exceeds the margin, to within 0.0003.

    This is formula 26.2.18 of Abramowitz and Stegun, which needs no exponential.

    >>> [round(_chance_beyond(margin, 10), 3) for margin in (-19.6, 0, 19.6)]
    [0.975, 0.5, 0.025]
    """
    x = abs(margin) / max(error, 1e-9)
    base = 1 + x * (0.196854 + x * (0.115194 + x * (0.000344 + x * 0.019527)))
    tail = 0.5 / (base * base * base * base)
    return tail if margin >= 0 else 1 - tail
