import math
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.study.ratings import rate

PAIRS = [(a, b) for a in "abcd" for b in "abcd" if a != b]


def test_many_matches_give_the_odds_and_the_textbook_interval():
    a, b = rate("ab", {("a", "b"): 7500, ("b", "a"): 2500}).values()
    assert a.value - b.value == pytest.approx(400 * math.log10(3), abs=0.05)
    # The log of the odds has a variance of 1/wins + 1/losses, and each player takes half the gap.
    margin = 1.96 * math.sqrt(1 / 7500 + 1 / 2500) / 2 * 400 / math.log(10)
    assert a.high - a.value == a.value - a.low == pytest.approx(margin, rel=0.001)


def test_players_who_never_met_are_ranked_through_a_third():
    wins = {("a", "b"): 2000, ("b", "a"): 1000, ("b", "c"): 3000, ("c", "b"): 1000}
    a, _, c = rate("abc", wins).values()
    assert a.value - c.value == pytest.approx(400 * math.log10(6), abs=0.2)


@given(st.dictionaries(st.sampled_from(PAIRS), st.integers(0, 10**5)), st.permutations("abcd"))
def test_ratings_are_finite_average_1500_and_ignore_order(wins, order):
    ratings = rate("abcd", wins)
    assert ratings == rate(order, dict(reversed(wins.items())))
    assert all(-5000 < low < value < high < 8000 for value, low, high in ratings.values())
    assert sum(each.value for each in ratings.values()) == pytest.approx(6000)


def test_about_95_percent_of_intervals_hold_the_true_rating():
    dice = random.Random(1)
    truth = dict(zip("abcde", range(1300, 1701, 100), strict=True))
    held = 0
    for _ in range(200):
        wins = {}
        for a, b in combinations(truth, 2):
            chance = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            wins[a, b] = sum(dice.random() < chance for _ in range(10))
            wins[b, a] = 10 - wins[a, b]
        held += sum(low < truth[name] < high for name, (_, low, high) in rate(truth, wins).items())
    assert 930 <= held <= 975
