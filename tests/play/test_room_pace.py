"""A room keeps nobody waiting: between balls, after a shot that is going nowhere, or on a retry."""

from pathlib import Path

import pytest

from pong.match.events import Returned, Served
from pong.play.activity import Context
from pong.play.practice import Practice
from pong.settings.store import SettingsStore

SECOND = 120  # ticks

# The paddle starts at y = 360, so it returns each ball level, and at its slowest.
ROOM = 'kind = "challenge"\npar = 1\n[[feed]]\nspeed = 620\n'
OUT_OF_THE_WAY = "[[ring]]\nat = [600, 100]\n"
FAR_WALL = "[[bumper]]\nstart = [1000, 0]\nend = [1000, 720]\n"


def open_room(text):
    Path("room.toml").write_text(ROOM + text)
    return Practice(Context(SettingsStore()), "room.toml")


def ticks_until(practice, kind):
    for ticks in range(1, 10 * SECOND):
        _, events = practice.tick()
        if any(isinstance(event, kind) for event in events):
            return ticks
    pytest.fail(f"no {kind.__name__} in ten seconds")


@pytest.mark.parametrize("speed", [620, 1400])
def test_the_next_ball_reaches_the_paddle_just_under_two_seconds_after_the_last_is_spent(speed):
    practice = open_room(f"[[feed]]\nspeed = {speed}\n{OUT_OF_THE_WAY}")
    ticks_until(practice, Returned)
    while practice.mode.in_play:
        practice.tick()
    assert 1.8 * SECOND <= ticks_until(practice, Returned) <= 2 * SECOND


def test_a_shot_that_will_do_no_more_is_followed_by_the_next_ball_within_two_seconds():
    practice = open_room(OUT_OF_THE_WAY + FAR_WALL)  # there and back would take over three
    ticks_until(practice, Returned)
    assert ticks_until(practice, Served) <= 2 * SECOND


def test_a_slow_shot_that_will_succeed_is_played_out():
    practice = open_room("[[ring]]\nat = [300, 360]\nwalls = 1\n" + FAR_WALL)
    ticks_until(practice, Returned)
    hit_at = practice.match.tick
    while practice.mode.in_play:
        practice.tick()
    assert practice.match.tick - hit_at > 2.5 * SECOND
    assert practice.mode.medal == "gold"


def test_the_first_try_gives_time_to_look_and_a_retry_feeds_at_once():
    practice = open_room(OUT_OF_THE_WAY)
    assert ticks_until(practice, Served) >= SECOND
    practice.restart()
    assert ticks_until(practice, Served) <= SECOND / 5
