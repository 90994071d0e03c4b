from random import Random

import pytest

from pong import Settings
from pong.session.statistics import Statistics
from pong.study.simulation import Outcome
from pong.study.sweep import Sweep, rally_interval


def outcome(score=(1, 0), rallies=(), angles=(), speeds=()):
    return Outcome("left", 60, Statistics(list(rallies)), 0, score, list(angles), list(speeds))


def test_every_cell_gets_the_same_seeds():
    sweep = Sweep(Settings(), {"deflection.cone_degrees": [20, 60]}, matches=3)
    fixtures = list(sweep.fixtures("left", "right", seed=1, rule=None))
    narrow, wide = (
        [each.seed for each in fixtures if each.settings.deflection.cone_degrees == cone]
        for cone in (20, 60)
    )
    assert narrow == wide
    assert len(set(narrow)) == 3
    assert len(fixtures) == sweep.total


def test_a_row_by_hand():
    sweep = Sweep(Settings(), {"ball.radius": [5]}, matches=3)
    ordinary = iter(
        [
            outcome(rallies=[1, 2], angles=[30], speeds=[400]),
            outcome(rallies=[9], angles=[-30], speeds=[600]),
            outcome(rallies=[4]),
        ]
    )
    outcomes = []
    for fixture in sweep.fixtures(None, None, seed=0, rule=None):
        if fixture.left is None:
            outcomes.append(next(ordinary))
        else:  # whichever side it is on, the player who aims takes 3 points of 4
            left_aims = fixture.left("left", 0).level.boldness > 0
            outcomes.append(outcome((3, 1) if left_aims else (1, 3)))
    assert {each.score for each in outcomes} == {(1, 0), (3, 1), (1, 3)}
    (row,) = sweep.rows(outcomes)
    expected = {"matches": 3, "median_rally": 3, "mean_rally": 4, "aim_share": 0.75}
    expected |= {"angle_spread": 30, "mean_speed": 500, "speed_spread": 100}
    assert {key: row[key] for key in expected} == expected


def test_the_interval_holds_the_true_mean_19_times_in_20_though_rallies_come_in_clumps():
    random = Random(1)
    held = 0
    for _ in range(1000):
        moods = [random.gauss(20, 3) for _ in range(6)]
        low, high = rally_interval([[random.gauss(mood, 2) for _ in range(8)] for mood in moods])
        held += low <= 20 <= high
    assert held == pytest.approx(950, abs=20)
