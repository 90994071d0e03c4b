"""The player's own content in play: it keeps its own records, and a bad save stops nothing."""

import json

import pytest

from pong.play.activity import Context
from pong.play.game import LocalGame
from pong.play.practice import Practice
from pong.play.series import Series
from pong.play.tour import TourGame, TourProgress
from pong.settings.faults import SettingsError
from pong.settings.store import SettingsStore
from pong.storage.files import data_folder
from pong.storage.records import Records
from tests.content.files import ARENA, RIVAL, ROOM, install, small_pack, tour_of, write
from tests.helpers import ball


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def context(warnings):
    return Context(SettingsStore(), warn=warnings.append)


def finish(activity):
    while not activity.finished:
        activity.tick()
        assert activity.match.tick < 120 * 60


def win(game):
    game.match.score = (game.match.rules.points_to_win - 1, 0)
    game.match.serve(ball(1275, 200, 480, 0))
    finish(game)


def save_again(activity, path, text):
    path.write_text(text)
    dict(activity.followed_files())[path]()


def test_an_own_tour_called_tour_has_a_record_of_its_own(context):
    install("tour.toml", tour_of("oracle"))
    win(TourGame(TourProgress(context, "own/tour"), 0, 0))
    shelf = Records().shelf
    assert shelf.tour.laps == []
    assert shelf.other_tours["own/tour"].laps[0].medals == {"oracle": "gold"}


@pytest.mark.parametrize("name", ["champion", "tortoise"])
def test_a_win_against_an_own_rival_does_not_count_against_ours(context, name):
    write(f"{name}.toml", f"{RIVAL}[skill]\nmisjudgement = 400")
    win(LocalGame(context, Series(("human", f"{name}.toml"))))
    assert list(Records().shelf.opponents) == [f"own/{name}"]
    assert list(Records().best) == [f"margin_own/{name}"]


def test_nor_does_a_win_against_a_bot_with_our_rivals_name(context):
    write("crab.py", "def move(view): return 0")
    win(LocalGame(context, Series(("human", "crab.py"))))
    assert list(Records().shelf.opponents) == ["crab.py"]


def test_two_packs_share_no_progress(context):
    for pack in ("alps", "beach"):
        for file, text in small_pack(pack).items():
            install(f"{pack}/{file}", text)
    win(TourGame(TourProgress(context, "alps/campaign"), 0, 0))
    finish(Practice(context, "beach/level1"))  # its ring is straight ahead of a still paddle
    assert TourProgress(context, "alps/campaign").medal(0, 0) == "gold"
    assert TourProgress(context, "beach/campaign").medal(0, 0) is None
    assert Records().shelf.medals == {"beach/level1": "gold"}
    assert list(Records().shelf.opponents) == ["alps/boss"]


@pytest.mark.parametrize("spoil", ["break", "delete"])
def test_the_last_good_rival_and_arena_play_on(context, warnings, spoil):
    rival = install("moth.toml", f"{RIVAL}[skill]\nreaction = 0.5")
    arena = install("cross.toml", f"{ARENA}title = 'Cross'")
    series = Series(("human", "moth"), best_of=5, changes={"match.arena": "cross"})
    game = LocalGame(context, series)
    win(game)
    for path in (rival, arena):
        if spoil == "break":
            path.write_text(f"{path.read_text()}\nreaction = 2")
        else:
            path.unlink()
    with pytest.raises(SettingsError):
        game.reload_content()

    game.restart()
    gone_on_with = LocalGame(context, context.choices.unfinished_series())
    for each in (game, gone_on_with):
        assert each.rivals["right"].skill.reaction == 0.5
        assert each.match.rules.setup.arena.title == "Cross"
        assert each.series.wins == (1, 0)
    assert ["last good version" in text for text in warnings] == [True, True]


def test_a_saved_rival_or_arena_starts_a_tour_match_again(context):
    rival = install("moth.toml", RIVAL)
    other = install("other.toml", RIVAL)
    install("mine.toml", tour_of("moth", "other"))
    game = TourGame(TourProgress(context, "mine"), 0, 0)
    game.tick()
    save_again(game, other, f"{RIVAL}title = 'Not in this match'")
    assert game.match.tick == 1
    save_again(game, rival, f"{RIVAL}title = 'Moth'")
    assert (game.match.tick, game.rivals["right"].title) == (0, "Moth")


def test_a_room_can_become_a_drill_as_it_is_played(context):
    path = install("mine.toml", ROOM)
    practice = Practice(context, "mine")
    save_again(practice, path, 'kind = "challenge"\n[[feed]]')
    finish(practice)
    assert practice.mode.hits == 1


OLD_RECORDS = {
    "version": 2,
    "best": {"margin_boss": 3, "margin_crab": 1},
    "medals": {"level1": "silver", "flat": "gold", "loose": "bronze"},
    "opponents": {"boss": {"wins": 2, "losses": 1}, "crab": {"wins": 1, "losses": 0}},
    "marked": {"slowed game": {"medals": {"level1": "gold"}}},
    "other_tours": {"campaign": {"lesson_done": True, "laps": [{"medals": {"boss": "gold"}}]}},
}


def test_old_records_go_to_the_pack_that_their_name_found():
    write(data_folder() / "records.json", json.dumps(OLD_RECORDS))
    install("loose.toml", ROOM)
    install("alps/crab.toml", RIVAL)
    for pack in ("alps", "beach"):
        for file, text in small_pack(pack).items():
            install(f"{pack}/{file}", text)
    context = Context(SettingsStore())
    assert TourProgress(context, "beach/campaign").medal(0, 0) is None
    assert TourProgress(context, "alps/campaign").medal(0, 0) == "gold"
    shelf = Records().shelf
    assert shelf.medals == {"alps/level1": "silver", "flat": "gold", "loose": "bronze"}
    assert shelf.marked["slowed game"].medals == {"alps/level1": "gold"}
    assert shelf.best == {"margin_alps/boss": 3, "margin_crab": 1}
    assert {name: tally.wins for name, tally in shelf.opponents.items()} == {
        "alps/boss": 2,
        "crab": 1,
    }


def test_an_old_tour_that_is_played_by_its_path_carries_on():
    write(data_folder() / "records.json", json.dumps(OLD_RECORDS))
    for file, text in small_pack("Snow").items():
        write(f"away/{file}", text)
    assert TourProgress(Context(SettingsStore()), "away/campaign.toml").medal(0, 0) == "gold"


def test_a_new_record_of_a_loose_file_never_goes_to_a_pack(context):
    loose = install("level1.toml", ROOM)
    finish(Practice(context, "level1"))
    loose.unlink()
    install("alps/level1.toml", ROOM)
    Practice(Context(SettingsStore()), "alps/level1")
    assert Records().shelf.medals == {"level1": "gold"}


def test_a_rival_is_called_by_its_title_and_recorded_by_its_full_name(context):
    path = install("alps/cable_car.toml", f'{RIVAL}title = "Cable car"')
    game = LocalGame(context, Series(("human", "alps/cable_car")))
    assert game.names == ("you", "Cable car")
    save_again(game, path, f'{RIVAL}title = "Gondola"')
    assert game.names == ("you", "Gondola")
    win(game)
    assert list(Records().shelf.opponents) == ["alps/cable_car"]


@pytest.mark.parametrize("name", ["human", "remote"])
def test_a_tours_rival_is_not_taken_for_a_person(context, name):
    install(f"alps/{name}.toml", f'{RIVAL}title = "Yeti"')
    install("alps/campaign.toml", tour_of(name))
    game = TourGame(TourProgress(context, "alps/campaign"), 0, 0)
    assert game.names == ("you", "Yeti")
    win(game)
    assert list(Records().shelf.opponents) == [f"alps/{name}"]
