import csv
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pong import Settings, load_settings
from pong.cli import main, simulate
from tests.helpers import PONG

SHORT = "[match]\npoints_to_win = 2\n"


@pytest.fixture
def pong(capsys):
    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_shots_follow_the_file(pong):
    Path("settings.toml").write_text("[deflection]\nbase_speed = 400\ncone_degrees = 178")
    expected = {"offset": 0.8, "angle_degrees": 71.2, "scale": 2.4, "vx": 309.38, "vy": -908.78}
    assert json.loads(pong("shots --json")[1])[2] == pytest.approx(expected, abs=0.005)
    row = list(csv.DictReader(pong("shots --csv")[1].splitlines()))[2]
    assert {name: float(value) for name, value in row.items()} == pytest.approx(expected, abs=0.005)
    assert "+0.8 +71.2 2.40 309.38 -908.78" in " ".join(pong("shots")[1].split())


def test_set_lies_over_the_preset_before_and_after_the_command(pong):
    _, out, _ = pong(
        "--set ball.radius=5 --set cone_degrees=30 settings --json --preset narrow "
        "--set deflection.cone_degrees=40 --set model=Linear --set power_ups.enabled=False "
        "--set angle_curve=[0,0.2,1]"
    )
    assert Settings.model_validate_json(out) == Settings().replace(
        {
            "ball.radius": 5,
            "deflection.cone_degrees": 40,
            "deflection.model": "linear",
            "deflection.angle_curve": [0, 0.2, 1],
            "power_ups.enabled": False,
        }
    )


def test_shots_follow_the_motion(pong):
    rows = json.loads(pong("shots --json --set motion_degrees=20 --motion -0.5")[1])
    assert [rows[index]["angle_degrees"] for index in (0, 10, 20)] == [45, -10, -65]


def test_shots_follow_a_rule_whatever_it_prints(pong):
    Path("mine.py").write_text("print('hello')\ndef flat(hit):\n    print(hit)\n    return 30, 2")
    rows = json.loads(pong("shots --json --rule mine.py:flat --set base_speed=400")[1])
    assert [row["vy"] for row in rows] == pytest.approx([-400] * 21)


@pytest.mark.parametrize(
    "line", ["settings --json --preset narrow", "--preset NARROW settings --json"]
)
def test_settings_as_json_are_shaped_like_the_file(pong, line):
    assert Settings.model_validate_json(pong(line)[1]).deflection.cone_degrees == 20


def test_settings_name_their_file_as_plain_text(pong):
    Path("[bold]x.toml").write_text(SHORT)
    _, out, _ = pong("settings --settings [bold]x.toml")
    assert str(Path("[bold]x.toml").absolute()) in out
    assert tomllib.loads(out)["match"]["points_to_win"] == 2


def test_init_writes_the_defaults_and_never_overwrites(pong):
    assert pong("settings --init")[0] == 0
    assert load_settings("settings.toml") == Settings()
    Path("settings.toml").write_text("broken")
    status, _, err = pong("settings --init")
    assert (status, "exists already" in err, Path("settings.toml").read_text()) == (
        2,
        True,
        "broken",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shots --settings nowhere.toml", "nowhere.toml: the file is missing"),
        ("play --settings nowhere.toml", "nowhere.toml: the file is missing"),
        ("shots --preset bouncy", "invalid choice"),
        ("shots --set cone_degrees", "not of the form KEY=VALUE"),
        ("shots --set cone_degrees=500", "cone_degrees is 500, and must be from 0 to 178"),
        ("play --set deflection.cone=5", "did you mean cone_degrees?"),
        pytest.param("shots --set angle_curve=" + "[" * 499, "must be a list", id="deep"),
        pytest.param("shots --set radius=0x" + "f" * 5000, "at most 500", id="long"),
        ("shots --motion nan", "from -1 to 1"),
        ("shots --rule mine.py", "not of the form FILE.py:NAME"),
        ("shots --rule nowhere.py:mine", "nowhere.py: the file can't be read"),
        ("simulate --matches 0", "at least 1"),
        ("simulate --left human", "invalid choice"),
    ],
)
def test_a_mistake_exits_with_two(pong, line, cause):
    status, out, err = pong(line)
    assert (status, out, cause in err) == (2, "", True)


def test_simulate_repeats_with_its_seed(pong):
    Path("settings.toml").write_text(SHORT)
    line = "simulate --left easy --right expert --matches 3 --seed 4"
    report = json.loads(pong(f"{line} --json")[1])
    assert report == json.loads(pong(f"{line} --json")[1])
    assert sum(report["wins"].values()) == 3
    assert report["median_match_seconds"] > 3  # two countdowns
    assert all(
        words in pong(line)[1] for words in ("95% interval", "Returns a point", "Contact point")
    )


def test_simulate_reports_a_match_that_cannot_end(pong):
    Path("settings.toml").write_text(
        "[deflection]\ncone_degrees = 0\nbase_speed = 2000\n[paddle]\nlength = 400\n"
        "[match]\novertime_seconds = 0\n[power_ups]\nenabled = false"
        "\n[ball]\nradius = 24\n[accessibility]\nleft_paddle = 150\nright_paddle = 150"
    )
    report = json.loads(pong("simulate --matches 1 --left expert --right expert --json")[1])
    assert (report["unfinished"], report["median_match_seconds"]) == (1, None)


@pytest.mark.parametrize("done", [0, 2])
def test_ctrl_c_prints_what_is_done(pong, monkeypatch, done):
    Path("settings.toml").write_text(SHORT)
    play_series = simulate.play_series

    def interrupted(settings, left, right, _matches, seed):
        yield from play_series(settings, left, right, done, seed)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate, "play_series", interrupted)
    status, out, err = pong("simulate --matches 9")
    assert (status, f"{done} played" in out, f"{done} of 9" in err) == (130, True, True)


def test_commands_with_no_window_never_import_arcade():
    Path("settings.toml").write_text(SHORT)
    script = (
        "import sys; from pong.cli import main\n"
        "for line in ('settings', 'shots', 'simulate --matches 1'):\n"
        "    assert main(line.split()) == 0\n"
        "assert not {'arcade', 'pyglet'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_version_and_help(pong):
    assert pong("--version")[1].startswith("pong 1.")
    assert all(name in pong("--help")[1] for name in ("play", "lab", "ramps", "shots", "simulate"))


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_no_display_gets_one_sentence():
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    result = subprocess.run([PONG], env=environment, capture_output=True, text=True, timeout=30)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "no display" in result.stderr or "library is missing" in result.stderr
