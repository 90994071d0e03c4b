"""What a match shows around its court, and the screens before and after it."""

from pathlib import Path

import pytest

from pong import Vec2
from pong.match.view import BumperView
from pong.play.series import Series
from pong.ui.court.scene import place_of_count
from pong.ui.screens.match import start_match
from tests.helpers import ball
from tests.play.saving import play_until

FRIENDS = (("human", "human"), ("Ada", "Bo"))


def words_over_the_court(game):
    game.draw()
    court = game.screen.court_box.rect
    return [text for text, rect in game.window.shell.canvas.texts if rect.overlaps(court)]


def win(game):
    match = game.screen.activity.match
    match.score = (6, 0)
    match.serve(ball(1275, 100, 480, 0))
    game.see_the_result()


def test_the_names_the_stakes_and_the_timers_are_clear_of_the_court(game):
    match = game.play("human", "crab")
    match.score = (6, 0)
    match.serve(ball(640, 360, 100, 0))
    match.grant("wide_cone", "left", match.balls[0])
    game.wait(1.1)  # for the pickup's own label to go
    assert {"YOU", "CRAB", "MATCH POINT", "WIDE CONE"} <= set(game.words())
    assert words_over_the_court(game) == []


def test_the_lesson_has_its_words_above_the_court(game):
    game.title.open_tour()
    lesson = game.screen.activity
    machine = lesson.mode

    def expect(words, until, paddle_y):
        play_until(lesson, until, lambda: paddle_y)
        game.screen.refresh()
        assert words in game.words()
        assert words_over_the_court(game) == []

    # The first ball comes to y = 250 and the second to 240. A block goes back at ×1.
    expect("Put the green mark on the ring", lambda: machine.in_play, 600)
    expect("It needed the green mark", lambda: machine.current.hit is False, 600)
    expect("Hit the target with no wall", lambda: machine.current.offset is not None, 250)
    expect("Put the green mark on the ring", lambda: len(machine.attempts) == 3, 240)
    expect("Speed gate ×1.7, yours ×1.0", lambda: machine.current.offset is not None, 240)


def test_a_newcomer_is_told_how_to_steer_before_the_serve_and_after_a_miss(game):
    match = game.play("human", "tortoise")
    assert game.screen.caption()[0].startswith("W / S")
    match.serve(ball(5, 100, -480, 0))
    game.wait(0.3)
    assert match.score == (0, 1)
    assert game.screen.caption()[0].startswith("W / S")


def test_a_player_who_has_finished_a_game_is_greeted_by_the_rival(game):
    game.play("human", "tortoise")
    win(game)
    game.play("human", "tortoise")
    assert game.screen.caption()[0] == "“No hurry. It all comes back.”"


def test_help_lasts_until_the_first_return_and_by_touch_names_no_key(game):
    match = game.play("human", "easy")
    game.use_touch()
    help_line = "Slide a thumb beside your paddle  ·  The tips hit hardest  ·  First to 7"
    assert game.screen.caption()[0] == help_line
    match.serve(ball(70, 360, -480, 0))
    game.wait(0.1)
    assert game.screen.caption()[0] == ""


@pytest.mark.parametrize("shows_maths", [False, True])
def test_a_hit_does_not_lay_the_screen_out_again(game, shows_maths):
    match = game.play()
    game.screen.activity.shows_maths = shows_maths
    match.serve(ball(70, 360, -480, 0))
    game.wait(0.1)
    layout = game.screen.layout
    game.wait(2.6)  # 1160 px at a little over 480 px/s
    assert (game.screen.scene.view.rally, game.screen.layout) == (2, layout)


def test_a_notice_leaves_the_maths_in_view(game):
    game.play().serve(ball(70, 330, -480, 0))
    game.press("F3")
    Path("settings.toml").write_text("[deflection]\ncone_degrees = 20")
    game.wait(0.6)
    words = " ".join(game.words())
    assert "From the next hit: cone." in words
    assert "flip y" in words


def test_the_count_steps_aside_from_a_post(game):
    view = game.play().view()
    assert place_of_count(view) == (640, 298)
    post = BumperView(Vec2(640, 280), Vec2(640, 320), 12)
    assert place_of_count(view._replace(bumpers=(post,))) == (640, 422)


def test_a_friend_gets_ready_while_the_other_holds_a_finger_down(game):
    start_match(game.app, Series(*FRIENDS))
    game.window.shell.pointer_down(0, Vec2(200, 400))
    game.wait(0.1)
    assert game.showing == "Ready"
    game.swipe((1000, 400), pointer=1)
    game.wait(0.1)
    assert game.showing == "LocalMatch"


def test_a_late_tap_of_a_paddle_key_leaves_the_focus_on_rematch(game):
    game.play()
    win(game)
    game.press("UP")
    assert game.screen.focus.label == "Rematch"
    game.wait(0.7)
    game.press("DOWN")
    assert game.screen.focus.label != "Rematch"


@pytest.mark.parametrize(("right", "opener"), [("easy", "one"), ("human", "two")])
def test_change_set_up_opens_it_for_as_many_players(game, monkeypatch, right, opener):
    opened = []
    monkeypatch.setattr(game.title, f"open_match_for_{opener}", lambda: opened.append(opener))
    game.play("human", right)
    win(game)
    game.click("Change set-up")
    assert opened == [opener]


def test_the_notice_says_when_the_chosen_rules_hide_a_change(game):
    game.app.choices.choose_preset("default")
    Path("settings.toml").write_text("[deflection]\ncone_degrees = 20\n[sound]\nvolume = 10")
    game.wait(0.6)
    assert "Not in your chosen match, which has its own rules: cone." in game.app.notices.text
    assert "Now: volume." in game.app.notices.text


def test_the_notice_says_that_the_tour_does_not_use_a_change(game):
    game.title.open_tour()
    game.press("ESCAPE")
    game.select("Skip the lesson")
    Path("settings.toml").write_text("[deflection]\ncone_degrees = 20")
    game.wait(0.6)
    assert "Only outside the Tour: cone." in game.app.notices.text


def test_the_loser_picks_the_arena_for_the_rematch(game):
    start_match(game.app, Series(*FRIENDS))
    game.press("ENTER")
    win(game)
    game.wait(0.7)
    game.choose("Bo picks the arena")
    game.press("RIGHT")
    game.click("Rematch")
    assert game.showing == "Ready"
    game.press("ENTER")
    assert game.screen.activity.match.rules.arena == "pillars"
