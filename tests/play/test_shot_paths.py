"""The path of a room's last shot stays until the next ball is hit."""

from math import radians, sin, tan
from pathlib import Path

import pytest

from pong.match.events import Returned, Served
from pong.play.activity import Context
from pong.play.practice import Practice
from pong.settings.store import SettingsStore
from tests.play.test_room_pace import ticks_until

# A still paddle returns the ball level. It is followed tick by tick, and moves under 8 px in one.
ROOM = 'kind = "challenge"\npar = 1\n[[feed]]\n[[ring]]\nat = [200, 600]\n'
ONE_TICK = 8

# This slope, at 30 degrees through (500, 360), sends it up at 60 degrees.
SLOPE = "[[bumper]]\nstart = [413.4, 410]\nend = [586.6, 310]\nradius = 11\n"


def after_one_shot(text):
    Path("room.toml").write_text(ROOM + text)
    practice = Practice(Context(SettingsStore()), "room.toml")
    ticks_until(practice, Returned)
    ticks_until(practice, Served)
    return practice


def test_the_path_has_a_corner_at_each_bounce():
    (path,) = after_one_shot(SLOPE).last_shot.paths
    radius = 9
    x = 500 - (11 + radius) / sin(radians(30))
    further = (360 - radius) / tan(radians(60))
    start, at_slope, at_ceiling, *_ = path
    assert start.y == 360
    assert tuple(at_slope) == pytest.approx((x, 360), abs=ONE_TICK)
    assert tuple(at_ceiling) == pytest.approx((x + further, radius), abs=ONE_TICK)


def test_a_knocked_ball_has_a_path_of_its_own():
    knocked, _ = after_one_shot("[[ball]]\nat = [400, 360]\n").last_shot.paths
    assert tuple(knocked[0]) == (400, 360)
    assert knocked[-1].x > 800


def test_the_path_outlasts_a_retry_and_goes_with_the_next_hit():
    practice = after_one_shot(SLOPE)
    before = [list(path) for path in practice.last_shot.paths]
    practice.restart()
    ticks_until(practice, Served)
    assert practice.last_shot.paths == before
    ticks_until(practice, Returned)
    (path,) = practice.last_shot.paths
    assert path[-1].x < 150


def test_another_room_begins_with_no_path():
    practice = after_one_shot(SLOPE)
    practice.open("room.toml")
    assert practice.last_shot.paths == []
