"""A match against a rival and one between friends, from the first serve to the result."""

from pong.match.power_ups import POWER_UPS
from pong.play.series import Series
from pong.storage.packs import own_folder
from pong.ui.screens.match import start_match
from tests.helpers import ball

LONG_LINE = (
    "A long line, which goes on and on for just as long as the file of a rival allows it to go."
)
RIVAL = f"""
kind = "rival"
title = "{"W" * 24}"
[lines]
hello = "{LONG_LINE}"
wins = "{LONG_LINE}"
"""


def end_game(game, winner):
    match = game.screen.activity.match
    if winner == "left":
        match.score = (6, 3)
        match.serve(ball(1275, 100, 480, 0))
    else:
        match.score = (3, 6)
        match.serve(ball(5, 100, -480, 0))
    while game.showing != "WinningPoint":
        game.wait(0.1, fps=10)


def scenes(game):
    match = game.play("human", "crab", match__arena="pinball")
    game.wait(0.1)
    yield "the first serve"
    match.score = (6, 4)
    match.serve(ball(100, 320, -480, 0))
    for kind in POWER_UPS:
        match.grant(kind, "left", match.balls[0])
    game.press("F3")
    game.wait(0.3)
    yield "match point, with timers and the maths"
    game.press("ESCAPE")
    yield "paused"
    game.press("PERIOD")
    yield "stepping"
    game.app.notices.show("")
    game.press("F3", "ESCAPE")
    end_game(game, "left")
    yield "the winning point"
    game.press("J")
    game.wait(1, fps=10)
    yield "a win"

    own_folder("rival").mkdir(parents=True, exist_ok=True)
    (own_folder("rival") / "wordy.toml").write_text(RIVAL)
    start_match(game.app, Series(("human", "wordy")), seed=1)
    game.wait(0.1)
    yield "a rival with much to say"
    end_game(game, "right")
    game.press("J")
    yield "a loss"

    friends = Series(("human", "human"), ("W" * 14, "M" * 14), best_of=3)
    start_match(game.app, friends, seed=1)
    yield "ready"
    game.press("ENTER")
    game.wait(0.1)
    yield "the first serve, for two"
    end_game(game, "left")
    game.press("J")
    yield "a result between friends"
