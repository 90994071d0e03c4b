"""The 24 rooms are puzzles: most take several balls, many have a trap, and luck seldom wins.

test_rooms.py replays each room's solution, and checks its margin of a tenth of the paddle.
"""

import tomllib
from pathlib import Path

import pytest

from pong.play.luck import exact_luck
from pong.play.solver import Search, solve
from pong.play.spots import Spot, paddle_y_for
from scripts.make_solutions import start_of
from tests.play.test_rooms import ROOMS, STORED

TRAPS = tomllib.loads(Path(__file__).with_name("traps.toml").read_text(encoding="utf-8"))
FIRST_SET = min(ROOMS.values(), key=lambda room: room.order).set
SEVERAL_BALLS = [name for name, room in ROOMS.items() if room.par >= 2]


def rooms_with(key):
    return [name for name, trap in TRAPS.items() if key in trap]


def after_shots(room, offsets):
    search = Search()
    position = start_of(room)
    for offset in offsets:
        position = search.after(position, offset)
    return position


def test_at_least_16_rooms_take_several_balls_and_12_of_those_have_a_trap():
    assert len(SEVERAL_BALLS) >= 16
    assert len(TRAPS) >= 12


@pytest.mark.slow
@pytest.mark.parametrize("name", SEVERAL_BALLS)
def test_one_ball_does_not_solve_a_room_of_several(name):
    assert solve(start_of(ROOMS[name]), balls=1) is None


@pytest.mark.parametrize("name", SEVERAL_BALLS)
def test_a_paddle_left_where_it_played_the_first_shot_does_not_win_gold(name):
    room = ROOMS[name]
    position = start_of(room)
    first_shot = Spot(*STORED[name][0])
    parked_y = paddle_y_for(position.match, first_shot.middle, room.feed[0].y)
    for _ in range(room.par):
        position = position.after(parked_y)
    assert not position.machine.solved


def test_each_trap_is_in_a_room_of_several_balls_and_has_something_to_play():
    for name, trap in TRAPS.items():
        assert name in SEVERAL_BALLS
        assert trap.keys() in ({"obvious"}, {"wrong_order"}, {"obvious", "wrong_order"})


@pytest.mark.parametrize("name", rooms_with("wrong_order"))
def test_the_solutions_shots_fail_in_another_order(name):
    room = ROOMS[name]
    offsets = [Spot(*spot).middle for spot in STORED[name]]
    reordered = [offsets[number - 1] for number in TRAPS[name]["wrong_order"]]
    assert all(feed == room.feed[0] for feed in room.feed)
    assert sorted(reordered) == sorted(offsets)
    assert after_shots(room, offsets).machine.solved
    assert not after_shots(room, reordered).machine.solved


@pytest.mark.parametrize("name", rooms_with("obvious"))
def test_the_obvious_first_shot_hits_something(name):
    room = ROOMS[name]
    position = after_shots(room, [TRAPS[name]["obvious"]])
    assert position.hits_needed < start_of(room).hits_needed


@pytest.mark.slow
@pytest.mark.parametrize("name", rooms_with("obvious"))
def test_the_obvious_first_shot_leaves_no_way_at_par(name):
    room = ROOMS[name]
    position = after_shots(room, [TRAPS[name]["obvious"]])
    assert solve(position, room.par - 1) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, room in ROOMS.items() if room.set != FIRST_SET])
def test_luck_is_under_15_percent_after_the_first_set(name):
    room = ROOMS[name]
    assert exact_luck(Search(), start_of(room), room.par) < 0.15
