import os
import secrets
import shutil
import subprocess
import sys
from random import Random

import pytest

from pong.net import discovery


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


try:
    from tests.ui.driver import Driver
    from tests.ui.no_window import WindowlessDriver
except ImportError as error:
    unavailable(f"arcade can't load here: {error}")


@pytest.fixture(scope="session")
def display():
    """Start an Xvfb for this process alone. Where there is no Xvfb, the desktop is used."""
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        yield "desktop"
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    with server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        patch.setenv("LP_NUM_THREADS", "0")  # Mesa's threads cost more, with every core in use
        yield "xvfb"
        server.terminate()


@pytest.fixture(scope="session")
def window(display, tmp_path_factory):
    from pong.settings.store import SettingsStore
    from pong.ui.host.launch import NoWindowError, open_window

    folder = tmp_path_factory.mktemp("window")
    (folder / "empty.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pong.storage.records.data_folder", lambda: folder)
        try:
            window = open_window(SettingsStore(folder / "empty.toml"))
        except NoWindowError as error:
            unavailable(str(error))
    yield window
    del window.shell  # or closing would save the last test's changes, outside that test's folders
    window.close()


@pytest.fixture
def no_chance(monkeypatch):
    """Whatever would be seeded by the system is seeded with 0."""
    seed = Random.seed
    monkeypatch.setattr(Random, "seed", lambda self, a=None, *_: seed(self, a or 0))
    monkeypatch.setattr(secrets, "randbits", Random(0).getrandbits)


@pytest.fixture
def game(window, no_chance):
    """The title screen of a fresh game, in the one shared window."""
    return Driver(window)


@pytest.fixture
def windowless(no_chance):
    """The same with no window, for a test that needs no pixels."""
    return WindowlessDriver()


@pytest.fixture
def table(game, monkeypatch):
    from tests.ui.table import Table  # which needs arcade, and that may not load

    monkeypatch.setattr(discovery, "EVERYWHERE", "127.0.0.1")
    table = Table(game, monkeypatch)
    yield table
    game.app.go_home()
    if table.rival:
        table.rival.close()


@pytest.fixture
def xdotool(display, window):
    if display != "xvfb" or not shutil.which("xdotool"):
        unavailable("real key events need Xvfb and xdotool")

    def run(*arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, text=True, check=True, timeout=30
        ).stdout

    return run
