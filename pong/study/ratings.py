"""Bradley–Terry ratings, fitted to all the results at once, so their order makes no difference."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from operator import mul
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
    games = Counter[tuple[int, int]]()  # by pair, the lower index first
    scores = [0.0] * size
    for (winner, loser), count in wins.items():
        games[min(place[winner], place[loser]), max(place[winner], place[loser])] += count
        scores[place[winner]] += count
    pairs = sorted(games.items())

    def height(strengths: list[float]) -> float:
        """The log of the posterior."""
        total = _dot(scores, strengths) - _PRIOR * _dot(strengths, strengths) / 2
        for (i, j), count in pairs:
            gap = abs(strengths[i] - strengths[j])
            total -= count * (max(strengths[i], strengths[j]) + math.log1p(math.exp(-gap)))
        return total

    strengths, longest, factor = [0.0] * size, math.inf, list[list[float]]()
    while size and longest > 1e-6:  # Newton's method, climbing the height
        slope = [score - _PRIOR * old for score, old in zip(scores, strengths, strict=True)]
        curvature = [[0.0] * i + [_PRIOR] for i in range(size)]  # its lower triangle
        for (i, j), count in pairs:
            chance = 1 / (1 + math.exp(strengths[j] - strengths[i]))  # that i beats j
            slope[i] -= count * chance
            slope[j] -= count * (1 - chance)
            bend = count * chance * (1 - chance)
            curvature[i][i] += bend
            curvature[j][j] += bend
            curvature[j][i] = -bend
        factor = _cholesky(curvature)
        step = _solve_backwards(factor, _solve_forwards(factor, slope))
        longest, before, share = max(map(abs, step)), strengths, 1.0
        while True:  # a long step is halved until it is uphill, as it could overshoot for ever
            strengths = [old + share * by for old, by in zip(before, step, strict=True)]
            if share * longest <= 1 or height(strengths) > height(before):
                break
            share /= 2
    ratings = {}
    for name, i in place.items():
        column = _solve_forwards(factor, [float(i == j) for j in range(size)])
        variance = max(0.0, _dot(column, column) - 1 / (size * _PRIOR))  # less the average's own
        value, margin = AVERAGE + _POINTS * strengths[i], 1.96 * _POINTS * math.sqrt(variance)
        ratings[name] = Rating(value, value - margin, value + margin)
    return ratings


def _dot(a: list[float], b: list[float]) -> float:
    """Over the length of the shorter."""
    return sum(map(mul, a, b), 0.0)


def _cholesky(matrix: list[list[float]]) -> list[list[float]]:
    """The lower triangle L for which L times its transpose is the matrix."""
    factor: list[list[float]] = []
    for row in matrix:
        new = _solve_forwards(factor, row[:-1])
        factor.append([*new, math.sqrt(row[-1] - _dot(new, new))])
    return factor


def _solve_forwards(factor: list[list[float]], values: list[float]) -> list[float]:
    """The x for which L x = values."""
    solution: list[float] = []
    for row, value in zip(factor, values, strict=True):
        solution.append((value - _dot(row, solution)) / row[-1])
    return solution


def _solve_backwards(factor: list[list[float]], values: list[float]) -> list[float]:
    """The x for which the transpose of L times x = values."""
    solution = []
    for row in reversed(factor):
        solution.append(values[-1] / row[-1])
        values = [old - part * solution[-1] for old, part in zip(values[:-1], row, strict=False)]
    return solution[::-1]
