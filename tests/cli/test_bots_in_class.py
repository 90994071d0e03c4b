"""Each bot runs its own code, a seed decides the result, and a failure can be found again."""

import json
import shlex
from pathlib import Path

import pytest

from pong import Match, __version__
from pong.cli import main
from pong.players.roster import make_player
from pong.study.ratings import rate
from tests.slow import slow

QUICK = "--set points_to_win=1 --set countdown_seconds=0.5 --set base_speed=1500"
FOLLOWER = Path(__file__).parents[2] / "examples/bots/follower.py"


def write(files):
    for name, code in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(code)


def run(capfd, line):
    status = main(shlex.split(line))
    return status, *capfd.readouterr()


@pytest.mark.parametrize("init", [{}, {"a/util/__init__.py": "", "b/util/__init__.py": ""}])
def test_two_bots_each_get_their_own_package_even_when_it_is_imported_late(init):
    bot = "import util\ndef move(view):\n    from util.way import WAY\n    return WAY"
    write(
        {"a/bot.py": bot, "b/bot.py": bot, "a/util/way.py": "WAY = 1", "b/util/way.py": "WAY = -1"}
        | init
    )
    view = Match().view()
    a, b = (make_player(f"{each}/bot.py", "left", 0) for each in "ab")
    assert [bot.move(view) for bot in (a, b, a, b)] == [1, -1, 1, -1]
    write({"a/util/way.py": "WAY = 0"})  # in the same second, and of the same size
    assert make_player("a/bot.py", "left", 0).move(view) == 0


@pytest.mark.parametrize("dice", ["import random", "from numpy import random"])
def test_a_seed_decides_a_bots_dice_and_leaves_ours_alone(dice):
    random = pytest.importorskip("numpy.random" if "numpy" in dice else "random")
    write({"dice.py": f"{dice}\ndef move(view): return random.uniform(-1, 1)"})
    random.seed(5)
    expected = random.random()
    view = Match().view()
    random.seed(5)
    bots = [make_player("dice.py", "left", seed) for seed in (1, 1, 2)]
    first, again, other = zip(*([bot.move(view) for bot in bots] for _ in range(3)), strict=True)
    assert first == again != other
    assert random.random() == expected


def test_a_bot_that_never_finishes_is_last_and_lifts_nobody(capfd):
    quitter = "import sys\ndef move(view):\n    if view.tick > 20: sys.exit()\n    return 0"
    write({"class/quitter.py": quitter, "class/typo.py": "def move(:", "class/helpers.py": "G = 9"})
    line = f"tournament easy hard --matches 2 --jobs 1 --json {QUICK}"
    alone = json.loads(run(capfd, line)[1])["standings"]
    _, out, err = run(capfd, line.replace("easy", "class easy"))
    rows = json.loads(out)["standings"]
    assert [(row["name"], row["ranked"]) for row in rows[2:]] == [
        ("quitter", False),
        ("typo", False),
    ]
    assert [row["rating"] for row in rows[:2]] == [row["rating"] for row in alone]
    assert all(sum(row["contacts_top_to_bottom"]) or row["missed"] for row in rows[:2])
    assert "Passed over" in err
    assert "helpers.py" in err


@pytest.mark.parametrize("command", [slow("check bot.py"), "simulate --left bot.py --preset wild"])
def test_a_failure_comes_with_a_command_that_repeats_it(capfd, command):
    write({"bot.py": "def move(view):\n    return view.balls[0].y if view.tick > 50 else 0"})
    status, out, err = run(capfd, command)
    told = out + err
    assert status in (1, 2)
    for part in ("Traceback", "bot.py, line 2: IndexError", "At tick 51", "balls: ()"):
        assert part in told
    again = run(capfd, told.partition("To repeat it: pong ")[2].splitlines()[0])[2]
    assert told.partition("At tick")[2].splitlines()[0] in again


@pytest.mark.parametrize(
    ("jobs", "who"),
    [
        (1, "--left stuck.py"),
        (1, "--rule stuck.py:move"),
        (2, "--left stuck.py"),
        slow(2, "--rule stuck.py:move"),
    ],
)
def test_code_that_hangs_is_stopped_at_its_line(capfd, jobs, who):
    write({"stuck.py": "def move(_):\n    while True: pass"})
    status, out, err = run(capfd, f"simulate {who} --jobs {jobs} --time-limit 0.1")
    assert (status, out) == (2, "")
    assert "stuck.py, line 2: it took too long" in err


def test_a_breakpoint_in_a_worker_says_what_to_do(capfd):
    write({"bot.py": "def move(view):\n    breakpoint()"})
    assert "use --jobs 1" in run(capfd, "simulate --left bot.py --jobs 2")[2]


def test_a_working_bot_gets_its_figures(capfd):
    write({"still.py": "def move(view): return 0"})
    status, out, _ = run(capfd, "check still.py --json")
    (still,) = json.loads(out)
    assert (status, still["kind"], still["ok"], still["problems"]) == (0, "bot", True, [])
    assert sum(still["missed"].values()) == 12  # it loses four matches to 3


@pytest.mark.slow
def test_a_better_bot_gets_better_figures(capfd):
    write({"still.py": "def move(view): return 0"})
    status, out, _ = run(capfd, f"check still.py {FOLLOWER.as_posix()} --json")
    still, follower = json.loads(out)
    assert status == 0
    assert still["share_returned"] < follower["share_returned"] < 1
    assert 0 < follower["ms_a_move"] < 50


def test_a_broken_bot_is_refused_before_hosting(capfd):
    write({"broken.py": "import nothing_like_it"})
    status, _, err = run(capfd, "host --player broken.py --bind 127.0.0.1 --port 0 --no-window")
    assert (status, "Waiting" in err, "line 1" in err) == (2, False, True)


def test_ratings_of_a_large_league_keep_the_order_of_strength():
    names = [f"{number:02}" for number in range(60)]
    ratings = rate(names, {(a, b): 3 if a > b else 1 for a in names for b in names if a != b})
    assert sorted(names, key=lambda name: ratings[name].value) == names


def test_the_version(capfd):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capfd.readouterr().out == f"pong {__version__}\n"
