"""Results, kept in one small versioned file that several copies of the game may share."""

import errno
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import cast

from pydantic import BaseModel, StrictInt

from pong.storage.book import MEDALS, TOP_SCORES_KEPT, Book, Medal, Shelf, TourRecord
from pong.storage.files import data_folder, locked, read_stored, write_atomically
from pong.storage.packs import shipped

VERSION = 2
_LARGEST_FILE = 256 * 1024  # bytes

_Change = Callable[[Book], object]


class _Header(BaseModel):
    """The one key that every version of the file has."""

    version: StrictInt


class Records:
    """The player's results, each of which is saved as soon as it is added.

    A result with badges, such as "slowed game", is kept in a book apart from the standard ones.
    What can't be saved lasts for the run, and is tried again with the next result.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "records.json"
        self.shelf = Shelf(version=VERSION)
        self._unsaved: list[tuple[str, _Change]] = []  # each with the label of its book
        self._problem: str | None = None  # what the player has yet to be told
        self._last_reported = ""  # so that the same problem isn't told twice
        try:
            self.shelf = self._read()
        except OSError as error:
            self._report(error)

    @property
    def best(self) -> dict[str, float]:
        """The best results that have no badges, by name."""
        return self.shelf.best

    def book(self, badges: Iterable[str] = ()) -> Book:
        """Return the book of results that have exactly these badges, which may be empty."""
        label = label_for(badges)
        if not label:
            return self.shelf
        return self.shelf.marked.get(label, Book())

    def submit(
        self, name: str, value: float, *, lower_wins: bool = False, badges: Iterable[str] = ()
    ) -> bool:
        """Keep `value` if it beats the best so far, and say whether it is a new best."""
        if not self.book(badges).is_beaten(name, value, lower_wins=lower_wins):
            return False
        self.change(lambda book: book.add_best(name, value, lower_wins=lower_wins), badges)
        if label_for(badges) and not self.shelf.is_beaten(name, value, lower_wins=lower_wins):
            return False  # a result with badges must also beat those without
        return self.book(badges).best[name] == value  # another window may have done better

    @property
    def books(self) -> dict[str, Book]:
        """Every book by the label of its badges, starting with the standard one under ""."""
        return {"": self.shelf, **self.shelf.marked}

    def medal(self, challenge: str) -> Medal | None:
        """Return the best medal that a challenge has earned, with badges or without."""
        medals = [
            book.medals[challenge] for book in self.books.values() if challenge in book.medals
        ]
        return max(medals, key=MEDALS.index, default=None)

    def head_to_head(self, names: Sequence[str]) -> tuple[int, int]:
        """Return the games that each of two friends has won against the other, in all books."""
        tallies = [book.head_to_head(names) for book in self.books.values()]
        first_wins = sum(first for first, _ in tallies)
        second_wins = sum(second for _, second in tallies)
        return first_wins, second_wins

    def top_scores(self, game: str) -> list[tuple[int, str]]:
        """Return a game's best scores from all books, each with the label of its badges."""
        entries = []
        for label, book in self.books.items():
            entries += [(score, label) for score in book.top_scores.get(game, [])]
        entries.sort(key=lambda entry: entry[0], reverse=True)  # ties keep the order of the books
        return entries[:TOP_SCORES_KEPT]

    def change_tour(self, name: str, change: Callable[[TourRecord], object]) -> None:
        """Apply `change` to the record of the tour called `name`, and save it."""
        # With no badges, the book that is changed is the whole shelf.
        self.change(lambda shelf: change(cast(Shelf, shelf).tour_called(name)))

    def claim(self, kind: str, name: str, full_name: str) -> None:
        """Move a record from before packs to the full name of its content, and save that."""
        self.change(lambda shelf: cast(Shelf, shelf).claim(kind, name, full_name))

    def change(self, change: _Change, badges: Iterable[str] = ()) -> None:
        """Apply `change` to the book for these badges, and save it."""
        label = label_for(badges)
        self._unsaved.append((label, change))
        try:
            self._save()
        except OSError as error:
            change(_book_to_change(self.shelf, label))
            self._report(error)

    def take_problem(self) -> str | None:
        """Return what the player should be told about the file, and forget it."""
        problem = self._problem
        self._problem = None
        return problem

    def _save(self) -> None:
        """Make the unsaved changes to the file as it is now, so no other window's are lost."""
        with locked(self.path):
            shelf = self._read()
            for label, change in self._unsaved:
                change(_book_to_change(shelf, label))
            text = shelf.model_dump_json(indent=1) + "\n"
            write_atomically(self.path, text, limit=_LARGEST_FILE)
        self.shelf = shelf
        self._unsaved = []

    def _read(self) -> Shelf:
        shelf = read_stored(self.path, _parse, _LARGEST_FILE, self._warn)
        return shelf or Shelf(version=VERSION)

    def _warn(self, problem: str) -> None:
        self._problem = problem

    def _report(self, error: OSError) -> None:
        """Warn that the file can't be used, unless the player was last told just that."""
        problem = (
            f"{self.path} is left as it is: {error.strerror}. New records last until you quit."
        )
        if problem != self._last_reported:
            self._warn(problem)
            self._last_reported = problem


def _parse(text: str) -> Shelf:
    """Read a records file of any version up to ours. Raises OSError for a newer one."""
    if _Header.model_validate_json(text).version > VERSION:
        raise OSError(errno.EINVAL, "It is from a newer version of Pong")
    shelf = Shelf.model_validate_json(text)
    if "unclaimed" not in shelf.model_fields_set:  # it is from before packs
        for kind, names in shelf.names_by_kind().items():
            shelf.unclaimed[kind] = [name for name in names if name not in shipped(kind)]
    return shelf.model_copy(update={"version": VERSION})


def label_for(badges: Iterable[str]) -> str:
    """Return the key of the book for these badges, such as "handicap, slowed game"."""
    return ", ".join(sorted(badges))


def _book_to_change(shelf: Shelf, label: str) -> Book:
    """Return the book with this label, adding it to the shelf if it is new."""
    if not label:
        return shelf
    return shelf.marked.setdefault(label, Book())
