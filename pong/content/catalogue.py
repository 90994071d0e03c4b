"""The catalogue: the one place that opens a content file, or looks up a name.

It hands out whole values: a rival with its paddle, and a tour with its stops. A file is read once,
and again only when it has changed.

A "pack" is a folder or a zip of content files, and a `Place` is one file with its pack. "Ours" is
the game's own pack; a "loose" file is the player's, and in no pack. A "kind" is such as paddle or
arena, and is "" for a file too broken to tell. An `Entry` holds content, or else its fault.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, TypeVar, cast

from pong.content.base import Content
from pong.content.reading import KINDS, Reading, read_file
from pong.settings.faults import MOST_SHOWN, SettingsError, brief, quoted, suggestion
from pong.storage.installed import OWN, Installed, Place, installed
from pong.storage.packs import (
    KIND_FOLDERS,
    Pack,
    PackFile,
    Version,
    is_path,
    name_of,
    our_pack,
    shipped,
    version_of,
)

# The players that have no file. A rival with one of these names is kept apart from them.
BUILT_IN_PLAYERS = ("easy", "normal", "hard", "expert", "champion", "human", "friend", "remote")

_Kind = TypeVar("_Kind", bound=Content)
_Found = TypeVar("_Found", bound=Content, covariant=True)


@dataclass(frozen=True)
class Entry(Generic[_Found]):
    """What the catalogue has for one name or file: whole content, or else a fault."""

    kind: str  # or "" if the file doesn't say
    name: str  # as the records have it: NAME, own/NAME or PACK/NAME
    result: _Found | SettingsError
    places: tuple[Place, ...] = ()  # its own file, and then each file that it names

    @property
    def fault(self) -> SettingsError | None:
        return self.result if isinstance(self.result, SettingsError) else None

    def content(self) -> _Found:
        """Return the content, or raise its fault."""
        if isinstance(self.result, SettingsError):
            raise SettingsError(self.result.source, self.result.faults)
        return self.result


class Catalogue:
    """All the content that there is: ours, the player's, and any that is given by its path."""

    def __init__(self, files: Installed) -> None:
        self.installed = files
        self._readings: dict[PackFile, tuple[Version, Reading]] = {}
        self._last_good: dict[tuple[str, str], Entry[Content]] = {}  # by kind, and name as asked

    def find(self, kind: type[_Kind], name: str) -> Entry[_Kind]:
        """Look up a name, a PACK/NAME or a path."""
        entry = self._choose(kind.KIND, name, self.installed.locate(kind.KIND, name))
        if entry.fault:  # a file may have come since the config folder was listed
            self.installed.scan()
            entry = self._choose(kind.KIND, name, self.installed.locate(kind.KIND, name))
        if not entry.fault:
            self._last_good[kind.KIND, name] = entry
        return cast(Entry[_Kind], entry)

    def last_good(self, kind: type[_Kind], name: str) -> Entry[_Kind] | None:
        """Return what `find` last gave for this name that had no fault, in this run."""
        return cast(Entry[_Kind] | None, self._last_good.get((kind.KIND, name)))

    def at_path(self, path: Path) -> Entry[Content]:
        """Read the file at a path, whatever its kind."""
        return self.entry_at(self.installed.place_of(path))

    def entries_in(self, pack: Pack) -> list[Entry[Content]]:
        """Read every file of a pack. A folder or a zip that can't be read is an entry too."""
        return faults_of(pack) + [self.listed_at(Place(pack, file)) for file in pack.files]

    def listed_at(self, place: Place) -> Entry[Content]:
        """Read a file for a list. It has a fault if an earlier one in its pack has its name."""
        entry = self.entry_at(place)
        namesakes = place.pack.called(place.file.file_name, entry.kind)
        for other in namesakes:
            if other == place.file:  # the first keeps the name, so later ones don't matter
                break
            if entry.kind and self._read(other).kind == entry.kind:
                fault = f"{other.folder_name}/{other.file_name} has the same name; rename one"
                return Entry(entry.kind, entry.name, SettingsError(place.file, [fault]), (place,))
        return entry

    def entry_at(self, place: Place) -> Entry[Content]:
        """Read a file, and each file that it names, such as a rival's paddle.

        The entry has a fault if any of them has. Its `places` list all the files that were read.
        """
        kind, result = self._read(place.file)
        short_name = name_of(place.file.file_name)
        pack_name = _pack_name(place.pack, kind, short_name)
        name = f"{pack_name}/{short_name}" if pack_name else short_name
        if isinstance(result, SettingsError):
            return Entry(kind, name, result, (place,))
        if not short_name:
            fault = "its name is blank; rename this file"
            return Entry(kind, name, SettingsError(place.file, [fault]), (place,))

        places = [place]
        named: dict[str, Content] = {}  # by the key that names it
        faults: list[str] = []
        for key, wanted_kind, wanted_name in result.names_used():
            candidates = self.installed.locate_from(place, wanted_kind, wanted_name)
            other = self._choose(wanted_kind, wanted_name, candidates, named_in=place.pack)
            places += other.places
            if isinstance(other.result, SettingsError):
                faults += _faults_through(key, wanted_name, other.result, other.places)
            else:
                named[key] = other.result
        if faults:
            return Entry(kind, name, SettingsError(place.file, faults), tuple(places))
        try:
            whole = result.made_whole(pack_name, _reference_to(place), named)
        except ValueError as error:  # the files are each good, but don't go together
            return Entry(kind, name, SettingsError(place.file, [str(error)]), tuple(places))
        return Entry(kind, name, whole, tuple(places))

    def _choose(
        self, kind: str, name: str, candidates: Iterable[Place], named_in: Pack | None = None
    ) -> Entry[Content]:
        """Return the entry of the first candidate file that is of this kind, or else a fault.

        A file too broken to say its kind is judged by its folder, or else taken to be the one
        meant. `named_in` is the pack of the file that gave the name, and serves only for hints.
        """
        of_another_kind: Place | None = None
        for place in candidates:
            its_kind = self._read(place.file).kind or _kind_of_folder(place.file) or kind
            if its_kind == kind:
                return self.entry_at(place)
            of_another_kind = of_another_kind or place
        if of_another_kind:
            kind_given, result = self._read(of_another_kind.file)
            if kind_given:
                fault = f'kind is "{kind_given}", and must be "{kind}"'
                result = SettingsError(of_another_kind.file, [fault])
            return Entry(kind, name, result, (of_another_kind,))
        return Entry(
            kind, name, SettingsError(brief(name), [self._why_missing(kind, name, named_in)])
        )

    def _why_missing(self, kind: str, name: str, named_in: Pack | None) -> str:
        """Return why a name finds no file, with a guess at what was meant.

        The guess is among the game's own names, and those of the pack in which the name was given.
        """
        if is_path(name):
            return "the file is missing"
        pack_name, _, short_name = name.rpartition("/")
        known = [*shipped(kind), *(named_in.by_name if named_in else ())]
        if pack_name:
            pack = self.installed.pack_called(pack_name)
            if pack is None:
                return f"there is no pack called {brief(pack_name)}"
            if pack.unreadable:
                return pack.unreadable[0].reason
            known = list(pack.by_name)
        return f"there is no {kind} of that name{suggestion(short_name.lower(), known)}"

    def _read(self, file: PackFile) -> Reading:
        """Return a file's kind and its content or fault. It is parsed again only if changed."""
        version = version_of(file.path)
        if file in self._readings:
            version_read, reading = self._readings[file]
            if version_read == version:
                return reading
        reading = _read_ours(file, version) if file in our_pack().files else read_file(file)
        self._readings[file] = (version, reading)
        return reading


def catalogue() -> Catalogue:
    """Return the catalogue of this player's config folder."""
    return _catalogue_of(installed())


def load_content(kind: type[_Kind], name: str) -> _Kind:
    """Return whole content by its name or path. Raises a SettingsError that names any fault."""
    return catalogue().find(kind, name).content()


def ours(kind: type[_Kind]) -> list[_Kind]:
    """Return the game's own content of one kind, in its order."""
    return cast(list[_Kind], list(_ours_by_name(kind.KIND).values()))


def is_ours(content: Content) -> bool:
    """Say whether this is one of the game's own, unchanged. A peer's copy of one counts."""
    if content.name not in shipped(content.KIND):
        return False
    return content == _our_content(content.KIND, content.name)


def is_our_name(kind: str, name: str) -> bool:
    """Say whether the game itself has something of this kind under this name."""
    return name in shipped(kind) or (kind == "rival" and name in BUILT_IN_PLAYERS)


def in_order(contents: Iterable[_Kind]) -> list[_Kind]:
    """Sort content as its files ask, and otherwise by name."""
    return sorted(contents, key=lambda content: (content.order, content.name))


def faults_of(pack: Pack) -> list[Entry[Content]]:
    """Return an entry for each part of a pack that can't be listed."""
    return [
        Entry("", name_of(path.name), SettingsError(path, [reason]))
        for path, reason in pack.unreadable
    ]


@lru_cache(maxsize=1)
def _catalogue_of(files: Installed) -> Catalogue:
    return Catalogue(files)


@cache
def _read_ours(file: PackFile, version: Version) -> Reading:
    """Read one of the game's own files, which are the same whatever the config folder."""
    return read_file(file)


@cache
def _our_content(kind: str, name: str) -> Content:
    return load_content(KINDS[kind], name)


@cache
def _ours_by_name(kind: str) -> dict[str, Content]:
    contents = in_order(_our_content(kind, name) for name in shipped(kind))
    return {content.name: content for content in contents}


def _pack_name(pack: Pack, kind: str, name: str) -> str:
    """Return what goes before a file's name. A loose file gets nothing, unless it clashes."""
    is_loose = not pack.name and pack is not our_pack()
    if is_loose and is_our_name(kind, name):
        return OWN
    return pack.name


def _reference_to(place: Place) -> str:
    """Return a path that finds this file from any folder, or "" if it comes with the game."""
    if place.pack is our_pack():
        return ""
    if place.file.is_in_zip:  # it is named by the zip's path, then its own name
        return f"{place.file.path}/{name_of(place.file.file_name)}"
    return str(place.file.path)


def _kind_of_folder(file: PackFile) -> str:
    """Return the kind that a file's folder is for, or "" if it is for none."""
    return file.folder_name.removesuffix("s") if file.folder_name in KIND_FOLDERS else ""


def _faults_through(
    key: str, name: str, fault: SettingsError, places: tuple[Place, ...]
) -> list[str]:
    """Return the faults of a file that another names, worded as faults of that other file.

    `key` is where the name was given. `places` are the named file's, and are empty if it is
    missing.
    """
    if not places:
        return [f"{key} is {quoted(name)}, and {fault.faults[0]}"]
    file_name = brief(places[0].file.file_name)
    return [f"{key}: in {file_name}, {each}" for each in fault.faults[:MOST_SHOWN]]
