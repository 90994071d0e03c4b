import math
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import ImageChops

from pong.match.power_ups import POWER_UPS
from pong.storage.files import ASSETS
from pong.storage.records import Records
from pong.ui.kit.audio import pitch_of
from tests.helpers import ball
from tests.slow import slow

STEP = 700 / 120  # a paddle's travel in one tick


def white_spot(picture, region):
    """The centre of all that is ball-white in a region of the picture."""
    red, _, blue = picture.crop(region).split()
    white = ImageChops.darker(red, blue).point(lambda level: 255 if level > 225 else 0)
    left, top, right, bottom = white.getbbox()
    return region[0] + (left + right) / 2, region[1] + (top + bottom) / 2


def court_picture(game):
    """The court alone, at its own 1280 × 720."""
    picture = game.picture()
    return picture.resize((1280, 720), box=(*game.on_court(0, 0), *game.on_court(1280, 720)))


def finish(game):
    game.screen.activity.match.score = (6, 0)
    game.screen.activity.match.paddles[1].move_to(660)
    game.screen.activity.match.serve(
        ball(100, 330, -480, 0)
    )  # one return, which the still rival misses
    game.wait(4.6)


@pytest.mark.parametrize(("y", "rise"), [(330, 1), (390, -1)])
def test_a_hit_on_the_top_half_sends_the_ball_up_the_screen(game, y, rise):
    game.play().serve(ball(65, y, -480, 0))
    game.wait(0.5)  # at (638.65, -332.46) px/s
    assert white_spot(court_picture(game), (100, 20, 500, 670)) == pytest.approx(
        (384.3, y - rise * 166.2), abs=1.5
    )


@pytest.mark.parametrize("size", [(667, 375), (1600, 720), (960, 900)])
def test_the_ball_is_drawn_where_the_mouse_would_aim_at_it(game, size):
    game.play().serve(ball(296, 500, 480, 0))
    game.wait(1 / 120, fps=120)
    game.resize(*size)
    x, y = game.on_court(300, 500)
    region = tuple(map(round, (x - 40, y - 40, x + 40, y + 40)))
    assert white_spot(game.picture(), region) == pytest.approx((x, y), abs=1)
    game.point(x, y)
    assert game.app.devices.mouse_y == pytest.approx(500)


@pytest.mark.parametrize("seconds", [6, slow(20)])
def test_play_is_the_same_at_any_frame_rate(game, seconds):
    states = []
    for fps in (30, 60, 144):
        match = game.play("hard", "easy", accessibility__reduced_motion=True)
        game.wait(seconds, fps)
        states.append((match.tick, match.score, repr(match.balls), match.paddles[0].top))
    assert states[0][0] == 120 * seconds
    assert states[0] == states[1] == states[2]


@pytest.mark.parametrize("fps", [60, 75, 144])
def test_the_ball_moves_evenly_from_frame_to_frame(game, fps):
    game.play().serve(ball(300, 500, 480, 0))
    game.wait(3 / fps, fps)
    for frame in range(4, 30):
        game.wait(1 / fps, fps)
        ((_, (x, _)),) = game.screen.scene.balls()
        assert x == pytest.approx(300 + 480 * frame / fps)


def test_a_stall_does_not_fast_forward_and_game_speed_scales_time(game):
    match = game.play()
    game.window.on_update(5)
    assert match.tick == 12
    match = game.play(accessibility__game_speed=50)
    game.wait(1)
    assert match.tick == 60


def test_even_a_tap_moves_the_paddle_in_the_very_next_frame(game):
    game.play()
    before = court_picture(game).crop((30, 280, 70, 440))
    game.press("W")
    game.wait(1 / 120, fps=120)
    assert game.screen.activity.match.paddles[0].top == pytest.approx(300 - 24 / 127 * STEP)
    assert court_picture(game).crop((30, 280, 70, 440)) != before


def test_of_two_keys_the_later_wins_and_letting_go_of_it_resumes(game):
    paddle = game.play().paddles[0]
    tops = [300]
    for action, name in ((game.down, "W"), (game.down, "S"), (game.up, "S")):
        action(name)
        game.wait(0.1)
        tops.append(paddle.top)
    assert [later < sooner for sooner, later in pairwise(tops)] == [True, False, True]


def test_a_tap_moves_a_tenth_of_the_paddle_and_a_held_key_crosses_the_court(game):
    paddle = game.play().paddles[0]
    game.down("S")
    game.wait(11 / 120, fps=120)
    game.up("S")
    game.wait(0.1)
    assert paddle.top == pytest.approx(312, abs=0.5)
    paddle.move_to(60)
    game.down("S")
    game.wait(0.95, fps=120)  # 600 px take 0.86 s at full speed
    assert paddle.bottom == 720


@pytest.mark.parametrize(("rival", "moved"), [("easy", [True, False]), ("human", [False, True])])
def test_the_arrows_are_a_lone_players_or_else_the_right_players(game, rival, moved):
    match = game.play("human", rival)
    game.down("UP")
    game.wait(0.1)
    assert [paddle.top < 290 for paddle in match.paddles] == moved


def test_the_mouse_is_held_to_the_paddles_speed(game):
    paddle = game.play("human", "easy").paddles[0]
    game.point(*game.on_court(500, 600))
    game.wait(0.1)
    assert paddle.centre_y == pytest.approx(430)
    game.wait(0.5)
    assert paddle.centre_y == pytest.approx(600, abs=0.03)


def test_losing_focus_pauses_and_lets_go_of_keys(game):
    match = game.play()
    game.down("W")
    game.window.on_deactivate()
    game.wait(1)
    assert (game.showing, match.tick) == ("Pause", 0)
    game.press("P")
    game.wait(0.1)
    assert match.paddles[0].top == 300
    game.down("W")
    game.wait(0.1)
    assert match.paddles[0].top < 290


def test_paused_it_steps_a_tick_and_idles(game):
    match = game.play()
    game.wait(0.1)
    assert game.window.interval < 1 / 60
    game.press("ESCAPE", "PERIOD", "PERIOD")
    game.wait(1)
    assert (match.tick, game.window.interval) == (14, 0.1)
    assert "Resume" not in game.words()  # the menu is out of the way
    game.press("ESCAPE")
    game.wait(0.1)
    assert match.tick == 26


def test_the_overlay_draws_the_predicted_path(game):
    game.play().serve(ball(700, 250, 480, 0))
    game.wait(0.1)
    plain = court_picture(game).getpixel((1000, 250))
    game.press("F3")
    assert sum(court_picture(game).getpixel((1000, 250))) > sum(plain) + 50


def test_the_result_keeps_records_and_one_key_is_a_rematch(game):
    game.play()
    finish(game)
    game.see_the_result()
    assert game.showing == "Result"
    assert Records().best == {"longest_rally": 1, "fastest_shot": 720}
    game.draw()
    game.press("ENTER")
    assert (game.showing, game.screen.activity.match.score) == ("LocalMatch", (0, 0))


def test_the_replay_is_slow_reaches_the_goal_and_changes_nothing(game):
    match = game.play()
    finish(game)
    game.see_the_result()
    game.press("R")
    playhead = game.screen.playhead
    serve = playhead.tick
    game.wait(1)
    assert playhead.tick == serve + 48
    game.wait(20)
    assert (playhead.scene.view.winner, game.showing, match.score) == ("left", "Result", (7, 0))


def test_reduced_motion_has_no_shake_or_sparks(game):
    edges = []
    for calm in (False, True):
        game.play(accessibility__reduced_motion=calm).serve(
            ball(1, 600, -480, 0), ball(600, 300, 480, 0)
        )
        before = court_picture(game).crop((0, 680, 200, 720))
        game.wait(0.1)
        edges.append(court_picture(game).crop((0, 680, 200, 720)) == before)
    assert edges == [False, True]


def test_saving_in_an_editor_takes_effect_within_a_second(game):
    match = game.play()
    Path("settings.toml").write_text("[deflection]\ncone_degrees = 20\n[paddle]\nlength = 200")
    game.wait(0.6)
    assert (match.paddles[0].deflection.cone_degrees, match.paddles[0].length) == (20, 120)
    assert "From the next hit: cone. From the next match: paddle length." in game.app.notices.text
    assert game.play().paddles[0].length == 200


def test_a_broken_file_shows_its_error_for_as_long_as_it_is_broken(game):
    game.title.open_lab()
    game.wait(0.2)
    plain = game.picture()
    Path("settings.toml").write_text("[ball]\nradius = [bold]")
    game.wait(20, fps=10)
    assert game.picture() != plain
    Path("settings.toml").write_text("")
    game.wait(1)
    assert game.picture() == plain


def test_events_are_heard_and_the_contact_point_picks_the_note(game, monkeypatch):
    heard = []
    monkeypatch.setattr(
        game.app.audio, "play", lambda name, x=None, pitch=1: heard.append((name, pitch))
    )
    game.play().serve(ball(100, 330, -480, 0))
    game.screen.activity.match.paddles[1].move_to(660)
    game.wait(2.05)
    assert heard[:3] == [("hit", pytest.approx(2 ** (7 / 12))), ("wall", 1), ("point", 1)]
    notes = {round(12 * math.log2(pitch_of(step / 50))) % 12 for step in range(-50, 51)}
    assert notes == {0, 2, 4, 7, 9}  # a pentatonic scale


def test_volume_and_mute_reach_the_player(game, monkeypatch):
    game.app.audio.start()
    volumes = []
    monkeypatch.setattr("arcade.Sound.play", lambda _, volume, *__, **___: volumes.append(volume))
    game.app.change({"sound.volume": 50})
    game.app.audio.play("hit")
    game.press("M")
    game.app.audio.play("point")
    assert volumes == [0.25]


@pytest.mark.parametrize("place", ["icons/{}.png", "sounds/{}.wav"])
def test_every_power_up_has_its_own_icon_and_sound(place):
    assert len({(ASSETS / place.format(kind)).read_bytes() for kind in POWER_UPS}) == 6


def test_a_paddle_key_still_held_does_not_run_through_the_result_menu(game):
    game.play("human", "human")
    game.down("DOWN")
    finish(game)
    game.see_the_result()
    focused = set()
    for _ in range(30):
        game.wait(1 / 60)
        focused.add(game.screen.focus.label)
    assert focused == {"Rematch"}


def test_focus_that_comes_straight_back_is_no_reason_to_pause(game):
    game.play()
    game.window.on_deactivate()
    game.window.on_activate()
    game.wait(0.1)
    assert game.showing == "LocalMatch"
