import csv
import json
import multiprocessing
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from pong.cli import main
from pong.replay.file import load
from tests.slow import slow

STILL = "def move(view): return 0"
QUICK = "--set points_to_win=1 --set countdown_seconds=0.5 --set base_speed=1500 --matches 2"
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows lacks these signals")


def write(**bots):
    Path("bots").mkdir(exist_ok=True)
    for name, code in bots.items():
        Path("bots", f"{name}.py").write_text(code, encoding="utf-8")


@pytest.fixture
def league(capfd):
    def play(arguments, *, form="--json"):
        assert main(f"tournament {QUICK} --jobs 1 {arguments} {form}".split()) == 0
        assert multiprocessing.active_children() == []
        out, err = capfd.readouterr()
        assert err == ""
        return json.loads(out) if form == "--json" else out

    return play


def reasons(report):
    return {each["name"]: " ".join(each["forfeit_reasons"]) for each in report["standings"]}


def test_every_pair_plays_both_sides_on_the_same_seeds_whatever_the_order(league):
    write(dice="import random\ndef move(view): return random.uniform(-1, 1)", still=STILL, _lib="")
    report = league("bots expert --matches 4 --save-replays saved")
    files = f"{Path('bots/still.py')} {Path('bots/dice.py')}"
    assert report == league(f"expert {files} expert --matches 4 --jobs 2")

    played = [(each["left"], each["right"], each["seed"]) for each in report["results"]]
    names = ("dice", "expert", "still")
    seeds = {seed for *_, seed in played}
    assert len(seeds) == 2
    assert sorted(played) == sorted(
        (a, b, s) for a in names for b in names for s in seeds if a != b
    )
    ratings = [each["rating"] for each in report["standings"]]
    assert ratings == sorted(ratings, reverse=True)
    for each in report["standings"]:
        won = [r for r in report["results"] if r[r["winner"]] == each["name"]]
        assert (each["wins"], each["losses"]) == (len(won), 8 - len(won))
    saved = [load(path).header for path in sorted(Path("saved").iterdir())]
    assert [(*each.names, each.seed, each.winner) for each in saved] == [
        (each["left"], each["right"], each["seed"], each["winner"]) for each in report["results"]
    ]


def test_a_bot_that_fails_forfeits_with_the_reason_and_the_rest_go_on(league):
    write(
        raises="def move(view):\n    return 1 / (view.tick - 9)",
        quits="def move(view):\n    raise KeyboardInterrupt",
        broken="import no_such_module",
        loud="import os\nos.chdir('..')\nprint('é')\n"
        "def move(view):\n    os.write(1, b'x'), os.write(2, b'x')\n    return 0",
    )
    report = league("bots easy")
    assert reasons(report) == {
        "easy": "",
        "loud": "",
        "raises": f"{Path('bots/raises.py')}, line 2: ZeroDivisionError: division by zero",
        "quits": f"{Path('bots/quits.py')}, line 2: KeyboardInterrupt",
        "broken": f"{Path('bots/broken.py')}, line 1: ModuleNotFoundError: "
        "No module named 'no_such_module'",
    }
    last = report["standings"][-1]
    assert (last["name"], last["wins"], last["forfeits"]) == ("broken", 0, 8)
    assert 0 < last["rating"] < 1500


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import os\ndef move(view): os._exit(7)", ": it ended its process, with status 7"),
        slow("def move(view):\n    while True: pass", ", line 2: it took too long"),
        slow("import time\ntime.sleep(999)", ", line 2: it took too long"),
        pytest.param(
            "def move(view): return 9**9**9", ": it took too long", marks=[posix, pytest.mark.slow]
        ),
    ],
)
def test_a_bot_that_hangs_or_dies_forfeits(league, code, reason):
    write(bad=code)
    report = league("bots easy --time-limit 0.1")
    assert reasons(report) == {"easy": "", "bad": f"{Path('bots/bad.py')}{reason}"}
    assert [each["winner"] for each in report["results"]] == ["right", "left"]


def test_a_bot_that_keeps_hanging_is_put_out_and_leaves_no_process(league):
    # Each child holds a lock for as long as it lives.
    child = (
        "import filelock, time; lock = filelock.FileLock('lock'); lock.acquire(); time.sleep(60)"
    )
    start = f"subprocess.Popen([sys.executable, '-c', {child!r}])"
    if sys.platform == "win32":  # where a bot's own processes don't end with it
        start = ""
    write(
        bad="import subprocess, sys, time\ndef move(view):\n"
        f"    print('x', file=open('tries', 'a'), flush=True)\n    {start}\n    time.sleep(999)"
    )
    report = league("bots easy --time-limit 0.3 --matches 10")
    assert Path("tries").read_text() == "x\n" * 3
    assert report["standings"][1]["forfeits"] == 10
    assert reasons(report)["bad"].endswith("line 5: it took too long 3 times, so it is out")
    assert FileLock("lock").acquire(timeout=20)


@posix
def test_a_process_that_gets_no_cpu_is_not_timed_out(league):
    write(
        held="import os\ndef move(view):\n    if view.tick == 5:\n        me = os.getpid()\n"
        "        os.system(f'kill -STOP {me}; sleep 1; kill -CONT {me}')\n    return 0"
    )
    assert reasons(league("bots easy --time-limit 0.5 --jobs 2")) == {"easy": "", "held": ""}


@posix
@pytest.mark.parametrize("stop", ["SIGINT", slow("SIGKILL")])
def test_stopping_the_command_ends_its_processes(stop):
    write(
        stuck="import filelock, os, signal, time\nlock = filelock.FileLock('lock')\n"
        f"lock.acquire()\nos.kill(os.getppid(), signal.{stop})\ntime.sleep(60)"
    )
    command = "-m pong tournament bots easy --json --jobs 1 --time-limit 99"
    ended = subprocess.run(
        [sys.executable, *command.split()],
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert FileLock("lock").acquire(timeout=20)
    if stop == "SIGINT":
        assert (ended.returncode, json.loads(ended.stdout)["interrupted"]) == (130, True)


def test_a_name_stays_text_in_the_table_and_in_a_spreadsheet(league):
    write(**{"=1+1": STILL, "[red]x": "raise ValueError('\\x1b[2J')"})
    table = league("bots", form="").splitlines()
    assert table[3].split()[:2] + table[3].split()[-4:] == ["1", "=1+1", "2", "0", "-", "2"]
    assert table[-1].startswith("[red]x forfeited 2: ")
    assert table[-1].endswith("ValueError: \\x1b[2J")
    rows = list(csv.DictReader(league("bots", form="--csv").splitlines()))
    assert [(row["name"], row["wins against [red]x"]) for row in rows] == [
        ("'=1+1", "2"),
        ("[red]x", ""),
    ]


def test_too_few_players_or_an_empty_folder_is_refused(capsys):
    assert main(["tournament", "easy", "EASY"]) == 2
    write()
    with pytest.raises(SystemExit):
        main(["tournament", "easy", "bots"])
    errors = capsys.readouterr().err
    assert "different players, not 1" in errors
    assert "no .py file in the folder 'bots'" in errors
