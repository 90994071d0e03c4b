"""The screens save at once, and show what another copy of the game has saved."""

from pong import Vec2
from pong.play.tour import TourGame, TourProgress
from pong.replay.library import Library
from tests.play.saving import start_the_game, win


def test_an_ending_that_was_missed_is_shown_once(game):
    progress = TourProgress(start_the_game())
    progress.note_lesson_done()
    win(TourGame(progress, 0, len(progress.stages) - 1))
    progress.choose_paddle(progress.paddle)  # or the final's prize would be offered first
    game.wait(0.3)
    shown = []
    for _ in range(2):
        game.title.open_tour()
        shown.append(type(game.screen).__name__)
        game.app.go_home()
    assert shown == ["EndingScreen", "TourScreen"]


def test_the_play_screen_shows_a_series_from_another_window_and_enter_goes_on_with_it(game):
    game.select("Play the computer")
    other = start_the_game()
    other.choices.choose_best_of(3)
    other.choices.count_game(other.choices.next_series(other.settings), "left")
    game.wait(0.3)
    assert "Go on with the series" in game.words()
    game.choose("Your paddle")
    game.select("Wall")
    game.press("ENTER")
    playing = game.screen.activity
    assert playing.series.wins == (1, 0)
    assert playing.match.rules.setup.left.name != "standard"


def test_interruptions_save_one_replay_of_a_match(game):
    game.play("human", "easy")
    while not game.screen.activity.match.balls:
        game.screen.activity.tick()
    game.screen.activity.tick()
    game.window.shell.interrupt()
    assert len(Library().files()) == 1
    game.app.checkpoint()
    game.app.go_home()
    assert len(Library().files()) == 1


def test_a_drawing_is_there_when_ramps_is_next_opened(game):
    game.title.open_ramps()
    game.drag(game.on_court(300, 500), game.on_court(400, 520))
    game.app.go_home()
    game.title.open_ramps()
    assert (game.screen.game.strokes[-1][-1] - Vec2(400, 520)).length < 2
