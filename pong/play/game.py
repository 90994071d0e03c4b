"""The games of a series, each played to a winner, with the records and replays that they leave."""

from collections.abc import Sequence
from copy import copy
from itertools import pairwise

from pong.content.cast import Rival
from pong.content.catalogue import is_our_name, is_ours, ours
from pong.court import INDEX, OTHER, SIDES, Side
from pong.match.dice import plain_seed
from pong.match.events import PickedUp, Returned, Scored, Won
from pong.match.match import Match
from pong.play.activity import Activity, Context
from pong.play.badges import rule_badges
from pong.play.old_records import claim
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.players.player import Player, Still
from pong.players.roster import (
    HUMAN,
    REMOTE,
    is_bot,
    label_of_player,
    make_player,
    rival_of,
    setup_for,
)
from pong.replay.recorder import Recorder
from pong.replay.saver import Slot
from pong.session.session import Frame, Session
from pong.settings.schema import RULE_KEYS
from pong.settings.values import differences
from pong.storage.book import Book

_DEFLECTION_KEYS = [key for key in RULE_KEYS if key.startswith("deflection.")]


class Recording:
    """Watches a match, and saves its replay when it is won. Call `save` if it is left sooner."""

    def __init__(self, context: Context, recorder: Recorder, slot: Slot | None = None) -> None:
        self.recorder = recorder
        self.slot = slot or Slot()
        self._context = context
        self._unsaved = False

    def watch(self, frame: Frame, match: Match) -> None:
        self.recorder.watch(frame, match)
        if not frame.view.beat:  # a countdown alone is not worth an older replay's place
            self._unsaved = True
        if frame.view.winner:
            self.save()

    def save(self) -> None:
        """Save the replay so far. If the match goes on, a later save replaces the same file."""
        if self._unsaved and self._context.settings.replays.save:
            self._unsaved = False
            self._context.replays.save(self.recorder.replay(), self.slot)


class Game(Activity):
    """A match to a winner, with its records and replay. A subclass says which match is next."""

    def __init__(self, context: Context, series: Series) -> None:
        super().__init__(context)
        self.series = series
        self.sets_records = bool(series.people)

    def play(self, match: Match, players: Sequence[Player]) -> None:
        """Begin the series' next game."""
        self._name_rivals(players)
        self.names = self.series.names
        self.standing = copy(self.series)  # as it was before this game
        self.recording = Recording(self.context, Recorder(match, self.names))
        left, right = players
        self.begin(Session(match, left, right, watchers=[self, self.recording]))
        self.badges |= rule_badges(match)
        self.new_bests: set[str] = set()
        for rival in self.rivals.values():
            claim(self.context.records, rival)

    def _name_rivals(self, players: Sequence[Player]) -> None:
        """Call each rival by its title. The names of our own are their titles already."""
        if self.series.is_named:
            return
        for side, player in zip(SIDES, players, strict=True):
            if rival := rival_of(player):
                self.series.call(side, rival.name if is_ours(rival) else rival.label)

    @property
    def under_way(self) -> bool:
        return bool(self.match.balls or any(self.match.score)) and not self.session.over

    @property
    def bests(self) -> dict[str, int]:
        """This game's figures, under the names that their records have."""
        statistics = self.session.statistics
        sides = self.series.people or SIDES
        fastest = max(statistics.fastest_shot[side] for side in sides)
        return {"longest_rally": statistics.longest_rally, "fastest_shot": round(fastest)}

    def watch(self, frame: Frame, match: Match) -> None:
        """Save whatever a confirmed tick has earned."""
        if frame.retune:
            self.badges |= rule_badges(match)
        for event in frame.events:
            if isinstance(event, PickedUp) and self.series.people:
                self.context.choices.meet(event.kind)
            elif isinstance(event, Returned | Scored):
                self._save_bests()
            elif isinstance(event, Won):
                self.save_result(event.side, margin=max(match.score) - min(match.score))

    def checkpoint(self) -> None:
        self.recording.save()

    def save_result(self, winner: Side, margin: int) -> None:
        """Count a finished game in the series and in the records."""
        series = self.series
        self._count_game(winner)
        if series.between_friends:
            if series.is_named:
                self._save_head_to_head(winner)
        elif series.people:
            (side,) = series.people
            self._save_against_computer(side, won=side == winner, margin=margin)

    def _count_game(self, winner: Side) -> None:
        self.series.add_win(winner)

    def _save_head_to_head(self, winner: Side) -> None:
        winner_name = self.series.names[INDEX[winner]]
        loser_name = self.series.names[INDEX[OTHER[winner]]]
        self.context.records.change(lambda book: book.add_win(winner_name, loser_name), self.badges)

    def _save_against_computer(self, side: Side, *, won: bool, margin: int) -> None:
        """Record the result of the person who played on `side`."""
        opponent = self._name_in_records(OTHER[side])
        share_returned = self.session.statistics.share_returned(side)

        def add(book: Book) -> None:
            book.add_result(opponent, won=won)
            if share_returned is not None:
                book.add_accuracy("returns", share_returned)

        self.context.records.change(add, self.badges)
        if won:
            self._submit({f"margin_{opponent}": margin})

    def _name_in_records(self, side: Side) -> str:
        """Return the name that results against a level, a rival or a bot are kept under."""
        if side in self.rivals:
            return self.rivals[side].full_name
        player = self.series.players[INDEX[side]]
        label = label_of_player(player)
        return f"{label}.py" if is_bot(player) and is_our_name(Rival.KIND, label) else label

    def _save_bests(self) -> None:
        if any(self.session.statistics.returns[side] for side in self.series.people):
            self._submit(self.bests)

    def _submit(self, figures: dict[str, int]) -> None:
        """Offer figures to the records, and note those that are new bests."""
        earned = {name: value for name, value in figures.items() if value}
        self.new_bests |= self.context.records.submit_all(earned, badges=self.badges)

    def players(self, seed: int) -> list[Player]:
        """Make the left and the right player for one match."""
        return [self._player(side, seed) for side in SIDES]

    def _player(self, side: Side, seed: int) -> Player:
        name = self.series.players[INDEX[side]]
        if name == HUMAN:
            return self.context.person(side, alone=len(self.series.people) == 1)
        return Still() if name == REMOTE else make_player(name, side, seed, self.held.get)


class LocalGame(Game):
    """A match or a series at this machine, by the player's settings."""

    delays = dict(Game.delays) | dict.fromkeys(_DEFLECTION_KEYS, "from the next hit")

    def __init__(self, context: Context, series: Series, seed: int | None = None) -> None:
        super().__init__(context, series)
        self._settings_seen = context.settings
        self._play_next(seed)

    @property
    def next_level(self) -> str | None:
        """The level or rival above the one that a lone player has just beaten, if there is one."""
        winner = self.match.winner
        if not winner or self.series.people != [winner] or self.series.undecided:
            return None
        beaten = self.series.players[INDEX[OTHER[winner]]]
        our_rivals = [rival.name for rival in ours(Rival)]
        next_after = dict(pairwise(LEVELS)) | dict(pairwise(our_rivals))
        return next_after.get(beaten)

    def restart(self) -> None:
        """Play the same game again if it is unfinished, and otherwise the next."""
        self.checkpoint()
        if self.session.over:
            self.series.next_game()
        self._play_next()

    def _count_game(self, winner: Side) -> None:
        if self.series.best_of > 1:
            self.context.choices.count_game(self.series, winner)
        else:
            super()._count_game(winner)

    def move_up(self, level: str) -> None:
        """Go on against a harder computer, and remember it for next time."""
        self.context.choices.choose_opponent(level)
        old = self.series
        left, right = (name if name == HUMAN else level for name in old.players)
        self.series = Series((left, right), None, old.best_of, old.changes)
        self._play_next()

    def follow_settings(self) -> None:
        # A newly changed setting overrides the choice made at set-up.
        changed = differences(self._settings_seen, self.context.settings)
        if overruled := changed.keys() & self.series.changes.keys():
            self.context.choices.change_series(self.series, {}, dropping=overruled)
        self._settings_seen = self.context.settings
        self.session.retune(self.context.playable(self.series.changes, self.held).deflection)

    def _play_next(self, seed: int | None = None) -> None:
        self.context.choices.catch_up(self.series)
        seed = plain_seed(seed)
        left, right = self.players(seed)
        settings = self.context.playable(self.series.changes, self.held)
        setup = setup_for(settings, left, right, load=self.held.get)
        self.play(Match(settings, seed, rule=self.context.rule, setup=setup), [left, right])
        self.held.keep_only([*setup.paddles, setup.arena, *self.rivals.values()])
