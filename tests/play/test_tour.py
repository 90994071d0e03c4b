"""The Tour from its lesson to the end of its second lap, with no window."""

import json
from pathlib import Path

import pytest

from pong import Computer
from pong.cli import main
from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.play.activity import Context
from pong.play.opponent_records import opponent_records
from pong.play.tour import TourGame, TourProgress
from pong.settings.store import SettingsStore
from pong.storage.files import data_folder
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
    assert len({"standard", *prizes}) == len(progress.paddles) == 9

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
    restarted().set_slowed(0, 0, True)
    assert decide(TourGame(restarted(), 0, 0), "left").badges == {"slowed game"}
    assert (restarted().results(0).helped, restarted().is_slowed(0, 0)) == (["tortoise"], False)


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
    progress.choose_paddle(load_content(PaddleFile, "needle"))  # which has not been won
    me = TourGame(progress, 0, 0).session.view.me
    assert (me.deflection.cone_degrees, me.length) == (110, 180)


def test_it_is_played_with_the_paddle_that_was_won_and_chosen():
    for number in (0, 1):
        decide(TourGame(restarted(), 0, number), "left")
    restarted().choose_paddle(load_content(PaddleFile, "fan"))  # Crab's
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


def beat(*stops, loser_has=0):
    for number in stops:
        decide(TourGame(restarted(), 0, number), "left", loser_has)


def speed_at(number):
    return TourGame(restarted(), 0, number).speed


def test_the_slower_game_belongs_to_the_rival_for_which_it_was_turned_on():
    beat(0, loser_has=4)
    restarted().set_slowed(0, 1, True)
    assert not restarted().offers_slower_game(0, 0)
    assert decide(TourGame(restarted(), 0, 0), "left").badges == set()
    assert (speed_at(0), speed_at(1)) == (1, 0.8)


def test_a_tour_from_an_older_release_carries_on_with_its_slower_game_for_the_next_rival():
    lap = {"medals": {"tortoise": "bronze"}, "losses": {"crab": 3}, "helped": []}
    tour = {"lesson_done": True, "laps": [lap], "paddle": "wall", "slower": True}
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "records.json").write_text(json.dumps({"version": 2, "tour": tour}))
    progress = restarted()
    assert (progress.next_stop, progress.paddle.name, progress.prize_due) == ((0, 1), "wall", None)
    beat(0)
    assert (speed_at(0), speed_at(1)) == (1, 0.8)
    beat(1)
    assert (speed_at(1), speed_at(2)) == (1, 1)


def test_a_new_tour_starts_from_nothing_and_the_old_one_can_be_taken_up_again():
    beat(0, 1)
    restarted().choose_paddle(load_content(PaddleFile, "fan"))
    restarted().begin_again()
    new = restarted()
    assert (new.next_stop, [paddle.name for paddle in new.paddles]) == ((0, 0), ["standard"])

    beat(0, loser_has=4)
    tortoise = opponent_records(restarted().context.records)[0]
    assert [medal.in_words for medal in tortoise.medals] == ["gold (Tour 1)", "bronze (Tour 2)"]
    restarted().take_up(1)
    assert (restarted().next_stop, restarted().paddle.name) == ((0, 2), "fan")
    assert [go.medals for go in restarted().record.goes] == [["gold", "gold"], ["bronze"]]


def test_a_new_tour_with_no_medal_is_not_kept():
    beat(0)
    restarted().begin_again()
    restarted().take_up(1)
    assert restarted().record.put_aside == []


def test_a_match_counts_in_its_own_tour_though_another_copy_has_begun_a_new_one():
    beat(0)
    progress = restarted()
    game = TourGame(progress, 0, 1)
    restarted().begin_again()
    progress.context.records.file.refresh()
    progress.catch_up()  # as the screen beneath the match does
    decide(game, "left")
    assert [go.medals for go in restarted().record.goes] == [["gold", "gold"], []]
    assert progress.next_stop == (0, 0)


def test_two_copies_that_each_begin_a_new_tour_share_it():
    beat(0)
    for copy in (restarted(), restarted()):
        copy.begin_again()
    assert [go.number for go in restarted().record.goes] == [1, 2]
    assert restarted().go.number == 2
