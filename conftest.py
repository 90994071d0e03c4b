"""Chooses which tests run, and keeps them repeatable and away from the user's own files."""

import compileall
import gc
import os
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

# The first decides, as pyglet picks its driver before arcade has read the second.
os.environ["PYGLET_AUDIO"] = os.environ["ARCADE_SOUND_BACKENDS"] = "silent"
os.environ["PONG_RAISE_ERRORS"] = "1"  # so that going back to the title hides no error
settings.register_profile("slow", derandomize=True, max_examples=100, deadline=None, database=None)
settings.register_profile("quick", settings.get_profile("slow"), max_examples=25)
settings.load_profile("quick")

# Looking for examples in a module imports it, which these can't be without their extra.
_NEEDS = {"pong/study/sweep_plot.py": "matplotlib", "pong/envs": "pettingzoo"}
collect_ignore = [path for path, library in _NEEDS.items() if not find_spec(library)]


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long searches and soaks")


def pytest_configure(config):
    """Try more examples of each property with --slow."""
    if config.option.slow:
        settings.load_profile("slow")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Load the tests quickly: keep their bytecode, and look for no garbage among what lasts."""
    gc.disable()
    try:
        with pytest.MonkeyPatch.context() as patch:
            # Without it, pytest rewrites every assertion again in each run and each worker.
            patch.setattr(sys, "dont_write_bytecode", False)
            return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are marked as slow, unless --slow asks for them."""
    if config.option.slow:
        return
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
    items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """Start no workers for tests chosen by path or by -k, or when -s asks for their output."""
    cores = yield
    is_chosen = config.option.file_or_dir or config.option.keyword
    if is_chosen or config.option.capture == "no" or cores == 1:
        return 0
    return cores


def pytest_xdist_setupnodes(config):
    """Compile the game once. With PYTHONDONTWRITEBYTECODE, each process of a test would do it."""
    compileall.compile_dir(config.rootpath / "pong", quiet=2)


@pytest.fixture(autouse=True, scope="session")
def spare_home(tmp_path_factory):
    """Catch what is saved between tests, as it is when the window that they share closes."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_home(monkeypatch, tmp_path_factory.getbasetemp())
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Give each test an empty home, for `config` and `data`, and an empty working folder."""
    return move_home(monkeypatch, tmp_path_factory.getbasetemp())


def move_home(monkeypatch, base):
    # pytest's own `mktemp` lists every earlier folder, so it slows down as the suite goes on.
    home = Path(tempfile.mkdtemp(prefix="home-", dir=base))
    for kind in ("config", "data"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))  # for child processes
        folder = home / kind / "pong"
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", lambda *_, path=folder, **__: path)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "config"))
    monkeypatch.setenv("TMPDIR", str(base))  # where the locks are
    monkeypatch.setattr(tempfile, "tempdir", os.environ["TMPDIR"])
    monkeypatch.chdir(tempfile.mkdtemp(prefix="work-", dir=base))
    return home
