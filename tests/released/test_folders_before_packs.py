"""A config folder and a data folder, as commit 2a946d6 left them. Never edit the fixtures.

The player had two loose files, and a folder `fens`, all of which went by their bare names. They
beat the newt and lost to the eel in the tour `wade`, solved the room `sluice`, beat the moth, and
won the first game of three against the newt.
"""

import shutil
from pathlib import Path

import pytest

from pong import Computer
from pong.content.catalogue import catalogue
from pong.play.activity import Context
from pong.play.game import LocalGame
from pong.play.tour import TourGame, TourProgress
from pong.replay.file import load
from pong.replay.library import Library
from pong.settings.store import SettingsStore
from pong.storage.files import config_folder, data_folder

HERE = Path(__file__).parent


@pytest.fixture(autouse=True, params=["as it was", "zipped since"])
def folders(request):
    config = shutil.copytree(HERE / "config-2a946d6", config_folder())
    shutil.copytree(HERE / "data-2a946d6", data_folder())
    if request.param == "zipped since":
        shutil.make_archive(config / "fens", "zip", config, "fens")
        shutil.rmtree(config / "fens")


def start_the_game():
    def champion(side, alone):
        return Computer("champion", side, seed=1)

    return Context(SettingsStore(), person=champion, warn=pytest.fail)


def play_out(game):
    while not game.session.over:
        game.step()
    game.checkpoint()


def tallies(book):
    return {name: (tally.wins, tally.losses) for name, tally in book.opponents.items()}


def test_every_content_file_opens():
    packs = catalogue().installed.packs.values()
    entries = [entry for pack in packs for entry in catalogue().entries_in(pack)]
    assert {entry.content().full_name: entry.content().title for entry in entries} == {
        "moth": "Moth",
        "spoon": "Spoon",
        "fens/bog": "Bog",
        "fens/eel": "Eel",
        "fens/newt": "Newt",
        "fens/reed": "Reed",
        "fens/sluice": "Sluice",
        "fens/wade": "The Wade",
    }


def test_results_go_to_the_pack_and_are_still_there_at_the_next_start():
    for _ in range(2):
        records = start_the_game().records
        changed_rules = records.book(["changed rules"])
        assert not list(records.file.path.parent.glob("*.damaged-*"))
        assert records.shelf.medals == {"fens/sluice": "gold"}
        assert tallies(records.shelf) == {"fens/newt": (1, 0), "fens/eel": (0, 1)}
        assert tallies(changed_rules) == {"fens/newt": (1, 0), "moth": (1, 0)}
        assert records.best == {"longest_rally": 45, "fastest_shot": 2595, "margin_fens/newt": 3}
        assert changed_rules.best["margin_moth"] == changed_rules.best["margin_fens/newt"] == 7


@pytest.mark.parametrize("name", ["wade", "fens/wade"])
def test_the_tour_is_where_it_was_left(name):
    progress = TourProgress(start_the_game(), name)
    assert progress.medal(lap=0, number=0) == "gold"
    assert progress.first_unbeaten(lap=0) == 1
    assert progress.results(lap=0).losses == {"eel": 1}
    assert progress.paddle.full_name == "fens/reed"


def test_the_tour_carries_on():
    play_out(TourGame(TourProgress(start_the_game(), "fens/wade"), lap=0, number=1, seed=1))
    context = start_the_game()
    assert TourProgress(context, "fens/wade").lap == 1
    assert tallies(context.records.shelf) == {"fens/newt": (1, 0), "fens/eel": (1, 1)}


def test_the_series_carries_on_with_its_arena_and_paddles():
    context = start_the_game()
    series = context.choices.unfinished_series()
    assert (series.best_of, series.wins) == (3, (1, 0))
    game = LocalGame(context, series, seed=1)
    setup = game.match.rules.setup
    assert (setup.left.title, setup.right.title, setup.arena.title) == ("Reed", "Spoon", "Bog")

    play_out(game)
    context = start_the_game()
    assert context.choices.unfinished_series() is None
    assert tallies(context.records.book(["changed rules"]))["fens/newt"] == (2, 0)


def test_a_new_match_has_the_last_choices():
    context = start_the_game()
    series = context.choices.next_series(context.settings)
    setup = LocalGame(context, series, seed=1).match.rules.setup
    assert series.players[1] == "fens/newt"
    assert (setup.left.title, setup.right.title, setup.arena.title) == ("Reed", "Spoon", "Bog")


def test_the_replays_open():
    replays = [load(path) for path in Library().files()]
    scores = [replay.view(replay.ticks).score for replay in replays]
    assert sorted(scores) == [(0, 3), (3, 0), (7, 0), (7, 0)]
