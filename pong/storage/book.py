"""What the records file holds. docs/practice.md shows it as JSON."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

VERSION = 2  # of the file
MEDALS = ("", "bronze", "silver", "gold")  # from no medal to the best
TOP_SCORES_KEPT = 10
NETWORK_RESULTS_KEPT = 4  # only a series' latest game is ever resumed, but copies share the file
DAYS_KEPT = 730  # in each book, where they take at most 18 KiB of the file
_ACCURACY_SAMPLES_KEPT = 200

Medal = Literal["bronze", "silver", "gold"]
Skill = Literal["aim", "returns"]
_Count = Annotated[int, Field(ge=0, lt=10**9)]
_Percent = Annotated[int, Field(ge=0, le=100)]


class _Part(BaseModel):
    """A part of the file. Unknown keys are kept, as a later release may have written them."""

    model_config = ConfigDict(strict=True, extra="allow", defer_build=True)


class Tally(_Part):
    """The player's wins and losses against one computer opponent."""

    wins: _Count = 0
    losses: _Count = 0


class Rivalry(_Part):
    """The games that two friends have won against each other."""

    names: tuple[str, str]
    wins: tuple[_Count, _Count] = (0, 0)  # in the order of the names


class NetworkResult(_Part):
    """A network game that has been counted, kept so that a rejoin can't count it again."""

    seed: int  # of its match, which tells it from other games
    winning_side: Literal["left", "right"]
    winner: str
    loser: str
    label: str  # of the book that it was counted in


class Book(_Part):
    """A book holds results that have the same badges, and so can be compared."""

    best: dict[str, FiniteFloat] = {}  # by the record's name
    medals: dict[str, Medal] = {}  # by drill
    opponents: dict[str, Tally] = {}  # by level, or by a bot's name
    rivalries: list[Rivalry] = []  # the latest played first
    accuracy: dict[Skill, list[_Percent]] = {}  # the oldest first
    top_scores: dict[str, list[_Count]] = {}  # by game, the best first
    days: dict[str, _Count] = {}  # the best score of each day's run, by date, the latest set last

    def is_beaten(self, name: str, value: float, *, lower_wins: bool = False) -> bool:
        """Return whether `value` would be a new best for the record called `name`."""
        best = self.best.get(name)
        if best is None:
            return True
        return value < best if lower_wins else value > best

    def head_to_head(self, names: Sequence[str]) -> tuple[int, int]:
        """Return the games that each of two friends has won against the other, in that order."""
        rivalry = self._rivalry_between(names)
        if rivalry is None:
            return 0, 0
        if _casefolded(rivalry.names) == _casefolded(names):
            return rivalry.wins
        second_wins, first_wins = rivalry.wins
        return first_wins, second_wins

    def add_best(self, name: str, value: float, *, lower_wins: bool = False) -> None:
        if self.is_beaten(name, value, lower_wins=lower_wins):
            self.best[name] = float(value)

    def add_medal(self, drill: str, medal: Medal) -> None:
        """Keep the medal, unless the drill has a better one already."""
        held = self.medals.get(drill, medal)
        self.medals[drill] = max(medal, held, key=MEDALS.index)

    def add_score(self, game: str, score: int) -> None:
        """Keep the score if it is among the game's best."""
        scores = [*self.top_scores.get(game, []), score]
        scores.sort(reverse=True)
        self.top_scores[game] = scores[:TOP_SCORES_KEPT]

    def remove_score(self, game: str, score: int) -> None:
        """Take out one entry with this score, if it is among the game's best."""
        scores = self.top_scores.get(game, [])
        if score in scores:
            scores.remove(score)

    def add_day(self, day: str, score: int) -> None:
        """Keep the score if it is the day's best. The bests that were set longest ago make room."""
        if score > self.days.get(day, 0):
            self.days.pop(day, None)  # so that it goes in again at the end
            self.days[day] = score
            self.days = dict(list(self.days.items())[-DAYS_KEPT:])

    def add_result(self, opponent: str, *, won: bool) -> None:
        """Count a win or a loss against a computer opponent."""
        tally = self.opponents.setdefault(opponent, Tally())
        if won:
            tally.wins += 1
        else:
            tally.losses += 1

    def add_win(self, winner: str, loser: str) -> None:
        """Count a game between two friends, and move their rivalry to the front of the list."""
        names = (winner, loser)
        won, lost = self.head_to_head(names)
        outdated = self._rivalry_between(names)
        others = [rivalry for rivalry in self.rivalries if rivalry is not outdated]
        self.rivalries = [Rivalry(names=names, wins=(won + 1, lost)), *others]

    def remove_win(self, winner: str, loser: str) -> None:
        """Take back a game that `add_win` counted."""
        won, lost = self.head_to_head((winner, loser))
        rivalry = self._rivalry_between((winner, loser))
        if rivalry and won > 0:
            rivalry.names = (winner, loser)
            rivalry.wins = (won - 1, lost)

    def add_accuracy(self, skill: Skill, share: float) -> None:
        """Add a sample, given from 0 to 1 and kept in percent. The oldest samples are dropped."""
        samples = [*self.accuracy.get(skill, []), round(100 * share)]
        self.accuracy[skill] = samples[-_ACCURACY_SAMPLES_KEPT:]

    def _rivalry_between(self, names: Sequence[str]) -> Rivalry | None:
        """Find the rivalry of two friends, whatever the order and letter case of their names."""
        wanted = sorted(_casefolded(names))
        for rivalry in self.rivalries:
            if sorted(_casefolded(rivalry.names)) == wanted:
                return rivalry
        return None


def _casefolded(names: Sequence[str]) -> list[str]:
    return [name.casefold() for name in names]


class Lap(_Part):
    """The results of going once round a tour."""

    medals: dict[str, Medal] = {}  # by rival, for those that are beaten
    losses: dict[str, _Count] = {}  # by rival
    helped: list[str] = []  # the rivals whose medal was won with help, such as a slower game
    unaided: dict[str, Medal] = {}  # for those rivals, any lesser medal that was won without it
    slowed: list[str] = []  # the rivals against whom the offer of a slower game has been taken


class TourResults(_Part):
    """The results of one go at a tour, from its first rival on."""

    number: _Count = 1  # which tells it from the player's other goes at that tour
    laps: list[Lap] = []
    paddle: str = "standard"  # the last that was chosen
    slower: bool = False  # an older release's `slowed`, which stands for the next rival to beat
    prize_due: str | None = None  # a paddle that is won, until it is taken up or declined
    ending_due: _Count | None = None  # the index of a lap that is won, until its ending is shown

    def lap_to_change(self, lap: int) -> Lap:
        """Return the results of a lap, after adding it if it is new."""
        while len(self.laps) <= lap:
            self.laps.append(Lap())
        return self.laps[lap]

    @property
    def medals(self) -> list[Medal]:
        """The medals of all its laps."""
        return [medal for lap in self.laps for medal in lap.medals.values()]


class TourRecord(TourResults):
    """All that is remembered of one tour: the go that is under way, and those put aside."""

    lesson_done: bool = False
    put_aside: list[TourResults] = []

    @property
    def goes(self) -> list[TourResults]:
        """Every go at the tour, in the order in which they were begun."""
        return sorted([self, *self.put_aside], key=lambda go: go.number)

    def go_numbered(self, number: int) -> TourResults | None:
        return next((go for go in self.goes if go.number == number), None)

    def go_to_change(self, number: int) -> TourResults:
        """Return the go with this number, after adding it to those put aside if it is new."""
        go = self.go_numbered(number)
        if go is None:
            go = TourResults(number=number)
            self.put_aside.append(go)
        return go

    def take_up(self, number: int) -> None:
        """Go on with another go, or a new one. The present one is put aside, if it has a medal."""
        if number == self.number:
            return
        wanted = self.go_to_change(number)
        self.put_aside.remove(wanted)
        keys = TourResults.model_fields
        if self.medals:
            self.put_aside.append(TourResults(**{key: getattr(self, key) for key in keys}))
        for key in keys:
            setattr(self, key, getattr(wanted, key))


class Shelf(Book):
    """The whole file: the standard results, and a book for each set of badges.

    Version 1 had only `best`, so it is read as it stands.
    """

    version: int = VERSION
    # Books by their badges, such as "handicap, slowed game". Released files have this key.
    marked: dict[str, Book] = {}
    tour: TourRecord = TourRecord()  # the tour that comes with the game
    other_tours: dict[str, TourRecord] = {}  # the player's own, by name
    failures: dict[str, _Count] = {}  # by challenge, the tries since its last gold
    network_results: list[NetworkResult] = []  # the latest few, the latest first
    # By kind, the names in records from before packs that may yet turn out to be a pack's.
    unclaimed: dict[str, list[str]] = {}

    def names_by_kind(self) -> dict[str, list[str]]:
        """List the names of all the challenges, opponents and other tours that have a record."""
        books = [self, *self.marked.values()]
        return {
            "challenge": sorted({name for book in books for name in book.medals}),
            "rival": sorted({name for book in books for name in book.opponents}),
            "tour": sorted(self.other_tours),
        }

    def claim(self, kind: str, name: str, full_name: str) -> None:
        """Move the records under an unclaimed name to the full name of the content."""
        if name not in self.unclaimed.get(kind, []):
            return  # another copy of the game was first
        self.unclaimed[kind].remove(name)
        if kind == "tour":
            _move(self.other_tours, name, full_name)
        for book in (self, *self.marked.values()):
            if kind == "challenge":
                _move(book.medals, name, full_name)
            elif kind == "rival":
                _move(book.opponents, name, full_name)
                _move(book.best, f"margin_{name}", f"margin_{full_name}")

    def tour_called(self, name: str) -> TourRecord:
        """Return the record of a tour, adding an empty one if it has none yet."""
        if name == "tour":
            return self.tour
        return self.other_tours.setdefault(name, TourRecord())


def _move(table: dict[str, Any], old_key: str, new_key: str) -> None:
    if old_key in table and new_key not in table:
        table[new_key] = table.pop(old_key)
