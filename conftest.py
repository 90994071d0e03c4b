"""Keeps every test and docstring example repeatable, and away from the user's own files."""

import os
import tempfile
from importlib.util import find_spec

import platformdirs
import pytest
from hypothesis import settings

# The first decides, as pyglet picks its driver before arcade has read the second.
os.environ["PYGLET_AUDIO"] = os.environ["ARCADE_SOUND_BACKENDS"] = "silent"
settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")

# Looking for examples in a module imports it, which these can't be without their extra.
_NEEDS = {"pong/study/sweep_plot.py": "matplotlib", "pong/envs": "pettingzoo"}
collect_ignore = [path for path, library in _NEEDS.items() if not find_spec(library)]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home, with `config` and `data` in it, and an empty working folder."""
    home = tmp_path_factory.mktemp("home")
    for kind in ("config", "data"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))  # for child processes
        folder = home / kind / "pong"
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", lambda *_, path=folder, **__: path)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "config"))
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.getbasetemp()))  # where the locks are
    monkeypatch.setattr(tempfile, "tempdir", os.environ["TMPDIR"])
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))
    return home
