from functools import partial
from random import Random

import pytest

from pong import Match, Settings, Vec2
from pong.content.catalogue import load_content
from pong.content.challenges import Challenge, Drill, Feed, Target
from pong.play.advice import advise
from pong.play.feeds import endless_feeds
from pong.play.machine import PLAIN_RALLY, BallMachine
from pong.play.spots import spots_for
from pong.players.key_ramp import KeyRamp
from pong.players.player import Still
from pong.session.session import Session
from pong.session.statistics import Statistics
from pong.storage.packs import shipped
from tests.helpers import ball, rally, run
from tests.slow import slow_except

DRILL_SETTINGS = Settings().replace(PLAIN_RALLY)
DRILLS = [
    each
    for each in map(partial(load_content, Challenge), shipped("challenge"))
    if isinstance(each, Drill)
]


class Pupil:
    """A person at the keys: 0.3 s late for each ball, and up to 4 px out in judging it."""

    def __init__(self, machine):
        self.machine, self.ramp, self.random = machine, KeyRamp(), Random(1)
        self.noticed, self.held = {}, 0

    def move(self, view):
        for number in self.machine.in_play:
            self.noticed.setdefault(number, (view.tick + 36, self.random.uniform(-4, 4)))
        coming = [number for number, each in self.machine.in_play.items() if each.offset is None]
        if not coming or view.tick < self.noticed[coming[0]][0]:
            return self.ramp.move(0)
        attempt, (_, error) = self.machine.in_play[coming[0]], self.noticed[coming[0]]
        gap = attempt.feed.y + 60 * attempt.spot.middle + error - view.me.centre_y
        return self.ramp.move(0 if abs(gap) < 3.5 else 1 if gap > 0 else -1)


def practise(drill, player, settings=DRILL_SETTINGS, balls=None):
    match = Match(settings, 1, scoring=False, serving=False)
    machine = BallMachine(drill.feeds if drill else endless_feeds(match))
    session = Session(match, player(machine), Still(), machine)
    while not session.over and len(machine.attempts) != balls:
        session.step()
        assert session.view.tick < 120 * 300
    return machine, session.view.tick / 120


@pytest.mark.parametrize("drill", slow_except(DRILLS[:3], DRILLS), ids=lambda drill: drill.name)
def test_a_person_can_win_gold_in_under_a_minute_and_a_still_paddle_wins_nothing(drill):
    machine, seconds = practise(drill, Pupil)
    assert (drill.medal(machine.hits), len(machine.attempts)) == ("gold", len(drill.feeds))
    assert seconds < 60
    assert drill.medal(practise(drill, lambda _: Still())[0].hits) is None


def test_there_are_ten_drills_after_the_first_and_medals_rise():
    assert len({drill.name for drill in DRILLS} - {"first_shots"}) >= 10
    medals = [load_content(Challenge, "flat").medal(hits) for hits in range(3, 9)]
    assert medals == [None, "bronze", "bronze", "silver", "gold", "gold"]


def test_the_spot_is_the_deflection_read_backwards():
    # From (65, 360) to x = 1170, rising 100 to 300 px takes 5.17° to 15.19°, of 55° at a tip.
    match, level = Match(DRILL_SETTINGS), Vec2(-480, 0)
    assert spots_for(match, Target(top=60, bottom=260, walls=0), 360, level) == [(0.1, 0.26)]
    assert sorted(spots_for(match, Target(least_scale=2.35), 360, level)) == [(-1, -0.8), (0.8, 1)]


def test_the_spot_follows_a_curve():
    sweet = Settings().replace({"deflection.scale_curve": [0, 1, 0]})  # ×2.35 from 0.392 to 0.608
    assert (0.4, 0.6) in spots_for(Match(sweet), Target(least_scale=2.35), 360, Vec2(-480, 0))


@pytest.mark.parametrize(
    ("target", "hit"),
    [
        (Target(top=0, bottom=720, walls=1), True),
        (Target(top=0, bottom=720, walls=0), False),
        (Target(least_scale=1.6), False),
    ],
)
def test_a_return_is_judged_by_its_walls_and_speed(target, hit):
    machine, _ = practise(Drill(feed=[Feed(y=330, target=target)]), lambda _: Still())
    (attempt,) = machine.attempts  # 27.5° rises 575.2 px: 321 to the wall, and the rest back down
    assert (attempt.offset, attempt.hit) == (0.5, hit)
    assert attempt.landed == pytest.approx(9 + 254.2, abs=0.1)


@pytest.mark.parametrize(
    "changes",
    [
        {"deflection.cone_degrees": 20},
        {"deflection.model": "mirror", "match.points_to_win": 1},
        {"deflection.base_speed": 700, "deflection.min_scale": 10, "deflection.max_scale": 10},
    ],
)
def test_free_practice_sets_targets_that_the_players_own_tuning_can_reach(changes):
    machine, _ = practise(None, Pupil, Settings().replace(PLAIN_RALLY | changes), balls=9)
    assert machine.hits >= 5


def test_advice_counts_how_goals_were_let_in():
    statistics = Statistics()
    for y in (305, 410, 415):  # tip shots, which land far from the middle
        match = rally(ball(1200, y, 480, 0), accessibility={"left_paddle": 50})
        statistics.record(run(match, 200))
    lost = len(statistics.losses["left"])
    text, drill = advise(statistics, "left")
    assert (lost, text, drill) == (
        3,
        "3 of the 3 goals that you let in were fast shots.",
        "block",
    )


def test_with_no_points_lost_advice_is_about_the_paddle():
    statistics = Statistics()
    statistics.record(run(rally(ball(100, 360, -480, 0)), 700))
    text, drill = advise(statistics, "left")
    assert (text.startswith("You took 2 of 2 in the middle third"), drill) == (True, "smash")
    assert advise(Statistics(), "left").drill == "first_shots"


def test_a_wall_before_the_hit_is_not_counted_against_the_return():
    feed = Feed(y=300, target=Target(top=150, bottom=450, walls=0), start=300, wall=-1)
    machine, _ = practise(Drill(feed=[feed]), Pupil)
    assert (machine.hits, machine.attempts[0].walls) == (1, 0)
