"""What was last chosen before a match, remembered from one run to the next."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, field_validator

from pong.content.cast import Rival
from pong.content.catalogue import catalogue
from pong.content.reading import KINDS
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.players.roster import HUMAN
from pong.settings.presets import PRESETS
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, Settings
from pong.settings.values import Values, value_of
from pong.storage.names import clean_name
from pong.storage.packs import is_path
from pong.storage.remembered import Remembered

FRIEND = "friend"
NO_PRESET = "none"
_FIRST_OPPONENT = "tortoise"
_UNNAMED = ("Player 1", "Player 2")

_Name = Annotated[str, AfterValidator(clean_name)]
RuleKey = Literal[
    "match.arena",
    "power_ups.enabled",
    "accessibility.left_paddle",
    "accessibility.right_paddle",
    "paddle.left",
    "paddle.right",
]
_Value = bool | int | str


def _opponent_called(name: str) -> str | None:
    """Return the full name of a saved opponent, or None if it can no longer be played."""
    if name in LEVELS or name == FRIEND:
        return name
    return None if is_path(name) else _full_name(Rival.KIND, name)


def _full_name(kind: str, name: str) -> str | None:
    """Return the full name of content that can be played, if only in its last good version."""
    entry = catalogue().find(KINDS[kind], name)
    playable = catalogue().last_good(KINDS[kind], name) if entry.fault else entry
    return playable.name if playable else None


class _SavedSeries(BaseModel):
    """A `Series` as the file holds it."""

    opponent: str
    names: tuple[_Name, _Name]
    best_of: int
    wins: tuple[int, int]
    changes: dict[str, _Value | float | list[float | str]]


class Choices(Remembered):
    """The opponent, names and rules of the last match, and any series that is unfinished."""

    file_name = "choices.json"

    opponent: str = _FIRST_OPPONENT
    names: tuple[_Name, _Name] = ("", "")
    preset: str = NO_PRESET
    best_of: Literal[1, 3, 5, 7] = 1
    # Each rule's chosen value, and what the settings said then. If they change, they win.
    rules: dict[RuleKey, tuple[_Value, _Value]] = Field(default_factory=dict)
    met: tuple[str, ...] = ()  # the kinds of pickup that no longer need a caption
    series: _SavedSeries | None = None  # one that is not yet decided

    @field_validator("preset")
    @classmethod
    def _still_known(cls, name: str) -> str:
        return name if name in PRESETS else NO_PRESET

    @property
    def shown_names(self) -> tuple[str, str]:
        """The two friends' names for the screen, where neither is empty and the two differ."""
        first = self.names[0] or _UNNAMED[0]
        second = self.names[1] or _UNNAMED[1]
        same = first.casefold() == second.casefold()
        return (first, f"{second} 2") if same else (first, second)

    def meet(self, kind: str) -> None:
        """Note that the player has seen this kind of pickup, which then needs no caption."""
        if kind not in self.met:
            self.met += (kind,)
            self.save()

    def keep_series(self, series: Series) -> None:
        """Save a series so that it can be gone on with, or forget it if it is decided."""
        opponent = FRIEND if series.between_friends else series.players[1]
        self.series = None
        if series.undecided:
            self.series = _SavedSeries(
                opponent=opponent,
                names=series.names,
                best_of=series.best_of,
                wins=series.wins,
                changes=series.changes,
            )
        self.save()

    def unfinished_series(self) -> Series | None:
        """Return the saved series, if there is one and its opponent is still there."""
        saved = self.series
        if saved is None:
            return None
        opponent = _opponent_called(saved.opponent)
        if opponent is None:
            return None
        changes = {key: value for key, value in saved.changes.items() if key in RULE_KEYS}
        series = _series(opponent, saved.names, saved.best_of, changes)
        series.wins = saved.wins
        return series

    def choose_rule(self, key: RuleKey, value: _Value, settings: Settings) -> None:
        self.rules[key] = value, value_of(settings, key)

    def changes(self, settings: Settings) -> Values:
        """Return what these choices lay over the settings, for the match alone."""
        changes = dict(PRESETS.get(self.preset, {}))
        for key, (chosen, setting_then) in self.rules.items():
            is_overruled = value_of(settings, key) != setting_then
            is_missing = key in CONTENT_KEYS and not _full_name(CONTENT_KEYS[key], str(chosen))
            if not (is_overruled or is_missing):
                changes[key] = chosen
        return changes

    def new_series(self, settings: Settings) -> Series:
        """Begin a series with these choices."""
        self.opponent = _opponent_called(self.opponent) or _FIRST_OPPONENT
        return _series(self.opponent, self.shown_names, self.best_of, self.changes(settings))


def _series(opponent: str, names: tuple[str, str], best_of: int, changes: Values) -> Series:
    if opponent == FRIEND:
        return Series((HUMAN, HUMAN), names, best_of, changes)
    return Series((HUMAN, opponent), None, best_of, changes)
