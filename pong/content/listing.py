"""The lists that the menus show: our content, then the player's loose files, then each pack.

A config folder may hold hundreds of files. So a running game reads a few in each frame, and a menu
shows those that have been read.
"""

from collections import deque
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
        self._own: dict[str, list[Content]] = {}  # by kind
        self._seen: object = None  # the state of the config folder at the last look
        self._waiting: deque[Place] = deque()  # the files that are still to be read
        self._read: list[Entry[Content]] = []  # since the config folder last changed
        self._is_stale = False  # whether the lists are older than that change

    @property
    def is_reading(self) -> bool:
        return bool(self._waiting)

    def of(self, kind: type[_Kind]) -> list[_Kind]:
        """Return the content of one kind that can be played."""
        return ours(kind) + self.own(kind)

    def own(self, kind: type[_Kind]) -> list[_Kind]:
        """Return the player's part of that: the loose files, and then each pack."""
        return cast(list[_Kind], self._own.get(kind.KIND, []))

    def look_again(self) -> None:
        """Notice whether a file has come, gone or changed. If so, the reading starts afresh."""
        files = catalogue().installed
        files.scan()
        packs = files.packs.values()
        places = [Place(pack, file) for pack in packs for file in pack.files]
        unreadable = [each for pack in packs for each in pack.unreadable]
        versions: dict[PackFile, Version] = {file: version_of(file.path) for _, file in places}
        if (versions, unreadable) == self._seen:
            return
        self._seen = (versions, unreadable)
        # One file may name another, so a change to any can mend or spoil the rest.
        self._waiting = deque(places)
        self._read = [entry for pack in packs for entry in faults_of(pack)]
        self._is_stale = True

    def read_on(self, seconds: float) -> bool:
        """Read files for about this long. Returns True once all are read and the lists are new."""
        deadline = perf_counter() + seconds
        while self._waiting:
            self._read.append(catalogue().listed_at(self._waiting.popleft()))
            if self._waiting and perf_counter() > deadline:
                return False
        if not self._is_stale:
            return False
        self._is_stale = False
        self._publish()
        return True

    def _publish(self) -> None:
        self.faults = [entry.fault for entry in self._read if entry.fault]
        self._own = {}
        contents = [entry.content() for entry in self._read if not entry.fault]
        for content in sorted(in_order(contents), key=lambda content: content.pack):
            self._own.setdefault(content.KIND, []).append(content)


def every(kind: type[_Kind]) -> list[_Kind]:
    """Read all the content of one kind now, however long it takes. A bad file is left out."""
    listing = Listing()
    listing.look_again()
    listing.read_on(seconds=float("inf"))
    return listing.of(kind)
