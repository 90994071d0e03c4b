import json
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
    assert json.loads((home / "data/pong/records.json").read_text())["version"] == 1


def test_version_one_opens_whole_and_keeps_what_it_does_not_know():
    FILE.write_text('{"version": 1, "best": {"dodge_seconds": 12.34, "other": 1}, "note": "x"}')
    Records(FILE).submit("longest_rally", 9)
    best = {"dodge_seconds": 12.34, "other": 1, "longest_rally": 9}
    assert json.loads(FILE.read_text()) == {"version": 1, "best": best, "note": "x"}


def test_two_windows_keep_each_others_records():
    first, second = Records(FILE), Records(FILE)
    first.submit("a", 1)
    second.submit("b", 2)
    assert Records(FILE).best == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"version": 1, "be', b"\xff\xfe", b"[]", b'{"version": 1, "best": {"a": "x"}}'],
)
def test_a_damaged_file_is_set_aside(damage):
    Path("records.damaged-1.json").write_text("an earlier one")
    FILE.write_bytes(damage)
    records = Records(FILE)
    assert "damaged" in records.take_problem()
    records.submit("a", 1)
    assert Path("records.damaged-1.json").read_text() == "an earlier one"
    assert Path("records.damaged-2.json").read_bytes() == damage
    assert Records(FILE).best == {"a": 1}


def test_a_newer_file_is_left_alone():
    FILE.write_text('{"version": 2, "scores": []}')
    records = Records(FILE)
    assert records.submit("a", 1)
    assert "newer version" in records.take_problem()
    assert FILE.read_text() == '{"version": 2, "scores": []}'


def test_a_folder_that_cannot_be_used_costs_only_the_saving():
    Path("blocked").write_text("a file where the folder should be")
    records = Records(Path("blocked/records.json"))
    assert records.submit("a", 1)
    assert "until you quit" in records.take_problem()
