import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from pong.replay import library as module
from pong.replay.file import load, pack, save
from pong.replay.library import Library, ReplayArrival
from pong.storage.aside import last_set_aside, replace_files
from tests.replay.recording import recorded


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def keep(library):
    return lambda path=None: library.keep(recorded(None, 10)[0], path)


def test_the_newest_fifty_stay_with_the_starred_and_all_that_is_not_ours(library, keep):
    starred = keep()
    unstarred = keep()
    library.star(starred, True)
    library.star(unstarred, True)
    library.star(unstarred, False)
    others = ["notes.txt", "2001-01-01_00-00-00_abcd.pongreplay", "final.pongreplay"]
    for name in others:
        shutil.copy(starred, library.folder / name)
    later = [keep() for _ in range(53)]
    left = {path.name for path in library.folder.iterdir()}
    assert left == {starred.name, *others, *(path.name for path in later[3:])}
    assert library.starred() == {starred.name}


def test_a_file_that_the_player_removed_frees_its_place(library, keep, monkeypatch):
    monkeypatch.setattr(module, "KEPT", 2)
    first = keep()
    keep().unlink()
    third = keep()
    assert keep(third) == third
    assert set(library.files()) == {first, third}


@pytest.mark.parametrize("index", ["", "[", json.dumps({"saved": ["../mine"] * 9, "starred": []})])
def test_a_bad_index_deletes_nothing(library, keep, monkeypatch, index):
    monkeypatch.setattr(module, "KEPT", 1)
    old = keep()
    outside = library.folder.with_name("mine")
    outside.touch()
    library.folder.with_name("replays.json").write_text(index)
    new = keep()
    assert (set(library.files()), outside.exists()) == ({old, new}, True)


def test_a_full_disk_leaves_all_as_it_was(library, keep, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(module, "KEPT", 1)
    old = keep()
    monkeypatch.setattr("os.fsync", full)
    for path in (None, old):
        with pytest.raises(OSError, match="No space"):
            keep(path)
    assert list(library.folder.iterdir()) == [old]
    assert load(old).ticks == 10


def test_the_time_of_the_match_orders_the_list_and_picks_the_one_to_drop(library, keep):
    data = pack(recorded(None, 10)[0], "")
    oldest_first = [f"2020-01-01_10-{minute:02}-00_abcd.pongreplay" for minute in range(50)]
    library.folder.mkdir(parents=True)
    for age, name in enumerate(oldest_first):
        (library.folder / name).write_bytes(data)
        os.utime(library.folder / name, (0, 2e9 - age))  # the files' times run the other way
    index = {"saved": oldest_first[::-1], "starred": []}
    library.folder.with_name("replays.json").write_text(json.dumps(index))
    new = keep()
    assert [path.name for path in library.files()] == [new.name, *oldest_first[:0:-1]]


def test_a_replay_that_is_opened_again_is_copied_only_if_it_differs(library):
    def arrival(ticks):
        save(recorded(None, ticks)[0], "final.pongreplay")
        return ReplayArrival(Path("final.pongreplay"))

    first = library.take_in(arrival(10))
    assert not library.name_is_taken(arrival(10))
    assert library.take_in(arrival(10)) == first
    assert library.name_is_taken(arrival(11))
    library.take_in(arrival(11))
    library.take_in(arrival(12), replace=True)
    assert {path.stem: load(path).ticks for path in library.files()} == {"final": 12, "final-2": 11}
    assert [load(path).ticks for path in last_set_aside()] == [10]


def test_an_index_of_nearly_four_mebibytes_keeps_its_stars(library, keep):
    stars = [f"{number:0200}.pongreplay" for number in range(18_000)]
    library.folder.mkdir(parents=True)
    library.folder.with_name("replays.json").write_text(json.dumps({"saved": [], "starred": stars}))
    new = keep()
    library.star(new, True)
    assert Library().starred() == {*stars, new.name}


def test_the_day_that_a_replay_came_is_forgotten_once_it_cannot_come_back(library):
    def take_in(name, ticks):
        save(recorded(None, ticks)[0], name)
        return library.take_in(ReplayArrival(Path(name)))

    take_in("gone.pongreplay", 10).unlink()
    replace_files([take_in("aside.pongreplay", 11)], {})
    take_in("here.pongreplay", 12)
    index = json.loads(library.folder.with_name("replays.json").read_text())
    assert sorted(index["added"]) == ["aside.pongreplay", "here.pongreplay"]
