"""The Tour's screens: the lesson, the ladder, the result and the ending."""

import shutil
from pathlib import Path

import pytest

from pong.storage.files import config_folder, data_folder
from tests.ui.scenes.tour import beat, end_match

ALPS = Path(__file__).parents[2] / "examples" / "alps"


@pytest.fixture
def tour(game):
    """The game at the Tour's first rival."""
    game.title.open_tour()
    game.screen.leave()
    return game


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
        tour.click("Change paddle, or train")
    else:
        tour.press("ESCAPE")
        tour.click("Back to the Tour")
    assert rivals_on_offer(tour) == ["Tortoise", "Crab"]
    tour.press("ENTER")
    assert tour.screen.activity.names == ("you", "crab")


@pytest.mark.parametrize("way", ["select", "click", "tap"])
def test_a_rival_and_a_paddle_are_picked_from_their_pictures(tour, way):
    beat(tour, 3)
    for label in ("Hammer", "Crab", "Play a match"):
        getattr(tour, way)(label)
    playing = tour.screen.activity
    assert (playing.names[1], playing.match.rules.setup.left.name) == ("crab", "hammer")


def test_moving_the_focus_over_a_paddle_does_not_choose_it(tour):
    beat(tour, 3)
    tour.choose("Hammer")
    assert "Hammer" in tour.words()
    assert tour.screen.progress.paddle.name == "standard"


@pytest.mark.parametrize(
    ("answer", "paddle"), [("Go on", "standard"), ("Go on with its paddle", "wall")]
)
def test_a_paddle_is_offered_as_it_is_won(tour, answer, paddle):
    play_a_match(tour, "left")
    tour.select(answer)
    tour.press("ENTER")
    assert tour.screen.activity.match.rules.setup.left.name == paddle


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
    tour.press("ENTER")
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
