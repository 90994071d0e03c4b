"""Packs: the folders and zips that hold content files. Ours is `assets`.

This module lists the files of one pack. `installed.py` finds a file by name among all the packs.
"""

import errno
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple, get_args

from pong.storage.files import ASSETS, config_folder, read_at_most
from pong.storage.names import printable
from pong.storage.zips import read_zip

Kind = Literal["paddle", "rival", "arena", "challenge", "tour"]
KIND_FOLDERS = tuple(f"{kind}s" for kind in get_args(Kind))
SUFFIX = ".toml"
LONGEST_NAME = 40
MOST_FILES = 500  # in a zip
MOST_BYTES = 8 * 2**20  # in a zip, once it is unpacked

_DEEPEST = 4  # folders within a pack's own
_MOST_ENTRIES = 5000  # files and folders of any kind, in a pack's folder
_LARGEST_ZIP = MOST_BYTES + 2**20  # which leaves room for its table of contents
# An editor may add an ending to the one that was typed, and Windows then hides it.
_ENDING = re.compile(r"\.toml(\.toml|\.txt)?$", re.IGNORECASE)

Version = tuple[int, int] | None  # a file's time and size, or None if it is not there


def is_path(name: str) -> bool:
    """Say whether this is the path of a content file, and not the name of some content."""
    return _ENDING.search(name) is not None


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def name_of(text: str) -> str:
    """Return the name that a file or a pack goes by, however it was saved or typed.

    A name never ends as a bot's file does, so that it can't be taken for code to run.

    >>> [name_of(text) for text in ("Moth .toml", "notepad.toml.txt", "mr.pyro", "sly.py.toml")]
    ['moth', 'notepad', 'mr.pyro', 'sly_py']
    """
    stem = unicodedata.normalize("NFC", _ENDING.sub("", text))
    name = printable(stem.lower())[:LONGEST_NAME].strip()
    return re.sub(r"\.(py|toml)\b", r"_\1", name)


def own_folder(kind: str) -> Path:
    """Return the folder in which the game saves the player's own files of one kind."""
    return config_folder() / f"{kind}s"


def version_of(path: Path) -> Version:
    """Return what changes whenever a file is saved."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


class PackFile(NamedTuple):
    """One content file, on the disk or in a zip."""

    path: Path  # of the file itself, or of its zip
    member: str = ""  # its path within the zip

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.is_in_zip else str(self.path)

    @property
    def is_in_zip(self) -> bool:
        return bool(self.member)

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.member).name if self.is_in_zip else self.path.name

    @property
    def folder_name(self) -> str:
        return PurePosixPath(self.member).parent.name if self.is_in_zip else self.path.parent.name

    def read(self, limit: int) -> bytes:
        """Return the file's bytes. Raises an OSError if it can't be read, or is past the limit."""
        if not self.is_in_zip:
            if self.path.exists() and not self.path.is_file():  # a pipe could wait for ever
                raise OSError(errno.EINVAL, "It is not an ordinary file")
            return read_at_most(self.path, limit)
        data = _unzipped(self.path, version_of(self.path)).get(self.member)
        if data is None:
            raise FileNotFoundError(errno.ENOENT, "No such file")
        if len(data) > limit:
            raise OSError(errno.EFBIG, "It is too large")
        return data


class Unreadable(NamedTuple):
    """A folder or a zip whose files can't be listed."""

    path: Path
    reason: str


class Pack:
    """The content files of one folder or zip, as they were when it was listed."""

    def __init__(self, name: str, path: Path, found: Iterable[PackFile | Unreadable] = ()) -> None:
        self.name = name  # empty for our own files, and for the player's loose ones
        self.path = path
        self.files: list[PackFile] = []
        self.unreadable: list[Unreadable] = []
        self.by_name: dict[str, list[PackFile]] = {}  # files of different kinds may share a name
        for each in found:
            if isinstance(each, Unreadable):
                self.unreadable.append(each)
            else:
                self.files.append(each)
                self.by_name.setdefault(_name_of_file(each.file_name), []).append(each)

    @property
    def is_zip(self) -> bool:
        return any(file.is_in_zip for file in self.files)

    def called(self, name: str, kind: str) -> list[PackFile]:
        """Return the files that have this name, with any in the folder for this kind first."""
        files = self.by_name.get(name_of(name), [])
        return sorted(files, key=lambda file: file.folder_name != f"{kind}s")


@cache
def our_pack() -> Pack:
    """Return the game's own content."""
    return Pack("", ASSETS, loose_files(ASSETS))


@cache
def shipped(kind: str) -> dict[str, Path]:
    """Return the game's own files of one kind, by name."""
    files = [file for file in our_pack().files if file.folder_name == f"{kind}s"]
    return {file.path.stem: file.path for file in files}


def open_pack(path: Path) -> Pack:
    """List the pack in a folder or a zip. Its name is the folder's, or the zip's."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    if os.path.isdir(path):  # noqa: PTH112 (this one never raises)
        return Pack(name_of(path.name), path, _files_under(path))
    return _zipped_pack(path, version_of(path))


def loose_files(folder: Path) -> Iterator[PackFile | Unreadable]:
    """List the files that lie in a folder itself, or in its five folders by kind."""
    yield from _files_under(folder, depth=0)
    for name in KIND_FOLDERS:
        if os.path.isdir(folder / name):  # noqa: PTH112
            yield from _files_under(folder / name, depth=0, is_top=False)


def is_hidden(name: str) -> bool:
    """Say whether a file or a folder is one that a system or an editor leaves about."""
    return name.startswith(".") or name == "__MACOSX"


def _is_content(file_name: str, *, is_top: bool) -> bool:
    is_settings = is_top and file_name.lower().startswith("settings.")
    return is_path(file_name) and not is_hidden(file_name) and not is_settings


def _files_under(
    top: Path, depth: int = _DEEPEST, *, is_top: bool = True
) -> list[PackFile | Unreadable]:
    """List the content files in a folder, and in the folders within it down to `depth`."""
    found: list[PackFile | Unreadable] = []
    entries_seen = 0
    waiting = [(top, depth)]
    while waiting:
        folder, depth_left = waiting.pop(0)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
            for entry in entries:
                if entry.is_dir():
                    if depth_left and not is_hidden(entry.name):
                        waiting.append((folder / entry.name, depth_left - 1))
                elif _is_content(entry.name, is_top=is_top and folder is top):
                    found.append(_file_at(entry.path))
        except FileNotFoundError:
            continue
        except OSError as error:
            found.append(Unreadable(folder, f"the folder can't be read ({error.strerror})"))
            continue
        entries_seen += len(entries)
        if depth and entries_seen > _MOST_ENTRIES:
            return [
                Unreadable(top, f"the folder has over {_MOST_ENTRIES} files, too many to search")
            ]
    return found


# A config folder is listed several times a second, nearly always with the same result.
@lru_cache(maxsize=4096)
def _file_at(path: str) -> PackFile:
    return PackFile(Path(path))


_name_of_file = lru_cache(maxsize=4096)(name_of)


@lru_cache(maxsize=256)
def _zipped_pack(path: Path, version: Version) -> Pack:
    name = name_of(path.stem)
    try:
        members = sorted(_unzipped(path, version))
    except OSError as error:
        return Pack(name, path, [Unreadable(path, f"the zip can't be read ({error.strerror})")])
    return Pack(name, path, [PackFile(path, member) for member in members])


@lru_cache(maxsize=8)
def _unzipped(path: Path, version: Version) -> dict[str, bytes]:
    """Return the content files in a zip. `version` is only there to tell the cache of a change."""
    data = PackFile(path).read(_LARGEST_ZIP)
    members = read_zip(data, most_files=MOST_FILES, most_bytes=MOST_BYTES)
    folders_of = {}  # each content file's
    for member in members:
        *parents, file_name = member.split("/")
        folders = [name for name in parents if name not in ("", ".", "..")]
        is_top = not folders or folders[-1] not in KIND_FOLDERS
        if _is_content(file_name, is_top=is_top) and "__MACOSX" not in folders:
            folders_of[member] = folders

    # A hidden folder is passed over, as on the disk, unless the whole pack lies in it.
    shared_depth = len(os.path.commonprefix(list(folders_of.values())))  # noqa: RUF071 (of lists)
    return {
        member: members[member]
        for member, folders in folders_of.items()
        if not any(is_hidden(name) for name in folders[shared_depth:])
    }
