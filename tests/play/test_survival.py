"""Survival: its timetable is fair, and its score, streak and lives follow the rules."""

from itertools import pairwise

import pytest

from benchmarks.survival import play, runner
from pong import Vec2
from pong.match.events import Scored
from pong.play.feeds import Course
from pong.play.record_rows import Row, sections
from pong.play.survival import SURVIVAL, Survival, survival_match
from pong.play.survival_machine import SurvivalMachine
from pong.play.timetable import Delivery, Ring, timetable_for
from pong.storage.files import data_folder
from tests.content.files import write
from tests.play.saving import hit_a_target, lose_every_life, start_the_game

# The paddle stands in the middle, so a level ball there goes straight back.
LEVEL = Course(Vec2(1000, 360), Vec2(-1000, 0))
PAST_THE_PADDLE = Course(Vec2(1000, 50), Vec2(-1000, 0))
BULL = Ring(Vec2(300, 360), 60)
EDGE = Ring(Vec2(300, 410), 60)
WIDE = Ring(Vec2(300, 600), 60)


def played(*balls, ticks_apart=400):
    """Return the machine after it has sent just these balls, each a course and a ring."""
    match = survival_match(0)
    machine = SurvivalMachine(match)
    machine.to_send.clear()
    for number, (course, ring) in enumerate(balls):
        machine.to_send.append(Delivery(number * ticks_apart, course, ring, 360))
    while not machine.over:
        machine.follow(match, match.step(0, 0))
    return machine


def test_each_ring_in_a_row_is_worth_ten_more_up_to_a_hundred():
    machine = played(*[(LEVEL, EDGE)] * 12)
    assert [each.points for each in machine.moments] == [*range(10, 101, 10), 100, 100]
    assert (machine.score, machine.best_streak, machine.is_survived) == (750, 12, True)


def test_a_bull_counts_double_and_a_missed_ring_ends_the_streak_but_costs_no_life():
    machine = played((LEVEL, EDGE), (LEVEL, BULL), (LEVEL, WIDE), (LEVEL, EDGE))
    assert [each.points for each in machine.moments] == [10, 40, 0, 10]
    assert (machine.lives, machine.streak, machine.best_streak) == (5, 1, 2)


def test_a_ball_that_gets_past_costs_a_life_and_the_streak_and_the_fifth_ends_the_run():
    machine = played((LEVEL, EDGE), *[(PAST_THE_PADDLE, WIDE)] * 5, (LEVEL, EDGE))
    assert (machine.score, machine.streak, machine.lives) == (10, 0, 0)
    assert not machine.is_survived
    assert len(machine.to_send) == 1


def test_a_ball_hits_no_ring_on_its_way_in_nor_that_of_another_ball():
    on_the_way_in = Ring(Vec2(300, 50), 40)
    assert played((PAST_THE_PADDLE, on_the_way_in)).score == 0
    assert played((LEVEL, WIDE), (PAST_THE_PADDLE, BULL), ticks_apart=100).score == 0


def test_knocked_balls_cost_neither_a_life_nor_the_streak():
    # The second ball, on its way back, glances off the third. Neither can hit its ring now.
    a_little_lower = Course(Vec2(1000, 370), Vec2(-1000, 0))
    far_ring = Ring(Vec2(1000, 600), 60)
    near_ring = Ring(Vec2(150, 410), 60)
    balls = [(LEVEL, near_ring), (LEVEL, far_ring), (a_little_lower, far_ring)]
    machine = played(*balls, ticks_apart=130)
    assert (machine.knocks, machine.lives, machine.streak) == (1, 5, 1)


@pytest.mark.parametrize(("is_loose", "goals"), [(False, 1), (True, 0)])
def test_only_a_ball_that_costs_a_life_is_shown_as_a_goal(is_loose, goals):
    survival = Survival(start_the_game(), seed=1)
    machine = survival.mode
    machine.to_send.clear()
    machine.to_send.append(Delivery(0, PAST_THE_PADDLE, WIDE, 360))
    survival.tick()
    machine.next_to_return.is_loose = is_loose
    shown = []
    while not machine.over:
        _, events = survival.tick()
        shown += [event for event in events if isinstance(event, Scored)]
    assert len(shown) == goals
    assert machine.lives == 5 - goals


@pytest.mark.parametrize("seed", range(5))
def test_a_timetable_is_brisk_grows_harder_and_stays_within_reach(seed):
    timetable = timetable_for(survival_match(seed))
    across = 1206 - (56 + 11)  # px from the machine to the paddle
    arrivals = [each.tick / 120 - across / each.course.velocity.x for each in timetable]
    gaps = [later - earlier for earlier, later in pairwise(arrivals)]
    assert arrivals[0] < 4
    assert 119 < arrivals[-1] < 120.01
    assert gaps[0] < 2
    assert gaps[-1] < gaps[0] / 2
    assert timetable[-1].ring.radius < timetable[0].ring.radius
    for gap, (earlier, later) in zip(gaps, pairwise(timetable), strict=True):
        assert abs(later.paddle_y - earlier.paddle_y) / 700 < gap - 0.24


@pytest.mark.slow
def test_a_player_who_is_late_but_exact_misses_nothing_and_a_block_hits_nothing():
    aimer = play(1, runner("flawless", aims=True))
    assert {each.kind for each in aimer.moments} <= {"ring", "bull"}
    assert aimer.hits > 100
    assert aimer.knocks > 0
    assert play(1, runner("flawless", aims=False)).score == 0


def test_scores_under_the_old_rules_stay_apart_and_are_labelled():
    write(data_folder() / "records.json", '{"version": 2, "top_scores": {"survival": [1420]}}')
    context = start_the_game()
    survival = Survival(context, seed=1)
    hit_a_target(survival)
    lose_every_life(survival)
    records = start_the_game().records
    assert records.top_scores(SURVIVAL) == [(20, "")]  # one bull's-eye
    assert sections(records)["Survival"] == [Row("1.", "20")]
    assert sections(records)["Survival, by the old rules"] == [Row("1.", "1,420")]
