"""The games of a contest, each played to a winner, with the records and replays that they leave."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import pairwise
from pathlib import Path

from pong.content.base import Content
from pong.content.cast import Rival
from pong.content.reading import KINDS, every, is_ours, path_of_file, read_content
from pong.content.setup import Setup
from pong.court import INDEX, OTHER, SIDES, Side
from pong.match.dice import plain_seed
from pong.match.events import PickedUp, Scored, Won
from pong.match.match import Match
from pong.play.activity import Activity, Context
from pong.play.badges import rule_badges
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.players.player import Player, Still
from pong.players.roster import HUMAN, REMOTE, equipped, label_of_player, make_player
from pong.replay.library import Library
from pong.replay.recorder import Recorder
from pong.session.session import Frame, Session
from pong.settings.schema import CONTENT_KEYS
from pong.settings.values import differences, value_of
from pong.storage.book import Book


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

    def __init__(self, context: Context, series: Series) -> None:
        super().__init__(context)
        self.series, self.sets_records = series, bool(series.people)

    def play(self, match: Match, players: Sequence[Player]) -> None:
        """Begin the contest's next game."""
        self.names = self.series.names
        self.standing = copy(self.series)  # as it was before this game
        self.recording = Recording(self.context, Recorder(match, self.names))
        left, right = players
        self.begin(Session(match, left, right, watchers=[self, self.recording]))
        self.badges |= rule_badges(match)
        self.new_bests: set[str] = set()

    @property
    def under_way(self) -> bool:
        return bool(self.match.balls or any(self.match.score)) and not self.session.over

    @property
    def bests(self) -> dict[str, int]:
        """This game's figures, under the names that their records have."""
        statistics = self.session.statistics
        fastest = max(statistics.fastest_shot[side] for side in self.series.people or SIDES)
        return {"longest_rally": statistics.longest_rally, "fastest_shot": round(fastest)}

    def watch(self, frame: Frame, match: Match) -> None:
        if frame.retune:
            self.badges |= rule_badges(match)
        for event in frame.events:
            if isinstance(event, PickedUp) and self.series.people:
                self.context.choices.meet(event.kind)
            elif isinstance(event, Scored):
                self._save_bests()
            elif isinstance(event, Won):
                self.save_result(event.side, abs(match.score[0] - match.score[1]))

    def close(self) -> None:
        self._save_bests()
        self.recording.save()

    def save_result(self, winner: Side, margin: int) -> None:
        series, records = self.series, self.context.records
        series.add_win(winner)
        if series.between_friends and series.is_named:
            names = series.names[INDEX[winner]], series.names[INDEX[OTHER[winner]]]
            records.change(lambda book: book.add_win(*names), self.badges)
        elif len(series.people) == 1 and not series.between_friends:
            (side,) = series.people
            rival = label_of_player(series.players[INDEX[OTHER[side]]])
            returned = self.session.statistics.share_returned(side)

            def add(book: Book) -> None:
                book.add_result(rival, won=side == winner)
                if returned is not None:
                    book.add_accuracy("returns", returned)

            records.change(add, self.badges)
            if side == winner:
                self._submit(f"margin_{rival}", margin)

    def _save_bests(self) -> None:
        if any(self.session.statistics.returns[side] for side in self.series.people):
            for name, value in self.bests.items():
                self._submit(name, value)

    def _submit(self, name: str, value: int) -> None:
        if value and self.context.records.submit(name, value, badges=self.badges):
            self.new_bests.add(name)

    def players(self, seed: int) -> list[Player]:
        return [self._player(side, seed) for side in SIDES]

    def _player(self, side: Side, seed: int) -> Player:
        name = self.series.players[INDEX[side]]
        if name == HUMAN:
            return self.context.person(side, len(self.series.people) == 1)
        return Still() if name == REMOTE else make_player(name, side, seed)


class LocalGame(Game):
    """A match or a series at this machine, by the player's settings."""

    def __init__(self, context: Context, series: Series, seed: int | None = None) -> None:
        super().__init__(context, series)
        self._settings_seen = context.settings
        self._play_next(seed)

    @property
    def next_level(self) -> str | None:
        """The level or rival above the one that a lone player has just beaten, if there is one."""
        winner, series = self.match.winner, self.series
        if not winner or series.people != [winner] or series.undecided:
            return None
        ladders = (LEVELS, [rival.name for rival in every(Rival) if is_ours(rival)])
        above = dict(pair for ladder in ladders for pair in pairwise(ladder))
        return above.get(series.players[INDEX[OTHER[winner]]])

    def restart(self) -> None:
        """The same game again if it is unfinished, and otherwise the next."""
        self.close()
        if self.session.over:
            self.series.next_game()
        self._play_next()

    def save_result(self, winner: Side, margin: int) -> None:
        super().save_result(winner, margin)
        if self.series.best_of > 1:
            self.context.choices.keep_series(self.series)

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        return super().followed_files() + [(path, self._reload) for path in set(self._files)]

    def move_up(self, level: str) -> None:
        """Go on against a harder computer, and remember it for next time."""
        choices, old = self.context.choices, self.series
        choices.opponent = level
        choices.save()
        left, right = (name if name == HUMAN else level for name in old.players)
        self.series = Series((left, right), None, old.best_of, old.changes)
        self._play_next()

    def follow_settings(self) -> None:
        # A newly changed setting overrides the choice made at set-up.
        for key in differences(self._settings_seen, self.context.settings):
            self.series.changes.pop(key, None)
        self._settings_seen = self.context.settings
        self.session.retune(self.context.playable(self.series.changes).deflection)

    def when_applied(self, key: str) -> str:
        return "from the next hit" if key.startswith("deflection.") else super().when_applied(key)

    def _play_next(self, seed: int | None = None) -> None:
        seed = plain_seed(seed)
        players = self.players(seed)
        settings = equipped(self.context.playable(self.series.changes), *players)
        self.play(Match(settings, seed, rule=self.context.rule), players)
        self._files = [
            path_of_file(KINDS[kind], value_of(settings, key)) for key, kind in CONTENT_KEYS.items()
        ] + [path_of_file(Rival, self.series.players[INDEX[side]]) for side in self.rivals]

    def _reload(self) -> None:
        """A replay holds one arena and one pair of paddles, so the game starts again."""
        for path in self._files:
            read_content(path, Content)
        Setup.of(equipped(self.match.settings, *self.players(0)))  # any fault leaves play as it is
        if not self.session.over:
            self.restart()
