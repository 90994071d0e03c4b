"""Results, kept in one small versioned file that several copies of the game may share."""

import errno
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from pydantic import BaseModel, StrictInt

from pong.storage.book import MEDALS, Book, Medal, Shelf, TourRecord
from pong.storage.files import data_folder, locked, read_stored, write_atomically

VERSION = 2
_LARGEST_FILE = 256 * 1024

_Change = Callable[[Book], object]


class _Header(BaseModel):
    version: StrictInt


class Records:
    """A result with marks, such as "slowed game", is kept apart from the standard ones.

    What can't be saved lasts for the run, and is tried again with the next result.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "records.json"
        self.shelf = Shelf(version=VERSION)
        self._unsaved: list[tuple[str, _Change]] = []
        self._problem: str | None = None
        self._reported = ""
        try:
            self.shelf = self._read()
        except OSError as error:
            self._report(error)

    @property
    def best(self) -> dict[str, float]:
        return self.shelf.best

    def book(self, badges: Iterable[str] = ()) -> Book:
        return self.shelf.marked.get(label, Book()) if (label := label_for(badges)) else self.shelf

    def submit(
        self, name: str, value: float, *, lower_wins: bool = False, badges: Iterable[str] = ()
    ) -> bool:
        """Keep `value` if it beats the best so far, and say whether it is a new best."""
        if not self.book(badges).is_beaten(name, value, lower_wins=lower_wins):
            return False
        self.change(lambda book: book.add_best(name, value, lower_wins=lower_wins), badges)
        # Another window may have done better, and a result with help must beat those without.
        beats_standard = not label_for(badges) or self.shelf.is_beaten(
            name, value, lower_wins=lower_wins
        )
        return beats_standard and self.book(badges).best[name] == value

    @property
    def books(self) -> dict[str, Book]:
        """By their marks, the standard one first."""
        return {"": self.shelf, **self.shelf.marked}

    def medal(self, challenge: str) -> Medal | None:
        """The best, with help or without."""
        medals = [
            book.medals[challenge] for book in self.books.values() if challenge in book.medals
        ]
        return max(medals, key=MEDALS.index, default=None)

    def head_to_head(self, names: Sequence[str]) -> tuple[int, int]:
        tallies = [book.head_to_head(names) for book in self.books.values()]
        return sum(first for first, _ in tallies), sum(second for _, second in tallies)

    def top_scores(self, game: str) -> list[tuple[int, str]]:
        """The ten best, each with its marks."""
        scores = [
            (score, badges)
            for badges, book in self.books.items()
            for score in book.top_scores.get(game, [])
        ]
        return sorted(scores, key=lambda score: -score[0])[:10]

    def change_tour(self, name: str, change: Callable[[TourRecord], object]) -> None:
        self.change(lambda shelf: change(cast(Shelf, shelf).tour_called(name)))

    def change(self, change: _Change, badges: Iterable[str] = ()) -> None:
        """Make a change to the file as it is now, so that no other window's result is lost."""
        self._unsaved.append((label_for(badges), change))
        try:
            with locked(self.path):
                shelf = self._read()
                for label, each in self._unsaved:
                    _apply(each, shelf, label)
                text = shelf.model_dump_json(indent=1) + "\n"
                write_atomically(self.path, text, limit=_LARGEST_FILE)
        except OSError as error:
            _apply(change, self.shelf, label_for(badges))
            self._report(error)
        else:
            self.shelf, self._unsaved = shelf, []

    def take_problem(self) -> str | None:
        """What the player should be told about the file, once."""
        problem, self._problem = self._problem, None
        return problem

    def _read(self) -> Shelf:
        shelf = read_stored(self.path, _parse, _LARGEST_FILE, partial(setattr, self, "_problem"))
        return shelf or Shelf(version=VERSION)

    def _report(self, error: OSError) -> None:
        problem = (
            f"{self.path} is left as it is: {error.strerror}. New records last until you quit."
        )
        if problem != self._reported:
            self._problem = self._reported = problem


def _parse(text: str) -> Shelf:
    if _Header.model_validate_json(text).version > VERSION:
        raise OSError(errno.EINVAL, "It is from a newer version of Pong")
    return Shelf.model_validate_json(text).model_copy(update={"version": VERSION})


def label_for(badges: Iterable[str]) -> str:
    return ", ".join(sorted(badges))


def _apply(change: _Change, shelf: Shelf, label: str) -> None:
    change(shelf.marked.setdefault(label, Book()) if label else shelf)
