"""The player's folder of replays.

An index says which files the game saved there, as only those are ever dropped: a friend's replay
has a name just like ours. Without the index, everything stays.
"""

import json
import os
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from pong.replay.file import MOST_BYTES, SUFFIX, load, pack
from pong.replay.replay import Replay
from pong.storage.aside import names_set_aside, replace_files
from pong.storage.files import data_folder, read_at_most, write_atomically, write_new
from pong.storage.names import printable
from pong.storage.stored import Stored, StoredFile

KEPT = 50  # of the newest replays that the game saved; starred ones stay as well
LARGEST_INDEX = 4 * 2**20  # bytes
_STAMP_FORMAT = "%Y-%m-%d_%H-%M-%S"  # which sorts as text
_STAMP = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")


class Index(Stored):
    """What replays.json holds. Each replay is known by the name of its file."""

    saved: list[str] = Field(default_factory=list)  # in the order that the game saved them
    starred: list[str] = Field(default_factory=list)
    added: dict[str, str] = Field(default_factory=dict)  # when each one from elsewhere came

    def model_dump_json(self, **options: Any) -> str:
        """Write it with `json`, which unlike pydantic takes a file name that is not Unicode."""
        return json.dumps(dict(self), **options)


def parse_index(text: str) -> Index:
    return Index.model_validate(json.loads(text))


def new_name() -> str:
    """Return a name for a new file: the date, the time and four random characters."""
    return f"{time.strftime(_STAMP_FORMAT)}_{secrets.token_hex(2)}"


class ReplayArrival:
    """A replay from elsewhere, which has been read and checked but is not yet kept."""

    def __init__(self, path: Path) -> None:
        """Raises ReplayError if the file can't be played."""
        self.replay = load(path)
        self.data = read_at_most(path, MOST_BYTES)
        stem = printable(path.stem).lstrip(".").replace(":", "_")  # so that a backup can hold it
        self.name = f"{stem or 'replay'}{SUFFIX}"


class Library:
    """The library saves replays in the player's folder, lists them, and drops old ones."""

    def __init__(self, warn: Callable[[str], object] = lambda _: None) -> None:
        self._warn = warn
        self.folder = data_folder() / "replays"

    def files(self) -> list[Path]:
        """Return the path of every replay in the folder, with the newest match first."""
        index = self._current_index()
        turns = {name: turn for turn, name in enumerate(index.saved)}  # for ties within a second
        ranks = {}
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):
                    ranks[path] = (_time_of(path, index), turns.get(path.name, len(turns)), path)
        return sorted(ranks, key=lambda path: ranks[path], reverse=True)

    def starred(self) -> set[str]:
        """Return the names of the files that the player has starred."""
        return set(self._current_index().starred)

    def star(self, path: Path, starred: bool) -> None:
        """Give a replay a star, which keeps it for good, or take its star away."""

        def change(index: Index) -> None:
            index.starred = [name for name in index.starred if name != path.name]
            if starred:
                index.starred.append(path.name)

        self._index.change(change)

    def keep(self, replay: Replay, path: Path | None = None) -> Path:
        """Save a replay, and return its path. Raises OSError if it can't be saved.

        If an earlier part of the same match was saved, give its `path` to replace it.
        """
        return self.keep_packed(pack(replay, path or self.folder), path)

    def keep_packed(self, data: bytes, path: Path | None = None) -> Path:
        """Do as `keep` does, with the bytes of a replay's file."""
        if path:
            write_atomically(path, data, limit=MOST_BYTES)
            if path.name in self._current_index().saved:
                return path
        else:
            path = write_new(self.folder / f"{new_name()}{SUFFIX}", data, limit=MOST_BYTES)
        new = path.name

        def change(index: Index) -> None:
            present = self._names()
            index.saved = [name for name in index.saved if name in present]
            if new not in index.saved:
                index.saved.append(new)

        self._index.change(change)
        self._drop_old(sparing=path)
        return path

    def retry(self) -> None:
        """Try again to save any change to the index that could not be saved."""
        if "_index" in vars(self):  # or else it has not even been read
            self._index.retry()

    def name_is_taken(self, arrival: ReplayArrival) -> bool:
        """Say whether a replay from elsewhere is new, and yet has the name of one here."""
        is_new = self._copy_of(arrival.data) is None
        return is_new and os.path.lexists(self.folder / arrival.name)

    def take_in(self, arrival: ReplayArrival, *, replace: bool = False) -> Path:
        """Keep a replay unless its bytes are here already, and return its path. Raises OSError.

        If its name is taken, it gets a number. With `replace`, the other is set aside instead.
        """
        if copy := self._copy_of(arrival.data):
            return copy
        path = self.folder / arrival.name
        if replace:
            replace_files([path], {path: arrival.data})
        else:
            path = write_new(path, arrival.data)
        now = time.strftime(_STAMP_FORMAT)
        may_come_back = names_set_aside()

        def change(index: Index) -> None:
            index.saved = [name for name in index.saved if name != path.name]
            known = self._names() | may_come_back
            index.added = {name: when for name, when in index.added.items() if name in known}
            index.added[path.name] = now

        self._index.change(change)
        return path

    def _names(self) -> set[str]:
        """Return the names of the replays' files."""
        return {path.name for path in self.folder.glob(f"*{SUFFIX}")}

    def _copy_of(self, data: bytes) -> Path | None:
        """Find the replay that has exactly these bytes."""
        for path in self.files():
            with suppress(OSError):
                if path.stat().st_size == len(data) and path.read_bytes() == data:
                    return path
        return None

    def _drop_old(self, sparing: Path) -> None:
        """Delete the files that the game saved, except the newest and the starred."""
        newest_first = self.files()
        index = self._index.value
        # The one just saved stays even if the clock has been put back.
        others = [path for path in newest_first if path.name in index.saved and path != sparing]
        for path in others[KEPT - 1 :]:
            if path.name not in index.starred:
                with suppress(OSError):
                    path.unlink()

    @cached_property
    def _index(self) -> StoredFile[Index]:
        path = self.folder.with_name("replays.json")
        return StoredFile(path, Index, self._warn, parse_index, LARGEST_INDEX)

    def _current_index(self) -> Index:
        self._index.refresh()
        return self._index.value


def _time_of(path: Path, index: Index) -> str:
    """Return when a match was played, as its name says; or else when its file came here.

    A file's own time is the last resort, as a browser and a restored backup don't keep it.
    """
    if stamp := _STAMP.match(path.name):
        return stamp.group()
    if path.name in index.added:
        return index.added[path.name]
    return time.strftime(_STAMP_FORMAT, time.localtime(path.stat().st_mtime))
