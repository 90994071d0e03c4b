"""Bradley–Terry ratings, fitted to all the results at once, so their order makes no difference."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

AVERAGE = 1500
_POINTS = 400 / math.log(10)  # Elo's scale: 400 points more is odds of ten to one
# Before any match, a rating is taken to be normal around the average, with a deviation of 600.
# That keeps it finite for a player who never wins, or never loses.
_PRIOR = (_POINTS / 600) ** 2


class Rating(NamedTuple):
    value: float
    low: float  # of the 95% interval
    high: float


def rate(players: Iterable[str], wins: Mapping[tuple[str, str], int]) -> dict[str, Rating]:
    """`wins` counts the matches for each (winner, loser).

    >>> ratings = rate("ab", {("a", "b"): 10_000, ("b", "a"): 1_000})
    >>> round(ratings["a"].value - ratings["b"].value)
    400
    """
    names = sorted(players)
    size, place = len(names), {name: index for index, name in enumerate(names)}
    results = sorted((place[won], place[lost], count) for (won, lost), count in wins.items())
    strengths, longest = [0.0] * size, math.inf
    while longest > 1e-9:  # Newton's method, climbing the log of the posterior
        slope = [-_PRIOR * strength for strength in strengths]
        curvature = [[_PRIOR * (i == j) for j in range(size)] for i in range(size)]
        for i, j, count in results:
            upset = 1 / (1 + math.exp(strengths[i] - strengths[j]))
            for one, other, sign in ((i, j, 1), (j, i, -1)):
                slope[one] += sign * count * upset
                curvature[one][one] += count * upset * (1 - upset)
                curvature[one][other] -= count * upset * (1 - upset)
        covariance = _inverse(curvature)
        step = [math.fsum(a * b for a, b in zip(row, slope, strict=True)) for row in covariance]
        longest = max(map(abs, step))
        # A long step is cut short, as it could overshoot for ever.
        strengths = [old + by / max(1, longest) for old, by in zip(strengths, step, strict=True)]

    ratings = {}
    for name, i in place.items():
        variance = covariance[i][i] - 1 / (size * _PRIOR)  # less that of the average itself
        value, margin = AVERAGE + _POINTS * strengths[i], 1.96 * _POINTS * math.sqrt(variance)
        ratings[name] = Rating(value, value - margin, value + margin)
    return ratings


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss–Jordan elimination. A positive definite matrix needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
