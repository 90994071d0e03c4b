"""A backup: all the player's files in one zip, under names that are the same on every system.

docs/platforms.md gives the format. Only the names listed there are ever written to the disk.
"""

import errno
import re
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from pong.storage import packs
from pong.storage.aside import SETTINGS, swapping
from pong.storage.files import config_folder, data_folder, locked
from pong.storage.installed import Installed
from pong.storage.names import printable
from pong.storage.packs import PackFile, is_hidden, is_path, is_zip
from pong.storage.zips import make_zip, read_zip

MANIFEST = "pong-backup.json"
VERSION = 1
MOST_FILES = 5000
MOST_BYTES = 64 * 2**20  # both as a zip and unpacked
STORED_FILES = ("records.json", "choices.json", "replays.json")
CONTENT = "content/"  # what the names of files from the config folder start with
REPLAYS = "replays/"
_REPLAY_SUFFIX = ".pongreplay"
_DRIVE = re.compile(r".:")  # on Windows, a name that starts so leads to another disk


class _Versioned(BaseModel, defer_build=True):
    """The one key that every version of the manifest has."""

    version: int


class _Manifest(_Versioned):
    made: date
    files: list[str]


class Backup(NamedTuple):
    """A backup in memory."""

    files: Mapping[str, bytes]  # by their names in the zip
    made: date

    @classmethod
    def made_today(cls, files: Mapping[str, bytes]) -> "Backup":
        return cls(files, datetime.now().astimezone().date())

    def zipped(self) -> bytes:
        """Return the bytes of its file. Raises OSError if that could not be restored."""
        _require_known_names(self.files)
        manifest = _Manifest(version=VERSION, made=self.made, files=sorted(self.files))
        data = make_zip({**self.files, MANIFEST: manifest.model_dump_json(indent=1).encode()})
        _unzip(data)  # which holds it to the limits
        return data

    def restore(self, settings_file: Path) -> None:
        """Make its files the player's, and set the others aside. An OSError changes nothing."""
        _require_known_names(self.files)
        present = _paths_by_name(config_folder(), data_folder())
        with ExitStack() as locks:
            for name in STORED_FILES:
                locks.enter_context(locked(data_folder() / name))
            locks.enter_context(locked(settings_file))
            # A file that is the same stays, or a browser would need room for two of it.
            same = {name for name in present if self._has_copy(name, present[name])}
            with swapping() as swap:
                for name in present.keys() - same:
                    swap.set_aside(present[name])
                for name in sorted(self.files.keys() - same - {SETTINGS}):
                    swap.set_aside(_path_for(name))  # such as a zip that can't be read
                    swap.write(_path_for(name), self.files[name])
                swap.write_settings(settings_file, self.files[SETTINGS])

    def _has_copy(self, name: str, path: Path) -> bool:
        with suppress(OSError):
            return name in self.files and _read(path) == self.files[name]
        return False


def gather(config: Path, data: Path) -> dict[str, bytes]:
    """Read all but the settings from a config and a data folder, by their names in a backup."""
    return {name: _read(path) for name, path in _paths_by_name(config, data).items()}


def is_backup(path: Path) -> bool:
    """Say whether a file is a zip with a backup's manifest, whatever the file is called."""
    with suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return MANIFEST in archive.namelist()
    return False


def read_backup(path: Path) -> Backup:
    """Read a backup's zip. Raises an OSError that names the cause if it can't be restored."""
    files = _unzip(PackFile(path).read(MOST_BYTES))
    text = files.pop(MANIFEST, b"")
    try:
        if _Versioned.model_validate_json(text).version > VERSION:
            raise OSError(errno.EINVAL, "It is from a newer version of Pong")
        manifest = _Manifest.model_validate_json(text)
    except ValidationError:
        raise OSError(errno.EINVAL, f"Its {MANIFEST} is damaged") from None
    _require_known_names(files)
    if set(manifest.files) != files.keys() or SETTINGS not in files:
        raise OSError(errno.EINVAL, f"Its files are not those that its {MANIFEST} lists")
    return Backup(files, manifest.made)


def _unzip(data: bytes) -> dict[str, bytes]:
    if len(data) > MOST_BYTES:
        raise OSError(errno.EFBIG, f"It is over the limit of {MOST_BYTES // 2**20} MiB")
    return read_zip(data, most_files=MOST_FILES, most_bytes=MOST_BYTES)


def _paths_by_name(config: Path, data: Path) -> dict[str, Path]:
    """List the player's files, but for the settings, by their names in a backup."""
    paths = {name: data / name for name in STORED_FILES}
    for path in (data / REPLAYS).glob(f"[!.]*{_REPLAY_SUFFIX}"):
        paths[REPLAYS + path.name] = path
    for pack in Installed(config).packs.values():
        for file in pack.files:
            paths[CONTENT + file.path.relative_to(config).as_posix()] = file.path
    return {name: path for name, path in paths.items() if path.is_file()}


def _read(path: Path) -> bytes:
    """Return a file's bytes. A pack's zip loses all that is not content, such as a bot."""
    data = PackFile(path).read(MOST_BYTES)
    if not is_zip(path.name):
        return data
    members = read_zip(data, most_files=packs.MOST_FILES, most_bytes=packs.MOST_BYTES)
    content = {name: text for name, text in members.items() if is_path(name)}
    return data if content == members else make_zip(content)


def _path_for(name: str) -> Path:
    if name.startswith(CONTENT):
        return config_folder() / name.removeprefix(CONTENT)
    return data_folder() / name


def _require_known_names(files: Mapping[str, bytes]) -> None:
    for name in files:
        if not _is_known(name):
            raise OSError(errno.EINVAL, f"A backup can't hold a file called {printable(name):.80}")


def _is_known(name: str) -> bool:
    """Say whether a name is one that a backup has, and so leads only to the player's own data."""
    parts = name.split("/")
    if printable(name) != name or "\\" in name:
        return False
    if any(not part or is_hidden(part) or _DRIVE.match(part) for part in parts):
        return False
    is_at_top = len(parts) == 2  # of its folder
    if name.startswith(REPLAYS):
        return is_at_top and name.endswith(_REPLAY_SUFFIX)
    if name.startswith(CONTENT):
        if is_zip(name):
            return is_at_top
        return is_path(name) and parts[1].lower() != SETTINGS
    return name in (SETTINGS, *STORED_FILES)
