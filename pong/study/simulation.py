"""Matches with no window, and what a series of them shows."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pong.match.court import SIDES, Side
from pong.match.dice import Dice
from pong.match.events import Returned
from pong.match.match import Match
from pong.physics.maths import atan2
from pong.physics.world import TICK
from pong.players.player import Player
from pong.players.user_code import Source
from pong.session.session import Session, Watcher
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
    seed: int
    score: tuple[int, int]
    angles: list[float]  # of each return, as it left the paddle; degrees above level
    speeds: list[float]


def play(match: Match, left: Player, right: Player, watchers: Iterable[Watcher] = ()) -> Outcome:
    session = Session(match, left, right, watchers=watchers)
    statistics, most_points = session.statistics, match.rules.points_to_win + _MOST_EXTRA_POINTS
    most_returns = math.inf if match.rules.overtime_seconds else _MOST_RETURNS
    shots = []
    while match.winner is None:
        if events := session.step():
            shots += [event.velocity for event in events if isinstance(event, Returned)]
            if statistics.returns_since_goal >= most_returns or max(match.score) >= most_points:
                break
    angles, speeds = [atan2(-y, abs(x)) for x, y in shots], [shot.length for shot in shots]
    seconds = match.tick * TICK
    return Outcome(match.winner, seconds, statistics, match.seed, match.score, angles, speeds)


class Fixture(NamedTuple):
    """A match to be played, in a form that can be sent to another process."""

    settings: Settings
    left: Entrant
    right: Entrant
    seed: int  # for the match and for both players
    rule: Source | None = None
    replay: Path | None = None  # where to save it
    names: tuple[str, str] = SIDES  # of the players, for the replay

    def play(self) -> Outcome:
        with redirect_stdout(sys.stderr):  # what a user's code prints is no part of our output
            # Loaded afresh, so that a rule with a memory plays alike in whichever process.
            match = Match(self.settings, self.seed, rule=self.rule.load() if self.rule else None)
            left, right = self.left("left", self.seed), self.right("right", self.seed)
            if self.replay:
                return self._record(match, left, right, self.replay)
            return play(match, left, right)

    def _record(self, match: Match, left: Player, right: Player, path: Path) -> Outcome:
        # Imported here to keep them out of the start-up of every command.
        from pong.replay.file import save
        from pong.replay.recorder import Recorder

        recorder = Recorder(match, self.names)
        outcome = play(match, left, right, [recorder])
        save(recorder.replay(), path)
        return outcome


def match_seeds(seed: int, matches: int) -> Iterator[int]:
    """A longer series begins with the same matches as a shorter one."""
    dice = Dice(seed, "series")
    return (dice.bits() >> 32 for _ in range(matches))


def play_series(
    settings: Settings, left: Entrant, right: Entrant, matches: int, seed: int
) -> Iterator[Outcome]:
    return (Fixture(settings, left, right, own).play() for own in match_seeds(seed, matches))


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
