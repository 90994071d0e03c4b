import runpy
import sys
from pathlib import Path

import pytest

from pong.match.events import Returned
from pong.players.player import Still
from pong.players.roster import make_player
from pong.session.session import Session
from tests.helpers import ball, only, rally

EXAMPLES = Path(__file__).parents[2] / "examples"


def first_return(bot, served):
    player = make_player(str(bot), "right", 0)
    session = Session(rally(served), Still(), player)
    while session.match.balls and not session.match.rally:
        events = session.step()
    return next(iter(only(Returned, events)), None)


@pytest.mark.parametrize(
    ("served", "returned_by"),
    [
        (ball(640, 360, 480, 100), {"follower", "predictor", "sniper"}),
        (ball(640, 20, 1400, 1500), {"predictor", "sniper"}),  # the follower sets off upwards
        (ball(230, 360, 1400, 1400), {"sniper"}),  # off the floor, and up to the top
    ],
)
def test_each_example_bot_returns_what_the_one_before_it_misses(served, returned_by):
    bots = (EXAMPLES / "bots").glob("*.py")
    assert {bot.stem for bot in bots if first_return(bot, served.copy())} == returned_by


def test_the_sniper_takes_an_easy_ball_near_a_tip():
    assert abs(first_return(EXAMPLES / "bots/sniper.py", ball(640, 360, 480)).shot.offset) > 0.6


def train(monkeypatch, generations, seconds):
    pytest.importorskip("pettingzoo", reason="the extra `rl` is not installed")
    main = runpy.run_path(str(EXAMPLES / "train.py"))["main"]
    monkeypatch.setitem(main.__globals__, "SECONDS", seconds)
    monkeypatch.setattr(sys, "argv", f"train.py --generations {generations} --matches 0".split())
    main()


def test_the_trainer_saves_a_bot_that_plays(monkeypatch):
    train(monkeypatch, generations=1, seconds=3)
    bot = make_player("learned.py", "right", 0)
    assert -1 <= bot.move(rally(ball(640, 150, 480)).view()) <= 1


@pytest.mark.slow
def test_the_trainer_learns_to_follow_the_ball_and_saves_a_bot(monkeypatch):
    train(monkeypatch, generations=3, seconds=8)
    assert all(first_return("learned.py", ball(640, y, 480)) for y in (150, 570))
