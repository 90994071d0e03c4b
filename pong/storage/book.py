"""What the records file holds. docs/practice.md shows it as JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

MEDALS = ("", "bronze", "silver", "gold")
_SAMPLES_KEPT = 200

Medal = Literal["bronze", "silver", "gold"]
Skill = Literal["aim", "returns"]
_Count = Annotated[int, Field(ge=0, lt=10**9)]
_Percent = Annotated[int, Field(ge=0, le=100)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")  # what we don't know, we keep


class Tally(_Part):
    wins: _Count = 0
    losses: _Count = 0


class Rivalry(_Part):
    names: tuple[str, str]
    wins: tuple[_Count, _Count] = (0, 0)


class Book(_Part):
    """Results that were got under the same conditions, and so can be compared."""

    best: dict[str, FiniteFloat] = {}
    medals: dict[str, Medal] = {}  # by drill
    opponents: dict[str, Tally] = {}  # by level, or by a bot's name
    rivalries: list[Rivalry] = []
    accuracy: dict[Skill, list[_Percent]] = {}  # the oldest first
    top_scores: dict[str, list[_Count]] = {}  # by game, the best first

    def is_beaten(self, name: str, value: float, *, lower_wins: bool = False) -> bool:
        best = self.best.get(name)
        return best is None or (value < best if lower_wins else value > best)

    def head_to_head(self, names: Sequence[str]) -> tuple[int, int]:
        """The games that each of two friends has won against the other."""
        rivalry, step = self._rivalry(names)
        return rivalry.wins[::step] if rivalry else (0, 0)  # type: ignore[return-value]

    def add_best(self, name: str, value: float, *, lower_wins: bool = False) -> None:
        if self.is_beaten(name, value, lower_wins=lower_wins):
            self.best[name] = float(value)

    def add_medal(self, drill: str, medal: Medal) -> None:
        self.medals[drill] = max(medal, self.medals.get(drill, medal), key=MEDALS.index)

    def add_score(self, game: str, score: int) -> None:
        self.top_scores[game] = sorted([*self.top_scores.get(game, []), score], reverse=True)[:10]

    def add_result(self, opponent: str, *, won: bool) -> None:
        tally = self.opponents.setdefault(opponent, Tally())
        tally.wins += won
        tally.losses += not won

    def add_win(self, winner: str, loser: str) -> None:
        rivalry, _ = self._rivalry((winner, loser))
        won, lost = self.head_to_head((winner, loser))
        others = [each for each in self.rivalries if each is not rivalry]
        self.rivalries = [Rivalry(names=(winner, loser), wins=(won + 1, lost)), *others]

    def add_accuracy(self, skill: Skill, share: float) -> None:
        self.accuracy[skill] = [*self.accuracy.get(skill, []), round(100 * share)][-_SAMPLES_KEPT:]

    def _rivalry(self, names: Sequence[str]) -> tuple[Rivalry | None, int]:
        """With 1 if it has the names in this order, and -1 if the other way round."""
        wanted = [name.casefold() for name in names]
        for rivalry in self.rivalries:
            for step in (1, -1):
                if [name.casefold() for name in rivalry.names[::step]] == wanted:
                    return rivalry, step
        return None, 1


class Lap(_Part):
    """One time round a tour."""

    medals: dict[str, Medal] = {}  # by rival, for those that are beaten
    losses: dict[str, _Count] = {}  # by rival
    helped: list[str] = []  # the rivals whose medal was won with help, such as a slower game


class TourRecord(_Part):
    lesson_done: bool = False
    laps: list[Lap] = []
    paddle: str = "standard"  # the last that was chosen
    slower: bool = False  # whether the offer of a slower game has been taken


class Shelf(Book):
    """The whole file: the standard results, and a book for each set of marks.

    Version 1 had only `best`, so it is read as it stands.
    """

    version: int
    marked: dict[str, Book] = {}
    tour: TourRecord = TourRecord()
    other_tours: dict[str, TourRecord] = {}  # the player's own, by name

    def tour_called(self, name: str) -> TourRecord:
        return self.tour if name == "tour" else self.other_tours.setdefault(name, TourRecord())
