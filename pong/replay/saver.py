"""Saving the replays of a running game, with another try for each that could not be written."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pong.replay.file import pack
from pong.replay.library import KEPT, Library
from pong.replay.replay import Replay


@dataclass(eq=False)
class Slot:
    """The place of one match in the library. A later save to a slot replaces the earlier one."""

    path: Path | None = None  # of its file, once it has one


class ReplaySaver:
    """Saves replays in the library. One that can't be written waits in memory for `retry`."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.library = Library(warn)
        self._warn = warn
        self._waiting: dict[Slot, bytes] = {}  # in the order of their next tries

    def save(self, replay: Replay, slot: Slot) -> None:
        """Save a replay now, or else warn the player once and let it wait."""
        try:
            data = pack(replay, slot.path or self.library.folder)
        except OSError as error:  # it is past a limit, so another try would fail too
            self._warn(f"The replay was not saved: {error.strerror}.")
            return
        was_waiting = slot in self._waiting
        self._waiting[slot] = data
        if len(self._waiting) > KEPT:  # which is all that the library would keep
            del self._waiting[next(iter(self._waiting))]
        try:
            self._write(slot)
        except OSError as error:
            if not was_waiting:
                cause = error.strerror or error
                self._warn(f"The replay was not saved: {cause}. It is saved once it can be.")

    def retry(self) -> None:
        """Try again to save what is waiting. With nothing waiting, this costs nothing."""
        for slot in list(self._waiting):
            try:
                self._write(slot)
            except OSError:
                # One failure a call keeps it quick. The others go first at the next call.
                self._waiting[slot] = self._waiting.pop(slot)
                break
        self.library.retry()

    def _write(self, slot: Slot) -> None:
        slot.path = self.library.keep_packed(self._waiting[slot], slot.path)
        del self._waiting[slot]
