import csv
import json
import multiprocessing
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pong import Computer, Match, Settings, load_settings
from pong.cli import main
from pong.replay.file import load_header
from pong.study.simulation import Fixture
from tests.helpers import PONG
from tests.slow import slow

SHORT = "[match]\npoints_to_win = 2\n"
QUICK = "--jobs 1 --set points_to_win=1 --set base_speed=1200"
HUNDRED = ",".join(map(str, range(100)))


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
        ("sweep --vary cone_degrees=", "has no values"),
        ("sweep --vary cone_degrees=20,999", "cone_degrees is 999"),
        ("sweep --vary min_scale=1,5", "min_scale (5) is above"),
        ("sweep --vary angle_curve=[0,1],[0,1", "must be a list"),
        ("sweep --vary volume=1,2", "no effect on a match"),
        ("sweep --vary model=linear --vary deflection.model=mirror", "given twice"),
        ("sweep --vary model=linear --plot out.txt", "must end in"),
        ("sweep --vary model=linear --plot nowhere/out.png", "no folder"),
        ("sweep --vary model=linear --matches 20001", "too large"),
        pytest.param(
            f"sweep --vary length={HUNDRED} --vary speed={HUNDRED}", "400 cells", id="big"
        ),
        ("simulate --jobs 0", "at least 1"),
        ("simulate --matches 0", "at least 1"),
        ("simulate --left human", "invalid choice"),
    ],
)
def test_a_mistake_exits_with_two(pong, line, cause):
    status, out, err = pong(line)
    assert (status, out, cause in err) == (2, "", True)


def test_simulate_repeats_with_its_seed(pong):
    Path("settings.toml").write_text(SHORT)
    line = "simulate --left easy --right expert --matches 3 --seed 4 --jobs 1"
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


@pytest.fixture
def ctrl_c_after(monkeypatch):
    def arrange(done):
        play = Fixture.play
        turns = iter(range(done))

        def interrupted(fixture):
            if next(turns, None) is None:
                raise KeyboardInterrupt
            return play(fixture)

        monkeypatch.setattr(Fixture, "play", interrupted)

    return arrange


@pytest.mark.parametrize("done", [0, 2])
def test_ctrl_c_prints_what_is_done(pong, ctrl_c_after, done):
    ctrl_c_after(done)
    status, out, err = pong(f"simulate --matches 9 {QUICK}")
    assert (status, f"{done} played" in out, f"{done} of 9" in err) == (130, True, True)


def test_any_number_of_jobs_gives_what_the_api_gives(pong):
    Path("mine.py").write_text("def steep(hit):\n    print(hit)\n    return 60 * hit.offset, 4")
    line = f"simulate --json --matches 3 --left easy --rule mine.py:steep {QUICK}"
    report = json.loads(pong(line)[1])
    assert report == json.loads(pong(f"{line} --jobs 2")[1])

    settings = Settings.model_validate(report["settings"])
    for result in report["results"]:
        seed = result["seed"]
        match = Match(settings, seed, rule=lambda hit: (60 * hit.offset, 4))
        left = Computer("easy", "left", seed)
        right = Computer("normal", "right", seed)
        while match.winner is None:
            match.step(left.move(match), right.move(match))
        assert [*match.score, match.tick] == [*result["score"], round(result["seconds"] * 120)]


def test_simulate_saves_a_replay_of_each_match_beside_any_earlier_ones(pong):
    lines = [f"simulate --json --save-replays a/b {QUICK} --matches 2 --seed {n}" for n in (1, 2)]
    results = [result for line in lines for result in json.loads(pong(line)[1])["results"]]
    headers = [load_header(path) for path in sorted(Path("a/b").iterdir())]
    assert [[each.seed, *each.score] for each in headers] == [
        [each["seed"], *each["score"]] for each in results
    ]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "mine.py, line 3: ZeroDivisionError"),
        slow("os._exit(1)", "mine.py: it ended its process"),
    ],
)
def test_a_rule_that_fails_in_another_process_is_reported(pong, body, cause):
    Path("mine.py").write_text(f"import os\ndef bad(hit):\n    {body}")
    status, out, err = pong("simulate --rule mine.py:bad --jobs 2")
    assert (status, out, cause in err, multiprocessing.active_children()) == (2, "", True, [])


def test_a_sweep_has_a_row_for_each_cell_and_plays_what_simulate_plays(pong):
    grid = "--vary cone_degrees=0,90 --vary scale_curve=[0,0],[0,0.5,1]"
    plain = f"--matches 1 --json --set rally_speedup=0 --set enabled=false {QUICK}"
    plain += " --left hard --right hard"
    rows = json.loads(pong(f"sweep {grid} {plain}")[1])
    cells = [(row["deflection.cone_degrees"], row["deflection.scale_curve"]) for row in rows]
    assert cells == [(0, [0, 0]), (0, [0, 0.5, 1]), (90, [0, 0]), (90, [0, 0.5, 1])]
    # With no cone every shot is level, and with a flat curve each is at base speed.
    assert [rows[0][key] for key in ("angle_spread", "speed_spread", "mean_speed")] == [0, 0, 1200]
    last = "--set cone_degrees=90 --set scale_curve=[0,0.5,1]"
    alone = json.loads(pong(f"simulate {last} {plain}")[1])
    assert rows[3]["median_match_seconds"] == alone["median_match_seconds"]


def test_a_sweep_as_a_table_as_csv_and_as_a_figure(pong):
    pytest.importorskip("matplotlib")
    line = f"sweep --vary angle_curve=[0,1],[1,1] --matches 1 {QUICK}"
    rows = list(csv.DictReader(pong(f"{line} --csv")[1].splitlines()))
    assert [row["deflection.angle_curve"] for row in rows] == ["[0, 1]", "[1, 1]"]
    table = " ".join(pong(f"{line} --plot out.svg")[1].split())
    assert f"[1, 1] {float(rows[1]['median_rally']):g} " in table
    assert "deflection.angle_curve" in Path("out.svg").read_text(encoding="utf-8")


def test_without_matplotlib_one_line_says_how_to_get_it(pong, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "pong.study.sweep_plot", raising=False)
    status, out, err = pong("sweep --vary model=mirror --plot out.png")
    assert (status, out, err.count("\n"), "pip install matplotlib" in err) == (2, "", 1, True)


@pytest.mark.parametrize("form", ["--json", "--csv", ""])
def test_ctrl_c_keeps_the_cells_of_a_sweep_that_are_done(pong, ctrl_c_after, form):
    ctrl_c_after(1)
    status, out, _ = pong(f"sweep --vary model=linear,mirror {form} {QUICK}")
    assert (status, "mirror" in out) == (130, True)
    if form == "--json":
        assert [row["matches"] for row in json.loads(out)] == [1, 0]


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
    assert pong("--version")[1].startswith("pong 2.")
    assert all(name in pong("--help")[1] for name in ("play", "lab", "ramps", "shots", "simulate"))


def test_the_help_of_a_command_keeps_the_capitals_of_its_summary(pong):
    assert "Drills, puzzle rooms and Survival." in pong("practice --help")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_no_display_gets_one_sentence():
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    result = subprocess.run([PONG], env=environment, capture_output=True, text=True, timeout=30)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "no display" in result.stderr or "library is missing" in result.stderr
