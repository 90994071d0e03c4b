"""Survival and today's run."""

from datetime import date, timedelta
from unittest.mock import patch

from pong.play.survival import OLD_SURVIVAL, SURVIVAL
from pong.play.today import Dare
from pong.storage.records import Score
from pong.ui.screens.today import TodayScreen
from tests.play.saving import aimed, lose_every_life
from tests.ui.scenes.files import FakeBrowser

DAY = date(2026, 9, 30)  # a Wednesday, so both its names are the longest
BADGES = {"slowed game", "landing spot shown"}


def play_well(game, until):
    """Take each ball where its ring needs it, with picture and sound, until something is so."""
    screen = game.screen
    machine = screen.activity.mode
    while not until(machine):
        assert not machine.over
        screen.activity.match.paddles[0].move_to(aimed(machine))
        screen.court.tick()
        screen.after_frame()


def lose(game):
    lose_every_life(game.screen.activity)
    game.screen.pause()


def survival_scenes(game):
    game.title.open_challenges()
    game.select("Survival")
    yield "before a first run of Survival"
    game.screen.on_back()
    for points in range(2000, 22000, 2000):
        badges = "slowed game" if points in (6000, 18000) else ""
        game.app.records.raise_score(SURVIVAL, Score(0, ""), Score(points, badges))
    game.select("Survival")
    yield "before Survival"
    game.select("Play")
    play_well(game, lambda machine: machine.ticks == 200)
    yield "Survival begins"
    lose(game)
    yield "Survival's result"
    game.wait(0.7, fps=10)
    game.select("Try again")
    game.screen.activity.mode.score = 88_880
    game.screen.activity.badges |= BADGES
    lose(game)
    yield "a new best in Survival, with badges"


def today_scenes(game):
    app = game.app
    app.go_home()
    game.select("Today's run")
    yield "before today's run"
    app.go_home()
    app.records.raise_day(DAY - timedelta(days=1), Score(12_340, "slowed game"))
    TodayScreen(app, Dare(DAY - timedelta(days=1), 99_999)).show()
    game.wait(0.7, fps=10)
    yield "a link to yesterday's run"
    app.go_home()
    TodayScreen(app, Dare(DAY, 150)).show()
    game.wait(0.7, fps=10)
    game.select("Play")
    play_well(game, lambda machine: machine.hits == 12)
    yield "a streak in today's run"
    game.screen.activity.badges |= BADGES
    lose(game)
    game.wait(0.7, fps=10)
    game.select("Copy the result")
    yield "today's result, copied"
    app.notices.show("")
    app.browser = FakeBrowser()
    game.screen.refresh()
    yield "today's result in a browser"
    app.browser = None
    app.records.raise_score(OLD_SURVIVAL, Score(0, ""), Score(420, ""))
    game.title.open_records()
    yield "records of runs"


def scenes(game):
    yield from survival_scenes(game)
    with patch("pong.play.today.date", wraps=date) as calendar:
        calendar.today.return_value = DAY
        yield from today_scenes(game)
