"""How a ball splits: into three that arrive one after another, so that skill can reach them all.

The two extra balls appear above and below the first and fall behind it. They run into each other
a little off centre, and that knock speeds one up and slows the other.
"""

import math
from collections.abc import Iterator, Sequence

from pong.court import COURT_HEIGHT, COURT_WIDTH, PADDLE_INSET
from pong.match.flight import Flight
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2, clamp

_APART = 24  # px between the first ball and each extra one
_GAP_SECONDS = 0.7  # from one arrival to the next: time for a paddle to cross most of the court
_CLOSING = 0.3  # their speed towards each other, as a share of base speed
_SHORTEST_RUN = 380  # px; no pickup is nearer to a paddle


def extra_balls(
    ball: Ball, flight: Flight, base_speed: float, balls: list[Ball], scenery: Sequence[Capsule]
) -> Iterator[Ball]:
    forward, radius = math.copysign(1, ball.vx), flight.radius
    run = max(_SHORTEST_RUN, (COURT_WIDTH - ball.x if forward > 0 else ball.x) - PADDLE_INSET)
    first_arrival = run / max(abs(ball.vx), base_speed / 2)
    fast, slow = (run / (first_arrival + place * _GAP_SECONDS) for place in (1, 2))
    across, closing = (fast + slow) / 2, _CLOSING * base_speed
    # Meeting at a small angle a off centre changes each one's speed across by 2 × closing × sin a.
    lead = radius * min(0.6, (fast - across) / (2 * closing))
    apart = _APART + ball.radius + radius
    line = clamp(ball.y, apart + 2 * radius, COURT_HEIGHT - apart - 2 * radius)
    crowd = list(balls)
    for down in (-1, 1):
        wanted = Vec2(ball.x + down * lead, line + down * apart)
        spot = _free_spot(wanted, radius, crowd, scenery)
        if spot is not None:
            velocity = Vec2(forward * across, -down * closing)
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
