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

KEPT = 50
_MOST_INDEX_BYTES = 4 * 2**20


class _Index(BaseModel, defer_build=True):
    saved: list[str]  # names of files, oldest first
    starred: list[str]


def _parse_index(text: str) -> _Index:
    return _Index.model_validate(json.loads(text))  # json takes any file name, even a broken one


def new_name() -> str:
    return f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{secrets.token_hex(2)}"


class Library:
    def __init__(self, warn: Callable[[str], object] = lambda _: None) -> None:
        self._warn = warn
        self.folder = data_folder() / "replays"
        self._index_path = data_folder() / "replays.json"

    def files(self) -> list[Path]:
        """Every replay in the folder, newest first."""
        times = {}
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):
                    times[path] = path.stat().st_mtime
        return sorted(times, key=lambda path: (times[path], path), reverse=True)

    def starred(self) -> set[str]:
        with suppress(OSError):
            return set(self._read_index().starred)
        return set()

    def star(self, path: Path, starred: bool) -> None:
        with self._changing_index() as index:
            index.starred = [name for name in index.starred if name != path.name]
            index.starred += [path.name] * starred

    def keep(self, replay: Replay, path: Path | None = None) -> Path:
        """Save a replay, over the `path` of an earlier part of it, or raise an OSError."""
        if path:
            save(replay, path)
        else:
            path = save_new(replay, self.folder / f"{new_name()}{SUFFIX}")
        # The replay is safe by now. At worst it stays for good.
        with suppress(OSError), self._changing_index() as index:
            there = {each.name for each in self.files()} - {path.name}
            index.saved = [*(name for name in index.saved if name in there), path.name]
            for name in set(index.saved[:-KEPT]) - set(index.starred):
                with suppress(OSError):
                    (self.folder / name).unlink()
                    index.saved.remove(name)
        return path

    def _read_index(self) -> _Index:
        index = read_stored(self._index_path, _parse_index, _MOST_INDEX_BYTES, self._warn)
        return index or _Index(saved=[], starred=[])

    @contextmanager
    def _changing_index(self) -> Iterator[_Index]:
        with locked(self._index_path):
            index = self._read_index()
            yield index
            text = json.dumps(dict(index), indent=1)
            write_atomically(self._index_path, text, limit=_MOST_INDEX_BYTES)
