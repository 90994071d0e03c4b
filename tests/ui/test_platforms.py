"""Each platform's part, against a fake of its system. X11's keys are in test_layouts.py."""

import os
import sys
from types import SimpleNamespace as Fake
from unittest.mock import MagicMock

import arcade
import pyglet
import pytest
from arcade import key

from pong.ui.host import launch, platforms
from pong.ui.host.keyboard import Keyboard
from pong.ui.host.platforms import X11, MacOS, Windows
from pong.ui.host.speakers import ArcadeSpeakers
from pong.ui.kit.audio import Audio
from pong.ui.kit.commands import label_of


@pytest.fixture
def system(monkeypatch):
    """Stands for every module that exists only on another platform."""
    system = MagicMock()
    monkeypatch.setattr(platforms, "import_module", lambda _: system)
    return system


def stand_in(game, monkeypatch, platform):
    """A window for `platform` to attach to, whose events go to the real one."""
    monkeypatch.setattr("pong.ui.host.window.PLATFORM", platform)
    window = MagicMock(_event_handlers={}, _get_modifiers=lambda _: 0)
    window.dispatch_event = lambda name, *details: getattr(game.window, name)(*details)
    platform.attach(window)
    return window


def held(game, *names):
    game.app.devices.end_tick()
    return game.app.devices.latest_of(names)


@pytest.fixture
def windows_key(game, monkeypatch, system):
    """Sends WM_KEYDOWN or WM_KEYUP from a French keyboard."""

    def to_unicode(_virtual, code, _state, text, *_):
        text.value = {17: "z", 44: "w"}.get(code, platforms.PLACES[code])
        return 1

    system._user32.ToUnicode = to_unicode
    system.keymap = {ord("Z"): key.Z, 0x26: key.UP, 0x68: key.NUM_8}
    window = stand_in(game, monkeypatch, Windows())

    def send(down, virtual, code):
        message = 0x100 if down else 0x101
        window._event_handlers[message](message, virtual, code << 16 | (not down) << 30)

    return send


def test_windows_reads_a_key_by_its_place(game, windows_key):
    game.play()
    windows_key(True, ord("Z"), 17)
    assert (held(game, "w"), label_of("w")) == ("w", "Z")
    windows_key(False, ord("Z"), 17)
    assert held(game, "w") is None


def test_windows_tells_the_number_pad_from_the_arrows_whatever_num_lock_does(game, windows_key):
    game.play(controls__left_up="num_8")
    windows_key(True, 0x26, 72)  # with Num Lock off, it calls itself Up
    assert (held(game, "num_8"), held(game, "up")) == ("num_8", None)
    windows_key(False, 0x68, 72)
    windows_key(True, 0x26, 0x100 | 72)
    assert (held(game, "num_8"), held(game, "up")) == (None, "up")


@pytest.mark.parametrize(("full_screen", "waits"), [(False, 1), (True, 0)])
def test_windows_waits_for_the_desktop_where_there_is_no_vsync(system, full_screen, waits):
    Windows().after_flip(Fake(fullscreen=full_screen))
    assert system._dwmapi.DwmFlush.call_count == waits


def test_windows_prefers_the_driver_that_keeps_a_pitch_unless_told_otherwise(monkeypatch):
    monkeypatch.setattr(pyglet.options, "audio", ("silent",))
    with Windows().opening_sound():
        assert pyglet.options.audio == ("silent",)
    monkeypatch.delenv("PYGLET_AUDIO")
    with Windows().opening_sound():
        assert pyglet.options.audio[0] == "directsound"


def test_a_desktop_is_measured_in_the_units_of_a_window():
    assert Windows().desktop_size(Fake(width=1920, height=1080, get_scale=lambda: 1.5)) == (
        1280,
        720,
    )
    assert MacOS().desktop_size(Fake(width=1440, height=900, get_scale=lambda: 2)) == (1440, 900)


def test_windows_with_no_graphics_driver_gets_the_usual_sentence(monkeypatch):
    missing = pyglet.gl.lib.MissingFunctionException("glCreateShader", "OpenGL 2.0")
    monkeypatch.setattr("pong.ui.host.window.Window", MagicMock(side_effect=missing))
    with pytest.raises(launch.NoWindowError, match="update the graphics driver"):
        launch.open_window(None)


@pytest.fixture
def mac(game, monkeypatch, system):
    system.getSymbol = lambda _: None  # as pyglet does for any letter outside ASCII
    system.getModifiers = lambda _: 0
    system.cocoapy.cfstring_to_string = str
    monkeypatch.setattr(pyglet.app, "platform_event_loop", MagicMock())
    stand_in(game, monkeypatch, MacOS())
    return system


def mac_key(mac, code, text):
    return mac.getSymbol(Fake(keyCode=lambda: code, charactersIgnoringModifiers=lambda: text))


def test_macos_reads_a_russian_key_by_its_place_and_learns_its_label(game, mac):
    game.play()
    game.window.on_key_press(mac_key(mac, 0x0D, "ц"), 0)
    assert (held(game, "w"), label_of("w")) == ("w", "Ц")
    game.window.on_key_release(mac_key(mac, 0x0D, "ц"), 0)
    assert held(game, "w") is None


def test_macos_sticks_no_key_under_cmd_and_has_alt_keys(game, mac):
    game.play(controls__left_down="lalt")
    for pressed in (mac_key(mac, 0x0D, "ц"), key.LCOMMAND, key.LOPTION):
        game.window.on_key_press(pressed, key.MOD_COMMAND)
    assert held(game, "lalt") == "lalt"
    game.window.on_key_release(key.LCOMMAND, 0)
    assert held(game, "w") is None


def test_cmd_q_quits_as_the_close_button_does(game, mac):
    add_method = mac._AppDelegate_Implementation._AppDelegate.method.return_value
    (should_terminate,) = add_method.call_args.args
    assert (should_terminate(None, None), game.closed) == (0, True)


def test_macos_hints_at_a_full_screen_key_that_it_has(game, monkeypatch):
    monkeypatch.setattr("pong.ui.host.keyboard.PLATFORM", MacOS())
    Keyboard()
    assert "Option+Enter" in game.words()


def test_macos_finds_a_dualsense_by_the_id_that_pyglet_gives_it(system):
    system.mapping_list = ["050000004c050000e60c000000010000,PS5 Controller,a:b1"]
    MacOS().add_gamepad_mappings()
    reported = pyglet.input.controller.create_guid(0x03, 0x054C, 0x0CE6, 0x0100, "", 0, 0)
    assert f"{reported},PS5 Controller,a:b1" in system.mapping_list


@pytest.mark.parametrize("scale", [1.25, 1.75, 2])
def test_the_whole_window_is_painted_at_any_scale_with_no_word_of_a_change(
    game, monkeypatch, scale
):
    game.resize(1001, 563)
    with monkeypatch.context() as patch:
        patch.setattr(type(game.window), "scale", scale)
        game.window.viewport = (0, 0, 100, 100)
        game.window.on_draw()
    for area in (pyglet.gl.GL_VIEWPORT, pyglet.gl.GL_SCISSOR_BOX):
        pyglet.gl.glGetIntegerv(area, pixels := (pyglet.gl.GLint * 4)())
        assert list(pixels) == [0, 0, 1001, 563]


def test_a_sound_that_fails_is_passed_over_and_the_next_is_tried(monkeypatch):
    monkeypatch.setattr(arcade.Sound, "play", play := MagicMock(side_effect=AttributeError))
    audio = Audio(ArcadeSpeakers())
    audio.start()
    audio.play("hit")
    audio.play("point")
    assert play.call_count == 3


def test_x11_keeps_what_sound_libraries_say_from_the_terminal(capfd):
    with X11().opening_sound():
        os.write(2, b"ALSA lib confmisc.c:855")
    os.write(2, b"ours")
    assert capfd.readouterr().err == "ours"


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
@pytest.mark.parametrize("offers_files", [True, False])
def test_x11_survives_a_drag_that_offers_few_types(game, offers_files):
    from pyglet.libs.x11 import xlib

    window = game.window
    event = xlib.XEvent()
    files = window._xdnd_atoms["text/uri-list"]
    event.xclient.display = window._x_display
    event.xclient.data.l[:] = [window._window, 5 << 24, files if offers_files else 31, 0, 0]
    event.xclient.message_type = window._xdnd_atoms["XdndEnter"]
    window._event_clientmessage(event)
    assert window._xdnd_format == (files if offers_files else None)
    if not offers_files:
        event.xclient.message_type = window._xdnd_atoms["XdndDrop"]
        window._event_clientmessage(event)
