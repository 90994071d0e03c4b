"""The browser's host, with a stand-in for the page. tests/web has it in a real browser."""

from unittest.mock import Mock

import pytest

from pong.settings.schema import SCHEMA
from pong.ui.kit.commands import LAYOUT_LABELS, label_of
from pong.ui.screens.rebind import RebindScreen
from pong.ui.screens.screen import Dialog
from pong.ui.web import BrowserHost


@pytest.fixture
def page():
    page = Mock()
    page.isTouchScreen.return_value = False
    page.newTexture = lambda side: side
    page.advance = lambda text, face, pixels: len(text) * pixels / 2
    page.textBox = lambda text, face, pixels: (0, -10, 10, 0)
    return page


@pytest.fixture
def host(page):
    labels = dict(LAYOUT_LABELS)
    yield BrowserHost(page)
    LAYOUT_LABELS.clear()
    LAYOUT_LABELS.update(labels)


def press(host, code, typed, with_ctrl=False):
    return host.key_down(code, typed, with_ctrl, False)


def words(host):
    host.frame(1)
    return " ".join(each.text for each in host.shell.canvas.texts)


@pytest.mark.parametrize(
    ("code", "typed", "name", "label"),
    [
        ("Semicolon", "ö", "key_246", "Ö"),
        ("Semicolon", "ж", ";", ";"),
        ("Equal", "Dead", "=", "="),
        ("NumpadAdd", "+", "key_65451", "Num +"),
        ("Numpad8", "ArrowUp", "num_8", "Num 8"),
        ("F12", "F12", "f12", "F12"),
    ],
)
def test_a_key_is_bound_and_then_steers(host, code, typed, name, label):
    host.app.push(RebindScreen(host.app, SCHEMA["controls.left_up"]))
    assert press(host, code, typed)
    host.key_up(code)
    assert host.app.settings.controls.left_up == name
    assert label_of(name) == label

    host.app.screen.play(("human", "human"))
    assert press(host, code, typed)
    assert host.app.devices.is_down(name)
    host.key_up(code)
    host.app.devices.end_tick()
    assert not host.app.devices.is_down(name)


@pytest.mark.parametrize(
    ("code", "typed", "with_ctrl"),
    [("ControlLeft", "Control", True), ("CapsLock", "CapsLock", False), ("MetaLeft", "Meta", True)],
)
def test_a_key_that_cannot_be_bound_is_refused_in_words(host, code, typed, with_ctrl):
    host.app.push(RebindScreen(host.app, SCHEMA["controls.left_up"]))
    press(host, code, typed, with_ctrl)
    assert "That key can't be used here." in words(host)
    assert host.app.settings.controls.left_up == "w"


def test_the_browser_keeps_its_own_keys_unless_the_game_uses_them(host):
    assert not press(host, "F5", "F5")
    assert not press(host, "KeyR", "r", with_ctrl=True)
    assert press(host, "KeyM", "m", with_ctrl=True)
    assert host.app.settings.sound.muted


def test_a_binding_of_ctrl_from_a_desktop_still_steers(host):
    host.app.change({"controls.right_up": "rctrl"})
    press(host, "ControlRight", "Control", with_ctrl=True)
    press(host, "KeyS", "s", with_ctrl=True)
    assert host.app.devices.is_down("rctrl")
    assert host.app.devices.is_down("s")


def test_full_screen_is_by_f_on_the_title_or_by_alt_and_enter(host, page):
    press(host, "KeyF", "f")
    host.key_down("Enter", "Enter", False, True)
    assert page.switchFullScreen.call_count == 2
    assert len(host.app.screens) == 1


def test_full_screen_is_not_offered_where_the_browser_has_none(host):
    assert "full screen" in words(host)
    host.app.browser.allows_full_screen = False
    host.app.screen.refresh()
    assert "full screen" not in words(host)


def test_no_notice_or_dialog_shows_a_folder_of_the_page(host):
    host.app.push(Dialog(host.app, "Fault", "/tmp/arrival-12/alps.zip is damaged."))
    host.app.warn("/home/player/config/pong/settings.toml: line 2")
    host.app.warn("No space in /home/earlier/%2Fhtml%2F9%2F/data/pong/records.json")
    shown = words(host)
    assert "alps.zip is damaged." in shown
    assert "settings.toml: line 2" in shown
    assert "No space in records.json" in shown
    assert "/" not in shown


def test_a_frame_of_play_makes_one_call_to_the_page(host, page):
    host.app.screen.play(("hard", "hard"), seed=1)
    for _ in range(30):  # until the music has faded in, and the text is rendered
        host.frame(0.05)
    page.reset_mock()
    host.frame(0)
    assert [name for name, _, _ in page.mock_calls] == ["draw"]


@pytest.mark.parametrize("fps", [15, 20, 24, 60])
def test_slow_frames_cost_a_match_its_ornament_and_not_its_speed(host, fps):
    host.app.screen.play(("human", "human"), seed=1)
    for _ in range(3 * fps):
        host.frame(1 / fps)
    assert host.app.screen.activity.match.tick == 3 * 120
    assert host.shell.canvas.has_ornament == (fps == 60)


def test_the_few_frames_of_a_paused_match_cost_no_ornament(host):
    host.app.screen.play(("human", "human"), seed=1)
    host.app.screen.pause()
    for _ in range(300):
        host.frame(1 / 60)
    assert host.shell.canvas.has_ornament
