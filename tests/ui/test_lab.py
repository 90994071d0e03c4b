import os
from pathlib import Path

import pytest

from pong import Ball, DeflectionSettings, Hit, Settings, Vec2, deflect, load_settings
from pong.players.user_code import Source
from pong.settings.values import differences
from pong.storage.packs import own_folder
from pong.ui.court.maths import working
from pong.ui.kit.pointers import MOUSE
from pong.ui.reloader import LiveRule
from pong.ui.screens.lab.plots import ANGLE, Plot
from pong.ui.screens.lab.stage import ray
from tests.ui.test_gamepads import FakePad


@pytest.fixture
def lab(game):
    game.title.open_lab()
    game.draw()
    return game.screen


def cone(game):
    return game.app.draft.settings.deflection.cone_degrees


def on_plot(game, label, offset, value):
    """Return where an offset and a value are on a curve's plot, in CSS px."""
    return game.in_pixels(game.control(label).plot.at(offset, value))


def serve_to_the_tip(match):
    match.serve(Ball(Vec2(80, match.paddles[0].top + 12), Vec2(-480, 0)))  # an offset of 0.8


def test_the_working_shows_each_step_and_the_clamp():
    settings = DeflectionSettings(base_speed=400, cone_degrees=178)
    incoming = Vec2(-400, 0)
    steps = working(Hit(0.2, incoming, 0, settings), deflect(0.2, incoming, settings))
    assert [step.result for step in steps] == [
        "+17.8°",
        "×1.00  clamped from 0.60",
        "(380.9, 122.3)",
        "(380.9, −122.3) px/s",
    ]


def test_the_labs_ball_moves_by_drag_and_by_key(game, lab):
    close_up = game.control("Close-up")
    middle = close_up.rect.centre
    a_quarter_down = middle + Vec2(0, close_up.paddle_length / 4)
    game.drag(game.in_pixels(middle), game.in_pixels(a_quarter_down))
    assert lab.bench.shot.offset == pytest.approx(-0.5)
    assert "−27.5°" in game.words()
    game.down("W")
    game.wait(3)
    assert (lab.bench.shot.offset, game.screen.focus.label) == (1, "Cone")


def test_the_lab_tunes_by_key_and_mouse_and_starts_a_match(game, lab):
    game.press("RIGHT", "RIGHT")
    x, y = game.place_of("Least scale")
    game.drag((x, y), (1279, y))
    game.select("Play a match")
    game.select("Keep them in your settings")
    expected = DeflectionSettings(cone_degrees=114, min_scale=10, max_scale=10)
    assert game.screen.activity.match.paddles[0].deflection == expected


def test_save_as_a_paddle_by_keys_saves_and_starts_no_match(game, lab):
    game.select("Save as a paddle")
    game.type("Pin")
    game.press("ENTER")
    assert game.showing == "Lab"
    assert [path.name for path in own_folder("paddle").glob("*.toml")] == ["pin.toml"]


def test_a_finger_shapes_a_curve_undoes_it_and_keeps_it_on_a_phone(game, lab):
    game.resize(667, 375)
    game.tap("Curves")
    near_the_middle_point = on_plot(game, "Speed curve", 0.5, 1.5) + Vec2(20, 20)
    game.swipe(near_the_middle_point, on_plot(game, "Speed curve", 0.9, 2.7))
    shaped = (0, 0.25, 0.9, 0.75, 1)
    game.wait(0.05)
    game.tap("Undo")
    assert not game.app.draft.has_changes
    game.tap("Redo")
    game.tap("Keep")
    assert load_settings().deflection.scale_curve == shaped


def test_a_thumb_steers_the_rally_from_behind_the_paddle_while_another_tunes(game, lab):
    game.resize(667, 375)
    game.tap("Rally")
    game.tap("Start")
    thumb = game.on_court(0, 180) - Vec2(40, 0)
    assert thumb.x > 0
    game.window.shell.pointer_down(1, thumb)
    x, y = game.place_of("Cone")
    game.swipe((x, y), (666, y))
    game.wait(0.5)
    paddle = lab.rally.activity.match.paddles[0]
    assert (paddle.centre_y, paddle.deflection.cone_degrees) == (pytest.approx(180, abs=1), 178)
    game.tap("Curves")
    assert lab.rally.is_paused


def test_only_models_that_use_it_offer_the_incoming_angle(game):
    game.select("Lab")
    offered = []
    for _ in range(4):
        offered.append("Incoming angle" in [row.label for row in game.screen.layout.controls])
        game.draw()
        game.choose("Model")
        game.press("RIGHT")
    assert offered == [False, True, False, True]


def test_a_preset_in_the_lab_is_saved_only_on_request(game):
    game.select("Lab")
    game.choose("Preset")
    game.press("RIGHT", "RIGHT", "RIGHT")
    assert (game.app.draft.settings.deflection.cone_degrees, load_settings()) == (20, Settings())
    game.press("^S")
    assert differences(Settings(), load_settings()) == {"deflection.cone_degrees": 20}
    assert str(game.app.store.path) in game.app.notices.text


def test_from_the_pause_menu_the_lab_tunes_the_match_in_hand(game):
    match = game.play()
    game.press("ESCAPE")
    game.select("Deflection lab")
    game.press("RIGHT", "^ENTER", "ENTER")
    game.wait(0.1)
    assert game.screen.activity.match is match
    assert match.paddles[0].deflection.cone_degrees == 112


def test_a_curve_is_dragged_on_its_plot_or_moved_by_key(game, lab):
    game.choose("Curves")
    game.drag(on_plot(game, "Speed curve", 0.5, 1.5), on_plot(game, "Speed curve", 0.6, 2.7))
    game.choose("Angle curve")
    game.press("RIGHT", "ENTER", "LEFT")
    tuning = game.app.draft.settings.deflection
    assert tuning.scale_curve == (0, 0.25, 0.9, 0.75, 1)
    assert tuning.angle_curve == (0, 0.27, 0.48, 0.75, 1)
    game.press("DOWN", "DOWN")  # past the other curve, to the rows
    game.choose("Curve points")
    game.press("RIGHT", "^S")
    assert load_settings().deflection.scale_curve[3:6] == (0.575, 0.9, 0.825)


def test_leaving_a_preset_brings_back_the_players_own_values(game, lab):
    game.app.draft.change({"deflection.cone_degrees": 70, "deflection.max_scale": 5})
    mine = game.app.draft.settings
    game.choose("Preset")
    game.press("RIGHT", "RIGHT", "RIGHT")
    assert cone(game) == 20
    game.press("LEFT", "LEFT", "LEFT")
    assert game.app.draft.settings == mine


def test_a_drag_is_undone_as_one_step_and_a_preset_as_another(game, lab):
    start = game.place_of("Cone")
    game.window.shell.pointer_down(MOUSE, start)
    for x in (start.x + 20, start.x + 80, 1279):
        game.point(x, start.y)
        game.wait(0.05)
    game.window.shell.pointer_up(MOUSE, Vec2(1279, start.y))
    game.choose("Preset")
    game.press("LEFT", "^ENTER", "ENTER")  # keep it, go off to a match, and come back
    game.title.open_lab()
    seen = []
    for keys in ("^Z", "^Z", "^Z", "^Y", "^Y"):
        game.press(keys)
        seen.append((cone(game), game.app.draft.preset))
    assert seen == [(178, None), (110, None), (110, None), (178, None), (120, None)]


def test_undo_names_the_change_that_it_takes_back_in_the_other_tuning(game, lab):
    game.press("TAB", "RIGHT", "TAB", "^Z")
    assert (game.app.notices.text, cone(game)) == ("Undo in B: cone", 110)


def test_friends_who_play_from_the_lab_keep_their_names(game):
    game.app.choices.choose_opponent("friend")
    game.app.choices.choose_name("left", "Ada")
    game.app.choices.choose_name("right", "Bo")
    game.title.open_lab()
    game.select("Play a friend")
    assert {"Ada", "Bo"} <= set(game.words())


def test_one_key_flips_between_two_tunings_and_both_are_plotted(game, lab):
    game.press("TAB", *["LEFT"] * 40)
    game.wait(0.2)
    assert (game.app.draft.letter, cone(game)) == ("B", 30)
    game.click("Curves")
    game.wait(0.2)
    x, y = on_plot(game, "Angle curve", 0.9, 49.5)
    red, _, blue = game.picture().getpixel((int(x), int(y)))
    assert red > blue + 50  # A's line, in orange
    game.press("TAB")
    assert (game.app.draft.letter, cone(game)) == ("A", 110)


@pytest.mark.parametrize(
    ("answer", "in_settings", "saved"),
    [
        ("Keep them in your settings", 112, []),
        ("Save them as a paddle", 110, ["pin.toml"]),
        ("Discard them", 110, []),
    ],
)
def test_leaving_with_changes_asks_what_to_do_with_them(game, lab, answer, in_settings, saved):
    game.press("RIGHT", "ESCAPE")
    assert (game.showing, game.app.settings) == ("KeepChanges", Settings())
    game.select(answer)
    if saved:
        game.type("Pin")
        game.press("ENTER")
    assert (game.showing, game.app.draft.has_changes) == ("Title", False)
    assert load_settings().deflection.cone_degrees == in_settings
    assert [path.name for path in own_folder("paddle").glob("*.toml")] == saved


def test_quitting_with_changes_asks_once_and_escape_goes_back_to_them(game, lab):
    game.press("RIGHT")
    game.window.on_close()
    game.window.on_close()
    assert game.showing == "KeepChanges"
    game.press("ESCAPE")
    assert (game.showing, cone(game)) == ("Lab", 112)


def test_the_lab_opens_the_left_paddle_and_then_any_other(game):
    game.app.change({"paddle.left": "fan"})
    game.title.open_lab()
    assert "Fan" in game.words()
    assert game.screen.bench.shot_at(1).angle_degrees == 70
    game.choose("Paddle")
    game.press("LEFT", "LEFT")
    assert game.screen.bench.shot_at(1).angle_degrees == 55


def test_a_ray_grows_with_its_own_speed_and_no_other():
    assert ray(Vec2(480, 0)).x < ray(Vec2(1440, 0)).x < ray(Vec2(3648, 0)).x


def test_in_a_rally_the_arrows_tune_and_the_next_hit_shows_it(game, lab):
    game.press("R")
    match = lab.rally.activity.match
    game.choose("Base speed")
    game.down("UP")
    game.wait(0.1)
    game.up("UP")
    assert match.paddles[0].centre_y == 360
    game.press(*["LEFT"] * 5)
    serve_to_the_tip(match)
    game.wait(0.1)
    assert lab.rally.last_return.shot.angle_degrees == pytest.approx(0.8 * 50)
    game.down("W")
    game.wait(0.3)
    assert (match.paddles[0].centre_y < 330, game.screen.focus.label) == (True, "Cone")
    game.up("W")
    game.point(*game.on_court(300, 180))
    game.wait(0.5)
    assert match.paddles[0].centre_y == pytest.approx(180, abs=1)
    game.draw()


def test_a_gamepad_plays_the_rally_and_tunes_while_it_is_paused(game, lab):
    pad = FakePad(game)
    pad.tap("start")
    pad.axes["lefty"].value = 100
    game.wait(0.1)
    pad.axes["lefty"].value = 0
    match = lab.rally.activity.match
    assert (match.paddles[0].centre_y, game.screen.focus.label) == (pytest.approx(430), "Cone")
    pad.tap("a")
    pad.axes["leftx"].value = 100
    game.wait(0.1)
    assert (cone(game), match.tick) == (112, 12)


def test_a_gamepads_a_fires_on_a_slider_and_presses_a_button(game, lab):
    pad = FakePad(game)
    pad.tap("a")
    assert len(lab.bench.world.balls) == 1
    game.choose("Save as a paddle")
    pad.tap("a")
    assert (game.showing, len(lab.bench.world.balls)) == ("Typing", 1)


def write_rule(body):
    path = Path("mine.py")
    before = path.stat().st_mtime if path.exists() else 1e9
    path.write_text(f"def mine(hit):\n    {body}\n")
    os.utime(path, (before + 2, before + 2))
    return Source(path, "mine")


def lower_half_of_angle_plot(game):
    """Return a picture of the plot for the paddle's lower half, which is clear of the marker."""
    plots = [box for box in game.screen.layout.root.walk() if isinstance(box, Plot)]
    [area] = [plot.area for plot in plots if plot.quantity is ANGLE]
    corners = (
        *game.in_pixels((area.left, area.top)),
        *game.in_pixels((area.centre.x, area.bottom)),
    )
    return game.picture().crop(corners)


def test_the_lab_follows_a_rules_file_through_its_mistakes(game):
    game.app.rule = rule = LiveRule(write_rule("return 100 * hit.offset, 0.5"))
    game.title.open_lab()
    bench = game.screen.bench
    game.click("Curves")
    first = lower_half_of_angle_plot(game)
    angle, scale, *_ = working(bench.hit, bench.shot, rule)
    assert (angle[1:3], scale.result) == (("from mine()", "+60.0°"), "×1.00  clamped from 0.50")

    early = bench.shot
    for body in ("return (", "return 1 / hit.offset, 1"):
        write_rule(body)
        for _ in range(2):
            game.wait(0.6)
            game.draw()
        assert game.app.notices.text.startswith("mine.py, line 2: ")
        assert working(bench.hit, bench.shot, rule)[0][1:3] == ("+0.60 × 55°", "+33.0°")
        assert working(bench.hit, early, rule)[0][1:3] == ("as it was then", "+60.0°")

    write_rule("return 10, 1e300 if hit.offset > 0 else 1")
    game.wait(0.6)
    game.press("SPACE")
    game.wait(0.1)
    assert lower_half_of_angle_plot(game) != first
    assert (bench.shot.angle_degrees, rule.problem) == (10, "")


def test_a_rule_that_fails_pauses_the_match_once_and_can_be_mended(game):
    game.app.rule = LiveRule(write_rule("return None"))
    match = game.play()
    serve_to_the_tip(match)
    game.wait(0.3)
    assert (game.showing, "mine.py, line 1" in game.app.notices.text) == ("Pause", True)
    game.press("ESCAPE")
    game.wait(1.5)
    assert game.showing == "LocalMatch"
    write_rule("return 0, 2")
    game.wait(0.6)
    serve_to_the_tip(match)
    game.wait(0.1)
    assert match.balls[0].velocity == (960, 0)
