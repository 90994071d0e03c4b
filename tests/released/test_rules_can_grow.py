"""Replays of the released game pass the check, even once the game has more settings."""

import ast
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.fingerprints import MATCHES
from pong.cli import main
from tests.slow import slow, slow_except

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
REPLAYS = sorted(HERE.glob("*.pongreplay"))
QUICK_REPLAYS = [  # one of each format
    HERE / "replay-1-pinball-chaos.pongreplay",
    HERE / "replay-2-vault-hammer-dart.pongreplay",
]
NEW_SETTING = '{}: Number = number(0, "New", "Does nothing at 0.", (0, 9))'
PROOF = """
import sys
from pathlib import Path
from benchmarks.fingerprints import fingerprint
from pong import Match, Settings, load_settings
from pong.cli import main
from pong.play.badges import rule_badges
from pong.replay.file import load
from pong.replay.rerun import Rerun

released = Path(sys.argv[1])
assert Match(seed=1).rules.wind == 0
assert Match(Settings().replace({"wind": 3})).rules.wind == 3
for name in sys.argv[2:]:
    assert f"{fingerprint(name)} {name}" in (released.parent / "fingerprints.txt").read_text()
old = released / "replay-1-gates-slice.pongreplay"
assert main(["replay", str(old), "--check"]) == 0
assert Rerun(load(old)).play_to(900)  # as a take-over does
assert rule_badges(Match(load_settings(released / "settings-1.0.toml"))) == set()
for change in ({"wind": 3}, {"drift": 3}, {"spin": 3}, {"kinds": ["glue"]}):
    changed = Match(Settings().replace(change), seed=1)
    assert changed.checksum() != Match(seed=1).checksum()
    assert rule_badges(changed) == {"changed rules"}
"""


@pytest.mark.parametrize("file", slow_except(QUICK_REPLAYS, REPLAYS), ids=lambda file: file.stem)
def test_a_released_replay_passes_the_check(file, capsys):
    assert main(["replay", str(file), "--check"]) == 0
    assert "ticks are the same" in capsys.readouterr().out


def name_defined_by(statement):
    match statement:
        case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name


@contextmanager
def editing(name):
    """Give the definition of a name in the copy of the game, and then save what was done to it.

    It is found by its name and changed as a tree, so its file and its layout make no difference.
    """
    for file in sorted(Path("pong").rglob("*.py")):
        source = file.read_text(encoding="utf-8")
        if name not in source:
            continue
        module = ast.parse(source)
        for statement in module.body:
            if name_defined_by(statement) == name:
                yield statement
                file.write_text(ast.unparse(module), encoding="utf-8")
                return
    pytest.fail(f"nothing defines {name}")


def add_field(class_name, line):
    with editing(class_name) as definition:
        definition.body.append(ast.parse(line))


def add_rule_called_wind():
    add_field("MatchSettings", NEW_SETTING.format("wind"))
    add_field("Rules", "wind: float = 0")
    with editing("Rules") as rules:
        calls = [node for node in ast.walk(rules) if isinstance(node, ast.Call)]
        (call_in_of,) = [call for call in calls if ast.unparse(call.func) == "cls"]
        call_in_of.keywords.append(ast.keyword("wind", ast.Name("settings.match.wind")))


def add_power_up_called_glue():
    with editing("PowerUpKind") as kinds:
        kinds.value.slice.elts.append(ast.Constant("glue"))
    with editing("POWER_UPS") as table:
        table.value.keys.append(ast.Constant("glue"))
        table.value.values.append(ast.Name("PowerUp()"))


@pytest.mark.parametrize("matches", [list(MATCHES)[:1], slow(list(MATCHES))], ids=["one", "all"])
def test_new_settings_at_their_defaults_change_nothing(matches):
    for folder in ("pong", "benchmarks", "assets", "tests/fingerprint_content"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("*.wav"))
    add_rule_called_wind()
    add_power_up_called_glue()
    add_field("PowerUpSettings", NEW_SETTING.format("drift"))
    add_field("DeflectionSettings", NEW_SETTING.format("spin"))
    command = [sys.executable, "-c", PROOF, str(HERE), *matches]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("name", ["broad", "fields", "forecast", "solver", "touch", "other_models"])
def test_modules_of_the_physics_keep_their_paths(name):
    assert import_module(f"pong.physics.{name}").__doc__
