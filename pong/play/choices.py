"""What was last chosen before a match, and any unfinished series. Each change is saved at once."""

from collections.abc import Callable, Iterable

from pong.content.cast import Rival
from pong.content.catalogue import catalogue
from pong.content.reading import KINDS
from pong.court import Side
from pong.play.choices_file import (
    FIRST_OPPONENT,
    FRIEND,
    BestOf,
    Chosen,
    RuleKey,
    RuleValue,
    SavedSeries,
)
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.players.roster import HUMAN
from pong.settings.presets import PRESETS
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, Settings
from pong.settings.values import Values, value_of
from pong.storage.files import data_folder
from pong.storage.packs import is_path
from pong.storage.stored import StoredFile, print_warning

_UNNAMED = ("Player 1", "Player 2")
_RIGHT_PADDLE: RuleKey = "paddle.right"


class Choices:
    """The opponent, names and rules for the next match, and the series that are unfinished.

    A series is known by its players and its length. Choosing those again goes on with it.
    """

    def __init__(self, warn: Callable[[str], object] = print_warning) -> None:
        self.file = StoredFile(data_folder() / "choices.json", Chosen, warn)
        # Whether this window has chosen a friend. A change to the file can't undo that choice.
        self._is_for_two: bool | None = None

    @property
    def opponent(self) -> str:
        """The chosen opponent, or the first rival if that one can no longer be played."""
        if self._is_for_two:
            return FRIEND
        chosen = self.file.value
        name = chosen.opponent
        if name == FRIEND and self._is_for_two is False:
            name = chosen.computer
        return _opponent_called(name) or FIRST_OPPONENT

    @property
    def names(self) -> tuple[str, str]:
        """The two friends' names as they were typed. Either may be empty."""
        return self.file.value.names

    @property
    def shown_names(self) -> tuple[str, str]:
        """The two friends' names for the screen, where neither is empty and the two differ."""
        first = self.names[0] or _UNNAMED[0]
        second = self.names[1] or _UNNAMED[1]
        same = first.casefold() == second.casefold()
        return (first, f"{second} 2") if same else (first, second)

    @property
    def preset(self) -> str:
        return self.file.value.preset

    @property
    def best_of(self) -> BestOf:
        return self.file.value.best_of

    @property
    def met(self) -> tuple[str, ...]:
        """The kinds of pickup that no longer need a caption."""
        return self.file.value.met

    def choose_opponent(self, opponent: str) -> None:
        self._is_for_two = opponent == FRIEND
        self.file.change(lambda chosen: chosen.oppose(opponent))

    def choose_players(self, *, for_two: bool) -> None:
        """Choose a friend as the opponent, or else the computer opponent that was last chosen."""
        self._is_for_two = for_two
        chosen = self.file.value
        if for_two != (chosen.opponent == FRIEND):
            self.choose_opponent(FRIEND if for_two else chosen.computer)

    def choose_best_of(self, games: BestOf) -> None:
        self.file.change(lambda chosen: setattr(chosen, "best_of", games))

    def choose_name(self, side: Side, name: str) -> None:
        self.file.change(lambda chosen: chosen.rename(side, name))

    def choose_preset(self, preset: str) -> None:
        """Choose a preset of rules, for new matches and for the rest of the chosen series."""
        series = self._new_series({})
        picked_by_hand = self.file.value.rules.keys()
        old_keys = PRESETS.get(self.preset, {}).keys() - picked_by_hand
        new_rules = PRESETS.get(preset, {})
        self.file.change(lambda chosen: setattr(chosen, "preset", preset))
        self.change_series(
            series,
            {key: value for key, value in new_rules.items() if key not in picked_by_hand},
            dropping=old_keys,
        )

    def choose_rule(self, key: RuleKey, value: RuleValue, settings: Settings) -> None:
        """Choose one rule, for new matches and for the rest of the chosen series."""
        opponent = self.opponent
        choice = (value, value_of(settings, key))

        def choose(chosen: Chosen) -> None:
            if key == _RIGHT_PADDLE and opponent != FRIEND:
                chosen.rival_paddles[opponent] = choice
            else:
                chosen.rules[key] = choice

        self.file.change(choose)
        self.change_series(self._new_series({}), {key: value})

    def meet(self, kind: str) -> None:
        """Note that the player has seen this kind of pickup, which then needs no caption."""
        if kind not in self.met:
            self.file.change(lambda chosen: chosen.meet(kind))

    def changes(self, settings: Settings) -> Values:
        """Return what these choices lay over the settings, for the match alone."""
        chosen = self.file.value
        opponent = self.opponent
        rules = dict(chosen.rules)
        if opponent != FRIEND:  # the computer has its own paddle, unless one was chosen for it
            rules.pop(_RIGHT_PADDLE, None)
            if opponent in chosen.rival_paddles:
                rules[_RIGHT_PADDLE] = chosen.rival_paddles[opponent]
        changes = dict(PRESETS.get(self.preset, {}))
        for key, (value, setting_then) in rules.items():
            is_overruled = value_of(settings, key) != setting_then
            is_missing = key in CONTENT_KEYS and not _full_name(CONTENT_KEYS[key], str(value))
            if not (is_overruled or is_missing):
                changes[key] = value
        return changes

    def next_series(self, settings: Settings) -> Series:
        """Return the chosen series: as it stands if it is unfinished, or else from 0 – 0."""
        series = self._new_series(self.changes(settings))
        self.catch_up(series)
        return series

    def unfinished_series(self, *, for_two: bool | None = None) -> Series | None:
        """Return the chosen series if it is unfinished, or else the latest other that is.

        `for_two` keeps to those between friends, or to those against the computer.
        """
        chosen = _saved_in(self.file.value, self._new_series({}))
        for saved in [chosen] if chosen else self.file.value.all_series:
            if for_two is not None and for_two != (saved.opponent == FRIEND):
                continue
            if opponent := _opponent_called(saved.opponent):
                series = _series(opponent, saved.names, saved.best_of, {})
                self.catch_up(series)
                return series
        return None

    def choose_series(self, series: Series) -> None:
        """Choose the players and the length of this series, so that it is the one to go on with."""
        renames = series.between_friends and series.names != self.shown_names
        wanted = _to_save(series)
        self._is_for_two = series.between_friends

        def choose(chosen: Chosen) -> None:
            chosen.oppose(wanted.opponent)
            chosen.best_of = wanted.best_of
            if renames:
                chosen.names = wanted.names

        self.file.change(choose)

    def give_up_series(self) -> None:
        """Forget the chosen series, so that the next one starts at 0 – 0."""
        series = self._new_series({})

        def forget(chosen: Chosen) -> None:
            if saved := _saved_in(chosen, series):
                chosen.forget(saved)

        self.file.change(forget)

    def catch_up(self, series: Series) -> None:
        """Give a series its saved tally and rules, which another window may have moved on."""
        self.file.refresh()
        if saved := _saved_in(self.file.value, series):
            series.wins = saved.wins
            series.changes = {key: saved.changes[key] for key in saved.changes if key in RULE_KEYS}

    def count_game(self, series: Series, winner: Side) -> None:
        """Add a win to a series, and to its saved tally. One that is decided is forgotten."""
        self.catch_up(series)
        before = _to_save(series)
        series.add_win(winner)

        def count(chosen: Chosen) -> None:
            saved = _saved_in(chosen, series) or before.model_copy(deep=True)
            chosen.forget(saved)
            tally = Series(series.players, best_of=saved.best_of)
            tally.wins = saved.wins
            tally.add_win(winner)
            if tally.undecided:
                saved.wins = tally.wins
                chosen.keep(saved)

        self.file.change(count)

    def change_series(self, series: Series, rules: Values, dropping: Iterable[str] = ()) -> None:
        """Change some rules for the rest of a series. The settings decide those that it drops."""
        dropped = set(dropping)

        def changed(changes: Values) -> Values:
            kept = {key: value for key, value in changes.items() if key not in dropped}
            return kept | rules

        def change(chosen: Chosen) -> None:
            if saved := _saved_in(chosen, series):
                saved.changes = changed(saved.changes)

        series.changes = changed(series.changes)
        if series.best_of > 1:
            self.file.change(change)

    def _new_series(self, changes: Values) -> Series:
        return _series(self.opponent, self.shown_names, self.best_of, changes)


def _series(opponent: str, names: tuple[str, str], best_of: int, changes: Values) -> Series:
    if opponent == FRIEND:
        return Series((HUMAN, HUMAN), names, best_of, changes)
    return Series((HUMAN, opponent), None, best_of, changes)


def _opponent_in(series: Series) -> str:
    return FRIEND if series.between_friends else series.players[1]


def _to_save(series: Series) -> SavedSeries:
    return SavedSeries.model_validate(
        {
            "opponent": _opponent_in(series),
            "names": series.names,
            "best_of": series.best_of,
            "wins": series.wins,
            "changes": series.changes,
        }
    )


def _saved_in(chosen: Chosen, series: Series) -> SavedSeries | None:
    """Find the saved series that has the same players and length as this one."""
    for saved in chosen.all_series:
        if saved.best_of != series.best_of:
            continue
        if series.between_friends and saved.names != series.names:
            continue
        if _opponent_in(series) in (saved.opponent, _opponent_called(saved.opponent)):
            return saved
    return None


def _is_rival(opponent: str) -> bool:
    return opponent not in LEVELS and opponent != FRIEND


def _opponent_called(name: str) -> str | None:
    """Return the full name of a saved opponent, or None if it can no longer be played."""
    if not _is_rival(name):
        return name
    return None if is_path(name) else _full_name(Rival.KIND, name)


def _full_name(kind: str, name: str) -> str | None:
    """Return the full name of content that can be played, if only in its last good version."""
    entry = catalogue().find(KINDS[kind], name)
    playable = catalogue().last_good(KINDS[kind], name) if entry.fault else entry
    return playable.name if playable else None
