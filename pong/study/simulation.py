"""Matches with no window, and what a series of them shows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import median
from typing import NamedTuple, Protocol

from pong.match.court import Side
from pong.match.match import Match
from pong.physics.world import TICK
from pong.session.statistics import Statistics
from pong.settings.schema import Settings

# The stall guard bounds the time between returns, so these two bound a match.
_MOST_RETURNS = 300  # with no goal
_MOST_EXTRA_POINTS = 100  # beyond the target, when neither side can get two ahead


class Player(Protocol):
    def move(self, match: Match) -> float: ...


Entrant = Callable[[Side, int], Player]  # makes a player from its side and a seed


class Outcome(NamedTuple):
    winner: Side | None  # None if it could not be decided
    seconds: float
    statistics: Statistics


def play(match: Match, left: Player, right: Player) -> Outcome:
    statistics = Statistics()
    most_points = match.settings.match.points_to_win + _MOST_EXTRA_POINTS
    while match.winner is None:
        if events := match.step(left.move(match), right.move(match)):
            statistics.record(events)
            if statistics.returns_since_goal >= _MOST_RETURNS or max(match.score) >= most_points:
                break
    return Outcome(match.winner, match.tick * TICK, statistics)


def play_series(
    settings: Settings, left: Entrant, right: Entrant, matches: int, seed: int
) -> Iterator[Outcome]:
    seeds = Random(seed)
    for _ in range(matches):
        first, second, third = (seeds.getrandbits(32) for _ in range(3))
        yield play(Match(settings, first), left("left", second), right("right", third))


@dataclass
class Series:
    outcomes: list[Outcome] = field(default_factory=list)

    def wins(self, side: Side | None) -> int:
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def rallies(self) -> list[int]:
        return [rally for outcome in self.outcomes for rally in outcome.statistics.rallies]

    @property
    def median_rally(self) -> float | None:
        return median(self.rallies) if self.rallies else None

    @property
    def median_match_seconds(self) -> float | None:
        finished = [outcome.seconds for outcome in self.outcomes if outcome.winner]
        return median(finished) if finished else None

    def contacts(self, side: Side) -> list[int]:
        per_match = (outcome.statistics.contacts[side] for outcome in self.outcomes)
        return [sum(counts) for counts in zip(*per_match, strict=True)]


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins, which holds up near 0 and 1.

    >>> [round(bound, 3) for bound in confidence_interval(50, 100)]
    [0.404, 0.596]
    """
    z_squared = 1.96**2
    centre = (wins + z_squared / 2) / (games + z_squared)
    variance = wins * (games - wins) / games if games else 0
    spread = math.sqrt(z_squared * (variance + z_squared / 4)) / (games + z_squared)
    return max(0.0, centre - spread), min(1.0, centre + spread)
