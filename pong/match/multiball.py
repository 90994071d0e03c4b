"""How a ball splits: into three that arrive one after another, so that skill can reach them all.

The two extra balls appear above and below the first and fall behind it. They run into each other
a little off centre, and that knock speeds one up and slows the other.
"""

import math
from collections.abc import Sequence

from pong.court import COURT_HEIGHT, COURT_WIDTH, PADDLE_INSET
from pong.match.flight import Flight
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2, clamp

_APART = 24  # px between the first ball and each extra one
_GAP_SECONDS = 0.7  # from one arrival to the next: time for a paddle to cross most of the court
_CLOSING = 0.3  # their speed towards each other, as a share of base speed
_SHORTEST_RUN = 380  # px; no pickup is nearer to a paddle
_MOST_LEAD = 0.6  # of a radius; further off centre, they would only graze each other
_SEARCH_RINGS = 6  # how many circles round a crowded spot are tried
_SEARCH_DEGREES = 45  # between two tries on one circle


def extra_balls(
    ball: Ball, flight: Flight, base_speed: float, balls: list[Ball], scenery: Sequence[Capsule]
) -> list[Ball]:
    """Return the two balls that split off from `ball`, or fewer if there is no room for them."""
    radius = flight.radius  # the ball's own, before any power-up
    forward = math.copysign(1, ball.vx)  # +1 is rightwards
    fast_vx, slow_vx = _speeds_across(ball, forward, base_speed)
    start_vx = (fast_vx + slow_vx) / 2
    closing_vy = _CLOSING * base_speed  # each one's speed towards the other

    # One starts a little ahead of the other, so that their knock gives them those two speeds.
    # Meeting at a small angle a off centre changes each one's vx by 2 × closing_vy × sin a.
    sine = (fast_vx - start_vx) / (2 * closing_vy)
    lead = radius * min(_MOST_LEAD, sine)

    # They start either side of a level line, which keeps both clear of the walls.
    apart = _APART + ball.radius + radius
    line_y = clamp(ball.y, apart + 2 * radius, COURT_HEIGHT - apart - 2 * radius)

    extras: list[Ball] = []
    for down in (-1, 1):  # the one above, and then the one below
        wanted = Vec2(ball.x + down * lead, line_y + down * apart)
        spot = _free_spot(wanted, radius, balls + extras, scenery)
        if spot is not None:
            velocity = Vec2(forward * start_vx, -down * closing_vy)
            extras.append(Ball(spot, velocity, radius, flight.mass))
    return extras


def _speeds_across(ball: Ball, forward: float, base_speed: float) -> tuple[float, float]:
    """Return the speeds across the court at which two more balls would follow this one in.

    Each reaches the paddle `_GAP_SECONDS` after the one before. `forward` is +1 for rightwards.
    """
    to_goal_line = COURT_WIDTH - ball.x if forward > 0 else ball.x
    px_to_paddle = max(_SHORTEST_RUN, to_goal_line - PADDLE_INSET)
    speed_across = max(abs(ball.vx), base_speed / 2)  # or a slow ball would give crawling ones
    first_arrival = px_to_paddle / speed_across
    second_arrival = first_arrival + _GAP_SECONDS
    third_arrival = first_arrival + 2 * _GAP_SECONDS
    return px_to_paddle / second_arrival, px_to_paddle / third_arrival


def _free_spot(
    wanted: Vec2, radius: float, balls: list[Ball], scenery: Sequence[Capsule]
) -> Vec2 | None:
    """Return the nearest spot to `wanted` that has room for a ball, or None if none is near."""
    ring_spacing = 2 * radius + 2  # a ball's width, and 2 px to spare
    for ring in range(_SEARCH_RINGS):
        for degrees in range(0, 360, _SEARCH_DEGREES):
            spot = wanted + Vec2(0, ring * ring_spacing).rotated(degrees)
            if _has_room(spot, radius, balls, scenery):
                return spot
    return None


def _has_room(spot: Vec2, radius: float, balls: list[Ball], scenery: Sequence[Capsule]) -> bool:
    """Return whether a new ball here would be in the court, and touch nothing."""
    in_court = 0 < spot.x < COURT_WIDTH
    clear_of_scenery = all(obstacle.clearance(spot.x, spot.y) > radius for obstacle in scenery)
    clear_of_balls = all((ball.position - spot).length > ball.radius + radius for ball in balls)
    return in_court and clear_of_scenery and clear_of_balls
