"""Bradley–Terry ratings, fitted to all the results at once, so their order makes no difference.

Each player has a strength, and the log of the odds that one beats another is the difference of
their strengths. The fit finds the most probable strengths. A rating is a strength on Elo's scale.

The "prior" is a weak pull of each strength towards 0. The "curvature" is the matrix of second
derivatives of the log-probability, negated. A "factor" is a matrix's Cholesky factor: the lower
triangle that gives the matrix when it is multiplied by its own transpose.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from operator import mul
from typing import NamedTuple

AVERAGE = 1500
_POINTS_PER_STRENGTH = 400 / math.log(10)  # Elo's scale: 400 points more is odds of ten to one
# Before any match, a rating is taken to be normal around the average, with a deviation of 600.
# That keeps it finite for a player who never wins, or never loses.
_PRIOR = (_POINTS_PER_STRENGTH / 600) ** 2
_DEVIATIONS_FOR_95 = 1.96  # a 95% interval reaches this many standard deviations each way
_CLOSE_ENOUGH = 1e-6  # the fit ends once a step changes no strength by more than this

_Triangle = list[list[float]]  # the lower triangle of a matrix: row i has i + 1 numbers


class Rating(NamedTuple):
    """A player's rating, with its 95% interval."""

    value: float
    low: float
    high: float


class _Record(NamedTuple):
    """All that the fit needs to know of the matches. Players are numbered from 0."""

    wins: list[float]  # of each player
    meetings: dict[tuple[int, int], int]  # the matches of each pair, the lower number first


def rate(players: Iterable[str], wins: Mapping[tuple[str, str], int]) -> dict[str, Rating]:
    """Return each player's rating. `wins` counts the matches for each (winner, loser).

    >>> ratings = rate("ab", {("a", "b"): 10_000, ("b", "a"): 1_000})
    >>> round(ratings["a"].value - ratings["b"].value)
    400
    """
    names = sorted(players)
    if not names:
        return {}
    strengths, curvature_factor = _fit(_record_of(names, wins))
    ratings = {}
    for player, name in enumerate(names):
        value = AVERAGE + _POINTS_PER_STRENGTH * strengths[player]
        deviation = math.sqrt(_variance(player, curvature_factor))
        margin = _DEVIATIONS_FOR_95 * _POINTS_PER_STRENGTH * deviation
        ratings[name] = Rating(value, value - margin, value + margin)
    return ratings


def _record_of(names: list[str], wins: Mapping[tuple[str, str], int]) -> _Record:
    """Count each player's wins and each pair's matches. A player is its index in `names`."""
    number_of = {name: number for number, name in enumerate(names)}
    total_wins = [0.0] * len(names)
    meetings: Counter[tuple[int, int]] = Counter()
    for (winner, loser), count in wins.items():
        total_wins[number_of[winner]] += count
        lower, higher = sorted([number_of[winner], number_of[loser]])
        meetings[lower, higher] += count
    # Sorted, so that the order of the results can't change how sums are rounded.
    return _Record(total_wins, dict(sorted(meetings.items())))


def _fit(record: _Record) -> tuple[list[float], _Triangle]:
    """Find the most probable strengths, by Newton's method.

    Returns them with the Cholesky factor of the curvature there, which says how sure they are.
    """
    strengths = [0.0] * len(record.wins)
    while True:
        slope, curvature = _slope_and_curvature(record, strengths)
        factor = _cholesky(curvature)
        step = _solve_backwards(factor, _solve_forwards(factor, slope))  # slope / curvature
        strengths = _step_uphill(record, strengths, step)
        if _longest(step) <= _CLOSE_ENOUGH:
            return strengths, factor


def _log_probability(record: _Record, strengths: list[float]) -> float:
    """Return the log of how probable these strengths are, given the record, up to a constant.

    Player i beats j with a chance of exp(s[i]) / (exp(s[i]) + exp(s[j])), where s is the strength.
    In logs, each match adds the winner's strength, and takes away the log of that sum.
    """
    winners_strengths = _dot(record.wins, strengths)
    pull_to_zero = _PRIOR * _dot(strengths, strengths) / 2  # keeps an unbeaten player's finite
    total = winners_strengths - pull_to_zero
    for (i, j), count in record.meetings.items():
        # This is log(exp(strengths[i]) + exp(strengths[j])), in a form that can't overflow.
        gap = abs(strengths[i] - strengths[j])
        log_of_sum = max(strengths[i], strengths[j]) + math.log1p(math.exp(-gap))
        total -= count * log_of_sum
    return total


def _slope_and_curvature(record: _Record, strengths: list[float]) -> tuple[list[float], _Triangle]:
    """Return the first derivatives of `_log_probability`, and the second ones negated."""
    # The prior's part comes first, and then each pair adds its own.
    slope = [won - _PRIOR * strength for won, strength in zip(record.wins, strengths, strict=True)]
    curvature = [[0.0] * i + [_PRIOR] for i in range(len(strengths))]
    for (i, j), count in record.meetings.items():
        chance = 1 / (1 + math.exp(strengths[j] - strengths[i]))  # that i beats j
        slope[i] -= count * chance
        slope[j] -= count * (1 - chance)
        bend = count * chance * (1 - chance)
        curvature[i][i] += bend
        curvature[j][j] += bend
        curvature[j][i] = -bend
    return slope, curvature


def _step_uphill(record: _Record, strengths: list[float], step: list[float]) -> list[float]:
    """Return the strengths after a step.

    A long step could overshoot for ever, so it is halved until it is short or is an improvement.
    """
    share = 1.0
    while True:
        moved = [old + share * change for old, change in zip(strengths, step, strict=True)]
        is_short = share * _longest(step) <= 1
        if is_short or _log_probability(record, moved) > _log_probability(record, strengths):
            return moved
        share /= 2


def _variance(player: int, curvature_factor: _Triangle) -> float:
    """Return the variance of a player's strength, measured from the average of all players."""
    size = len(curvature_factor)
    unit = [0.0] * size
    unit[player] = 1.0
    column = _solve_forwards(curvature_factor, unit)
    own_variance = _dot(column, column)  # the player's entry in the inverse of the curvature
    variance_of_average = 1 / (size * _PRIOR)  # no result bears on the average, only the prior
    return max(0.0, own_variance - variance_of_average)


def _longest(step: list[float]) -> float:
    return max(abs(change) for change in step)


def _dot(a: list[float], b: list[float]) -> float:
    """Return the dot product, over the length of the shorter list."""
    return sum(map(mul, a, b), 0.0)


def _cholesky(matrix: _Triangle) -> _Triangle:
    """Return the lower triangle L for which L times its transpose is this symmetric matrix."""
    factor: _Triangle = []
    for *off_diagonal, diagonal in matrix:  # each row is stored only as far as its diagonal
        new_row = _solve_forwards(factor, off_diagonal)
        new_row.append(math.sqrt(diagonal - _dot(new_row, new_row)))
        factor.append(new_row)
    return factor


def _solve_forwards(factor: _Triangle, values: list[float]) -> list[float]:
    """Return the x for which `factor` times x = values."""
    solution: list[float] = []
    for row, value in zip(factor, values, strict=True):
        diagonal = row[-1]
        solution.append((value - _dot(row, solution)) / diagonal)
    return solution


def _solve_backwards(factor: _Triangle, values: list[float]) -> list[float]:
    """Return the x for which the transpose of `factor` times x = values."""
    solution = list(values)
    for i in reversed(range(len(factor))):
        solution[i] /= factor[i][i]
        for j in range(i):
            solution[j] -= factor[i][j] * solution[i]
    return solution
