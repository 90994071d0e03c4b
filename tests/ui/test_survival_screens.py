"""Survival and today's run, from the menus and from a shared result."""

from datetime import timedelta

import pytest

from pong.cli import main
from pong.play.today import Dare
from pong.ui.screens.today import TodayScreen
from tests.ui.scenes.files import FakeBrowser
from tests.ui.scenes.survival import DAY, lose, play_well


@pytest.fixture
def set_date(monkeypatch):
    def set_date(day):
        monkeypatch.setattr("pong.play.today.today", lambda: day)
        monkeypatch.setattr("pong.ui.screens.today.today", lambda: day)

    set_date(DAY)
    return set_date


def score_sixty(game):
    """Begin the run whose card is open, hit two bull's-eyes, and lose."""
    game.wait(0.7, fps=10)
    game.select("Play")
    play_well(game, lambda machine: machine.hits == 2)
    lose(game)
    game.wait(0.7, fps=10)


def test_survival_ends_in_its_top_ten_and_leads_back_to_the_list(game):
    game.title.open_challenges()
    game.select("Survival")
    game.press("ENTER")
    lose(game)
    assert {"0 points", "No scores yet"} <= set(game.words())
    game.wait(0.7, fps=10)
    game.press("ESCAPE")
    assert game.showing == "Challenges"


def test_a_streak_climbs_the_scale_and_brings_in_the_music(game, set_date, monkeypatch):
    heard = []
    game.select("Today's run")
    game.select("Play")

    def listen(name, x=None, pitch=1):
        if name == "bull":
            heard.append(pitch)

    monkeypatch.setattr(game.app.audio, "play", listen)
    assert game.screen.music["pulse"] == 0
    play_well(game, lambda machine: machine.streak == 5)
    assert len(heard) == 5
    assert heard == sorted(set(heard))
    assert game.screen.music["pulse"] == 1
    assert "×6" in game.words()


def test_only_the_first_knocks_hide_the_score_to_beat(game, set_date):
    TodayScreen(game.app, Dare(DAY, 99_999)).show()
    game.click("Play")
    captions = []
    for knocks in (1, 4):
        play_well(game, lambda machine, knocks=knocks: machine.knocks >= knocks)
        captions.append(game.screen.caption()[0])
    assert captions == [
        "A knocked ball costs nothing if you let it go.",
        "The score to beat is 99,999.",
    ]


def test_the_copied_command_opens_that_day_with_the_score_to_beat(game, set_date, monkeypatch):
    game.select("Today's run")
    score_sixty(game)
    game.select("Copy the result")
    (line,) = game.clipboard
    assert line == "Contact Pong 2026-09-30: 60 points. Beat it: pong today 2026-09-30 --beat 60"

    game.restart()
    set_date(DAY + timedelta(days=3))
    monkeypatch.setattr("pong.cli.today.open_window", lambda _, start: start(game.app))
    main(line.partition(": pong ")[2].split())
    assert {"The run of 2026-09-30", "To beat: 60", "Your best: 60"} <= set(game.words())
    score_sixty(game)
    assert "You are level with 60." in game.words()


def test_a_helped_result_says_so_and_its_link_waits_for_play(game, set_date, monkeypatch):
    game.app.change({"accessibility.game_speed": 50}, passing=True)
    browser = game.app.browser = FakeBrowser()
    game.select("Today's run")
    score_sixty(game)
    game.tap("Copy the result")
    (line,) = browser.links
    assert line.endswith("60 points, with help (slowed game). Beat it: #today/2026-09-30/60")

    game.restart()
    monkeypatch.setattr("pong.cli.sharing.open_window", lambda _, start: start(game.app))
    main(["open", line])
    game.wait(3, fps=2)
    assert game.showing == "Today"
    assert "To beat: 60" in game.words()


def test_a_run_keeps_its_day_past_midnight_and_the_title_has_the_new_one(game, set_date):
    tomorrow = DAY + timedelta(days=1)
    game.select("Today's run")
    set_date(tomorrow)
    score_sixty(game)
    game.select("Try again")
    assert game.screen.activity.day == DAY
    assert game.app.records.shelf.days == {"2026-09-30": 60}
    game.app.go_home()
    game.select("Today's run")
    game.select("Play")
    assert game.screen.activity.day == tomorrow
