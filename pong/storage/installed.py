"""The packs in the config folder, and which files a name could mean.

Nothing here opens a content file. `content/catalogue.py` reads them, and chooses among them.
"""

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pong.storage.files import config_folder
from pong.storage.packs import (
    KIND_FOLDERS,
    Pack,
    PackFile,
    Unreadable,
    is_hidden,
    is_path,
    is_zip,
    loose_files,
    name_of,
    open_pack,
    our_pack,
)

OWN = "own"  # stands for the player's loose files, as in own/tour


class Place(NamedTuple):
    """A content file, with the pack that it belongs to."""

    pack: Pack
    file: PackFile


class Installed:
    """The player's loose files and packs, as they were at the last `scan`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._packs: dict[str, Pack] | None = None  # by name, once they have been listed
        self._scan_count = 0

    @property
    def packs(self) -> dict[str, Pack]:
        """Each pack by its name. The loose files come first, under `OWN`."""
        if self._packs is None:
            opened = [open_pack(path) for path in _possible_packs(self.folder)]
            self._packs = _packs_by_name(self.folder, opened)
        return self._packs

    def scan(self) -> None:
        """Forget the list, so that the folder is listed afresh when it is next needed."""
        self._packs = None
        self._scan_count += 1

    def scan_in_steps(self) -> Iterator[None]:
        """List the folder afresh, with a pause after each pack. The old list serves until then."""
        scan_count = self._scan_count
        opened = []
        for path in _possible_packs(self.folder):
            opened.append(open_pack(path))
            yield
        if scan_count == self._scan_count:  # otherwise the game has changed the folder meanwhile
            self._packs = _packs_by_name(self.folder, opened)

    def has(self, kind: str, name: str) -> bool:
        """Say whether any file has this name or path, whatever is in it."""
        if any(self.locate(kind, name)):
            return True
        self.scan()  # it may be new
        return any(self.locate(kind, name))

    def locate(self, kind: str, name: str) -> Iterator[Place]:
        """Yield the files that a name, a PACK/NAME or a path could mean, the likeliest first."""
        if is_path(name):
            for folder in (Path(), self.folder / f"{kind}s", self.folder):
                yield from self._at_path(folder / name)
        elif "/" in name:
            pack_name, _, short_name = name.rpartition("/")
            if pack := self.pack_called(pack_name):
                yield from _within(pack, kind, short_name)
        else:
            yield from _within(our_pack(), kind, name)
            for pack in self.packs.values():
                yield from _within(pack, kind, name)

    def locate_from(self, place: Place, kind: str, name: str) -> Iterator[Place]:
        """Yield what a name in a file could mean: a file of that pack, or else one of ours."""
        if place.file.is_in_zip:  # a zip never reaches out to the player's disk
            file_name = name.replace("\\", "/").rpartition("/")[-1]
            yield from _within(place.pack, kind, file_name)
            yield from _within(our_pack(), kind, name)
        elif is_path(name):
            yield from self._at_path(place.file.path.parent / name, named_in=place.pack)
        else:
            yield from _within(place.pack, kind, name)
            yield from self.locate(kind, name)

    def pack_called(self, name: str) -> Pack | None:
        """Return the pack with this name in the config folder, or else the one at this path."""
        if "/" not in name and (pack := self.packs.get(name_of(name))):
            return pack
        for path in (name, f"{name}.zip"):
            if _is_pack(Path(path)):
                return open_pack(Path(path))
        return None

    def place_of(self, path: Path) -> Place:
        """Return a file that was given by its path, with the pack that it is taken to be in.

        Outside the config folder that is its own folder. A file in the working folder is loose.
        """
        file = _file_at(path)
        for pack in (our_pack(), *self.packs.values()):
            if file in pack.files:
                return Place(pack, file)
        folder = file.path.parent
        if folder.name in KIND_FOLDERS:
            folder = folder.parent
        is_loose = folder in (Path.cwd(), self.folder)
        name = "" if is_loose else name_of(folder.name)
        return Place(Pack(name, folder, loose_files(folder)), file)

    def _at_path(self, path: Path, named_in: Pack | None = None) -> Iterator[Place]:
        """Yield the file at a path, if there is one."""
        if not os.path.exists(path):  # noqa: PTH110 (this one never raises)
            return
        file = _file_at(path)
        if named_in and file in named_in.files:
            yield Place(named_in, file)
        else:
            yield self.place_of(path)


def installed() -> Installed:
    """Return the list of what is in the player's config folder."""
    return _installed_in(config_folder())


@lru_cache(maxsize=1)
def _installed_in(folder: Path) -> Installed:
    return Installed(folder)


def _file_at(path: Path) -> PackFile:
    return PackFile(Path(os.path.abspath(path)))  # noqa: PTH100 (a link keeps its own name)


def _within(pack: Pack, kind: str, name: str) -> Iterator[Place]:
    for file in pack.called(name, kind):
        is_of_another_kind = pack is our_pack() and file.folder_name != f"{kind}s"
        if not is_of_another_kind and os.path.lexists(file.path):
            yield Place(pack, file)


def _is_pack(path: Path) -> bool:
    return os.path.isdir(path) or (is_zip(path.name) and os.path.isfile(path))  # noqa: PTH112, PTH113


def _packs_by_name(folder: Path, opened: list[Pack]) -> dict[str, Pack]:
    """List the loose files, and then each folder and zip that has any content."""
    loose = list(loose_files(folder))
    packs: dict[str, Pack] = {}
    for pack in opened:
        if pack.name == OWN and not pack.is_zip:
            loose += chain(pack.files, pack.unreadable)
        elif not (pack.files or pack.unreadable):
            continue
        elif not pack.name:
            loose.append(Unreadable(pack.path, "its name is blank; rename this pack"))
        elif pack.name == OWN or pack.name in packs:
            loose.append(Unreadable(pack.path, f"the name {pack.name} is taken; rename this pack"))
        else:
            packs[pack.name] = pack
    return {OWN: Pack("", folder, loose), **packs}


def _possible_packs(folder: Path) -> list[Path]:
    """List the folders and then the zips in the config folder, but for its five folders by kind."""
    try:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not is_hidden(entry.name)]
        folders = [each.name for each in entries if each.is_dir() and each.name not in KIND_FOLDERS]
        zips = [each.name for each in entries if is_zip(each.name) and each.name not in folders]
    except OSError:  # which the list of loose files reports
        return []
    return [folder / name for name in sorted(folders) + sorted(zips)]
