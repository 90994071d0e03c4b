"""Content files held in memory, on their way into or out of the game.

A "pack" is a folder or a zip of content files. A "bundle" is the text of those files.
"""

import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pong.content.reading import text_of
from pong.settings.faults import SettingsError
from pong.storage.names import printable
from pong.storage.packs import MOST_BYTES, MOST_FILES, Pack, PackFile, is_hidden, open_pack
from pong.storage.zips import make_zip

_LONGEST_PATH = 1000  # characters, which any zip can hold


class Bundle(NamedTuple):
    """The files of a pack or a link. Nothing in them has been checked."""

    name: str
    texts: dict[str, str]  # by each file's path in the pack
    main: str = ""  # the path of the one to play, or "" for a whole pack
    unread: tuple[SettingsError, ...] = ()  # the faults of the files that couldn't be read

    def zipped(self) -> bytes:
        return make_zip({path: text.encode() for path, text in self.texts.items()})


def bundle_at(path: Path) -> Bundle:
    """Read a folder or a zip. Raises a SettingsError if it can't be read, or is past a limit."""
    if path.is_dir():
        _require_small(path)
    return bundle_of_pack(open_pack(path))


def bundle_of_pack(pack: Pack) -> Bundle:
    """Read a pack's content files. Raises a SettingsError if they can't all be listed."""
    if pack.unreadable:
        path, reason = pack.unreadable[0]
        raise SettingsError(printable(path.name), [reason])
    texts = {}
    unread = []
    for file in pack.files:
        path_in_pack = _path_in(pack, file)
        try:
            texts[path_in_pack] = text_of(file)
        except SettingsError as error:
            unread.append(SettingsError(path_in_pack, error.faults))
    return Bundle(pack.name, texts, unread=tuple(unread))


def tidy_path(path: str) -> str:
    """Return a path for a zip of ours, which no other program would unpack outside its folder.

    >>> tidy_path("C:/../rivals/boss.toml")
    'rivals/boss.toml'
    """
    plain = printable(path[-_LONGEST_PATH:]).replace("\\", "/")
    parts = PurePosixPath(plain.lstrip("/")).parts
    inner_parts = [part for part in parts if part != ".." and not part.endswith(":")]
    return "/".join(inner_parts) or "_"  # a file in a zip must have some name


def _path_in(pack: Pack, file: PackFile) -> str:
    return tidy_path(file.member or file.path.relative_to(pack.path).as_posix())


def _require_small(top: Path) -> None:
    """Hold a folder to the limits of a zip. The search stops as soon as it is past one."""
    name = printable(top.name)
    file_count = 0
    folder_count = 0
    byte_count = 0
    for folder, inner_folders, file_names in os.walk(top):
        # Changing this list in place keeps the walk out of hidden folders.
        inner_folders[:] = [each for each in inner_folders if not is_hidden(each)]
        paths = [Path(folder, each) for each in file_names if not is_hidden(each)]
        file_count += len(paths)
        folder_count += len(inner_folders)
        if file_count > MOST_FILES:
            raise SettingsError(name, [f"the folder has over {MOST_FILES} files, the limit"])
        if folder_count > MOST_FILES:
            raise SettingsError(name, [f"the folder has over {MOST_FILES} folders, the limit"])
        byte_count += sum(path.lstat().st_size for path in paths)
        if byte_count > MOST_BYTES:
            raise SettingsError(name, [f"the folder has over {MOST_BYTES // 2**20} MiB, the limit"])
