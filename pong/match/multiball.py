"""How a ball splits: into three that arrive one after another, so that skill can reach them all.

The two extra balls appear above and below the first and fall behind it. They run into each other
a little off centre, and that knock speeds one up and slows the other.
"""

import math
from collections.abc import Iterator, Sequence

from pong.match.flight import Flight
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2, clamp
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH

_APART = 45  # px between each extra ball and the line on which they meet
_ACROSS, _CLOSING = 0.72, 0.55  # their velocity, as shares of base speed
_OFF_CENTRE = 0.18  # share of their radius by which one leads and the other lags


def extra_balls(
    ball: Ball, flight: Flight, base_speed: float, balls: list[Ball], scenery: Sequence[Capsule]
) -> Iterator[Ball]:
    forward, radius = math.copysign(1, ball.vx), flight.radius
    apart = _APART + ball.radius + radius
    line = clamp(ball.y, apart + 2 * radius, COURT_HEIGHT - apart - 2 * radius)
    crowd = list(balls)
    for down in (-1, 1):
        wanted = Vec2(ball.x + down * _OFF_CENTRE * radius, line + down * apart)
        spot = _free_spot(wanted, radius, crowd, scenery)
        if spot is not None:
            velocity = Vec2(forward * _ACROSS, -down * _CLOSING) * base_speed
            crowd.append(Ball(spot, velocity, radius, flight.mass))
            yield crowd[-1]


def _free_spot(
    wanted: Vec2, radius: float, balls: list[Ball], scenery: Sequence[Capsule]
) -> Vec2 | None:
    """The nearest room for a ball."""
    for ring in range(6):
        for turn in range(0, 360, 45):
            spot = wanted + Vec2(0, ring * (2 * radius + 2)).rotated(turn)
            if (
                0 < spot.x < COURT_WIDTH
                and all(each.clearance(*spot) > radius for each in scenery)
                and all((each.position - spot).length > each.radius + radius for each in balls)
            ):
                return spot
    return None
