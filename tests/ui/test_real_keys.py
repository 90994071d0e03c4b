"""The installed command, in a process of its own, with key events from the X server."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import ImageGrab

from tests.helpers import PONG

# Parts of the display, in px: left, top, right, bottom. The window is 1280 × 720, in its corner.
FIRST_BUTTON = (360, 415, 420, 440)
LEFT_PADDLE_AT_TOP = (100, 70, 160, 90)
RIGHT_PADDLE_AT_BOTTOM = (1120, 650, 1180, 670)
SAME_IN_FULL_SCREEN = (1790, 1090, 1860, 1120)


def eventually(check):
    deadline = time.monotonic() + 20
    while not check():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


@pytest.fixture
def running(xdotool, window):
    @contextmanager
    def run(*arguments):
        process = subprocess.Popen([PONG, *arguments], stderr=subprocess.PIPE, text=True)
        try:
            found = xdotool("search", "--sync", "--onlyvisible", "--name", "^Pong$")
            xdotool("windowmove", found.strip(), 0, 0, "windowfocus", "--sync", found.strip())
            yield process
        finally:
            process.kill()
            assert "Traceback" not in process.communicate()[1]

    window.set_visible(False)
    xdotool("mousemove", 600, 20)  # over the new window, but on no widget
    yield run
    window.set_visible(True)


def lit(box):
    """Return whether any pixel in this part of the display is bright."""
    picture = ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).convert("L")
    _, brightest = picture.getextrema()
    return brightest > 130


def test_from_the_menu_into_a_match_and_out_again(running, xdotool):
    def press(*keys):
        xdotool("key", "--delay", 60, *keys)

    with running() as process:
        eventually(lambda: lit(FIRST_BUTTON))
        press("Down", "Right", "Return", "Return", "Return")  # Two players, Start, and both ready
        xdotool("keydown", "w", "keydown", "Down")
        eventually(lambda: lit(LEFT_PADDLE_AT_TOP) and lit(RIGHT_PADDLE_AT_BOTTOM))
        time.sleep(2)  # for the serve, after which leaving asks first
        xdotool("keyup", "w", "keyup", "Down")
        press("Escape", "Up", "Return")  # the pause menu, and Title menu
        press("Down", "Return")  # Leave the game
        press("Escape", "Return")  # Quit
        assert process.wait(20) == 0


@pytest.mark.slow
def test_change_the_cone_save_restart_and_the_shot_has_changed(running, xdotool):
    file = Path("settings.toml")
    file.write_text("[deflection]\ncone_degrees = 10  # mine\n")
    with running("lab"):
        eventually(fan)
        before = fan()
        xdotool("key", "--delay", 60, *["Left"] * 5, "ctrl+s")
        eventually(lambda: file.read_text() == "[deflection]\ncone_degrees = 0  # mine\n")
    eventually(lambda: not fan())
    with running("lab"):
        eventually(lambda: fan() not in (None, before))


def fan():
    """The lab's picture of the paddle and its shots, once it is drawn."""
    picture = ImageGrab.grab((60, 150, 390, 520), xdisplay=os.environ["DISPLAY"]).convert("L")
    return picture.tobytes() if picture.getextrema()[1] > 130 else None


def test_f11_goes_to_full_screen_and_back(running, xdotool):
    with running("play", "--right", "human", "--preset", "classic"):
        xdotool("keydown", "Down")
        eventually(lambda: lit(RIGHT_PADDLE_AT_BOTTOM))
        xdotool("keyup", "Down", "key", "F11")
        eventually(lambda: lit(SAME_IN_FULL_SCREEN))
        found = xdotool("search", "--sync", "--onlyvisible", "--name", "^Pong$").strip()
        xdotool("windowfocus", "--sync", found, "key", "F11")
        eventually(lambda: not lit(SAME_IN_FULL_SCREEN) and "1280x720" in window_sizes(xdotool))


def window_sizes(xdotool):
    return xdotool("search", "--sync", "--onlyvisible", "--name", "^Pong$", "getwindowgeometry")


def test_an_old_opengl_gets_one_sentence(xdotool):
    old = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    result = subprocess.run([PONG], env=old, capture_output=True, text=True, timeout=30)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "OpenGL is too old" in result.stderr
