import os
import subprocess
import sys
from pathlib import Path

import pytest

from pong.storage import files
from pong.storage.files import locked, read_at_most, write_atomically

FILE = Path("file")
KILLED = """
import os, pathlib, pong.storage.files as files
os.fsync = lambda _: os._exit(9)
files.write_atomically(pathlib.Path("file"), "new")
"""


def folder():
    return sorted(path.name for path in Path().iterdir())


def test_a_limit_counts_bytes_and_is_the_same_both_ways():
    write_atomically(FILE, "é" * 512, limit=1024)
    with pytest.raises(OSError, match="would be over the limit of 1 KiB"):
        write_atomically(FILE, "é" * 513, limit=1024)
    assert read_at_most(FILE, 1024).decode() == "é" * 512
    with pytest.raises(OSError, match=r"is over the limit of 0\.5 KiB"):
        read_at_most(FILE, 512)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_can_be_kept_from_being_overwritten(monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    write_atomically(FILE, b"first", overwrite=False)
    with pytest.raises(FileExistsError):
        write_atomically(FILE, b"second", overwrite=False)
    assert (FILE.read_bytes(), folder()) == (b"first", ["file"])


def test_a_name_taken_in_mid_write_is_not_overwritten(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: FILE.write_text("theirs"))
    with pytest.raises(FileExistsError):
        write_atomically(FILE, "ours", overwrite=False)
    assert (FILE.read_text(), folder()) == ("theirs", ["file"])


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_only_an_ordinary_file_is_replaced():
    os.mkfifo(FILE)
    with pytest.raises(OSError, match="not an ordinary file"):
        write_atomically(FILE, "text")
    assert FILE.is_fifo()


def test_the_draft_of_a_killed_game_goes_at_the_next_save():
    assert subprocess.call([sys.executable, "-c", KILLED]) == 9
    assert len(folder()) == 1
    with locked(FILE):
        write_atomically(FILE, "text")
    assert folder() == ["file"]


def test_any_write_clears_old_drafts_and_spares_those_being_written():
    for name in (".old.pong-draft", ".new.pong-draft", ".mine"):
        Path(name).touch()
    os.utime(".old.pong-draft", (0, 0))
    os.utime(".mine", (0, 0))
    write_atomically(FILE, "text")
    assert folder() == [".mine", ".new.pong-draft", "file"]


def test_a_lock_is_one_files_by_any_name_and_is_not_awaited_for_ever(monkeypatch):
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0.01)
    with locked(FILE), locked(Path("other")):
        with pytest.raises(OSError, match="Another copy of Pong"), locked(FILE.absolute()):
            pass
        assert folder() == []
