"""A grid of settings, with the same matches played in each cell, and what each cell shows.

A "cell" is one combination of the varied settings. A "test of aiming" is an extra match between a
computer that aims its shots, the "aimer", and one that doesn't. A "fixture" is a match to play.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, product
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from pong.court import INDEX, SIDES, Side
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

MOST_CELLS = 400
MOST_MATCHES = 20_000  # in all the cells together

# What aiming pays is measured between two players who differ in nothing else.
_AIMER: Entrant = partial(Computer, LEVELS["expert"])
_AIMLESS: Entrant = partial(Computer, replace(LEVELS["expert"], boldness=0))

Row = dict[str, Any]  # one cell's varied settings and its figures, as in the JSON


class Measure(NamedTuple):
    """A column of the table, and a panel of the figure."""

    key: str  # in a row
    heading: str  # in the table
    label: str  # in the figure
    form: str  # the format of a value

    def interval(self, row: Row) -> tuple[float, float] | None:
        """Return this measure's 95% interval in a row, or None if it has none."""
        low = row.get(f"{self.key}_low")
        high = row.get(f"{self.key}_high")
        if low is None or high is None:
            return None
        return low, high


MEASURES = (
    Measure("median_rally", "median\nrally", "Median rally (returns a point)", "{:g}"),
    Measure("mean_rally", "mean\nrally", "Mean rally (returns a point)", "{:.1f}"),
    Measure("angle_spread", "angle\nspread", "Spread of angles (SD, degrees)", "{:.0f}°"),
    Measure("speed_spread", "speed\nspread", "Spread of speeds (SD, px/s)", "{:.0f}"),
    Measure("median_match_seconds", "match\nlength", "Median match (s)", "{:.0f} s"),
    Measure("aim_share", "aimer's\npoints", "Share of points won by aiming", "{:.0%}"),
)


class _Slot(NamedTuple):
    """One match in a sweep's schedule."""

    round_number: int  # which decides its seed
    cell: int  # an index into the grid
    aimer: Side | None  # in a test of aiming, the side that aims; None in an ordinary match


class Sweep:
    """The schedule of matches for a grid of settings, and a row of figures for each cell.

    It is played in rounds, each with one seed in every cell, so a part of it is still a fair test.
    """

    def __init__(
        self, base: Settings, varied: Mapping[str, Sequence[object]], matches: int
    ) -> None:
        """Make a cell for every combination of the `varied` values, laid over `base`.

        Raises SettingsError if the grid is too large, or a value is bad or can't affect a match.
        """
        cell_count = math.prod(len(values) for values in varied.values())
        if cell_count > MOST_CELLS or cell_count * matches > MOST_MATCHES:
            size = f"{cell_count:,} × {matches:,} matches"
            limits = f"at most {MOST_CELLS} cells, and {MOST_MATCHES:,} matches in all"
            raise SettingsError("--vary", [f"the grid is too large: {size}; {limits}"])
        self.keys = list(varied)
        self._rounds = matches
        self._cells: list[Settings] = []
        for combination in product(*varied.values()):
            changes = zip(self.keys, combination, strict=True)
            cell_settings = check(changes, "--vary", over=base)  # an error names that flag
            self._cells.append(cell_settings)
        keys_with_no_effect = [key for key in self.keys if key not in RULE_KEYS]
        if keys_with_no_effect:
            raise SettingsError(
                "--vary", [f"{key} has no effect on a match" for key in keys_with_no_effect]
            )
        aiming_tests = math.ceil(matches / 2)  # one in every other round
        self.total = cell_count * (matches + aiming_tests)  # the number of fixtures

    def fixtures(
        self, left: Entrant, right: Entrant, seed: int, rule: Source | None
    ) -> Iterator[Fixture]:
        """Yield every match to be played, in the order of the schedule."""
        seeds = list(match_seeds(seed, self._rounds))
        players_by_aimer = {
            None: (left, right),
            "left": (_AIMER, _AIMLESS),
            "right": (_AIMLESS, _AIMER),
        }
        for slot in self._schedule():
            players = players_by_aimer[slot.aimer]
            yield Fixture(self._cells[slot.cell], *players, seeds[slot.round_number], rule)

    def rows(self, outcomes: Sequence[Outcome | None]) -> list[Row]:
        """Return a row for each cell, from the outcomes of `fixtures` in their order.

        The list may stop short, and has None for a match that wasn't played.
        """
        batches = [Batch() for _ in self._cells]
        aimers_points = [0] * len(self._cells)
        all_points = [0] * len(self._cells)  # of both sides, in the tests of aiming
        for slot, outcome in zip(self._schedule(), outcomes, strict=False):
            if outcome is None:
                continue
            if slot.aimer is None:
                batches[slot.cell].outcomes.append(outcome)
            else:
                aimers_points[slot.cell] += outcome.score[INDEX[slot.aimer]]
                all_points[slot.cell] += sum(outcome.score)
        rows = []
        for cell, settings in enumerate(self._cells):
            figures = _figures(batches[cell], aimers_points[cell], all_points[cell])
            rows.append(self._varied_values(settings) | figures)
        return rows

    def _schedule(self) -> Iterator[_Slot]:
        """Yield the matches in order. Every other round also tests aiming, on alternate sides."""
        cells = range(len(self._cells))
        aimers_sides = cycle(SIDES)
        for round_number in range(self._rounds):
            for cell in cells:
                yield _Slot(round_number, cell, aimer=None)
            if round_number % 2 == 0:
                aimer = next(aimers_sides)
                for cell in cells:
                    yield _Slot(round_number, cell, aimer)

    def _varied_values(self, settings: Settings) -> Values:
        return {key: value_of(settings, key) for key in self.keys}


def _figures(batch: Batch, aimers_points: int, all_points: int) -> Row:
    """Return what one cell's matches show. A figure that nothing measured is None."""
    angles = [angle for outcome in batch.outcomes for angle in outcome.angles]
    speeds = [speed for outcome in batch.outcomes for speed in outcome.speeds]
    rallies_by_match = [outcome.statistics.rallies for outcome in batch.outcomes]
    rally_low, rally_high = rally_interval(rallies_by_match) or (None, None)
    aim_low, aim_high = confidence_interval(aimers_points, all_points)
    return {
        "matches": len(batch.outcomes),
        "left_wins": batch.wins("left"),
        "unfinished": batch.wins(None),  # the matches that nobody won
        "median_rally": batch.median_rally,
        "mean_rally": fmean(batch.rallies) if batch.rallies else None,
        "mean_rally_low": rally_low,
        "mean_rally_high": rally_high,
        "angle_spread": pstdev(angles) if angles else None,
        "mean_speed": fmean(speeds) if speeds else None,
        "speed_spread": pstdev(speeds) if speeds else None,
        "median_match_seconds": batch.median_match_seconds,
        "aim_share": aimers_points / all_points if all_points else None,
        "aim_share_low": aim_low if all_points else None,
        "aim_share_high": aim_high if all_points else None,
    }


def rally_interval(matches: Sequence[Sequence[int]]) -> tuple[float, float] | None:
    """Return a 95% interval for the mean rally, given each match's rallies; None if too few.

    Rallies of one match aren't independent, as in a multiball, so it is the matches that count.

    >>> [round(bound, 2) for bound in rally_interval([[9], [10], [11]])]  # 10 ± 4.303 / √3
    [7.52, 12.48]
    """
    match_count = len(matches)
    points = sum(len(rallies) for rallies in matches)
    if match_count < 2 or not points:
        return None
    mean = sum(sum(rallies) for rallies in matches) / points
    # How many more returns each match had than the mean would give it.
    residuals = [sum(rallies) - mean * len(rallies) for rallies in matches]
    squares = math.fsum(residual**2 for residual in residuals)
    freedom = match_count - 1  # the degrees of freedom
    # This is Student's t times the standard error of a ratio: all returns over all points.
    margin = _students_t(freedom) * math.sqrt(squares * match_count / freedom) / points
    return max(0.0, mean - margin), mean + margin


def _students_t(freedom: int) -> float:
    """Return Student's t for a 95% interval with these degrees of freedom, to within 1%.

    >>> [round(_students_t(freedom), 2) for freedom in (1, 9, 1000)]
    [12.71, 2.26, 1.96]
    """
    from_tables = {1: 12.706, 2: 4.303, 3: 3.182}  # where the formula is too far out
    if freedom in from_tables:
        return from_tables[freedom]
    return 1.96 + 2.37 / freedom + 3.2 / freedom**2  # a close fit to the rest of the table


def shown(value: object) -> str:
    """Return a setting's value as text, as short as it can be written.

    >>> shown(60.0), shown((0.0, 0.25, 1.0)), shown(False)
    ('60', '[0, 0.25, 1]', 'false')
    """
    if isinstance(value, tuple):
        items = ", ".join(shown(item) for item in value)
        return f"[{items}]"
    return str(value).lower().removesuffix(".0")
