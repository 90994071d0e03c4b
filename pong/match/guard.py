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

_SLOWEST_CROSSING = 0.45  # share of base speed; a default shot keeps over 0.9
_LEAST_CAP = 3  # times base speed, which leaves room for a good knock
_CROSSINGS_ALLOWED = 2.95
_CROSSINGS_UNTIL_OVERDUE = 2.3  # leaves time to cross the whole court at twice base speed


class Guard:
    """No ball goes faster than `top_speed`, or takes three level crossings to get anywhere."""

    def __init__(self, rules: Rules) -> None:
        self._base_speed = rules.deflection.base_speed
        self.top_speed = max([_top_speed(rules, each) for each in rules.deflections])
        self.least_vx = _SLOWEST_CROSSING * self._base_speed
        gap = COURT_WIDTH - 2 * (PADDLE_INSET + rules.paddle_width + rules.ball_radius)
        crossing_ticks = gap / self._base_speed * TICK_RATE
        self.overdue_ticks = int(_CROSSINGS_UNTIL_OVERDUE * crossing_ticks)
        self._deadline_ticks = int(_CROSSINGS_ALLOWED * crossing_ticks)

    def limit(self, velocity: Vec2, heading: float) -> Vec2:
        """The velocity within the limits. `heading` picks a side for one with no x at all."""
        return flattened(at_most(velocity, self.top_speed), self.least_vx, heading)

    def leaving(self, shot: Shot, forward: int, speedup: float = 1.0) -> Vec2:
        """The velocity with which a shot really leaves a paddle that faces this way."""
        return self.limit(shot.velocity * speedup, forward)

    def enforce(self, ball: Ball, age_ticks: int) -> None:
        """Hold a ball to the limits, `age_ticks` after it was served or last returned."""
        vx, vy = ball.vx, ball.vy
        if abs(vx) < self.least_vx or vx * vx + vy * vy > self.top_speed * self.top_speed:
            ball.velocity = self.limit(ball.velocity, ball.x - CENTRE.x)
        if age_ticks > self.overdue_ticks:
            # Bumpers and other balls could turn it back for ever, so now it passes through them.
            ball.ghost = True
            to_go = COURT_WIDTH - ball.x if ball.vx > 0 else ball.x
            needed = to_go / (max(1, self._deadline_ticks - age_ticks) * TICK)
            ball.velocity = flattened(ball.velocity, min(needed, 2 * self._base_speed), ball.vx)


def _top_speed(rules: Rules, plain: DeflectionSettings) -> float:
    """The fastest shot that these rules allow, so that the cap slows only knocked balls."""
    kinds = rules.power_ups.kinds if rules.power_ups.enabled else ()
    deflection = powered(plain, kinds).model_copy(update={"scale_curve": (0.0, 1.0)})
    fastest = deflect(1, Vec2(-deflection.base_speed, 0), deflection).velocity.length
    if rules.rule:  # which could give anything
        fastest = GREATEST_SCALE * deflection.base_speed
    speedup = rules.max_speedup if rules.rally_speedup else 1
    return max(fastest * speedup * (1 + 1e-9), _LEAST_CAP * deflection.base_speed)


def flattened(velocity: Vec2, least_vx: float, heading: float) -> Vec2:
    """Turn a velocity towards level until its x is enough; speed it up only if that won't do.

    >>> flattened(Vec2(0, -500), least_vx=300, heading=1)
    Vec2(x=300.0, y=-400.0)
    """
    x, y = velocity
    if abs(x) >= least_vx:
        return velocity
    rise = math.sqrt(max(0.0, x * x + y * y - least_vx * least_vx))
    return Vec2(math.copysign(least_vx, x or heading), math.copysign(rise, y))
