"""The lists that the menus show: our content, then the player's loose files, then each pack.

A config folder may hold hundreds of files. So a running game lists and reads a few in each frame,
and the menus get new lists once all have been read.

A "look" is one such pass over the folder. It is a generator, so that it can stop and go on.
"""

from collections.abc import Iterator
from time import perf_counter
from typing import TypeVar, cast

from pong.content.base import Content
from pong.content.catalogue import Entry, catalogue, faults_of, in_order, ours
from pong.settings.faults import SettingsError
from pong.storage.installed import Place
from pong.storage.packs import PackFile, Version, version_of

_Kind = TypeVar("_Kind", bound=Content)


class Listing:
    """Call `look_again` now and then, and `read_on` in every frame."""

    def __init__(self) -> None:
        self.faults: list[SettingsError] = []  # of the files that are left out of the lists
        self.is_reading = True  # whether the lists are known to be behind the folder
        self._players_content: dict[str, list[Content]] = {}  # by kind
        self._folder_at_last_look: object = None  # its files' versions, and what was unreadable
        self._look: Iterator[None] | None = None  # the rest of a look that is under way

    def of(self, kind: type[_Kind]) -> list[_Kind]:
        """Return the content of one kind that can be played."""
        return ours(kind) + self.own(kind)

    def own(self, kind: type[_Kind]) -> list[_Kind]:
        """Return the player's part of that: the loose files, and then each pack."""
        return cast(list[_Kind], self._players_content.get(kind.KIND, []))

    def look_again(self) -> None:
        """Begin to look for a file that has come, gone or changed, unless a look is under way."""
        if self._look is None:
            self._look = self._look_in_steps()

    def read_on(self, seconds: float) -> bool:
        """Go on with the look for about this long. Returns True if that has made new lists."""
        if self._look is None:
            return False
        deadline = perf_counter() + seconds
        for _ in self._look:
            if perf_counter() > deadline:
                return False
        self._look = None
        lists_are_new = self.is_reading  # the look sets that only if it finds a change
        self.is_reading = False
        return lists_are_new

    def _look_in_steps(self) -> Iterator[None]:
        """List the config folder, and read it if it has changed. Each `yield` may end a frame."""
        content = catalogue()
        yield from content.installed.scan_in_steps()
        packs = list(content.installed.packs.values())
        places = [Place(pack, file) for pack in packs for file in pack.files]
        unreadable = [each for pack in packs for each in pack.unreadable]
        versions: dict[PackFile, Version] = {}
        for _, file in places:
            versions[file] = version_of(file.path)
            yield
        if (versions, unreadable) == self._folder_at_last_look:
            return
        self._folder_at_last_look = (versions, unreadable)

        # One file may name another, so a change to any can mend or spoil the rest.
        self.is_reading = True
        entries = [entry for pack in packs for entry in faults_of(pack)]
        for place in places:
            entries.append(content.listed_at(place))
            yield
        self._publish(entries)

    def _publish(self, entries: list[Entry[Content]]) -> None:
        """Replace the lists with these entries' content, sorted by pack and then by `order`."""
        self.faults = [entry.fault for entry in entries if entry.fault]
        self._players_content = {}
        contents = [entry.content() for entry in entries if not entry.fault]
        for content in sorted(in_order(contents), key=lambda content: content.pack):
            self._players_content.setdefault(content.KIND, []).append(content)


def every(kind: type[_Kind]) -> list[_Kind]:
    """Read all the content of one kind now, however long it takes. A bad file is left out."""
    listing = Listing()
    listing.look_again()
    listing.read_on(seconds=float("inf"))
    return listing.of(kind)
