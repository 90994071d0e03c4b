"""Inspecting a drill: can each target be met, and can each ball be reached in time?"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pong.content.challenges import Drill
from pong.court import INDEX
from pong.match.match import Match
from pong.play.checks.report import Report
from pong.play.feeds import MACHINE_X, incoming_of
from pong.play.machine import match_for
from pong.play.spots import spots_for


class _Arrival(NamedTuple):
    """When and where a fed ball reaches the paddle's line."""

    time: float  # seconds since the first ball of its burst was fed
    y: float
    number: int  # of its feed, from 1
    time_to_pass: float  # seconds for which it is beside the paddle, and a tip can still get it


def inspect_drill(drill: Drill) -> Report:
    """Find the targets of a drill that no shot meets, and the balls that are out of reach."""
    report = Report()
    match = match_for(drill)
    for number, feed in enumerate(drill.feed, 1):
        if not spots_for(match, feed.target, feed.y, incoming_of(match, feed)):
            report.problems.append(f"no shot meets the target of feed[{number}]")
    for burst in _bursts(drill, match):
        report.problems += _out_of_reach(burst, match)
    return report


def _bursts(drill: Drill, match: Match) -> list[list[_Arrival]]:
    """Group the balls that follow one another closely, each group in the order of arrival."""
    paddle = match.paddles[0]
    radius = match.rules.ball_radius
    flight = MACHINE_X - paddle.face_x - radius
    bursts: list[list[_Arrival]] = []
    fed_at = 0.0
    for number, feed in enumerate(drill.feed, 1):
        if bursts and feed.follows is not None:
            fed_at += feed.follows
        else:
            bursts.append([])
            fed_at = 0.0
        time = fed_at + flight / feed.speed
        time_to_pass = (paddle.width + radius) / feed.speed
        bursts[-1].append(_Arrival(time, feed.y, number, time_to_pass))
    return [sorted(burst) for burst in bursts]


def _out_of_reach(burst: list[_Arrival], match: Match) -> Iterator[str]:
    """Yield a problem for each ball that the paddle can't touch, if it returns those before."""
    speed = match.rules.paddle_speeds[INDEX["left"]]
    reach = match.paddles[0].length / 2 + match.rules.ball_radius
    # The paddle's centre can be anywhere from `top` to `bottom`, as it takes the latest ball.
    top = burst[0].y - reach
    bottom = burst[0].y + reach
    for earlier, later in pairwise(burst):
        gap = later.time - earlier.time
        travel = speed * (gap + later.time_to_pass)
        top = max(top - travel, later.y - reach)
        bottom = min(bottom + travel, later.y + reach)
        if top > bottom:
            yield (
                f"feed[{later.number}] is out of reach: it arrives {gap:.2g} s after "
                f"feed[{earlier.number}] and {abs(later.y - earlier.y):g} px from it, "
                f"and the paddle moves at {speed:g} px/s"
            )
            top = later.y - reach
            bottom = later.y + reach
