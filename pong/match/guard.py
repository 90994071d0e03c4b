"""The stall guard and the speed cap: the match's rules on top of the exact maths."""

import math

from pong.court import CENTRE, COURT_WIDTH, PADDLE_INSET
from pong.match.power_ups import powered
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.shot import Shot
from pong.physics.tuning import GREATEST_SCALE, DeflectionSettings
from pong.physics.vector import Vec2, at_most
from pong.physics.world import TICK, TICK_RATE

# These speeds are multiples of the base speed.
_SLOWEST_CROSSING = 0.45  # across the court; a default shot keeps over 0.9
_LEAST_CAP = 3  # leaves room for a good knock from another ball
_FASTEST_HURRY = 2  # across the court, for a ball that is overdue

# These times are multiples of the time that a level ball at base speed takes to cross the court.
_CROSSINGS_ALLOWED = 2.95
_CROSSINGS_UNTIL_OVERDUE = 2.3  # leaves time to hurry across the whole court

_ROUNDING_ROOM = 1 + 1e-9  # so that rounding never puts the fastest shot over the cap


class Guard:
    """Keeps play moving, and within reach.

    No ball goes faster than `top_speed`, or slower across the court than `least_vx`. None takes as
    long as three level crossings to reach a paddle or a goal: one that is overdue is hurried.
    The base speed is that of a serve.
    """

    def __init__(self, rules: Rules) -> None:
        self._base_speed = rules.deflection.base_speed
        # Each paddle has deflection settings of its own, and the cap must allow for both.
        self.top_speed = max(_top_speed(rules, deflection) for deflection in rules.deflections)
        self.least_vx = _SLOWEST_CROSSING * self._base_speed
        crossing_px = COURT_WIDTH - 2 * (PADDLE_INSET + rules.paddle_width + rules.ball_radius)
        crossing_ticks = crossing_px / self._base_speed * TICK_RATE
        self.overdue_ticks = int(_CROSSINGS_UNTIL_OVERDUE * crossing_ticks)
        self._deadline_ticks = int(_CROSSINGS_ALLOWED * crossing_ticks)

    def limit(self, velocity: Vec2, heading: float) -> Vec2:
        """Return a velocity held to the limits. One with no x at all takes the heading's sign."""
        capped = at_most(velocity, self.top_speed)
        return flattened(capped, self.least_vx, heading)

    def leaving(self, shot: Shot, forward: int, speedup: float = 1.0) -> Vec2:
        """Return the velocity with which a shot really leaves a paddle that faces this way."""
        return self.limit(shot.velocity * speedup, forward)

    def enforce(self, ball: Ball, age_ticks: int) -> None:
        """Hold a ball to the limits, `age_ticks` after it was served or last returned."""
        vx, vy = ball.vx, ball.vy
        too_slow_across = abs(vx) < self.least_vx
        too_fast = vx * vx + vy * vy > self.top_speed * self.top_speed
        if too_slow_across or too_fast:
            towards_nearer_goal = ball.x - CENTRE.x  # for a ball that moves straight up or down
            ball.velocity = self.limit(ball.velocity, heading=towards_nearer_goal)
        if age_ticks > self.overdue_ticks:
            self._hurry(ball, age_ticks)

    def _hurry(self, ball: Ball, age_ticks: int) -> None:
        """Send an overdue ball across fast enough to reach the goal line by the deadline."""
        # Bumpers and other balls could turn it back for ever, so now it passes through them.
        ball.ghost = True
        distance_left = COURT_WIDTH - ball.x if ball.vx > 0 else ball.x
        seconds_left = max(1, self._deadline_ticks - age_ticks) * TICK
        needed_vx = min(distance_left / seconds_left, _FASTEST_HURRY * self._base_speed)
        ball.velocity = flattened(ball.velocity, least_vx=needed_vx, heading=ball.vx)


def _top_speed(rules: Rules, deflection: DeflectionSettings) -> float:
    """Return a cap that no shot from this paddle can pass, so that it slows only knocked balls."""
    speedup = rules.max_speedup if rules.rally_speedup else 1
    fastest = _fastest_shot(rules, deflection) * speedup * _ROUNDING_ROOM
    return max(fastest, _LEAST_CAP * deflection.base_speed)


def _fastest_shot(rules: Rules, deflection: DeflectionSettings) -> float:
    """Return the speed of a shot from the tip of a paddle that has every power-up."""
    if rules.rule:  # a user's own function makes the shots, and it could give any speed
        return GREATEST_SCALE * deflection.base_speed
    if rules.power_ups.enabled:
        deflection = powered(deflection, rules.power_ups.kinds)
    # With a straight speed curve, the tip is as fast as any curve could make any point.
    deflection = deflection.model_copy(update={"scale_curve": (0.0, 1.0)})
    incoming = Vec2(-deflection.base_speed, 0)
    tip_offset = 1
    return deflect(tip_offset, incoming, deflection).velocity.length


def flattened(velocity: Vec2, least_vx: float, heading: float) -> Vec2:
    """Turn a velocity towards level until its x is enough; speed it up only if that won't do.

    A velocity with no x at all goes the way of the sign of `heading`.

    >>> flattened(Vec2(0, -500), least_vx=300, heading=1)
    Vec2(x=300.0, y=-400.0)
    """
    x, y = velocity
    if abs(x) >= least_vx:
        return velocity
    rise = math.sqrt(max(0.0, x * x + y * y - least_vx * least_vx))
    across = x if x != 0 else heading
    return Vec2(math.copysign(least_vx, across), math.copysign(rise, y))
