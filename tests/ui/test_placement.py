"""The window's size and full screen, and the ways out of the program."""

import signal
from pathlib import Path

import arcade
import pytest
from arcade import key

from pong.settings.store import SettingsStore
from pong.ui.host import launch as launching
from pong.ui.host.placement import Placement, PlacementSaver, placement_file
from pong.ui.kit.boxes import Box
from pong.ui.kit.page import Page

DESKTOP = (1920, 1080)


def save(placement):
    PlacementSaver(placement_file(print), opened_as=Placement()).note(placement)


@pytest.mark.parametrize(
    ("desktop", "size"),
    [((1920, 1080), (1280, 720)), ((1280, 720), (1088, 612)), ((1280, 1024), (1088, 612))],
    ids=["roomy", "1080p at 150%", "narrow"],
)
def test_a_first_window_takes_at_most_85_percent_of_the_desktop(desktop, size):
    placement = placement_file(print).value.fitted(desktop)
    assert (placement.width, placement.height) == size


def test_a_size_is_remembered_while_it_fits_the_desktop():
    left = Placement(width=1590, height=400, full_screen=True)
    save(left)
    assert placement_file(print).value.fitted(DESKTOP) == left
    assert placement_file(print).value.fitted((1280, 720)) == Placement(
        width=1088, height=612, full_screen=True
    )


@pytest.mark.parametrize("content", [b"", b"\xff", b'{"width": -1}', b"[" * 900, b" " * 2000])
def test_a_damaged_file_is_passed_over(home, content):
    save(Placement(width=700))
    (home / "data/pong/window.json").write_bytes(content)
    assert placement_file(print).value.fitted(DESKTOP) == Placement()


@pytest.fixture
def play(window, monkeypatch):
    """Launch a second game, in which a function stands in for the event loop."""
    monkeypatch.setattr(launching, "_desktop", lambda: DESKTOP)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def play(loop, start=None):
        monkeypatch.setattr(type(window), "run", loop)
        launching.launch(SettingsStore(), start)

    yield play
    arcade.set_window(window)
    window.switch_to()
    window.ctx.activate(window.ctx)


def test_full_screen_comes_back_to_the_users_size_even_in_the_next_run(play):
    def alt_enter(window):
        window.on_key_press(key.ENTER, key.MOD_ALT)
        window.on_key_release(key.ENTER, 0)

    def first(window):
        window.set_size(900, 400)
        window._requested_width, window._requested_height = 1280, 720  # as after a drag
        alt_enter(window)
        alt_enter(window)
        assert (window.fullscreen, window.get_size()) == (False, (900, 400))
        alt_enter(window)

    def second(window):
        assert window.fullscreen
        alt_enter(window)
        assert window.get_size() == (900, 400)

    play(first)
    play(second)
    assert placement_file(print).value.fitted(DESKTOP) == Placement(width=900, height=400)


def test_every_page_hears_of_the_end_whatever_the_cause(play):
    heard = []

    class Listening(Page):
        build = Box

        def on_drop(self, path):
            heard.append(path)

        def on_close(self):
            heard.append("closed")
            raise OSError  # which must not rob the next page

    def loop(window):
        window.on_file_drop(0, 0, ["match.pong"])
        raise KeyboardInterrupt

    with pytest.raises(OSError):  # noqa: PT011
        play(loop, lambda app: [app.push(Listening()) for _ in range(2)])
    assert heard == [Path("match.pong"), "closed", "closed"]
