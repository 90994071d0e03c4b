"""A grid of settings, with the same matches played in each cell, and what each cell shows."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.players.user_code import Source
from pong.settings.faults import SettingsError, check
from pong.settings.schema import RULE_KEYS, Settings
from pong.settings.values import Values, value_of
from pong.study.simulation import (
    Batch,
    Entrant,
    Fixture,
    Outcome,
    confidence_interval,
    match_seeds,
)

MOST_CELLS, MOST_MATCHES = 400, 20_000

# What aiming pays is measured between two players who differ in nothing else.
_AIMER: Entrant = partial(Computer, LEVELS["expert"])
_AIMLESS: Entrant = partial(Computer, replace(LEVELS["expert"], boldness=0))

Row = dict[str, Any]


class Measure(NamedTuple):
    """A column of the table, and a panel of the figure."""

    key: str
    heading: str
    label: str
    form: str

    def interval(self, row: Row) -> tuple[float, float] | None:
        low, high = row.get(f"{self.key}_low"), row.get(f"{self.key}_high")
        return None if low is None or high is None else (low, high)


MEASURES = (
    Measure("median_rally", "median\nrally", "Median rally (returns a point)", "{:g}"),
    Measure("mean_rally", "mean\nrally", "Mean rally (returns a point)", "{:.1f}"),
    Measure("angle_spread", "angle\nspread", "Spread of angles (SD, degrees)", "{:.0f}°"),
    Measure("speed_spread", "speed\nspread", "Spread of speeds (SD, px/s)", "{:.0f}"),
    Measure("median_match_seconds", "match\nlength", "Median match (s)", "{:.0f} s"),
    Measure("aim_share", "aimer's\npoints", "Share of points won by aiming", "{:.0%}"),
)


class Sweep:
    """It is played in rounds, each one seed in every cell, so a part of it is still a fair test."""

    def __init__(
        self, base: Settings, varied: Mapping[str, Sequence[object]], matches: int
    ) -> None:
        size = math.prod(map(len, varied.values()))
        if size > MOST_CELLS or size * matches > MOST_MATCHES:
            limits = f"at most {MOST_CELLS} cells, and {MOST_MATCHES:,} matches in all"
            raise SettingsError(
                "--vary", [f"the grid is too large: {size:,} × {matches:,} matches; {limits}"]
            )
        self.keys, self._matches = list(varied), matches
        self._cells = [
            check(zip(varied, values, strict=True), "--vary", over=base)
            for values in product(*varied.values())
        ]
        if idle := [key for key in varied if key not in RULE_KEYS]:
            raise SettingsError("--vary", [f"{key} has no effect on a match" for key in idle])
        self.total = size * (matches + math.ceil(matches / 2))

    def fixtures(
        self, left: Entrant, right: Entrant, seed: int, rule: Source | None
    ) -> Iterator[Fixture]:
        seeds = list(match_seeds(seed, self._matches))
        players = {None: (left, right), 0: (_AIMER, _AIMLESS), 1: (_AIMLESS, _AIMER)}
        for number, cell, aimer in self._order():
            yield Fixture(self._cells[cell], *players[aimer], seeds[number], rule)

    def rows(self, outcomes: Sequence[Outcome | None]) -> list[Row]:
        """From the outcomes of `fixtures`, or of as many of them as were played."""
        batch = [Batch() for _ in self._cells]
        points = [[0, 0] for _ in self._cells]  # the aimer's, and all
        for (_, cell, aimer), outcome in zip(self._order(), outcomes, strict=False):
            if outcome is None:
                continue
            if aimer is None:
                batch[cell].outcomes.append(outcome)
            else:
                points[cell][0] += outcome.score[aimer]
                points[cell][1] += sum(outcome.score)
        return [
            self._values(settings) | measure(played, *aimed)
            for settings, played, aimed in zip(self._cells, batch, points, strict=True)
        ]

    def _order(self) -> Iterator[tuple[int, int, int | None]]:
        """The round, the cell, and the aimer's side: every other round adds a test of aiming."""
        for number in range(self._matches):
            for aimer in [None] if number % 2 else [None, number // 2 % 2]:
                yield from ((number, cell, aimer) for cell in range(len(self._cells)))

    def _values(self, settings: Settings) -> Values:
        return {key: value_of(settings, key) for key in self.keys}


def measure(batch: Batch, aimers_points: int, all_points: int) -> Row:
    angles = [angle for outcome in batch.outcomes for angle in outcome.angles]
    speeds = [speed for outcome in batch.outcomes for speed in outcome.speeds]
    rally = rally_interval([outcome.statistics.rallies for outcome in batch.outcomes])
    aim = confidence_interval(aimers_points, all_points) if all_points else None
    return {
        "matches": len(batch.outcomes),
        "left_wins": batch.wins("left"),
        "unfinished": batch.wins(None),
        "median_rally": batch.median_rally,
        "mean_rally": fmean(batch.rallies) if batch.rallies else None,
        "mean_rally_low": rally and rally[0],
        "mean_rally_high": rally and rally[1],
        "angle_spread": pstdev(angles) if angles else None,
        "mean_speed": fmean(speeds) if speeds else None,
        "speed_spread": pstdev(speeds) if speeds else None,
        "median_match_seconds": batch.median_match_seconds,
        "aim_share": aimers_points / all_points if all_points else None,
        "aim_share_low": aim and aim[0],
        "aim_share_high": aim and aim[1],
    }


def rally_interval(matches: Sequence[Sequence[int]]) -> tuple[float, float] | None:
    """A 95% interval for the mean rally, given each match's rallies.

    Rallies of one match aren't independent, as in a multiball, so it is the matches that count.

    >>> [round(bound, 2) for bound in rally_interval([[9], [10], [11]])]  # 10 ± 4.303 / √3
    [7.52, 12.48]
    """
    count, points = len(matches), sum(map(len, matches))
    if count < 2 or not points:
        return None
    mean = sum(map(sum, matches)) / points
    squares = math.fsum((sum(rallies) - mean * len(rallies)) ** 2 for rallies in matches)
    margin = _student(count - 1) * math.sqrt(squares * count / (count - 1)) / points
    return max(0.0, mean - margin), mean + margin


def _student(freedom: int) -> float:
    """Student's t for a 95% interval, to within 1%.

    >>> [round(_student(freedom), 2) for freedom in (1, 9, 1000)]
    [12.71, 2.26, 1.96]
    """
    few = {1: 12.706, 2: 4.303, 3: 3.182}
    return few.get(freedom, 1.96 + 2.37 / freedom + 3.2 / freedom**2)


def shown(value: object) -> str:
    """A setting's value, as short as it can be written.

    >>> shown(60.0), shown((0.0, 0.25, 1.0)), shown(False)
    ('60', '[0, 0.25, 1]', 'false')
    """
    if isinstance(value, tuple):
        return f"[{', '.join(map(shown, value))}]"
    return str(value).lower().removesuffix(".0")
