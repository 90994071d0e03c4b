"""Every puzzle room can be solved, but not without aiming; and Survival."""

from pathlib import Path

import pytest

from pong.content.cast import PaddleFile
from pong.content.challenges import Challenge, Room
from pong.content.reading import load_content
from pong.play.activity import Context
from pong.play.machine import match_for
from pong.play.practice import Practice
from pong.play.solver import Position, is_solved_by, solve
from pong.play.survival import Survival
from pong.settings.store import SettingsStore
from pong.storage.content_files import shipped
from pong.storage.records import Records

ROOMS = [name for name in shipped("challenge") if isinstance(load_content(Challenge, name), Room)]


@pytest.fixture
def context():
    return Context(SettingsStore())


def play_out(activity, paddle_y=lambda: 360):
    while not activity.finished:
        activity.match.paddles[0].move_to(paddle_y())
        activity.tick()
        assert activity.match.tick < 120 * 200


def test_there_are_24_rooms_and_each_has_a_hint():
    assert len([name for name in ROOMS if load_content(Challenge, name).hint]) == 24


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_is_solved_at_par_with_room_for_error_but_not_by_blocking(context, name):
    room = load_content(Challenge, name)
    start = Position.at_start(match_for(room, load_content(PaddleFile, room.paddle)), room)
    spots, half = solve(start, room.par), start.match.paddles[0].length / 2
    assert min(spot.high - spot.low for spot in spots) >= 0.1999  # offsets run from -1 to 1
    assert not is_solved_by(start, lambda feed: 360)
    assert not is_solved_by(start, lambda feed: feed.y)

    practice = Practice(context, name)  # and the solution holds in the game itself

    def paddle_y():
        ball = min(practice.mode.balls_used - practice.mode.in_play, len(spots) - 1)
        return practice.mode.feed.y + spots[ball].middle * half

    play_out(practice, paddle_y)
    assert Records().medal(name) == "gold"


def test_a_hint_comes_after_three_failures(context):
    practice, hints = Practice(context, "over_the_wall"), []
    for _ in range(3):
        play_out(practice)
        hints.append(bool(practice.hint))
        practice.restart()
    assert (hints, Records().medal("over_the_wall")) == ([False, False, True], None)


def test_a_room_is_read_again_when_its_file_is_saved(context):
    text = 'kind = "challenge"\npar = 1\n[[feed]]\n[[bumper]]\nstart = [{}, 100]\nhits = 1'
    Path("mine.toml").write_text(text.format(400))
    practice = Practice(context, "mine.toml")
    ((path, reload),) = practice.followed_files()
    path.write_text(text.format(500))
    reload()
    assert [brick.shape.start.x for brick in practice.session.view.bricks] == [500]


def test_survival_hardens_ends_at_the_third_miss_and_keeps_the_score(context):
    survival = Survival(context, seed=1)
    attempts = survival.mode.attempts

    def paddle_y():  # five good shots, and then out of the way
        feed = attempts[-1].feed
        return (
            feed.y + 60 * attempts[-1].spot.middle if len(attempts) <= 5 else (feed.y + 360) % 720
        )

    play_out(survival, paddle_y)
    assert [attempt.hit for attempt in attempts] == [True] * 5 + [False] * 3
    first, last = attempts[0].feed, attempts[-1].feed
    assert last.speed > first.speed
    assert last.target.bottom - last.target.top < first.target.bottom - first.target.top
    doublings = [(abs(each.offset) >= 0.7) + (each.walls > 0) for each in attempts[:5]]
    survival.close()
    assert [score for score, _ in Records().top_scores("survival")] == [
        sum(10 * 2**count for count in doublings)
    ]
