"""The Tour's shape, from a few seeded matches. `python -m benchmarks.cast tour` has the figures."""

from types import SimpleNamespace

import pytest

from benchmarks.tour import CLIMBERS, Figure, LapFigures, Trial, measure, missed_targets
from pong.content.catalogue import load_content
from pong.content.tours import Tour
from pong.play.tour_terms import terms_of
from tests.slow import slow

IN_THIS_PROCESS = SimpleNamespace(map=lambda job, seeds, chunksize: map(job, seeds))
MODELS_AND_LAPS = [
    ("at the keys", 0),
    slow("at the keys", 1),
    slow("tracing", 0),
    slow("tracing", 1),
]


def margin(trial, matches):
    return measure(IN_THIS_PROCESS, trial, range(matches)).margin


@pytest.mark.parametrize(("model", "lap"), MODELS_AND_LAPS)
def test_a_beginner_leads_at_the_first_three_stops_and_is_routed_in_the_final(model, lap):
    for number in range(3):
        assert margin(Trial(model, "beginner", lap, number), matches=5) > 0
    assert margin(Trial(model, "beginner", lap, 7), matches=2) < -3


@pytest.mark.parametrize(("model", "lap"), MODELS_AND_LAPS)
def test_in_the_final_the_weakness_does_far_better_than_blocking(model, lap):
    knowing = Trial(model, "good aimer", lap, 7, knows_weakness=True)
    blocking = Trial(model, "good blocker", lap, 7)
    assert margin(knowing, matches=4) > margin(blocking, matches=4) + 2


@pytest.mark.parametrize("number", [5, slow(6)])
def test_blocking_with_the_hammer_loses_late_in_the_tour(number):
    assert margin(Trial("tracing", "good blocker", 0, number, "hammer"), matches=2) < 0


def test_pickups_come_with_the_rival_who_hunts_them():
    tour = load_content(Tour, "tour")
    terms = [terms_of(tour, 0, number) for number in range(8)]
    first = next(each for each in terms if each.settings.power_ups.enabled)
    assert first.rival.name == "magpie"


def test_the_second_lap_changes_every_arena():
    for stage in load_content(Tour, "tour").stages:
        assert stage.arena_on(0) != stage.arena_on(1)


def test_the_benchmark_names_each_target_that_is_missed():
    def figures(wins, blocker, knowing):
        climb = [Figure(each, minutes=1, margin=0) for each in wins]
        climbs = dict.fromkeys(CLIMBERS, climb)
        climbs["beginner"] = [*climb[:-1], Figure(4, 1, 0)]
        return LapFigures(climbs, {4: ("wall", Figure(blocker, 1, 0))}, Figure(knowing, 1, 0))

    just_met = figures([80, 60, 70, 60, 60, 50, 50, 45], blocker=40, knowing=60)
    assert list(missed_targets(just_met)) == []
    just_missed = figures([79, 60, 71, 60, 60, 50, 50, 46], blocker=41, knowing=59)
    # The first stop, the third for each of three players, the blocker, the final and its weakness.
    assert len(list(missed_targets(just_missed))) == 7
