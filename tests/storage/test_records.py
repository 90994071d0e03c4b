import json
import subprocess
import sys
from pathlib import Path

import pytest

from pong.storage.records import Records

FILE = Path("records.json")


def test_only_better_results_are_kept_and_they_last(home):
    records = Records()
    assert [records.submit("rally", value) for value in (5, 4, 5, 6)] == [True, False, False, True]
    assert [records.submit("shots", value, lower_wins=True) for value in (30, 31, 20)] == [
        True,
        False,
        True,
    ]
    assert Records().best == {"rally": 6, "shots": 20}
    assert json.loads((home / "data/pong/records.json").read_text())["version"] == 2


def test_version_one_opens_whole_and_keeps_what_it_does_not_know():
    FILE.write_text('{"version": 1, "best": {"dodge_seconds": 12.34, "other": 1}, "note": "x"}')
    Records(FILE).submit("longest_rally", 9)
    best = {"dodge_seconds": 12.34, "other": 1, "longest_rally": 9}
    assert json.loads(FILE.read_text()).items() >= {"version": 2, "best": best, "note": "x"}.items()


def test_two_windows_keep_each_others_records():
    first = Records(FILE)
    second = Records(FILE)
    first.submit("a", 1)
    second.submit("b", 2)
    assert Records(FILE).best == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"version": 1, "be', b"\xff\xfe", b"[]", b'{"version": 1, "best": {"a": "x"}}'],
)
def test_a_damaged_file_is_set_aside(damage, capsys):
    Path("records.damaged-1.json").write_text("an earlier one")
    FILE.write_bytes(damage)
    records = Records(FILE)
    assert "damaged" in capsys.readouterr().err
    records.submit("a", 1)
    assert Path("records.damaged-1.json").read_text() == "an earlier one"
    assert Path("records.damaged-2.json").read_bytes() == damage
    assert Records(FILE).best == {"a": 1}


def test_a_newer_file_is_left_alone(capsys):
    FILE.write_text('{"version": 3, "scores": []}')
    records = Records(FILE)
    assert records.submit("a", 1)
    assert "newer version" in capsys.readouterr().err
    assert FILE.read_text() == '{"version": 3, "scores": []}'


def test_a_folder_that_cannot_be_used_costs_only_the_saving(capsys):
    Path("blocked").write_text("a file where the folder should be")
    records = Records(Path("blocked/records.json"))
    assert records.submit("a", 1)
    assert "until you quit" in capsys.readouterr().err


def test_opening_version_one_does_not_rewrite_it():
    old = '{"version": 1, "best": {"a": 1}}'
    FILE.write_text(old)
    assert (Records(FILE).best, FILE.read_text()) == ({"a": 1}, old)


def test_marked_results_are_kept_apart():
    records = Records(FILE)
    records.submit("rally", 5)
    assert not records.submit("rally", 3, badges={"slowed game", "handicap"})
    again = Records(FILE)
    assert (again.best, again.shelf.marked["handicap, slowed game"].best) == (
        {"rally": 5},
        {"rally": 3},
    )


def test_a_head_to_head_record_follows_the_names_in_either_order_and_any_case():
    records = Records(FILE)
    for pair in (("Zoë", "李"), ("李", "ZOË"), ("zoë", "李"), ("Zoë", "Max")):
        records.change(lambda book, pair=pair: book.add_win(*pair))
    assert Records(FILE).book().head_to_head(("李", "Zoë")) == (1, 2)


def test_a_medal_is_never_traded_for_a_lesser_one():
    book = Records(FILE).book()
    for medal in ("bronze", "gold", "silver"):
        book.add_medal("flat", medal)
    assert book.medals == {"flat": "gold"}


def test_games_that_save_at_one_instant_lose_nothing():
    script = (
        "from pathlib import Path; from pong.storage.records import Records\n"
        "records = Records(Path('records.json')); print(flush=True); input()\n"
        "for _ in range(25): records.change(lambda book: book.add_result('easy', won=True))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    games = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(2)]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.flush()
    for game in games:
        game.communicate()
    assert Records(FILE).book().opponents["easy"].wins == 50


def test_a_file_over_the_limit_is_left_alone_and_never_written(capsys):
    huge = '{"version": 1, "best": {}, "note": "%s"}' % ("x" * 9_000_000)
    FILE.write_text(huge)
    records = Records(FILE)
    assert "256 KiB" in capsys.readouterr().err
    assert records.submit("a", 1)
    assert (FILE.read_text() == huge, capsys.readouterr().err) == (True, "")
    FILE.unlink()
    records.submit("b" * 300_000, 2)
    assert ("256 KiB" in capsys.readouterr().err, FILE.exists()) == (True, False)


def test_a_result_that_could_not_be_saved_goes_in_with_the_next():
    FILE.mkdir()
    records = Records(FILE)
    records.submit("a", 1)
    FILE.rmdir()
    records.submit("b", 2)
    assert Records(FILE).best == {"a": 1, "b": 2}
