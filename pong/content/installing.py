"""Taking in a file, a folder, a zip or a link: first saying what it is, and then keeping it.

A pack is kept as one zip in the config folder. So it is written whole or not at all, and a name in
it can only mean its own file or ours. A single file is kept among the player's loose files.

An "arrival" is such content, checked but not yet kept. A "bundle" is the text of its files, by
path. Its "main" is the one file that was shared to be played; a whole pack has none. An "entry" is
one file as read, and its `kind` is "" if the file is not content at all.
"""

import os
import re
from abc import ABC, abstractmethod
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pong.content.base import Content
from pong.content.bundles import Bundle, bundle_at, bundle_of_pack, tidy_path
from pong.content.catalogue import Catalogue, Entry, catalogue
from pong.content.links import CANNOT_OPEN, read_link
from pong.content.reading import KINDS, read_file, text_of
from pong.settings.faults import MOST_SHOWN, SettingsError
from pong.storage.aside import swapping
from pong.storage.files import config_folder
from pong.storage.installed import OWN, Installed, Place, installed
from pong.storage.names import printable
from pong.storage.packs import (
    LONGEST_NAME,
    SUFFIX,
    Pack,
    PackFile,
    is_zip,
    name_of,
    open_pack,
    own_folder,
)

_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]|^\.|\.$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_ROOM_FOR_NUMBER = len("-999")


class Kept(NamedTuple):
    """What an arrival has become."""

    name: str
    main: Content | None  # what to play, unless it is a whole pack


class Arrival(ABC):
    """Content from elsewhere, which has been read and checked. Only `keep` changes anything."""

    def __init__(
        self, name: str, contents: list[Content], faults: list[SettingsError], main: Content | None
    ) -> None:
        self.name = _fit_for_a_file(name)
        self.contents = contents  # all in it that can be played, which is never nothing
        self.faults = faults  # of the files in it that can't
        self.main = main  # the one that was shared, unless that is a whole pack

    @property
    def summary(self) -> str:
        """What it has to play, such as "2 rivals, 1 tour"."""
        counts = Counter(content.KIND for content in self.contents)
        return ", ".join(_counted(counts[kind], kind) for kind in KINDS if counts[kind])

    @property
    def is_kept(self) -> bool:
        """Whether the player has these very files already."""
        return self._name_of_copy() is not None

    @property
    def name_is_taken(self) -> bool:
        """Whether something else has its name, so that the player must choose how to keep it."""
        return not self.is_kept and bool(self._paths_under(self.name))

    def keep(self, *, replace: bool = False) -> Kept:
        """Put it in the config folder, unless it is there already. Raises an OSError on failure.

        If its name is taken, it gets a number. With `replace`, the other is set aside instead.
        """
        with swapping() as swap:  # if a step fails, the earlier ones are undone
            name = self._name_of_copy()
            if name is None:
                name = self.name if replace else self._free_name()
                path = self._path_for(name)
                for old_path in self._paths_under(name):
                    swap.set_aside(old_path)
                swap.write(path, self._data())
        installed().scan()
        return Kept(name, self._main_under(name))

    def _name_of_copy(self) -> str | None:
        """Return the name under which the same files are kept: its own, or that with a number."""
        installed().scan()
        for name in self._names_in_use():
            without_number = re.sub(r"-\d+$", "", name)
            is_related = name == self.name or without_number == self._name_before_number
            if is_related and self._is_same_as(name):
                return name
        return None

    def _free_name(self) -> str:
        if not self._paths_under(self.name):
            return self.name
        numbered = (f"{self._name_before_number}-{number}" for number in count(2))
        return next(name for name in numbered if not self._paths_under(name))

    @property
    def _name_before_number(self) -> str:
        return self.name[: LONGEST_NAME - _ROOM_FOR_NUMBER]

    @abstractmethod
    def _names_in_use(self) -> list[str]:
        """List the names of all that the player has of this sort: packs, or loose files."""

    @abstractmethod
    def _paths_under(self, name: str) -> list[Path]:
        """List the files and folders that would have to go for it to have this name."""

    @abstractmethod
    def _is_same_as(self, name: str) -> bool:
        """Say whether what the player has under this name is a copy of it."""

    @abstractmethod
    def _path_for(self, name: str) -> Path:
        """Return where it is to be written, if it gets this name."""

    @abstractmethod
    def _data(self) -> bytes:
        """Return the bytes to write."""

    @abstractmethod
    def _main_under(self, name: str) -> Content | None:
        """Look up its main content, now that it is kept under this name."""


class _FileArrival(Arrival):
    """One file, which is to join the player's loose files."""

    def __init__(self, content: Content, text: str) -> None:
        super().__init__(content.name, contents=[content], faults=[], main=content)
        self._kind = content.KIND
        self._text = text

    def _names_in_use(self) -> list[str]:
        return list(installed().packs[OWN].by_name)

    def _paths_under(self, name: str) -> list[Path]:
        """List the player's loose files of this kind and name, or else any file at its path."""
        namesakes = installed().packs[OWN].called(name, self._kind)
        paths = [file.path for file in namesakes if read_file(file).kind == self._kind]
        usual_path = self._usual_path(name)
        if not paths and os.path.lexists(usual_path):
            return [usual_path]
        return paths

    def _is_same_as(self, name: str) -> bool:
        try:
            return text_of(PackFile(self._path_for(name))) == self._text
        except SettingsError:
            return False

    def _path_for(self, name: str) -> Path:
        """A file takes the very place of the one that it replaces, as others may name that path."""
        taken = self._paths_under(name)
        return taken[0] if taken else self._usual_path(name)

    def _usual_path(self, name: str) -> Path:
        return own_folder(self._kind) / f"{name}{SUFFIX}"

    def _data(self) -> bytes:
        return self._text.encode()

    def _main_under(self, name: str) -> Content:
        return catalogue().at_path(self._path_for(name)).content()


class _PackArrival(Arrival):
    """Files that are to be a pack of their own."""

    def __init__(
        self,
        bundle: Bundle,
        contents: list[Content],
        faults: list[SettingsError],
        main: Content | None,
    ) -> None:
        super().__init__(bundle.name, contents, faults, main)
        if self.name == OWN:  # which stands for the loose files
            self.name = f"{OWN}_pack"
        self._bundle = bundle

    def _names_in_use(self) -> list[str]:
        return [name for name in installed().packs if name != OWN]

    def _paths_under(self, name: str) -> list[Path]:
        """List the installed pack of this name, and any other file where its zip would go."""
        paths = []
        if name in installed().packs:
            paths.append(installed().packs[name].path)
        zip_path = self._path_for(name)
        if zip_path not in paths and os.path.lexists(zip_path):
            paths.append(zip_path)
        return paths

    def _is_same_as(self, name: str) -> bool:
        """Say whether the installed pack of this name has the same files as this one."""
        pack = installed().packs[name]
        if pack.unreadable:
            return False
        installed_files = _names_and_texts(bundle_of_pack(pack))
        new_files = _names_and_texts(self._bundle)
        if installed_files == new_files:
            return True
        # A pack that was put there by hand may also have files that are not content.
        with_a_kind = [file for file in pack.files if read_file(file).kind]
        only_content = Pack(name, pack.path, with_a_kind)
        return _names_and_texts(bundle_of_pack(only_content)) == new_files

    def _path_for(self, name: str) -> Path:
        return config_folder() / f"{name}.zip"

    def _data(self) -> bytes:
        return self._bundle.zipped()

    def _main_under(self, name: str) -> Content | None:
        if self.main is None:
            return None
        return catalogue().find(KINDS[self.main.KIND], f"{name}/{self.main.name}").content()


def is_pack(path: Path) -> bool:
    """Say whether a path is that of a folder or a zip."""
    return is_zip(path.name) or os.path.isdir(path)  # noqa: PTH112 (this one never raises)


def arrival_at(path: Path) -> Arrival:
    """Read a content file, a folder or a zip. Raises a SettingsError if nothing in it plays."""
    if is_pack(path):
        return _pack_arrival(bundle_at(path), source=printable(path.name))

    # It will be kept alone, so it is checked without the files that lie beside it now.
    try:
        text = text_of(PackFile(path))
        with TemporaryDirectory() as folder:
            copy = Path(folder, path.name)
            copy.write_bytes(text.encode())
            nameless_pack = Pack("", copy.parent)  # as the player's loose files are
            place = Place(nameless_pack, PackFile(copy))
            content = Catalogue(installed()).entry_at(place).content()
    except SettingsError as error:
        raise SettingsError(printable(path.name), error.faults) from None
    return _FileArrival(content, text)


def arrival_by_link(address: str) -> Arrival:
    """Read a link, or a whole address. Raises a SettingsError if it can't be played."""
    bundle = read_link(address)
    texts = {tidy_path(path): text for path, text in bundle.texts.items()}
    main = tidy_path(bundle.main) if bundle.main else ""
    bundle = Bundle(bundle.name, texts, main)
    arrival = _pack_arrival(bundle, CANNOT_OPEN)
    # A file that names any other stays a pack, or it could pick up a loose file of that name.
    if arrival.main and not arrival.main.names_used():
        return _FileArrival(arrival.main, texts[bundle.main])
    return arrival


def _pack_arrival(bundle: Bundle, source: str) -> Arrival:
    """Check a bundle as the pack that it would be, leaving out any file that is not content."""
    entries = _entries_of(bundle, source)
    left_out = [_fault_at(path, entry) for path, entry in entries.items() if not entry.kind]
    content_texts = {path: bundle.texts[path] for path, entry in entries.items() if entry.kind}
    if content_texts != bundle.texts:  # read it again, as the rest may name a file left out
        bundle = bundle._replace(texts=content_texts)
        entries = _entries_of(bundle, source)

    contents = {path: entry.content() for path, entry in entries.items() if not entry.fault}
    spoilt = [_fault_at(path, entry) for path, entry in entries.items() if entry.fault]
    faults = [*bundle.unread, *left_out, *spoilt]
    main = contents.get(bundle.main)
    if not contents or (bundle.main and main is None):
        raise _nothing_to_play(source, faults)
    return _PackArrival(bundle, list(contents.values()), faults, main)


def _entries_of(bundle: Bundle, source: str) -> dict[str, Entry[Content]]:
    """Read each file of a bundle, and return the entries by path. `source` names it in an error.

    It is read as a zip in a folder of its own, so that no name in it finds a file of the player's.
    """
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{_fit_for_a_file(bundle.name)}.zip")
        path.write_bytes(bundle.zipped())
        pack = open_pack(path)
        if pack.unreadable:
            raise SettingsError(source, [pack.unreadable[0].reason])
        apart = Catalogue(Installed(path.parent))
        return {file.member: apart.listed_at(Place(pack, file)) for file in pack.files}


def _fault_at(path: str, entry: Entry[Content]) -> SettingsError:
    """Return an entry's fault under its path in the pack, and not that of a temporary copy."""
    assert entry.fault
    return SettingsError(path, entry.fault.faults)


def _nothing_to_play(source: str, faults: list[SettingsError]) -> SettingsError:
    """Return the error for a pack or link with no good file, giving the first few faults."""
    if not faults:
        return SettingsError(source, [f"it has no content files, whose names end in {SUFFIX}"])
    causes = [f"in {fault.source}, {fault.faults[0]}" for fault in faults[:MOST_SHOWN]]
    return SettingsError(source, ["it is faulty: " + ";\n  ".join(causes)])


def _names_and_texts(bundle: Bundle) -> list[tuple[str, str]]:
    """List a bundle's files without their folders, which differ with how it was zipped."""
    return sorted((path.rpartition("/")[-1], text) for path, text in bundle.texts.items())


def _fit_for_a_file(name: str) -> str:
    """Return a name, in any script, that every system takes for a file in the folder meant."""
    name = _NOT_IN_FILE_NAMES.sub("_", name_of(name))
    if _WINDOWS_DEVICE.match(name):
        name = f"_{name}"
    return name_of(name) or "shared"


def _counted(number: int, kind: str) -> str:
    return f"1 {kind}" if number == 1 else f"{number} {kind}s"
