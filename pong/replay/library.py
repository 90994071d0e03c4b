"""The player's folder of replays.

An index says which files the game saved there, as only those are ever deleted: a friend's replay
has a name just like ours. Without the index, everything stays.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from pong.replay.file import SUFFIX, save, save_new
from pong.replay.replay import Replay
from pong.storage.files import data_folder, locked, read_stored, write_atomically

KEPT = 50  # of the newest replays that the game saved; starred ones stay as well
_MOST_INDEX_BYTES = 4 * 2**20


class _Index(BaseModel, defer_build=True):
    saved: list[str]  # names of files, oldest first
    starred: list[str]


def _parse_index(text: str) -> _Index:
    return _Index.model_validate(json.loads(text))  # json takes any file name, even a broken one


def new_name() -> str:
    """Return a name for a new file: the date, the time and four random characters."""
    return f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{secrets.token_hex(2)}"


class Library:
    """The library saves replays in the player's folder, lists them, and deletes old ones."""

    def __init__(self, warn: Callable[[str], object] = lambda _: None) -> None:
        self._warn = warn
        self.folder = data_folder() / "replays"
        self._index_path = data_folder() / "replays.json"

    def files(self) -> list[Path]:
        """Return the path of every replay in the folder, newest first."""
        times = {}
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):
                    times[path] = path.stat().st_mtime
        return sorted(times, key=lambda path: (times[path], path), reverse=True)

    def starred(self) -> set[str]:
        """Return the names of the files that the player has starred."""
        with suppress(OSError):
            return set(self._read_index().starred)
        return set()

    def star(self, path: Path, starred: bool) -> None:
        """Give a replay a star, which keeps it for good, or take its star away."""
        with self._changing_index() as index:
            index.starred = [name for name in index.starred if name != path.name]
            if starred:
                index.starred.append(path.name)

    def keep(self, replay: Replay, path: Path | None = None) -> Path:
        """Save a replay, and return its path. Raises OSError if it can't be saved.

        If an earlier part of the same match was saved, give its `path` to replace it.
        """
        if path:
            save(replay, path)
        else:
            path = save_new(replay, self.folder / f"{new_name()}{SUFFIX}")
        # The replay is safe by now. If the index can't be changed, it is just never deleted.
        with suppress(OSError), self._changing_index() as index:
            present = {file.name for file in self.folder.iterdir()}
            index.saved = [name for name in index.saved if name in present and name != path.name]
            index.saved.append(path.name)
            self._delete_old(index)
        return path

    def _delete_old(self, index: _Index) -> None:
        """Delete the files that the game saved, except the newest and the starred."""
        old = set(index.saved[:-KEPT])
        for name in old - set(index.starred):
            with suppress(OSError):
                (self.folder / name).unlink()
                index.saved.remove(name)

    def _read_index(self) -> _Index:
        index = read_stored(self._index_path, _parse_index, _MOST_INDEX_BYTES, self._warn)
        return index or _Index(saved=[], starred=[])

    @contextmanager
    def _changing_index(self) -> Iterator[_Index]:
        """Read the index under its lock, and write it back after the caller has changed it."""
        with locked(self._index_path):
            index = self._read_index()
            yield index
            text = json.dumps(dict(index), indent=1)
            write_atomically(self._index_path, text, limit=_MOST_INDEX_BYTES)
