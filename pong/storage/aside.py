"""Replacing and deleting the player's files, in a way that can be undone.

What goes is set aside under its own path in a numbered folder, such as `.replaced/3/alps.zip`.
The config and data folders each have a `.replaced`, so that to set a file aside is only a rename.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pong.storage.files import config_folder, data_folder, locked, write_atomically

REPLACED_FOLDER = ".replaced"
SETTINGS = "settings.toml"


class Swap:
    """One change of several files. Get it from `swapping`, which undoes it if any step fails."""

    def __init__(self, undo: ExitStack) -> None:
        self._undo = undo
        self._number = str(max(_numbers(), default=0) + 1)

    def set_aside(self, path: Path) -> None:
        """Move a file or a folder out of the config or data folder, if it is there."""
        if os.path.lexists(path):
            root = config_folder() if path.is_relative_to(config_folder()) else data_folder()
            self.move(path, root / REPLACED_FOLDER / self._number / path.relative_to(root))

    def move(self, source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)
        self._undo.callback(target.rename, source)

    def write(self, path: Path, data: bytes) -> None:
        """Write a file under a name that is free."""
        write_atomically(path, data, overwrite=False)
        self._undo.callback(path.unlink)

    def write_settings(self, path: Path, data: bytes) -> None:
        """Write over the settings file, and set a copy aside. This must be the last step.

        The file itself isn't moved, as it may be a link, or lie on another disk.
        """
        if path.exists():
            old_data = path.read_bytes()
            if old_data == data:
                return
            self.write(config_folder() / REPLACED_FOLDER / self._number / SETTINGS, old_data)
        write_atomically(path, data)


@contextmanager
def swapping() -> Iterator[Swap]:
    """Change several files, all or none. Raises OSError."""
    with locked(config_folder() / REPLACED_FOLDER), ExitStack() as undo:
        yield Swap(undo)
        undo.pop_all()


def replace_files(old_paths: Iterable[Path], new_files: Mapping[Path, bytes]) -> None:
    """Set the old files aside, and write the new ones. If that raises OSError, nothing changes."""
    with swapping() as swap:
        for path in old_paths:
            swap.set_aside(path)
        for path, data in new_files.items():
            swap.write(path, data)


def last_set_aside() -> dict[Path, Path]:
    """Return the files that were last set aside together, each with the path that it had."""
    for number in sorted(_numbers(), reverse=True):
        origins = {}
        for root in _roots():
            folder = root / REPLACED_FOLDER / str(number)
            for path in _files_under(folder):
                origins[path] = root / path.relative_to(folder)
        if origins:
            return origins
    return {}


def put_back(settings_file: Path) -> None:
    """Put back what was last set aside. What is in its way is set aside in turn. Raises OSError."""
    origins = last_set_aside()
    old_settings = None
    with swapping() as swap:
        for path, origin in origins.items():
            if origin == config_folder() / SETTINGS:
                old_settings = path
            else:
                swap.set_aside(origin)
                swap.move(path, origin)
        if old_settings:
            swap.write_settings(settings_file, old_settings.read_bytes())
    if old_settings:
        old_settings.unlink()


def bytes_set_aside() -> int:
    """Return how much room all that is set aside takes."""
    return sum(path.lstat().st_size for path in _all_set_aside())


def names_set_aside() -> set[str]:
    return {path.name for path in _all_set_aside()}


def has_set_aside() -> bool:
    return bool(_all_set_aside())


def clear_set_aside() -> None:
    """Delete for good all that is set aside, damaged files too. Raises OSError."""
    with locked(config_folder() / REPLACED_FOLDER):
        for path in _all_set_aside():
            path.unlink()
        for root in _roots():
            shutil.rmtree(root / REPLACED_FOLDER, ignore_errors=True)  # only folders are left


def _all_set_aside() -> list[Path]:
    paths = []
    for root in _roots():
        paths += _files_under(root / REPLACED_FOLDER)
        paths += root.glob("*.damaged-*.json")
        paths += root.glob("settings.damaged*.toml")
    return paths


def _roots() -> set[Path]:
    return {config_folder(), data_folder()}  # which are one on Windows and macOS


def _numbers() -> list[int]:
    """List the numbers of the folders in `.replaced`."""
    numbers = []
    for root in _roots():
        names = [path.name for path in (root / REPLACED_FOLDER).glob("*")]
        numbers += [int(name) for name in names if name.isdecimal()]
    return numbers


def _files_under(folder: Path) -> list[Path]:
    """List the files in a folder at any depth. A link counts as a file, and is not followed."""
    return sorted(path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
