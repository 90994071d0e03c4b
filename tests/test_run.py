"""run.py's decisions, in a copy of the project, with the installing itself left out."""

import importlib.util
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def run(monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, name)
    spec = importlib.util.spec_from_file_location("run", "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.installs = []
    monkeypatch.setattr(run, "install", lambda wanted, _: run.installs.append(" ".join(wanted)))
    return run


def test_it_sets_up_once_and_again_when_the_recipe_changes(run):
    run.set_up([])
    run.set_up([])
    assert len(run.installs) == 1
    with Path("pyproject.toml").open("a") as recipe:
        recipe.write("# changed\n")
    run.set_up([])
    assert len(run.installs) == 2


def test_a_set_up_that_was_cut_short_starts_afresh_and_keeps_its_extras(run, monkeypatch):
    def cut_short(*_):
        (run.VENV / "half a package").touch()
        raise KeyboardInterrupt

    run.set_up(["plot"])
    with monkeypatch.context() as patch:
        patch.setattr(run, "install", cut_short)
        assert run.main(["add", "rl"]) == 130
    run.set_up([])
    assert not (run.VENV / "half a package").exists()
    assert "matplotlib" in run.installs[1]


def test_an_unknown_extra_is_refused(run):
    with pytest.raises(SystemExit, match=r"The extras are .*plot"):
        run.main(["add", "plots"])
