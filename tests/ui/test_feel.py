import pytest

from pong.ui.court.feel import _is_winning_ball
from pong.ui.court.flourishes import miss_in_words
from tests.helpers import ball
from tests.match.helpers import match_among


def test_play_resumes_with_a_count_in_and_the_court_in_view(game):
    match = game.play()
    match.serve(ball(300, 500, 480, 0))
    game.wait(0.1)
    game.press("ESCAPE", "ESCAPE")
    game.wait(1.1)
    assert (game.showing, match.tick) == ("LocalMatch", 12)
    assert min(game.picture().getpixel(tuple(game.on_court(348, 500)))) > 225
    game.wait(0.3)
    assert match.tick > 12


@pytest.mark.parametrize("stray", ["S", "W", "DOWN", "UP"])
def test_no_stray_key_and_enter_wipes_a_paused_match(game, stray):
    match = game.play()
    match.score = (3, 2)
    screen = game.screen
    game.press("ESCAPE", stray, "ENTER")
    assert (screen in game.app.screens, match.score) == (True, (3, 2))
    assert (game.screen is screen) == (stray in "SW")


def test_starting_again_asks_first(game):
    game.play().score = (3, 2)
    game.press("ESCAPE")
    game.select("Start again")
    game.select("Start again")
    assert game.screen.activity.match.score == (0, 0)


@pytest.mark.parametrize(
    ("y", "calm", "held"), [(305, False, True), (305, True, False), (350, False, False)]
)
def test_a_tip_shot_stops_the_picture_for_a_moment(game, y, calm, held):
    match = game.play(accessibility__reduced_motion=calm)
    match.serve(ball(70, y, -480, 0))
    game.wait(0.5)
    assert match.tick == (52 if held else 60)  # 60 ms is four frames, of two ticks each


def test_the_winning_point_slows_down_and_no_other_does(game):
    ticks = []
    for score in ((0, 5), (0, 6)):
        match = game.play()
        match.score = score
        match.serve(ball(55, 100, -480, 0))
        game.wait(0.1)
        ticks.append(match.tick)
    assert ticks == [12, pytest.approx(2 + 10 * 0.2, abs=1)]


def test_no_effect_changes_the_match(game):
    checksums = set()
    for calm in (False, True):
        match = game.play(
            "expert", "normal", accessibility__reduced_motion=calm, match__points_to_win=1
        )
        while match.winner is None:
            game.wait(1, fps=20)
        checksums.add(match.checksum())
    assert len(checksums) == 1


@pytest.mark.parametrize(
    ("gap", "words"),
    [(3, "a whisker"), (20, "a ball's width"), (54, "3 ball widths"), (300, "out of reach")],
)
def test_a_miss_is_measured_in_balls(gap, words):
    assert miss_in_words(gap, radius=9).endswith(words)


def test_billiards_asks_before_a_new_rack_and_keeps_the_power_in_a_pause(game):
    game.title.open_billiards()
    table = game.screen
    game.window.on_mouse_press(900, 354, 1, 0)
    game.press("ESCAPE", "ESCAPE")
    assert table.power == 1
    game.press("SPACE", "TAB", "ENTER")
    assert (game.screen, table.game.shots, table.game.rack) == (table, 1, 15)


@pytest.mark.parametrize(("y", "wins"), [(50, True), (200, False)])
def test_only_a_ball_that_will_win_is_slowed_on_its_way_into_a_zone(y, wins):
    match = match_among(goal=[{"top": 0, "bottom": 100, "points": 3}])
    match.score = (match.rules.points_to_win - 3, 0)
    match.serve(ball(1260, y, 480, 0))
    assert _is_winning_ball(match.view()) == wins
