"""Results, kept in one small versioned file that several copies of the game may share."""

import errno
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, StrictInt

from pong.storage.book import (
    MEDALS,
    NETWORK_RESULTS_KEPT,
    TOP_SCORES_KEPT,
    VERSION,
    Book,
    Medal,
    NetworkResult,
    Shelf,
    TourRecord,
)
from pong.storage.files import data_folder
from pong.storage.packs import shipped
from pong.storage.stored import StoredFile, print_warning


class _Header(BaseModel):
    """The one key that every version of the file has."""

    version: StrictInt


class Score(NamedTuple):
    """One entry of a game's top ten, or a day's best."""

    points: int
    label: str  # of its badges, or "" if it has none


class Records:
    """The player's results, each of which is saved as soon as it is added.

    A result with badges, such as "slowed game", is kept in a book apart from the standard ones.
    """

    def __init__(
        self, path: Path | None = None, warn: Callable[[str], object] = print_warning
    ) -> None:
        self.file = StoredFile(path or data_folder() / "records.json", Shelf, warn, parse_records)

    @property
    def shelf(self) -> Shelf:
        """All that the file holds. It is only for reading."""
        return self.file.value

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
        return name in self.submit_all({name: value}, lower_wins=lower_wins, badges=badges)

    def submit_all(
        self, values: Mapping[str, float], *, lower_wins: bool = False, badges: Iterable[str] = ()
    ) -> set[str]:
        """Keep each value that beats the best so far, in one save. Return the new bests' names."""

        def beats(book: Book, name: str) -> bool:
            return book.is_beaten(name, values[name], lower_wins=lower_wins)

        names = [name for name in values if beats(self.book(badges), name)]

        def add(book: Book) -> None:
            for name in names:
                book.add_best(name, values[name], lower_wins=lower_wins)

        if not names:
            return set()
        self.change(add, badges)
        # Another window may have done better.
        new_bests = {name for name in names if self.book(badges).best[name] == values[name]}
        if label_for(badges):  # a result with badges must also beat those without
            return {name for name in new_bests if beats(self.shelf, name)}
        return new_bests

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

    def top_scores(self, game: str) -> list[Score]:
        """Return a game's best scores from all books, each with the label of its badges."""
        entries = []
        for label, book in self.books.items():
            entries += [Score(score, label) for score in book.top_scores.get(game, [])]
        entries.sort(key=lambda entry: entry.points, reverse=True)  # ties keep the books' order
        return entries[:TOP_SCORES_KEPT]

    def raise_score(self, game: str, old: Score, new: Score) -> None:
        """Replace a run's score with its higher one, so that each run has one entry."""

        def replace(shelf: Shelf) -> None:
            _book_to_change(shelf, old.label).remove_score(game, old.points)
            _book_to_change(shelf, new.label).add_score(game, new.points)

        self.file.change(replace)

    def best_of_day(self, day: date) -> Score | None:
        """Return the best score of a day's run from all books. At a tie, one with no badge wins."""
        key = day.isoformat()
        books = self.books.items()
        scores = [Score(book.days[key], label) for label, book in books if key in book.days]
        return max(scores, key=lambda score: score.points, default=None)

    def raise_day(self, day: date, score: Score) -> None:
        """Keep the score of a day's run, if it is the best of those with its badges."""

        def add(shelf: Shelf) -> None:
            _book_to_change(shelf, score.label).add_day(day.isoformat(), score.points)

        self.file.change(add)

    def add_network_result(self, result: NetworkResult) -> None:
        """Count a network game between two friends, unless it has been counted already.

        A guest may see a win and crash before the host has its last moves. The end is then played
        again, and if the other side wins, that result takes the place of the first.
        """

        def add(shelf: Shelf) -> None:
            others = [old for old in shelf.network_results if old.seed != result.seed]
            same_game = [old for old in shelf.network_results if old.seed == result.seed]
            for old in same_game:
                if old.winning_side == result.winning_side:
                    return
                _book_to_change(shelf, old.label).remove_win(old.winner, old.loser)
            _book_to_change(shelf, result.label).add_win(result.winner, result.loser)
            shelf.network_results = [result, *others][:NETWORK_RESULTS_KEPT]

        self.file.change(add)

    def count_try(self, challenge: str, *, failed: bool) -> None:
        """Count a failure at a challenge, or forget its failures after a try that was not one."""

        def count(shelf: Shelf) -> None:
            if failed:
                shelf.failures[challenge] = shelf.failures.get(challenge, 0) + 1
            else:
                shelf.failures.pop(challenge, None)

        self.file.change(count)

    def change_tour(self, name: str, change: Callable[[TourRecord], object]) -> None:
        """Apply `change` to the record of the tour called `name`, and save it."""
        self.file.change(lambda shelf: change(shelf.tour_called(name)))

    def claim(self, kind: str, name: str, full_name: str) -> None:
        """Move a record from before packs to the full name of its content, and save that."""
        self.file.change(lambda shelf: shelf.claim(kind, name, full_name))

    def change(self, change: Callable[[Book], object], badges: Iterable[str] = ()) -> None:
        """Apply `change` to the book for these badges, and save it."""
        label = label_for(badges)
        self.file.change(lambda shelf: change(_book_to_change(shelf, label)))


def parse_records(text: str) -> Shelf:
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
