"""Turns a match into records, as it happens."""

from pong.match.court import INDEX, OTHER, SIDES, Side
from pong.match.events import Scored, Won
from pong.match.match import Match
from pong.play.contest import Contest
from pong.players.roster import label_of_player
from pong.session.session import Frame
from pong.session.statistics import Statistics
from pong.settings.schema import Settings
from pong.settings.values import rule_values
from pong.storage.book import Book
from pong.storage.records import Records

# The marks that keep a result apart from the standard ones.
SPOT_SHOWN, SLOWED, HANDICAP, CHANGED_RULES = (
    "landing spot shown",
    "slowed game",
    "handicap",
    "changed rules",
)
_STANDARD = rule_values(Settings())


def pace_marks(settings: Settings) -> set[str]:
    return {SLOWED} if settings.accessibility.game_speed < 100 else set()


def rule_marks(match: Match) -> set[str]:
    """The choice of arena is no change of rules."""
    changed = {key for key, value in rule_values(match.settings).items() if value != _STANDARD[key]}
    marks = {
        HANDICAP if key.startswith("accessibility.") else CHANGED_RULES
        for key in changed - {"match.arena"}
    }
    return marks | {CHANGED_RULES} if match.rules.rule else marks


class Scorekeeper:
    """Watches a match for its contest's tally and, if a person plays in it, for the records."""

    def __init__(
        self,
        records: Records,
        contest: Contest,
        match: Match,
        statistics: Statistics,
        marks: set[str],
    ) -> None:
        """Whoever helps the player adds to `marks`, which only grow."""
        self.records, self.contest, self.statistics, self.marks = (
            records,
            contest,
            statistics,
            marks,
        )
        self.marks |= rule_marks(match)
        self.new_bests: set[str] = set()

    def watch(self, frame: Frame, match: Match) -> None:
        if frame.retune:
            self.marks |= rule_marks(match)
        for event in frame.events:
            if isinstance(event, Scored):
                self.save_bests()
            elif isinstance(event, Won):
                self._save_result(event.side, abs(match.score[0] - match.score[1]))

    @property
    def bests(self) -> dict[str, int]:
        """This match's figures, under the names that their records have."""
        fastest = max(self.statistics.fastest_shot[side] for side in self.contest.people or SIDES)
        return {"longest_rally": self.statistics.longest_rally, "fastest_shot": round(fastest)}

    def save_bests(self) -> None:
        if any(self.statistics.returns[side] for side in self.contest.people):
            for name, value in self.bests.items():
                self._submit(name, value)

    def _submit(self, name: str, value: int) -> None:
        if value and self.records.submit(name, value, marks=self.marks):
            self.new_bests.add(name)

    def _save_result(self, winner: Side, margin: int) -> None:
        contest = self.contest
        contest.add_win(winner)
        if contest.between_friends and contest.is_named:
            names = contest.names[INDEX[winner]], contest.names[INDEX[OTHER[winner]]]
            self.records.change(lambda book: book.add_win(*names), self.marks)
        elif len(contest.people) == 1 and not contest.between_friends:
            (side,) = contest.people
            rival = label_of_player(contest.players[INDEX[OTHER[side]]])
            returned = self.statistics.share_returned(side)

            def add(book: Book) -> None:
                book.add_result(rival, won=side == winner)
                if returned is not None:
                    book.add_accuracy("returns", returned)

            self.records.change(add, self.marks)
            if side == winner:
                self._submit(f"margin_{rival}", margin)
