"""`pong tournament` on a class's folder, where each pupil may have a folder of their own."""

import json

from pong.cli import main
from tests.content.files import write

BOT = "def move(view):\n    return 0\n"
QUICK = "--matches 2 --jobs 1 --json --set points_to_win=1 --set countdown_seconds=0.5"


def league(capfd, *bots):
    for path in bots:
        write(f"class/{path}", BOT)
    assert main(["tournament", "class", *QUICK.split()]) == 0
    out, err = capfd.readouterr()
    return sorted(row["name"].replace("\\", "/") for row in json.loads(out)["standings"]), err


def test_a_bot_in_a_folder_of_its_own_is_entered_under_the_folders_name(capfd):
    write("class/alice/numbers.py", "GAIN = 9")
    names, _ = league(capfd, "alice/bot.py", "bob/one.py", "bob/two.py")
    assert names == ["alice", "bob/one", "bob/two"]


def test_a_folder_whose_name_is_taken_goes_by_its_path(capfd):
    names, _ = league(capfd, "alice.py", "alice/bot.py", "hard/bot.py")
    assert names == ["alice", "class/alice/bot.py", "class/hard/bot.py"]


def test_no_folder_with_code_is_passed_over_in_silence(capfd):
    write("class/notes/readme.txt", "")
    names, err = league(capfd, "a.py", "b/bot.py", "b/old/bot.py", "deep/src/bot.py", "_x/bot.py")
    assert names == ["a", "b"]
    lines = [line for line in err.replace("\\", "/").splitlines() if line.startswith("Passed")]
    passed_over = [line.removeprefix("Passed over ").partition(":")[0] for line in lines]
    assert passed_over == ["class/_x", "class/b/old", "class/deep"]
