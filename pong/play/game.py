"""The games of a contest, each played to a winner, with the records and replays that they leave."""

from copy import copy
from itertools import pairwise
from pathlib import Path

from pydantic import ValidationError

from pong.match.court import INDEX, OTHER, SIDES, Side
from pong.match.events import Scored, Won
from pong.match.match import Match
from pong.play.activity import Activity, Context
from pong.play.contest import Contest
from pong.play.marks import rule_marks
from pong.players.levels import LEVELS
from pong.players.player import Player, Still
from pong.players.roster import HUMAN, REMOTE, label_of_player, make_player
from pong.replay.library import Library
from pong.replay.recorder import Recorder
from pong.session.session import Frame, Session
from pong.settings.faults import explain
from pong.settings.schema import Settings
from pong.settings.values import Values, differences
from pong.storage.book import Book


def with_changes(context: Context, changes: Values) -> Settings:
    """The settings with a match's own choices over them, unless the two can't go together."""
    try:
        return context.settings.replace(changes) if changes else context.settings
    except ValidationError as error:
        context.warn(f"The choices don't fit your settings: {explain(error)}")
        return context.settings


class Recording:
    """Watches a match, and saves its replay when it is won. Call `save` if it is left sooner."""

    def __init__(self, context: Context, recorder: Recorder, path: Path | None = None) -> None:
        self.recorder, self.path = recorder, path
        self._context, self._unsaved = context, False

    def watch(self, frame: Frame, match: Match) -> None:
        self.recorder.watch(frame, match)
        if not frame.view.beat:  # a countdown alone is not worth an older replay's place
            self._unsaved = True
        if frame.view.winner:
            self.save()

    def save(self) -> None:
        """A match that goes on afterwards is saved again, in the same file."""
        if self._unsaved and self._context.settings.replays.save:
            self._unsaved = False
            try:
                self.path = Library(self._context.warn).keep(self.recorder.replay(), self.path)
            except OSError as error:
                self._context.warn(f"The replay was not saved: {error.strerror or error}.")


class Game(Activity):
    """What a game is wherever it is played. A subclass says which match comes next, and when."""

    def __init__(self, context: Context, contest: Contest) -> None:
        super().__init__(context)
        self.contest = contest

    def play(self, match: Match) -> None:
        """Begin the contest's next game."""
        self.names = self.contest.names
        self.standing = copy(self.contest)  # as it was before this game
        self.recording = Recording(self.context, Recorder(match, self.names))
        left, right = (self._player(side, match.seed) for side in SIDES)
        self.begin(Session(match, left, right, watchers=[self, self.recording]))
        self.marks |= rule_marks(match)
        self.new_bests: set[str] = set()

    @property
    def under_way(self) -> bool:
        return bool(self.match.balls or any(self.match.score)) and not self.session.over

    @property
    def bests(self) -> dict[str, int]:
        """This game's figures, under the names that their records have."""
        statistics = self.session.statistics
        fastest = max(statistics.fastest_shot[side] for side in self.contest.people or SIDES)
        return {"longest_rally": statistics.longest_rally, "fastest_shot": round(fastest)}

    def watch(self, frame: Frame, match: Match) -> None:
        if frame.retune:
            self.marks |= rule_marks(match)
        for event in frame.events:
            if isinstance(event, Scored):
                self._save_bests()
            elif isinstance(event, Won):
                self.save_result(event.side, abs(match.score[0] - match.score[1]))

    def close(self) -> None:
        self._save_bests()
        self.recording.save()

    def save_result(self, winner: Side, margin: int) -> None:
        contest, records = self.contest, self.context.records
        contest.add_win(winner)
        if contest.between_friends and contest.is_named:
            names = contest.names[INDEX[winner]], contest.names[INDEX[OTHER[winner]]]
            records.change(lambda book: book.add_win(*names), self.marks)
        elif len(contest.people) == 1 and not contest.between_friends:
            (side,) = contest.people
            rival = label_of_player(contest.players[INDEX[OTHER[side]]])
            returned = self.session.statistics.share_returned(side)

            def add(book: Book) -> None:
                book.add_result(rival, won=side == winner)
                if returned is not None:
                    book.add_accuracy("returns", returned)

            records.change(add, self.marks)
            if side == winner:
                self._submit(f"margin_{rival}", margin)

    def _save_bests(self) -> None:
        if any(self.session.statistics.returns[side] for side in self.contest.people):
            for name, value in self.bests.items():
                self._submit(name, value)

    def _submit(self, name: str, value: int) -> None:
        if value and self.context.records.submit(name, value, marks=self.marks):
            self.new_bests.add(name)

    def _player(self, side: Side, seed: int) -> Player:
        name = self.contest.players[INDEX[side]]
        if name == HUMAN:
            return self.context.person(side, len(self.contest.people) == 1)
        return Still() if name == REMOTE else make_player(name, side, seed)


class LocalGame(Game):
    """A match or a series at this machine, by the player's settings."""

    def __init__(self, context: Context, contest: Contest, seed: int | None = None) -> None:
        super().__init__(context, contest)
        self._settings_seen = context.settings
        self._play_next(seed)

    @property
    def next_level(self) -> str | None:
        """The level above the one that a lone player has just beaten, if there is one."""
        winner, contest = self.match.winner, self.contest
        if not winner or contest.people != [winner] or contest.undecided:
            return None
        return dict(pairwise(LEVELS)).get(contest.players[INDEX[OTHER[winner]]])

    def restart(self) -> None:
        """The same game again if it is unfinished, and otherwise the next."""
        self.close()
        if self.session.over:
            handicaps = self.match.settings.accessibility
            self.contest.next_game((handicaps.left_paddle, handicaps.right_paddle))
        self._play_next()

    def move_up(self, level: str) -> None:
        """Go on against a harder computer, and remember it for next time."""
        choices, old = self.context.choices, self.contest
        choices.opponent = level
        choices.save()
        left, right = (name if name == HUMAN else level for name in old.players)
        self.contest = Contest((left, right), None, old.best_of, old.changes)
        self._play_next()

    def follow_settings(self) -> None:
        # A newly changed setting overrides the choice made at set-up.
        for key in differences(self._settings_seen, self.context.settings):
            self.contest.changes.pop(key, None)
        self._settings_seen = self.context.settings
        self.session.retune(with_changes(self.context, self.contest.changes).deflection)

    def when_applied(self, key: str) -> str:
        return "from the next hit" if key.startswith("deflection.") else super().when_applied(key)

    def _play_next(self, seed: int | None = None) -> None:
        settings = with_changes(self.context, self.contest.changes)
        self.play(Match(settings, seed, rule=self.context.rule))
