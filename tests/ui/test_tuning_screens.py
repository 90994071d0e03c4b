from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Settings, load_settings
from pong.physics.vector import Vec2
from pong.settings.keys import NAMED_KEYS, is_key_name
from pong.settings.schema import SCHEMA
from pong.settings.values import differences
from pong.storage.files import config_folder
from pong.ui.host.keyboard import name_of, symbol_of
from pong.ui.kit.pointers import MOUSE


def open_page(game, page):
    game.title.open_settings()
    game.click(page)
    game.wait(1 / 60)


PAGES = ("Deflection", "Match", "Power-ups", "Comfort", "Controls", "Other")


def change_and_reset_each_setting(game, pages):
    """Work each control on these pages, and return the keys of the settings that changed."""
    reached = set()
    for page in pages:
        open_page(game, page)
        keys = [control.key for control in game.screen.layout.focusable]
        for key in keys:
            if key in (*PAGES, "Reset this page"):
                continue
            game.screen.focus_on(key)
            game.press("ENTER")
            if game.showing == "Rebind":
                game.press("J")
            elif game.app.settings == Settings():
                game.press("RIGHT")
            reached.update(differences(Settings(), load_settings()))
            game.press("DELETE")
            assert game.app.settings == Settings()
    return reached


def test_the_settings_of_the_power_ups_can_be_changed_on_screen_and_reset(game):
    reached = change_and_reset_each_setting(game, ["Power-ups"])
    its_own = {key for key in SCHEMA if key.startswith("power_ups.")}
    assert reached == its_own | {"accessibility.larger_text"}  # which is at the top of every page


@pytest.mark.slow
def test_every_setting_can_be_changed_on_screen_and_reset(game):
    reached = change_and_reset_each_setting(game, PAGES)
    assert reached == {key for key, setting in SCHEMA.items() if setting.kind != "curve"}


def test_settings_call_an_arena_by_its_title(game):
    folder = config_folder() / "hills"
    folder.mkdir(parents=True)
    (folder / "a1.toml").write_text('kind = "arena"\ntitle = "Dale"\n')
    game.app.change({"match.arena": "hills/a1"})
    open_page(game, "Match")
    game.wait(1)
    assert "Dale (hills)" in game.words()


def test_page_down_and_page_up_turn_the_pages_of_settings_as_they_do_before_a_match(game):
    game.select("Settings")
    game.press("PAGEDOWN", "PAGEDOWN", "PAGEUP")
    assert game.screen.focus.key == "Match"


def test_settings_open_on_the_cone_and_draw_it_as_it_changes(game):
    game.select("Settings")
    assert "±55°  ×3" in game.words()
    game.press("LEFT")
    game.choose("Greatest scale")
    game.press(*["RIGHT"] * 10)
    assert "±54°  ×4" in game.words()


def test_a_swipe_scrolls_the_settings_and_changes_none(game):
    game.resize(667, 375)
    open_page(game, "Match")
    game.use_touch()
    x, y = game.place_of("Rally speed-up")
    game.swipe((x, y + 10), (x + 15, y - 90))
    assert game.control("Rally speed-up").rect.centre.y == pytest.approx(y - 100)
    assert game.app.settings == Settings()


def test_settings_say_when_the_chosen_match_or_the_tour_hides_a_row(game):
    open_page(game, "Deflection")
    game.choose("Cone")
    assert "Not used" not in " ".join(game.words())
    assert "The Tour doesn't use it." in " ".join(game.words())
    game.app.choices.choose_preset("narrow")
    game.press("RIGHT")
    assert "Not used in your chosen match, whose rules make it 20°" in " ".join(game.words())


def test_key_bindings_are_left_out_by_touch(game):
    open_page(game, "Controls")
    assert "Left paddle up" in game.words()
    game.use_touch()
    assert "Left paddle up" not in game.words()


@pytest.mark.parametrize(("key", "why"), [("enter", "Enter confirms"), ("ö", "can't be used")])
def test_a_key_that_cannot_be_bound_is_refused_in_words(game, key, why):
    open_page(game, "Controls")
    game.select("Pause")
    game.window.shell.key_down([key])
    assert why in " ".join(game.words())
    assert (game.showing, game.app.settings) == ("Rebind", Settings())


def test_an_unplayable_value_cannot_be_reached(game):
    game.app.change({"deflection.base_speed": 2000})
    open_page(game, "Match")
    game.choose("Paddle speed")
    game.press(*["LEFT"] * 20)
    assert game.app.settings.paddle.speed == 200
    assert "too slow" in game.app.notices.text


def test_rebinding_names_a_clash_and_takes_a_key_with_no_name(game):
    open_page(game, "Controls")
    game.select("Left paddle up")
    game.press("S")
    assert "Left paddle down" in game.screen.note
    game.select("Swap the two keys")
    assert game.app.devices.keys_of("left") == ("s", "w")
    game.press("ENTER")
    cyrillic = 25 << 32
    game.window.on_key_press(cyrillic, 0)
    game.restart()
    paddle = game.play().paddles[0]
    game.window.on_key_press(cyrillic, 0)
    game.wait(0.1)
    assert paddle.top < 290


@given(
    st.sampled_from(NAMED_KEYS).map(symbol_of)
    | st.integers(1, 0xFFFF).filter(lambda symbol: not chr(symbol).isupper())
    | st.integers(1, 255).map(lambda code: code << 32)
)
def test_any_key_has_a_name_that_leads_back_to_it(symbol):
    assert is_key_name(name_of(symbol))
    assert symbol_of(name_of(symbol)) == symbol


@pytest.mark.parametrize("ending", ["let go", "interrupted"])
@pytest.mark.parametrize("device", ["mouse", "arrow"])
def test_a_slider_is_saved_when_it_is_let_go_or_at_an_interruption(game, device, ending):
    open_page(game, "Deflection")
    game.choose("Cone")
    start = game.place_of("Cone")
    place = start - Vec2(100, 0)
    shell = game.window.shell
    if device == "mouse":
        shell.pointer_down(MOUSE, start)
        shell.pointer_moved(MOUSE, place)
    else:
        game.down("LEFT")
    game.wait(0.6)
    assert game.app.settings != load_settings()
    if ending == "interrupted":
        shell.interrupt()
    else:
        shell.pointer_up(MOUSE, place)
        game.up("LEFT")
        game.wait(1 / 60)
    assert game.app.settings == load_settings()


def test_mute_is_saved_and_quitting_asks_nothing(game):
    game.press("M")
    game.window.on_close()
    assert (load_settings().sound.muted, game.closed) == (True, True)


def test_a_failed_save_is_told(game):
    Path("settings.toml").write_text("broken")
    game.press("M")
    game.wait(1 / 60)
    assert "Not saved" in game.app.notices.text
    assert game.app.settings.sound.muted


def test_menus_and_hints_work_by_mouse(game):
    game.click("Settings")
    game.click("Other")
    assert "Ramps bounce" in game.words()
    for label in ("back", "More", "Quit"):
        game.click(label)
    assert game.closed


def test_a_rows_own_button_resets_it_and_the_pages_button_resets_the_page(game):
    game.app.change({"match.points_to_win": 11, "match.win_by_two": True, "sound.volume": 5})
    open_page(game, "Match")
    game.tap("Reset points to win")
    game.wait(1 / 60)
    assert differences(Settings(), load_settings()).keys() == {"match.win_by_two", "sound.volume"}
    game.tap("Reset this page")
    game.tap("Reset it")
    game.wait(1 / 60)
    assert differences(Settings(), load_settings()) == {"sound.volume": 5}


def test_settings_that_the_model_ignores_are_dimmed(game):
    open_page(game, "Deflection")
    idle = []
    for _ in range(2):
        idle.append({row.label for row in game.screen.layout.controls if row.is_idle})
        game.choose("Model")
        game.press("RIGHT")
    assert idle == [{"Tip speed"}, {"Cone", "Least scale", "Greatest scale", "Slice"}]
