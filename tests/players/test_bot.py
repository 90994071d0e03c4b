import json
import sys
from pathlib import Path

import pytest

from pong import Match, Settings
from pong.cli import main
from pong.players.player import Still
from pong.players.roster import make_player, parse_player
from pong.players.user_code import CodeError
from pong.session.session import Session
from tests.helpers import ball, rally

VIEW = Match(Settings(), seed=1).view()
COUNT = """
class Counter:
    calls = 0
    def move(self, view):
        self.calls += 1
        return self.calls / 10
"""


def bot(code, name="bot.py", side="left"):
    Path("bot.py").write_text(code)
    return make_player(parse_player(name, human=False), side, 0)


def test_one_bot_plays_mirror_images_from_the_two_sides():
    code = "def move(view):\n    (ball,) = view.balls\n    return (ball.x + ball.vx) / 1000"
    left = Session(rally(ball(700, 100, -300, 50)), bot(code), Still())
    right = Session(rally(ball(580, 100, 300, 50)), Still(), bot(code, side="right"))
    assert left.players[0].move(left.view) == right.players[1].move(right.view) == 0.4


def test_a_bot_on_the_right_sees_its_own_score_and_paddle_first():
    match = Match(Settings().replace({"accessibility.right_paddle": 50}), seed=1)
    match.score = (2, 5)
    code = "def move(view): return view.score[0] * 1000 + view.me.length + view.me.face_x / 100"
    assert bot(code, side="right").move(match.view()) == pytest.approx(5060.56)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (COUNT, "bot.py:Counter"),
        (COUNT, "bot.py"),
        (COUNT + "move = Counter().move", "bot.py"),
    ],
)
def test_a_bot_remembers_within_a_match_and_starts_the_next_afresh(code, name):
    first = bot(code, name)
    second = bot(code, name)
    assert [first.move(VIEW), first.move(VIEW), second.move(VIEW)] == [0.1, 0.2, 0.1]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def move(view):\n    x = 1\n    return x / 0", ", line 3: ZeroDivisionError"),
        ("import json\ndef move(view):\n    json.loads('')", ", line 3: JSONDecodeError"),
        ("def move(view):\n    raise SystemExit", ", line 2: SystemExit"),
        ("def move(view):\n    raise OSError('a\\nb' * 999)", ", line 2: OSError: a ba b"),
        ("def move(view):\n    view.me.centre_y = 0", ", line 2: AttributeError"),
        ("def move(view):\n    view.rules.paddle_speed = 1e6", ", line 2: FrozenInstanceError"),
        ("def move(view):\n    view.me.deflection.max_scale = 9", ", line 2: ValidationError"),
        ("\ndef move(): pass", ", line 2: TypeError"),
        ("\ndef move(view): pass", ", line 2: a move must be a number from -1 to 1, not None"),
        ("def move(view): return '1'", ", line 1: a move must be a number from -1 to 1, not '1'"),
        ("def move(view): return float('nan')", ", line 1: a move must be a number"),
        ("def move(view): return 10**999", ", line 1: a move must be a number"),
        ("\n\ndef move(view)", ", line 3: expected ':'"),
        ("\nimport no_such_module", ", line 2: ModuleNotFoundError"),
        pytest.param("#" * (2**24 + 1), ": the file can't be read", id="too long"),
        ("", ": there is no function or class called move"),
        ("class move: pass", ": the class move has no method called move"),
        (COUNT + "    def __init__(self): 1 / 0", ", line 7: ZeroDivisionError"),
        (COUNT + "class Other(Counter): pass", ": there is no function or class called move"),
    ],
)
def test_a_fault_is_one_short_line_with_the_file_and_line(code, message):
    output = sys.stdout
    with pytest.raises(CodeError) as caught:
        bot(code).move(VIEW)
    assert str(caught.value).startswith(f"bot.py{message}")
    assert "\n" not in str(caught.value)
    assert len(str(caught.value)) < 250
    assert sys.stdout is output


def test_a_numpy_number_is_a_move():
    pytest.importorskip("numpy")
    move = bot("import numpy\ndef move(view): return numpy.float32(0.5)").move(VIEW)
    assert (move, type(move)) == (0.5, float)


def test_what_a_bot_prints_stays_out_of_the_json(capsys):
    Path("loud.py").write_text("print('hello')\ndef move(view):\n    print('tick')\n    return 0")
    command = "simulate --left loud.py --matches 1 --json --set points_to_win=1"
    assert main(command.split()) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["matches"] == 1
    assert printed.err.startswith("hello\ntick\n")


def test_the_command_line_names_a_failing_or_missing_bot(capsys):
    Path("bad.py").write_text("def move(view):\n    return view.balls[0].y")
    assert main(["simulate", "--right", "bad.py", "--matches", "1"]) == 2
    assert capsys.readouterr().err.startswith("pong: bad.py, line 2: IndexError: tuple index")
    with pytest.raises(SystemExit):
        main(["simulate", "--right", "absent.py"])
    assert "absent.py: there is no such file" in capsys.readouterr().err


def test_each_bot_gets_its_own_neighbour_afresh():
    for folder, speed in (("a", 1), ("b", -1)):
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(f"moves = [0, {speed}]")
        Path(folder, "bot.py").write_text("import helper\nmove = lambda view: helper.moves.pop()")
    assert [make_player(f"{each}/bot.py", "left", 0).move(VIEW) for each in "aba"] == [1, -1, 1]
