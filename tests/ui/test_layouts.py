"""Key events from the X server, by place on the keyboard, under real layouts."""

import shutil
import subprocess

import pytest

from pong.ui.kit.boxes import Box
from pong.ui.kit.commands import label_of
from pong.ui.kit.page import Page
from tests.slow import slow
from tests.ui.conftest import unavailable

# X11's codes for places, named by what an American keyboard has there.
W = 25
R = 27
P = 33
S = 39
Z = 52
M = 58
ONE = 10
FULL_STOP = 60
CTRL = 37
SHIFT = 50
ALT = 64
CAPS_LOCK = 66
NUM_LOCK = 77
PAD_8 = 80
TAB = 23
ENTER = 36
PADDLE_KEYS = ["w", "s"]


@pytest.fixture
def keys(game, xdotool):
    """Takes the words of an xdotool command, and hands what it sends to the window."""
    if not shutil.which("setxkbmap"):
        unavailable("changing the layout needs setxkbmap")

    def send(*words):
        xdotool(*words)
        game.window.get_location()  # a round trip, after which the events have arrived
        game.window.dispatch_events()

    send("windowfocus", "--sync", game.window._window, "key", SHIFT)
    game.window.on_activate()
    yield send
    use_layout("us", send)


def use_layout(name, keys):
    subprocess.run(["setxkbmap", "-variant", "", "-layout", name], check=True, timeout=30)
    keys("key", SHIFT)


def held(game, names=PADDLE_KEYS):
    game.app.devices.end_tick()
    return game.app.devices.latest_of(names)


@pytest.mark.parametrize(
    ("layout", "labels"),
    [("us", "WSP"), ("ru", "ЦЫЗ"), slow("gr", "ςΣΠ"), ("fr", "ZSP"), ("us(dvorak)", ",OP")],
)
def test_the_default_keys_are_places_and_hints_name_what_is_there(game, keys, layout, labels):
    use_layout(layout, keys)
    game.play()
    for place, name in ((W, "w"), (S, "s")):
        keys("keydown", place)
        assert held(game) == name
        keys("keyup", place)
        assert held(game) is None
    assert "".join(map(label_of, "wsp")) == labels
    keys("key", P, M)
    assert (game.showing, game.app.settings.sound.muted) == ("Pause", True)
    keys("keydown", CTRL, "key", M, "keyup", CTRL)
    assert not game.app.settings.sound.muted


@pytest.mark.parametrize(
    ("layout", "name", "place", "label"),
    [
        ("fr", "z", W, "Z"),
        ("fr", "w", Z, "Z"),  # the default, which is now at both
        ("ru", "scan_25", W, "Ц"),
        ("us(dvorak)", ",", W, ","),
        ("us(dvorak)", "v", FULL_STOP, "V"),  # the place of the default for stepping
        ("us", "key_65431", PAD_8, "Num up"),
    ],
)
def test_a_binding_from_the_last_release_keeps_its_key(game, keys, layout, name, place, label):
    game.play(controls__left_up=name)
    use_layout(layout, keys)
    keys("keydown", place)
    assert (held(game, [name]), held(game, ["."]), label_of(name)) == (name, None, label)
    keys("keyup", place)


def test_a_letter_that_another_control_has_is_not_taken_for_a_place(game, keys):
    game.play(controls__pause="z")
    use_layout("fr", keys)
    keys("key", W)
    assert (game.showing, label_of("w")) == ("Pause", "W")


@pytest.mark.parametrize("modifier", [SHIFT, slow(CTRL), slow(ALT), slow(CAPS_LOCK), NUM_LOCK])
@pytest.mark.parametrize(("name", "place"), [("1", ONE), ("num_8", PAD_8), ("tab", TAB)])
def test_no_modifier_or_lock_sticks_a_key_or_kills_it(game, keys, modifier, name, place):
    game.play(controls__left_up=name)
    for change in ("keydown", "keyup", "key"):  # the last leaves a lock as it was
        keys("keydown", place)
        assert held(game, [name]) == name
        keys(change, modifier, "keyup", place)
        assert held(game, [name]) is None


@pytest.mark.parametrize(("follows", "last"), [(True, (-10, 650)), (False, (50, 200))])
def test_a_page_may_follow_a_pointer_that_has_left_the_window(game, keys, follows, last):
    points = []

    class Watching(Page):
        build = Box
        follows_pointer = follows
        on_point = points.append

    game.app.push(Watching())
    window = game.window._window
    keys("windowmove", "--sync", window, 100, 100, "mousemove", 150, 300)
    keys("mousemove", 90, 300, "mousemove", 90, 750)
    game.wait(0.1)
    keys("windowmove", window, 0, 0)
    assert any(game.in_pixels(point) == pytest.approx(last, abs=1) for point in points)
    assert any(point.x < 0 for point in points) == follows
