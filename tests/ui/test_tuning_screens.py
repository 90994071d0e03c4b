from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Settings, load_settings
from pong.physics.vector import Vec2
from pong.settings.keys import NAMED_KEYS, is_key_name
from pong.settings.schema import SCHEMA
from pong.settings.values import differences
from pong.ui.host.keyboard import name_of, symbol_of


def open_page(game, turns):
    game.select("Settings")
    game.press(*["TAB"] * turns)


def test_every_setting_can_be_changed_on_screen_and_reset(game):
    open_page(game, 0)
    reached = set()
    for _ in range(6):
        for _ in game.screen.menu.widgets[1:]:
            game.press("DOWN", "ENTER")
            if game.showing == "Rebind":
                game.press("J")
            elif game.app.settings == Settings():
                game.press("RIGHT")
            reached.update(differences(Settings(), load_settings()))
            game.draw()
            game.press("DELETE")
            assert game.app.settings == Settings()
        game.press("TAB")
    assert reached == {key for key, setting in SCHEMA.items() if setting.kind != "curve"}


def test_an_unplayable_value_cannot_be_reached(game):
    game.app.change({"deflection.base_speed": 2000})
    open_page(game, 0)
    game.choose("Paddle speed")
    game.press(*["LEFT"] * 20)
    assert game.app.settings.paddle.speed == 200
    assert "too slow" in game.app.notices.text


def test_rebinding_names_a_clash_and_takes_a_key_with_no_name(game):
    open_page(game, 3)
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
    open_page(game, 1)
    row = game.choose("Cone").rect
    place = Vec2(row.right - 200, row.centre.y)
    shell = game.window.shell
    if device == "mouse":
        shell.press(place)
    else:
        game.down("LEFT")
    game.wait(0.6)
    assert game.app.settings != load_settings()
    if ending == "interrupted":
        shell.interrupt()
    else:
        shell.release(place)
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
    game.drag(game.choose("Settings").rect.centre)
    game.drag((1180, 90))
    assert game.screen.menu.widgets[-1].label == "Ramps bounce"
    game.draw()
    game.drag((920, 695))  # "Esc back", the last hint
    for _ in range(2):  # More, then Quit
        game.drag(game.screen.menu.widgets[-1].rect.centre)
    assert game.closed


def test_a_rows_own_button_resets_it(game):
    game.app.change({"match.points_to_win": 11, "match.win_by_two": True})
    open_page(game, 0)
    row = game.screen.menu.widgets[1].rect
    game.drag((row.right + 40, row.centre.y))
    assert differences(Settings(), load_settings()) == {"match.win_by_two": True}


def test_settings_that_the_model_ignores_are_dimmed(game):
    open_page(game, 1)
    idle = []
    for _ in range(2):
        idle.append({row.label for row in game.screen.menu.widgets if row.is_idle()})
        game.choose("Model")
        game.press("RIGHT")
    assert idle == [{"Tip speed"}, {"Cone", "Least scale", "Greatest scale", "Slice"}]
