"""The Tour from its lesson to the end of its second lap, with no window."""

import json
from pathlib import Path

import pytest

from pong import Computer
from pong.cli import main
from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.play.activity import Context
from pong.play.tour import TourGame, TourProgress
from pong.settings.store import SettingsStore
from tests.helpers import ball


def restarted(**person):
    """The progress as a new run of the game finds it."""
    return TourProgress(Context(SettingsStore(), **person))


def decide(game, side, loser_has=0):
    points = game.stage.stop.points
    game.match.score = (points - 1, loser_has)[:: 1 if side == "left" else -1]
    game.match.serve(ball(1275, 200, 480, 0) if side == "left" else ball(5, 200, -480, 0))
    while not game.finished:
        game.tick()
    return game


@pytest.mark.slow
def test_a_strong_player_wins_every_paddle_and_reaches_the_second_lap(capsys):
    def champion(side, alone):
        return Computer("champion", side, seed=1)

    prizes = []
    for seed in range(20):
        progress = restarted(person=champion)
        if progress.lap == 1:
            break
        game = TourGame(progress, 0, progress.first_unbeaten(0), seed)
        game.match.score = (game.stage.stop.points - 2,) * 2  # the last few points, for speed
        while not game.finished:
            game.tick()
        prizes += [game.prize.name] if game.prize else []
    assert (progress.lap, game.is_final, game.ends_lap) == (1, True, True)
    assert len({"standard", *prizes}) == len(progress.paddles) == 8

    for number in range(8):
        game = decide(TourGame(restarted(), 1, number), "left")
    assert (game.ends_lap, game.prize, restarted().first_unbeaten(1)) == (True, None, None)
    main(["records", "--json"])
    assert [len(lap["medals"]) for lap in json.loads(capsys.readouterr().out)["tour"]["laps"]] == [
        8,
        8,
    ]


def test_the_lesson_waits_until_each_step_is_done():
    lesson = restarted().lesson()
    for _ in range(120 * 40):
        lesson.match.paddles[0].move_to(60)
        lesson.tick()
    assert {attempt.feed for attempt in lesson.mode.attempts} == {lesson.challenge.feed[0]}
    began = lesson.match.tick
    while not lesson.finished:
        attempt = lesson.mode.current
        lesson.match.paddles[0].move_to(attempt.feed.y + 60 * attempt.spot.middle)
        lesson.tick()
    assert lesson.match.tick - began < 120 * 60


def test_a_slower_game_is_offered_after_three_losses_and_never_imposed():
    offers = []
    for _ in range(3):
        game = decide(TourGame(restarted(), 0, 0), "right")
        offers.append(restarted().offers_slower_game(0, 0))
    assert (offers, game.speed) == ([False, False, True], 1)
    restarted().set("slower", True)
    assert decide(TourGame(restarted(), 0, 0), "left").badges == {"slowed game"}
    assert (restarted().results(0).helped, restarted().record.slower) == (["tortoise"], False)


@pytest.mark.parametrize(
    ("conceded", "medal"), [([3, 0], "gold"), ([0, 3], "gold"), ([3], "silver")]
)
def test_the_best_medal_is_kept(conceded, medal):
    for points in conceded:
        decide(TourGame(restarted(), 0, 0), "left", points)
    assert restarted().medal(0, 0) == medal


def test_it_plays_by_its_own_rules_but_for_accessibility():
    progress = restarted()
    changes = {
        "deflection.cone_degrees": 20,
        "paddle.length": 300,
        "accessibility.left_paddle": 150,
    }
    progress.context.store.change(changes)
    progress.set("paddle", "needle")  # which has not been won
    me = TourGame(progress, 0, 0).session.view.me
    assert (me.deflection.cone_degrees, me.length) == (110, 180)


def test_it_is_played_with_the_paddle_that_was_won_and_chosen():
    for number in (0, 1):
        decide(TourGame(restarted(), 0, number), "left")
    restarted().set("paddle", "fan")  # Crab's
    game = TourGame(restarted(), 0, 2)
    assert game.match.rules.setup.left == load_content(PaddleFile, "fan")


def test_the_second_lap_multiplies_a_rivals_errors():
    Path("moth.toml").write_text('kind = "rival"\n[skill]\nmisjudgement = 100\nweakness_error = 40')
    stop = '[[stop]]\nrival = "moth.toml"\nmercy = 2'
    Path("mine.toml").write_text(f'kind = "tour"\nsecond_lap = 0.5\n{stop}')
    progress = TourProgress(Context(SettingsStore()), "mine.toml")
    levels = [TourGame(progress, lap, 0).session.players[1].level for lap in (0, 1)]
    assert [level.misjudgement for level in levels] == [200, 100]
    assert [level.weakness_error for level in levels] == [80, 40]
