"""Every puzzle room can be solved, but not without aiming."""

import tomllib
from pathlib import Path

import pytest

from pong.play.activity import Context
from pong.play.practice import Practice
from pong.play.solver import is_solved_by, solve
from pong.play.spots import Spot, paddle_y_for
from pong.settings.store import SettingsStore
from pong.storage.records import Records
from scripts.make_solutions import SOLUTIONS, shipped_rooms, start_of

ROOMS = shipped_rooms()
STORED = tomllib.loads(SOLUTIONS.read_text(encoding="utf-8"))


@pytest.fixture
def context():
    return Context(SettingsStore())


def play_out(activity, paddle_y=lambda: 360):
    while not activity.finished:
        activity.match.paddles[0].move_to(paddle_y())
        activity.tick()
        assert activity.match.tick < 120 * 200


def check_room_for_error(room, spots):
    """Check that each stretch is a tenth of the paddle, and its ends do what its middle does."""
    assert len(spots) <= room.par
    position = start_of(room)
    for spot in spots:
        assert spot.width >= 0.1999  # offsets run from -1 to 1
        low, middle, high = (
            position.after(paddle_y_for(position.match, offset, position.machine.feed.y))
            for offset in (spot.low, spot.middle, spot.high)
        )
        assert low.progress == middle.progress == high.progress
        position = middle
    assert position.machine.solved


def check_gold_in_the_game(context, name, spots):
    practice = Practice(context, name)
    half = practice.match.paddles[0].length / 2

    def paddle_y():
        ball = practice.mode.balls_used  # the next one
        if practice.mode.in_play:
            ball -= 1
        spot = spots[min(ball, len(spots) - 1)]
        return practice.mode.feed.y + spot.middle * half

    play_out(practice, paddle_y)
    assert Records().medal(name) == "gold"


def test_there_are_24_rooms_and_each_has_a_hint():
    assert len([room for room in ROOMS.values() if room.hint]) == 24


@pytest.mark.parametrize("name", ROOMS)
def test_the_stored_solution_wins_at_par_with_room_for_error(context, name):
    """After changing a room, run `python -m scripts.make_solutions`."""
    spots = [Spot(low, high) for low, high in STORED[name]]
    check_room_for_error(ROOMS[name], spots)
    check_gold_in_the_game(context, name, spots)


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_is_not_solved_by_blocking(name):
    start = start_of(ROOMS[name])
    assert not is_solved_by(start, lambda feed: 360)
    assert not is_solved_by(start, lambda feed: feed.y)


def search_and_check(context, name):
    room = ROOMS[name]
    spots = solve(start_of(room), room.par)
    check_room_for_error(room, spots)
    check_gold_in_the_game(context, name, spots)


def test_the_search_solves_a_room_of_two_balls(context):
    search_and_check(context, "high_and_low")


@pytest.mark.slow
@pytest.mark.parametrize("name", ROOMS)
def test_the_search_solves_every_room(context, name):
    search_and_check(context, name)


def test_a_hint_comes_after_three_failures(context):
    practice = Practice(context, "over_the_wall")
    hints = []
    for _ in range(3):
        play_out(practice)
        hints.append(bool(practice.hint))
        practice.restart()
    assert (hints, Records().medal("over_the_wall")) == ([False, False, True], None)


def test_a_room_is_read_again_when_its_file_is_saved(context):
    text = 'kind = "challenge"\npar = 1\n[[feed]]\n[[bumper]]\nstart = [{}, 100]\nhits = 1'
    Path("mine.toml").write_text(text.format(400))
    practice = Practice(context, "mine.toml")
    path, reload = practice.followed_files()[0]  # and then comes its paddle's
    path.write_text(text.format(500))
    reload()
    assert [brick.shape.start.x for brick in practice.session.view.bricks] == [500]
