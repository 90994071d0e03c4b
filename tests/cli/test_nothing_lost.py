"""No command replaces another's file, and a long run prints what it finished however it ends."""

import errno
import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pong import Match, Settings
from pong.cli import main
from pong.play.choices import Choices
from pong.replay.file import load
from pong.replay.library import Library
from pong.replay.recorder import Recorder
from pong.storage.files import data_folder, write_new
from tests.slow import slow

RELEASED = Path(__file__).parents[1] / "released" / "replay-1.pongreplay"
QUICK = ["--set", "points_to_win=1", "--set", "base_speed=1500", "--set", "countdown_seconds=0.5"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows lacks these signals")


@pytest.mark.parametrize("name", ["final.pongreplay", "notes.gif"])
def test_a_gif_replaces_nothing_else(name, capsys):
    Library().keep(load(RELEASED))
    shutil.copy(RELEASED, name)
    assert main(["replay", "--gif", name]) == 2
    assert "FILE --gif OUT.gif" in capsys.readouterr().err
    assert Path(name).read_bytes() == RELEASED.read_bytes()


def test_a_plot_replaces_nothing_else(capsys):
    Path("essay.pdf").write_text("Dear reader")
    with pytest.raises(SystemExit):
        main(["sweep", "--vary", "cone_degrees=20", "--plot", "essay.pdf"])
    assert "is not a picture" in capsys.readouterr().err


def test_a_second_league_keeps_the_replays_of_the_first():
    for seed in "12":
        line = f"tournament easy normal --matches 2 --jobs 1 --seed {seed} --save-replays all"
        assert main([*line.split(), *QUICK]) == 0
    assert len({load(path).header.model_dump_json() for path in Path("all").iterdir()}) == 4


def test_a_taken_name_gets_a_number():
    names = [write_new(Path("a.txt"), text).name for text in "xyz"]
    assert names == ["a.txt", "a-2.txt", "a-3.txt"]
    assert Path("a.txt").read_text() == "x"


def test_a_full_disk_gives_the_results_so_far_and_the_path(monkeypatch, capsys):
    syncs = iter([None])

    def fill(_):
        if next(syncs, "full"):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill)
    assert main(["simulate", "--jobs", "1", "--save-replays", "all", "--json", *QUICK]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["matches"] == 2
    assert f"{Path('all/match-0002.pongreplay')}: No space left on device" in err


@posix
@pytest.mark.parametrize(
    "command",
    ["simulate --left ender.py", pytest.param("tournament ender.py easy", marks=pytest.mark.slow)],
)
@pytest.mark.parametrize(
    ("victim", "stop", "status", "cause"),
    [("os.getppid()", "SIGTERM", 143, "SIGTERM"), slow("os.getpid()", "SIGKILL", 2, "was killed")],
)
def test_a_signal_or_a_dead_worker_still_gives_the_results(command, victim, stop, status, cause):
    # The twelfth load sends the signal. `tell` counts loads rightly even if two come at once.
    Path("ender.py").write_text(
        "import os, signal, time\n"
        "runs = open('runs', 'ab', buffering=0)\n"
        "runs.write(b'x')\n"
        "if runs.tell() == 12:\n"
        f"    os.kill({victim}, signal.{stop})\n"
        "    time.sleep(9)\n"
        "def move(view): return 1"
    )
    words = [sys.executable, "-m", "pong", *command.split(), "--matches", "40", "--jobs", "2"]
    ended = subprocess.run([*words, "--json", *QUICK], capture_output=True, text=True)
    report = json.loads(ended.stdout)
    assert (ended.returncode, report["interrupted"]) == (status, True)
    assert 0 < len(report["results"]) < 40
    assert cause in ended.stderr


@posix
def test_ctrl_c_during_the_imports_is_quiet():
    Path("pydantic.py").write_text(f"import signal\nsignal.raise_signal({signal.SIGINT.value})")
    ended = subprocess.run(
        [sys.executable, "-m", "pong", "shots"],
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_a_damaged_index_of_stars_is_set_aside():
    warnings = []
    library = Library(warnings.append)
    library.star(library.keep(load(RELEASED)), True)
    index = data_folder() / "replays.json"
    cut = index.read_bytes()[:-3]
    index.write_bytes(cut)
    library.keep(load(RELEASED))
    assert (data_folder() / "replays.damaged-1.json").read_bytes() == cut
    assert len(warnings) == 1
    assert len(library.files()) == 2


def test_choices_with_a_byte_order_mark_are_read_and_damaged_ones_kept():
    data_folder().mkdir(parents=True)
    path = data_folder() / "choices.json"
    warnings = []
    path.write_text('{"names": ["Ada", "Bo"], "opponent": "gone"}', encoding="utf-8-sig")
    assert Choices(warnings.append).names == ("Ada", "Bo")
    path.write_text('{"names": ["Ada", "B')
    assert Choices(warnings.append).names == ("", "")
    assert warnings == [
        f"The choices file was damaged. It is kept as {path.with_stem('choices.damaged-1')}."
    ]


def test_an_unpacked_replay_is_named_as_one(capsys):
    Path("plain.pongreplay").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    assert main(["replay", "plain.pongreplay", "--json"]) == 2
    assert "has been unpacked" in capsys.readouterr().err


def test_a_name_with_a_joiner_survives_in_a_replay():
    name = "علی\u200cرضا"  # noqa: RUF001
    path = Library().keep(Recorder(Match(), (name, "Bo")).replay())
    assert load(path).header.names == (name, "Bo")


@pytest.mark.parametrize(
    ("text", "count"), [("multiball", 1), ("[multiball,heavy_ball]", 2), ("all", 6), ("none", 0)]
)
def test_kinds_can_be_typed_as_people_type_them(text, count, capsys):
    assert main(["settings", "--json", "--set", f"kinds={text}"]) == 0
    kinds = json.loads(capsys.readouterr().out)["power_ups"]["kinds"]
    assert kinds == list(Settings().power_ups.kinds[:count])
