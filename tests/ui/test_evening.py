"""What a newcomer, or two friends, run into in an evening."""

from pathlib import Path

import pytest

from pong.ui.screens.setup import SetupScreen
from tests.helpers import ball


def set_up(game, opponent="friend", **choices):
    for name, value in (choices | {"opponent": opponent}).items():
        game.app.choices.file.change(
            lambda file, name=name, value=value: setattr(file, name, value)
        )
    game.app.go_home(then=SetupScreen(game.app, for_two=opponent == "friend"))


def win(game):
    match = game.screen.activity.match
    match.score = (6, 0)
    match.serve(ball(1275, 200, 480, 0))
    game.see_the_result()
    game.wait(game.screen.deaf_seconds + 0.1, fps=10)


def shows(game, words):
    return any(words in text for text in game.words())


def test_set_up_shows_a_tuning_and_one_key_goes_back_to_standard(game):
    game.app.change({"deflection.max_scale": 8.7})
    set_up(game, "easy")
    assert shows(game, "8.7")
    game.press("DELETE", "ENTER")
    assert game.screen.activity.badges == set()


def test_stepping_through_the_rules_keeps_the_arena(game):
    set_up(game, "easy")
    game.choose("Arena")
    game.select("Pinball")
    game.choose("Options")
    game.choose("Rules")
    game.press("RIGHT", "LEFT", "ENTER")
    assert game.screen.activity.match.rules.arena == "pinball"


def test_a_name_is_typed_with_no_enter_first(game):
    set_up(game)
    game.choose("Left player")
    for letter in "Sam":
        game.press(letter.upper())
        game.type(letter)
    game.press("ENTER")
    assert (game.app.choices.names[0], game.app.settings.sound.muted) == ("Sam", False)


def test_a_series_survives_practice_and_quitting(game):
    set_up(game, "easy", best_of=5)
    game.press("ENTER")
    win(game)
    game.select(next(row.label for row in game.screen.layout.controls if "Practise" in row.label))
    game.press("ESCAPE")
    game.select("Back")
    game.click("Next game")
    win(game)
    game.restart()
    game.select("Play the computer")
    game.select("Go on with the series")
    assert game.screen.activity.series.tally == "Games 2 – 0, best of 5"


def test_friends_get_ready_keep_their_sides_and_the_loser_picks_the_arena(game):
    set_up(game, names=("Ada", "Bo"))
    game.choose("Options")
    game.choose("Longer paddle")
    game.press("RIGHT", "ENTER")
    for key in ("W", "UP"):
        assert game.showing == "Ready"
        game.down(key)
        game.wait(0.05)
        game.up(key)
    win(game)
    assert (game.screen.advice, shows(game, "Head to head 1 – 0")) == ("", True)
    game.choose("Bo picks the arena")
    game.press("RIGHT")
    game.select("Rematch")
    game.press("ENTER")
    activity = game.screen.activity
    assert (activity.names, activity.match.rules.arena) == (("Ada", "Bo"), "pillars")


def test_the_maths_says_at_once_that_it_marks_the_result(game):
    game.play("human", "easy").serve(ball(640, 360, 480, 0))
    game.press("F3")
    game.wait(0.05)
    assert shows(game, "badge")


def test_after_a_pause_the_paddle_does_not_run_to_the_pointer(game):
    match = game.play("human", "easy")
    match.serve(ball(640, 360, 100, 0))
    game.point(*game.on_court(640, 600))
    game.wait(0.5)
    before = match.paddles[0].centre_y
    game.press("ESCAPE")
    x, y = game.place_of("Resume")
    game.drag((x, y))
    assert not game.screen.hides_pointer
    game.point(x, y + 1)
    game.wait(2)
    assert match.paddles[0].centre_y == pytest.approx(before, abs=5)
    assert before == pytest.approx(600, abs=5)


def test_a_dropped_arena_is_played_and_redrawn_on_save_and_a_bad_save_is_told(game):
    path = Path("mine.toml")
    text = 'kind = "arena"\n[[bumper]]\nstart = [400, {}]'
    path.write_text(text.format(100))
    game.window.shell.drop(path)
    game.select("Play")
    for typed, y in (("80", 80), ("'high'", 80)):
        path.write_text(text.format(typed))
        game.wait(0.7)
        assert {bumper.start.y for bumper in game.screen.scene.view.bumpers} == {y}
    assert shows(game, "bumper[1].start")
