"""All that the records hold about each computer opponent, gathered under its one name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from pong.content.base import Content
from pong.content.cast import Rival
from pong.content.catalogue import catalogue, ours
from pong.content.tours import Tour
from pong.players.levels import LEVELS
from pong.storage.book import Medal, TourRecord
from pong.storage.names import clean_name, printable
from pong.storage.packs import is_path
from pong.storage.records import Records

BEST_WIN = "margin_"  # the name of a best win is this, and then the opponent's

_Kind = TypeVar("_Kind", bound=Content)


class TourMedal(NamedTuple):
    """The medal of one stop, on one lap."""

    medal: Medal
    where: str  # such as "Tour, lap 2"
    badge: str = ""

    @property
    def in_words(self) -> str:
        return f"{self.medal} ({self.where})"


@dataclass
class Results:
    """The games against one opponent that have the same badge."""

    wins: int = 0
    losses: int = 0
    best_win: float | None = None  # by how many points

    @property
    def in_words(self) -> str:
        parts = []
        if self.wins or self.losses or self.best_win is None:
            parts.append(f"won {self.wins}, lost {self.losses}")
        if self.best_win is not None:
            parts.append(f"best win by {self.best_win:g}")
        return ", ".join(parts)


@dataclass
class OpponentRecord:
    """How the player has fared against one rival, level or bot."""

    name: str
    rival: Rival | None  # a level, a bot, and a rival whose file has gone have none
    medals: list[TourMedal] = field(default_factory=list)
    results: dict[str, Results] = field(default_factory=dict)  # by badge, with "" for none

    @property
    def is_met(self) -> bool:
        return bool(self.medals or self.results)

    @property
    def label(self) -> str:
        if self.rival:
            return self.rival.label_with_pack
        return self.name.capitalize() if self.name in LEVELS else shown_name(self.name)


def opponent_records(records: Records) -> list[OpponentRecord]:
    """Return a record for each of our rivals, and then for each other opponent that has results."""
    found = {rival.full_name: OpponentRecord(rival.full_name, rival) for rival in ours(Rival)}
    found |= {level: OpponentRecord(level, rival=None) for level in LEVELS}

    def record_of(name: str) -> OpponentRecord:
        if name not in found:
            found[name] = OpponentRecord(name, _content_called(Rival, name))
        return found[name]

    tours = {"tour": records.shelf.tour, **records.shelf.other_tours}
    for tour_name, tour_record in tours.items():
        for name, medal in _medals_in(tour_name, tour_record):
            record_of(name).medals.append(medal)

    for stored_badge, book in records.books.items():
        badge = printable(stored_badge)
        for name, tally in book.opponents.items():
            record_of(name).results[badge] = Results(tally.wins, tally.losses)
        for name, margin in book.best.items():
            if name.startswith(BEST_WIN):
                results = record_of(name.removeprefix(BEST_WIN)).results
                results.setdefault(badge, Results()).best_win = margin

    return [each for each in found.values() if each.rival or each.is_met]


def shown_name(name: str) -> str:
    """Make a stored name fit to show. Each part of PACK/NAME is cut short by itself."""
    return "/".join(map(clean_name, name.split("/", maxsplit=1)))


def _medals_in(tour_name: str, record: TourRecord) -> Iterator[tuple[str, TourMedal]]:
    """Yield each medal of a tour, with its rival's full name. A lap has only the bare name."""
    if not any(go.laps for go in record.goes):
        return
    tour = _content_called(Tour, tour_name)
    stages = tour.stages if tour else ()
    full_names = {stage.rival.name: stage.rival.full_name for stage in stages}
    if tour_name == "tour":
        title = "Tour"
    else:
        title = tour.label_with_pack if tour else shown_name(tour_name)
    for go in record.goes:
        go_title = f"{title} {go.number}" if record.put_aside else title
        for number, lap in enumerate(go.laps, 1):
            where = go_title if number == 1 else f"{go_title}, lap {number}"
            for name, medal in lap.medals.items():
                full_name = full_names.get(name, name)
                if name in lap.unaided:
                    yield full_name, TourMedal(lap.unaided[name], where)
                yield full_name, TourMedal(medal, where, "help" if name in lap.helped else "")


def _content_called(kind: type[_Kind], name: str) -> _Kind | None:
    """Return the content that has just this full name, if it can still be loaded."""
    if is_path(name):
        return None
    entry = catalogue().find(kind, name)
    if entry.fault or entry.content().full_name != name:
        return None
    return entry.content()
