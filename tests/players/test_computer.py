from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.players import PLAYERS, Still
from pong import Computer, Match
from pong.match.events import PickedUp, Returned
from pong.players.levels import LEVELS
from pong.session.statistics import Statistics
from pong.study.simulation import Batch, confidence_interval, play, play_batch
from tests.helpers import ball, offer, only, rally, run, tuned
from tests.slow import slow


def face(match, player, ticks):
    """Play the right paddle; returns its moves and the events."""
    moves = []
    events = []
    for _ in range(ticks):
        moves.append(player.move(match))
        events += match.step(0, moves[-1])
    return moves, events


def flawless():
    return PLAYERS["flawless"]("right", 1)


@pytest.mark.parametrize("level", [name for name in LEVELS if name != "champion"])
def test_it_waits_its_reaction_time_and_then_moves_smoothly(level):
    moves, _ = face(rally(ball(640, 100, 480, 0)), Computer(level, "right", 1), 130)
    assert next(tick for tick, move in enumerate(moves) if move) == round(
        LEVELS[level].reaction * 120
    )
    assert all(-1 <= move <= 1 for move in moves)
    assert max(abs(a - b) for a, b in pairwise(moves)) <= 0.2 + 1 / 127


@pytest.mark.parametrize("gap", [3, 200])
def test_it_returns_to_the_centre_and_settles_with_no_reversal(gap):
    match = Match(tuned())
    match.paddles[1].move_to(360 + gap)
    moves, _ = face(match, Computer("expert", "right", 1), 120)
    assert max(moves) == 0 == moves[-1]
    assert match.paddles[1].centre_y == pytest.approx(360, abs=0.5)


def test_it_gives_up_a_ball_it_cannot_reach_for_the_soonest_that_it_can():
    match = rally(ball(1150, 20, 480, 0), ball(950, 650, 480, 0), ball(300, 100, 480, 0))
    _, events = face(match, flawless(), 80)
    assert [hit.position.y for hit in only(Returned, events)] == [650]


def test_it_aims_away_from_the_rival():
    for rival_y in (60, 660):
        match = rally(ball(640, 360, 480, 0), paddle={"speed": 200})
        match.paddles[0].move_to(rival_y)
        player = flawless()
        while match.balls[0].x > 80:
            face(match, player, 1)
        assert abs(match.balls[0].y - rival_y) > 360


@pytest.mark.parametrize("y", [170, 300, 520])
def test_it_aims_through_a_pickup(y):
    match = rally(ball(900, 360, 480, 0))
    offer(match, "long_paddle", 640, y)
    assert only(PickedUp, face(match, flawless(), 260)[1])


@pytest.mark.parametrize("arena", ["open", "pinball"])
@pytest.mark.parametrize("model", ["vector", "linear", "segments", "mirror"])
@pytest.mark.parametrize("level", ["normal", "expert"])
def test_it_beats_a_still_paddle_under_every_model(level, model, arena):
    match = Match(tuned(deflection={"model": model}, match={"arena": arena, "points_to_win": 4}), 1)
    assert play(match, Still("left"), Computer(level, "right", 1)).winner == "right"


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "easy"), slow("expert", "normal")])
def test_a_much_higher_level_wins(stronger, weaker):
    outcomes = play_batch(
        tuned(match={"rally_speedup": 0.03}), PLAYERS[weaker], PLAYERS[stronger], 3, 1
    )
    assert Batch(list(outcomes)).wins("right") == 3


def test_a_match_that_cannot_be_decided_ends_as_unfinished():
    endless = {"deflection": {"base_speed": 2000}, "match": {"overtime_seconds": 0}}
    outcome = play(rally(ball(640, 360, 2000, 0), **endless), Still("left"), Still("right"))
    assert (outcome.winner, Batch([outcome]).longest_rally) == (None, 300)


def test_statistics_count_what_happened():
    statistics = Statistics()
    match = rally(ball(100, 330, -480, 0))  # one return at 1.5×
    match.paddles[1].move_to(660)
    statistics.record(run(match, 300))
    assert (statistics.rallies, statistics.longest_rally) == ([1], 1)
    assert statistics.fastest_shot == pytest.approx({"left": 720, "right": 0})
    assert statistics.contacts["left"] == [0, 0, 1, 0, 0, 0, 0, 0, 0]


def test_the_interval_of_a_clean_sweep():
    assert confidence_interval(10, 10) == pytest.approx((10 / (10 + 1.96**2), 1))


@pytest.mark.parametrize(
    ("level", "side", "cause"), [("brutal", "left", "level"), ("easy", "up", "side")]
)
def test_bad_input_names_its_cause(level, side, cause):
    with pytest.raises(ValueError, match=f"{cause} must be"):
        Computer(level, side)


def test_a_path_can_name_a_rival():
    crab = Path(__file__).parents[2] / "assets/rivals/crab.toml"
    assert Computer(crab).level.habit == "banked"


def test_it_plays_the_same_given_a_fresh_copy_or_a_view_each_tick():
    checksums = set()
    for show in (lambda match: match, Match.copy, Match.view):
        match = Match(seed=2)
        player = Computer("hard", "right", 1)
        for _ in range(1500):
            match.step(0, player.move(show(match)))
        checksums.add(match.checksum())
        assert match.paddles[1].centre_y != 360
    assert len(checksums) == 1


def test_it_follows_a_curve_to_its_sweet_spot():
    sweet = {"scale_curve": [0, 0, 1, 0, 0], "max_scale": 5}
    player = Computer(replace(LEVELS["expert"], misjudgement=12), "right", 1)
    (hit,) = only(Returned, face(rally(ball(640, 360, 480, 0), deflection=sweet), player, 160)[1])
    assert abs(hit.shot.offset) == pytest.approx(0.5, abs=0.15)


def test_it_swings_when_only_a_moving_paddle_can_angle_the_shot():
    match = rally(ball(640, 360, 480, 0), deflection={"cone_degrees": 0, "motion_degrees": 20})
    (hit,) = only(Returned, face(match, flawless(), 160)[1])
    assert abs(hit.shot.angle_degrees) == pytest.approx(0.8 * 20, abs=0.1)
