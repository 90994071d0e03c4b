"""Replays of the released game pass the check, even once the game has more settings."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pong.cli import main

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FIELD = '    {}: Number = number(0, "New", "Does nothing at 0.", (0, 9))\n'
ADDITIONS = [
    ("settings/schema.py", "    win_by_two: bool", FIELD.format("wind")),
    ("settings/schema.py", "    aimed_only: bool", FIELD.format("drift")),
    ("physics/tuning.py", "    angle_curve: Curve", FIELD.format("spin")),
    ("settings/schema.py", "\n]\n", ', "glue"'),
    ("match/power_ups.py", '    "long_paddle"', '    "glue": PowerUp(),\n'),
]
PROOF = """
import sys
from pathlib import Path
from benchmarks.fingerprints import MATCHES, fingerprint
from pong import Match, Settings, load_settings
from pong.cli import main
from pong.play.badges import rule_badges
from pong.replay.file import load
from pong.replay.rerun import Rerun

tests = Path(sys.argv[1])
assert Settings().match.wind == 0
for name in MATCHES:
    assert f"{fingerprint(name)} {name}" in (tests / "fingerprints.txt").read_text()
old = tests / "released/replay-1-gates-slice.pongreplay"
assert main(["replay", str(old), "--check"]) == 0
assert Rerun(load(old)).play_to(900)  # as a take-over does
assert rule_badges(Match(load_settings(tests / "released/settings-1.0.toml"))) == set()
for change in ({"wind": 3}, {"drift": 3}, {"spin": 3}, {"kinds": ["glue"]}):
    changed = Match(Settings().replace(change), seed=1)
    assert changed.checksum() != Match(seed=1).checksum()
    assert rule_badges(changed) == {"changed rules"}
assert Match(Settings().replace({"wind": 3})).rules.setting("match.wind") == 3
"""


@pytest.mark.parametrize("file", sorted(HERE.glob("*.pongreplay")), ids=lambda file: file.stem)
def test_a_released_replay_passes_the_check(file, capsys):
    assert main(["replay", str(file), "--check"]) == 0
    assert "ticks are the same" in capsys.readouterr().out


def test_new_settings_at_their_defaults_change_nothing():
    for folder in ("pong", "benchmarks", "assets"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("*.wav", "*.pyc"))
    for name, place, addition in ADDITIONS:
        text = (file := Path("pong", name)).read_text(encoding="utf-8")
        assert place in text
        file.write_text(text.replace(place, addition + place, 1), encoding="utf-8")
    command = [sys.executable, "-c", PROOF, str(HERE.parent)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("name", ["broad", "fields", "forecast", "solver", "touch", "other_models"])
def test_modules_of_the_physics_keep_their_paths(name):
    assert __import__(f"pong.physics.{name}", fromlist=["_"]).__doc__
