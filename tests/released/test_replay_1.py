"""A replay of version 1. The figures were noted from the match itself, as it was played."""

from collections import Counter
from pathlib import Path

import pytest

from pong import Match, World
from pong.cli import main
from pong.match.events import Returned, Scored
from pong.replay.file import load
from pong.replay.painter import paint

FILE = Path(__file__).with_name("replay-1.pongreplay")


def forget_the_bumpers(monkeypatch):
    monkeypatch.setattr("pong.content.arenas.Shape.images", lambda *_, **__: [])


def near(*numbers):
    return pytest.approx(numbers, abs=0.11)


@pytest.fixture(params=["today's rules", "no rules at all"])
def replay(request, monkeypatch):
    if request.param == "no rules at all":
        monkeypatch.delattr(Match, "step")
        monkeypatch.delattr(World, "tick")
        forget_the_bumpers(monkeypatch)
    return load(FILE)


def test_its_picture(replay):
    view = replay.view(1300)
    assert (view.score, view.rally, len(view.balls)) == ((0, 1), 6, 4)
    assert view.balls[-1][1:6] == near(953.59, 491.46, 216.0, 0.0, 9.0)
    assert view.paddles[0][1:5] == near(48.0, 470.65, 180.0, 16.0)
    assert view.paddles[1][1:5] == near(1232.0, 390.77, 120.0, 16.0)
    assert (view.pickups[0].kind, view.effects[0].kind) == ("long_paddle", "long_paddle")
    assert (len(view.bumpers), view.bumpers[0]) == (8, ((310.0, -400.0), (310.0, -400.0), 422))
    assert paint(view, (1280, 720)).getpixel((954, 491)) == (0xEC, 0xF1, 0xFF)
    assert (replay.ticks, replay.view(replay.ticks).score) == (1871, (1, 3))


def test_its_events(replay):
    events = replay.events(0, replay.ticks)
    assert Counter(type(event).__name__ for event in events) == {
        "Counted": 3,
        "Served": 1,
        "Returned": 17,
        "Bounced": 21,
        "PickedUp": 5,
        "Scored": 4,
        "Won": 1,
    }
    shot = [event for event in events if type(event) is Returned][-1]
    assert (shot.tick, *shot.shot[:3]) == near(1849, 0.6, 24.13, 1.81)
    goal = next(event for event in events if type(event) is Scored)
    assert (goal.tick, goal.miss.gap) == near(1283, 25.54)


def test_under_other_rules_the_check_says_so(monkeypatch, capsys):
    monkeypatch.setattr("pong.replay.rerun.RULES_VERSION", 999)
    forget_the_bumpers(monkeypatch)
    assert main(["replay", str(FILE), "--check"]) != 0
    assert "the rules have changed" in "".join(capsys.readouterr())
