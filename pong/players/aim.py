"""The computer chooses here where on its paddle to take the ball.

It works out the shot for each of a row of offsets along the paddle, and picks the offset whose shot
would trouble the rival most. That works alike for every deflection model, curve and rule.

An offset runs from -1 at the paddle's bottom tip to +1 at its top. A stroke is an offset, and how
the paddle is moving at the hit. The level is the computer's skill; its reaction is in seconds. A
model is the formula that turns a hit into a shot, and a rule is a user's function in its place.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pong.court import CENTRE, COURT_HEIGHT, INDEX, OTHER
from pong.match.arenas import Layout
from pong.match.dice import Dice
from pong.match.flight import at_serve_speed
from pong.match.view import PICKUP_RADIUS, BallView, PaddleView, View
from pong.physics.ball import Ball
from pong.physics.deflection import deflect, model_of
from pong.physics.path import Waypoint
from pong.physics.rule import Rule
from pong.physics.shot import Shot
from pong.physics.sweep import time_to_circle
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import ZERO, Vec2
from pong.players.levels import Level
from pong.players.sight import SHOT_KINDS, Arrival, ShotFacts, arrival, difficulty, path_of

_OFFSETS_TO_A_TIP = 10  # how many offsets it tries between the middle and each tip
_SWING = 0.8  # share of full speed at which it moves the paddle, where that drags the shot
_SETTLING = 0.1  # seconds to look, get going and stop
# It can't see into the rival, so it takes them for a player like itself.
_RIVAL_DOUBT = 30  # px; how unsure it is of whether they can get there
# These are worths, on a scale where winning the point outright is 1.
_REBOUND_COST = 0.12  # a bumper sending the shot straight back
_STRETCH_WORTH = 0.03  # making the rival run the height of the court
_VARIETY = 0.008  # added at random, so that it doesn't always pick the same of two equal shots


class Stroke(NamedTuple):
    """A stroke is one way to take the ball: where on the paddle, and with what swing."""

    offset: float  # from -1 at the paddle's bottom tip to +1 at its top
    motion: float = 0.0  # the paddle's speed at the hit, as a share of full speed; positive is up


@dataclass(slots=True)
class Aiming:
    """This holds what the computer knows about one coming ball, and chooses a stroke for it.

    `coming` says in how many seconds, at what y and after how many bounces it expects the ball.
    """

    view: View
    layout: Layout
    level: Level
    paddle: PaddleView  # the computer's own
    ball: BallView
    coming: Arrival  # when and where it expects the ball
    last_hit_at: float  # the y at which the rival last took the ball

    def best_stroke(self, dice: Dice) -> Stroke:
        """Return the stroke with the best odds: a tip gives a faster shot, and a likelier miss."""
        half_length = self.paddle.length / 2
        reach = half_length + self.ball.radius
        # This is how many px out it may be, once the ball is too near for any more bounces.
        own_error = _final_error(self.level, self.ball.vx, self.ball.vy, bounces=0)
        # A miss costs more in front of a goal zone, so it plays safer there.
        cost_of_a_miss = self.view.rules.setup.arena.points_at(self.coming.y)

        best = Stroke(offset=0.0)
        best_worth = -math.inf
        for stroke, returned in self._returns_in_reach():
            margin = reach - abs(stroke.offset) * half_length  # px that it can be out and still hit
            risk = _chance_beyond(margin, own_error)
            worth = (1 - risk) * self._worth(stroke, returned) - risk * cost_of_a_miss
            worth += _VARIETY * dice.uniform()  # so that equal shots take turns
            if worth > best_worth:
                best = stroke
                best_worth = worth
        return best

    def _returns_in_reach(self) -> Iterator[tuple[Stroke, Ball]]:
        """Yield each stroke that the paddle can get to in time, with the ball as it would leave.

        One `Ball` serves for all of them, as making a new one each time is slow.
        """
        paddle = self.paddle
        half_length = paddle.length / 2
        longest_run = self._longest_run()
        speedup = self.view.rules.speedup(self.view.rally)
        start = Vec2(paddle.face_x + paddle.forward * self.ball.radius, self.coming.y)
        returned = Ball(start, radius=self.ball.radius)
        for stroke, shot in self._shot_table():
            centre_y = self.coming.y + stroke.offset * half_length
            fits_in_court = half_length <= centre_y <= COURT_HEIGHT - half_length
            if fits_in_court and abs(centre_y - paddle.centre_y) <= longest_run:
                # As in the match, the rally speeds the shot up, within limits on speed and slope.
                returned.vx, returned.vy = self.layout.guard.leaving(shot, paddle.forward, speedup)
                yield stroke, returned

    def _longest_run(self) -> float:
        """Return how far the paddle can move before the ball arrives, in px."""
        top_speed = self.view.rules.paddle_speeds[INDEX[self.paddle.side]]
        speed = top_speed * self.level.effort  # the share of it that this level uses
        seconds = self.coming.time - self.level.reaction
        if not self.level.exact:  # an exact level starts and stops at once
            seconds -= _SETTLING
        return speed * seconds

    def _shot_table(self) -> list[tuple[Stroke, Shot]]:
        """Return each stroke that the computer dares to try, with the shot that it gives."""
        rule = self.view.rules.rule
        # A user's rule may answer differently next time, so its table is never cached.
        tabulate = _tabulate if rule else _cached_tabulate
        furthest_offset = self.level.boldness
        return tabulate(self.paddle.deflection, rule, self._incoming(), furthest_offset)

    def _incoming(self) -> Vec2:
        """Return the incoming velocity to work out shots with: the ball's, at a serve's speed."""
        rule = self.view.rules.rule
        deflection = self.paddle.deflection
        model = model_of(deflection, rule)
        towards_paddle = -self.paddle.forward
        shot_depends_on_incoming = model.kept_speed or rule
        if not shot_depends_on_incoming:
            # A constant lets one cached table of shots serve every ball.
            return Vec2(towards_paddle * deflection.base_speed, 0.0)
        vy = self.ball.vy
        if self.coming.bounces % 2 == 1:  # each wall on the way reverses vy
            vy = -vy
        arriving = Vec2(towards_paddle * abs(self.ball.vx), vy)
        # A view doesn't show how fast the serve was. Given ZERO, the base speed is used instead.
        return at_serve_speed(arriving, served=ZERO, model=model, base_speed=deflection.base_speed)

    def _worth(self, stroke: Stroke, returned: Ball) -> float:
        """Return what a stroke is worth if it doesn't miss, where winning a point is 1."""
        view = self.view
        level = self.level
        rival = view.paddles[INDEX[OTHER[self.paddle.side]]]
        path = path_of(returned, view, self.layout)
        landing = arrival(path, returned.radius, rival)
        if landing is None:  # it never reaches the rival, as a bumper sends it back
            return -_REBOUND_COST

        rival_y = (rival.centre_y + CENTRE.y) / 2  # they will be on their way back to the middle
        stretch = abs(landing.y - rival_y)  # px that they must run
        points = view.rules.setup.arena.points_at(landing.y)
        worth = self._chance_of_a_goal(returned, landing, rival, stretch) * points
        worth += _STRETCH_WORTH * stretch / COURT_HEIGHT
        if view.rules.takes_pickups(stroke.offset):  # a shot from the middle may take none
            worth_of_a_pickup = level.greed
            worth += worth_of_a_pickup * _count_pickups_on(path, view, returned.radius)
        if level.habit != "none":  # a habit is a kind of shot that this player favours
            pace = returned.velocity.length / self.paddle.deflection.base_speed
            facts = ShotFacts(
                pace,
                landing.y,
                landing.bounces,
                stroke.motion,
                self.last_hit_at,
                downward=returned.vy > 0,
            )
            is_its_habit = SHOT_KINDS[level.habit]
            if is_its_habit(facts):
                worth += level.habit_worth
        return worth

    def _chance_of_a_goal(
        self, returned: Ball, landing: Arrival, rival: PaddleView, stretch: float
    ) -> float:
        """Return the chance that the rival misses the returned ball, which arrives at `landing`.

        They miss if they can't run `stretch` px in time, or if they misjudge it. The computer takes
        them for a player of its own level.
        """
        reach = rival.length / 2 + returned.radius
        time_to_run = max(0.0, landing.time - self.level.reaction - _SETTLING)
        longest_run = self.view.rules.paddle_speeds[INDEX[rival.side]] * time_to_run
        px_to_spare = reach + longest_run - stretch
        out_of_reach = _chance_beyond(px_to_spare, error=_RIVAL_DOUBT)

        bounces_left = min(1, landing.bounces)  # at their last look, one at most is still to come
        error = _final_error(self.level, returned.vx, returned.vy, bounces_left)
        misjudged = 2 * _chance_beyond(reach, error)  # too high, or too low
        return 1 - (1 - out_of_reach) * (1 - misjudged)


def _tabulate(
    deflection: DeflectionSettings, rule: Rule | None, incoming: Vec2, boldness: float
) -> list[tuple[Stroke, Shot]]:
    """Return each stroke with an offset of up to `boldness`, with the shot that it gives.

    An offset of 1 is the paddle's tip. `rule` is a user's deflection function, if there is one.
    """
    motions = [0.0]
    if deflection.motion_degrees and "motion_degrees" in model_of(deflection, rule).keys:
        # With these settings a moving paddle drags the shot, so try a swing down and up as well.
        motions = [-_SWING, 0.0, _SWING]
    furthest = round(boldness * _OFFSETS_TO_A_TIP)
    table = []
    for step in range(-furthest, furthest + 1):
        offset = step / _OFFSETS_TO_A_TIP
        for motion in motions:
            if offset * motion < -_SWING / 2:
                continue  # a tip that is moving away from the ball would miss it
            shot = deflect(offset, incoming, deflection, motion=motion, rule=rule)
            table.append((Stroke(offset, motion), shot))
    return table


_cached_tabulate = lru_cache(maxsize=16)(_tabulate)


def _final_error(level: Level, vx: float, vy: float, bounces: int) -> float:
    """Return how far out a player still is at the last moment when they can act, in px."""
    distance_left = abs(vx) * (level.reaction + _SETTLING)
    return level.misjudgement * difficulty(vx, vy, bounces, distance_left)


def _count_pickups_on(path: list[Waypoint], view: View, ball_radius: float) -> int:
    """Return how many of the court's pickups a ball on this path would touch."""
    count = 0
    for pickup in view.pickups:
        if _passes_within(path, pickup.position, PICKUP_RADIUS + ball_radius):
            count += 1
    return count


def _passes_within(path: list[Waypoint], point: Vec2, distance: float) -> bool:
    """Return whether any leg of a path comes within `distance` of a point."""
    for start, end in pairwise(path):
        # With the whole leg as the velocity, the time that comes back is a share of the leg.
        share_of_leg = time_to_circle(
            start.x - point.x, start.y - point.y, end.x - start.x, end.y - start.y, distance
        )
        if share_of_leg <= 1:
            return True
    return False


def _chance_beyond(margin: float, error: float) -> float:
    """Return the chance that a normal error, of deviation `error`, exceeds the margin.

    This is formula 26.2.18 of Abramowitz and Stegun: good to 0.0003, with no exponential.

    >>> [round(_chance_beyond(margin, 10), 3) for margin in (-19.6, 0, 19.6)]
    [0.975, 0.5, 0.025]
    """
    x = abs(margin) / max(error, 1e-9)  # an error of 0 must not divide
    base = 1 + x * (0.196854 + x * (0.115194 + x * (0.000344 + x * 0.019527)))
    tail = 0.5 / (base * base * base * base)
    return tail if margin >= 0 else 1 - tail
