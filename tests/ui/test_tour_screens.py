"""The Tour's screens: the lesson, the ladder, the result and the ending."""

import shutil
from pathlib import Path

import pytest

from pong.play.tour import TourProgress
from pong.storage.files import config_folder, data_folder
from tests.play.saving import start_the_game, win
from tests.ui.scenes.tour import beat, end_match, go_on, play_out

ALPS = Path(__file__).parents[2] / "examples" / "alps"
RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def tour(game):
    """The game at the Tour's first rival."""
    game.title.open_tour()
    game.screen.leave()
    return game


def open_own_tour(game, *stops):
    tables = "".join(f"[[stop]]\n{stop}\n" for stop in stops)
    Path("mine.toml").write_text(f'kind = "tour"\n{tables}')
    game.title.open_tour("mine.toml")


def rivals_on_offer(game):
    return [each.label for each in game.screen.layout.controls if each.key[0] == "rival"]


def play_a_match(game, winner):
    game.press("ENTER")
    end_match(game, winner)
    game.wait(0.7, fps=10)  # a result ignores the arrows at first


def test_the_title_leads_into_the_lesson_and_once_that_is_skipped_to_the_first_rival(game):
    assert game.screen.focus.label == "Start the Tour"
    game.press("ENTER", "ESCAPE")
    game.select("Skip the lesson")
    game.restart()
    game.select("Continue the Tour")
    game.press("ENTER")
    assert game.screen.activity.names == ("you", "tortoise")


@pytest.mark.parametrize("rematch", ["lost", "left"])
def test_the_next_rival_is_on_offer_whatever_becomes_of_a_rematch(tour, rematch):
    assert rivals_on_offer(tour) == ["Tortoise"]
    play_a_match(tour, "left")
    tour.select("Rematch")
    if rematch == "lost":
        end_match(tour, "right")
        tour.click("Change paddle")
    else:
        tour.press("ESCAPE")
        tour.click("Back to the Tour")
    tour.click("Keep mine")
    assert rivals_on_offer(tour) == ["Tortoise", "Crab"]
    tour.press("ENTER")
    assert tour.screen.activity.names == ("you", "crab")


@pytest.mark.parametrize("way", ["select", "click", "tap"])
def test_a_rival_and_a_paddle_are_picked_from_their_pictures(tour, way):
    beat(tour, 3)
    for label in ("Hammer", "Crab", "Play for gold"):
        getattr(tour, way)(label)
    playing = tour.screen.activity
    assert (playing.names[1], playing.match.rules.setup.left.name) == ("crab", "hammer")


def test_moving_the_focus_over_a_paddle_does_not_choose_it(tour):
    beat(tour, 3)
    tour.choose("Hammer")
    assert "Hammer" in tour.words()
    assert tour.screen.progress.paddle.name == "standard"


@pytest.mark.parametrize(("answer", "paddle"), [("ESCAPE", "standard"), ("ENTER", "wall")])
def test_a_paddle_is_offered_as_it_is_won(tour, answer, paddle):
    play_a_match(tour, "left")
    tour.press("ENTER")
    assert {"Wall", "Play with it", "Keep mine"} <= set(tour.words())
    tour.press(answer, "ENTER")
    assert tour.screen.activity.match.rules.setup.left.name == paddle


def test_a_paddle_stays_on_offer_through_a_restart_until_it_is_answered(tour):
    play_a_match(tour, "left")
    screens = []
    for _ in range(2):
        tour.restart()
        tour.select("Continue the Tour")
        screens.append(tour.showing)
        tour.press("ESCAPE")
    assert screens == ["Prize", "Tour"]


def test_the_finals_paddle_is_offered_before_the_ending(game):
    open_own_tour(game, 'rival = "crab"')
    play_a_match(game, "left")
    game.press("ENTER")
    game.select("Play with it")
    assert game.showing == "Ending"
    game.press("ENTER", "ENTER")
    assert game.screen.activity.match.rules.setup.left.name == "fan"


def test_a_defeat_tells_the_weakness_and_its_training_leads_back_to_the_rematch(game):
    Path("moth.toml").write_text('kind = "rival"\n[skill]\nweakness = "slow"')
    open_own_tour(game, 'rival = "moth.toml"')
    weakness = "It misjudges slow shots."
    assert weakness not in game.words()
    play_a_match(game, "right")
    assert {weakness, "From here, take the ball in the middle."} <= set(game.words())

    game.select("Train")
    play_out(game)
    assert not any(words.startswith("Next") for words in game.words())
    game.click("Back to the rematch")
    game.press("ENTER")
    assert (game.showing, game.screen.activity.match.score) == ("TourMatch", (0, 0))
    game.press("ESCAPE")
    game.click("Back to the Tour")
    assert weakness in game.words()


def test_a_rival_with_no_weakness_has_none_to_tell_or_train_for(game):
    Path("moth.toml").write_text('kind = "rival"')
    open_own_tour(game, 'rival = "moth.toml"')
    play_a_match(game, "right")
    assert [each.label for each in game.screen.layout.controls if "Train" in each.label] == []
    assert not any("misjudges" in words for words in game.words())


def test_the_stop_that_brings_pickups_in_says_so(game):
    open_own_tour(game, 'rival = "crab"\npickups = false', 'rival = "bat"', 'rival = "heron"')
    said = []
    for _ in range(3):
        said.append(any("pickups" in words for words in game.words()))
        play_a_match(game, "left")
        go_on(game)
    assert said == [False, True, False]


def test_each_lap_shows_its_own_arena_and_its_medals_can_be_bettered(game):
    open_own_tour(game, 'rival = "crab"\narena = "gates"\nsecond_arena = "vault"')
    for arena in ("Gates", "Vault"):
        assert f"{arena}, first to 5" in game.words()
        game.press("ENTER")
        win(game.screen.activity, loser_has=4)
        game.screen.pause()
        go_on(game)
        game.press("ESCAPE")  # from the ending

    for lap, name in enumerate(("First lap", "Second lap")):
        game.click("Laps and Tours")
        game.click(name)
        assert game.screen.focus.label == "Play for gold"
        play_a_match(game, "left")
        game.press("ENTER")
        assert (game.screen.lap, game.screen.progress.medal(lap, 0)) == (lap, "gold")


def test_a_new_tour_is_begun_and_the_old_one_taken_up_again(tour):
    beat(tour, 2)
    tour.select("Laps and Tours")
    tour.select("Begin a new Tour")
    assert rivals_on_offer(tour) == ["Tortoise"]
    tour.select("Laps and Tours")
    tour.select("Back to Tour 1")
    assert rivals_on_offer(tour) == ["Tortoise", "Crab", "Piston"]


def test_a_tour_that_the_last_release_saved_carries_on(game):
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(RELEASED / "records-2a946d6-tour.json", data_folder() / "records.json")
    game.restart()
    game.select("Continue the Tour")
    assert rivals_on_offer(game) == ["Tortoise", "Crab", "Piston", "Magpie"]
    game.press("ENTER")
    playing = game.screen.activity
    assert (playing.names[1], playing.match.rules.setup.left.name) == ("magpie", "hammer")
    assert playing.speed == 0.8
    end_match(game, "left")
    assert playing.progress.go.medals == ["gold", "silver", "bronze", "gold"]


def test_match_point_is_shown_in_a_tour_while_the_rival_speaks(game):
    open_own_tour(game, 'rival = "oracle"\narena = "vault"\npoints = 7')
    game.press("ENTER")
    warnings = []
    for score in ((3, 3), (4, 4)):  # a corner is worth 3
        game.screen.activity.match.score = score
        game.wait(0.1)
        warnings.append(game.words().count("MATCH POINT"))
    assert warnings == [0, 2]


def test_the_screen_follows_a_new_tour_that_another_copy_begins(tour):
    beat(tour, 2)
    TourProgress(start_the_game()).begin_again()
    tour.app.refresh()
    assert (rivals_on_offer(tour), tour.screen.number) == (["Tortoise"], 0)


def test_a_slower_game_is_offered_at_the_third_loss(tour):
    offered = []
    for _ in range(3):
        play_a_match(tour, "right")
        offered.append("A slower game" in tour.words())
    assert offered == [False, False, True]
    tour.select("A slower game")
    tour.select("Rematch")
    assert tour.screen.activity.speed == 0.8


def test_the_ending_saves_a_backup_and_leads_to_the_second_lap(tour):
    beat(tour, 7)
    play_a_match(tour, "left")
    go_on(tour)
    tour.select("Save a backup")
    assert len(list((data_folder() / "backups").iterdir())) == 1
    tour.select("On to the second lap")
    assert (tour.screen.lap, rivals_on_offer(tour)) == (1, ["Tortoise"])


def test_a_packs_tour_is_opened_from_its_card(game):
    shutil.copytree(ALPS, config_folder() / "alps")
    game.title.open_other_tours()
    game.wait(1)  # for the game to read the files
    game.tap("alps/ascent")
    assert game.app.screens[2].progress.tour.full_name == "alps/ascent"
