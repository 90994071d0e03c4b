"""Matches with no window, and what a series of them shows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from pong.match.court import Side
from pong.match.dice import Dice
from pong.match.match import Match
from pong.physics.world import TICK
from pong.players.player import Player
from pong.session.session import Session
from pong.session.statistics import Statistics
from pong.settings.schema import Settings

# The stall guard bounds the time between returns, so these two bound a match.
_MOST_RETURNS = 300  # with no goal, when there is no overtime to end the point
_MOST_EXTRA_POINTS = 100  # beyond the target, when neither side can get two ahead


Entrant = Callable[[Side, int], Player]  # makes a player from its side and a seed


class Outcome(NamedTuple):
    winner: Side | None  # None if it could not be decided
    seconds: float
    statistics: Statistics


def play(match: Match, left: Player, right: Player) -> Outcome:
    session = Session(match, left, right)
    statistics, most_points = session.statistics, match.rules.points_to_win + _MOST_EXTRA_POINTS
    most_returns = math.inf if match.rules.overtime_seconds else _MOST_RETURNS
    while match.winner is None:
        if session.step() and (
            statistics.returns_since_goal >= most_returns or max(match.score) >= most_points
        ):
            break
    return Outcome(match.winner, match.tick * TICK, statistics)


def play_series(
    settings: Settings, left: Entrant, right: Entrant, matches: int, seed: int
) -> Iterator[Outcome]:
    seeds = Dice(seed, "series")
    for _ in range(matches):
        own = seeds.bits() >> 32
        yield play(Match(settings, own), left("left", own), right("right", own))


@dataclass
class Series:
    outcomes: list[Outcome] = field(default_factory=list)

    def wins(self, side: Side | None) -> int:
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def rallies(self) -> list[int]:
        return [rally for outcome in self.outcomes for rally in outcome.statistics.rallies]

    @property
    def longest_rally(self) -> int | None:
        """Of returns with no goal between them, whether or not one came in the end."""
        unended = [outcome.statistics.returns_since_goal for outcome in self.outcomes]
        return max(self.rallies + unended, default=None)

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
