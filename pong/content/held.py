"""The content that one activity plays with. It is held, so that a restart reads nothing.

An "activity" is a way of playing, such as a game or a drill. An "entry" is the catalogue's answer
for one name: the content, or else a fault.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from pong.content.base import Content
from pong.content.catalogue import Entry, catalogue

_Kind = TypeVar("_Kind", bound=Content)


class HeldContent:
    """Looks each name up once. It then gives the same value, until a `reload` that works."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._entries: dict[tuple[type[Content], str], Entry[Content]] = {}

    @property
    def paths(self) -> list[Path]:
        """The files that it came from. For a pack in a zip, that is the zip."""
        paths = [file.path for entry in self._entries.values() for _, file in entry.places]
        return list(dict.fromkeys(paths))

    def get(self, kind: type[_Kind], name: str) -> _Kind:
        """Return content by its name or path.

        If its file has a fault, the player is told, and gets the last good version of this run.
        If there has been none, the fault is raised.
        """
        if (kind, name) not in self._entries:
            self._entries[kind, name] = self._look_up(kind, name)
        return cast(_Kind, self._entries[kind, name].content())

    def keep_only(self, contents: list[Content]) -> None:
        """Let go of all else, such as the arena of an earlier game."""
        self._entries = {
            key: entry for key, entry in self._entries.items() if entry.result in contents
        }

    def reload(self) -> None:
        """Read it all again. If any file has a fault, that is raised and nothing is replaced."""
        catalogue().installed.scan()
        fresh = {(kind, name): catalogue().find(kind, name) for kind, name in self._entries}
        for entry in fresh.values():
            entry.content()  # raises if it has a fault
        self._entries = fresh

    def _look_up(self, kind: type[Content], name: str) -> Entry[Content]:
        """Find content by name. At a fault, warn and return its last good version, or raise."""
        entry = catalogue().find(kind, name)
        if entry.fault is None:
            return entry
        last_good = catalogue().last_good(kind, name)
        if last_good is None:
            raise entry.fault
        self._warn(f"{entry.fault}\nThe last good version is played.")
        return last_good


def load_last_good(kind: type[_Kind], name: str) -> _Kind:
    """Load content as `HeldContent.get` does, for a caller that has told of any fault already."""
    return HeldContent(warn=lambda _: None).get(kind, name)
