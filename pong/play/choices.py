"""What was last chosen before a match, remembered from one run to the next."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, field_validator

from pong.content.cast import Rival
from pong.content.reading import every
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.players.roster import HUMAN
from pong.settings.presets import PRESETS
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, Settings
from pong.settings.values import Values, value_of
from pong.storage.content_files import locate
from pong.storage.names import clean_name
from pong.storage.remembered import Remembered

FRIEND, NO_PRESET = "friend", "none"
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


def opponents() -> list[str]:
    return [
        *(rival.name for rival in every(Rival) if rival.name not in (*LEVELS, HUMAN, FRIEND)),
        *LEVELS,
        FRIEND,
    ]


class _SavedSeries(BaseModel):
    opponent: str
    names: tuple[_Name, _Name]
    best_of: int
    wins: tuple[int, int]
    changes: dict[str, _Value | float | list[float | str]]


class Choices(Remembered):
    file_name = "choices.json"

    opponent: str = "tortoise"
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
        """Never empty, and never the same."""
        first, second = self.names[0] or _UNNAMED[0], self.names[1] or _UNNAMED[1]
        same = first.casefold() == second.casefold()
        return (first, f"{second} 2") if same else (first, second)

    def meet(self, kind: str) -> None:
        if kind not in self.met:
            self.met += (kind,)
            self.save()

    def keep_series(self, series: Series) -> None:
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
        if not (saved := self.series) or saved.opponent not in opponents():
            return None
        changes = {key: value for key, value in saved.changes.items() if key in RULE_KEYS}
        series = _series(saved.opponent, saved.names, saved.best_of, changes)
        series.wins = saved.wins
        return series

    def choose_rule(self, key: RuleKey, value: _Value, settings: Settings) -> None:
        self.rules[key] = value, value_of(settings, key)

    def changes(self, settings: Settings) -> Values:
        """What these choices lay over the settings, for the match alone."""
        chosen: Values = {
            key: new
            for key, (new, old) in self.rules.items()
            if value_of(settings, key) == old
            and (key not in CONTENT_KEYS or locate(CONTENT_KEYS[key], str(new)))
        }
        return {**PRESETS.get(self.preset, {}), **chosen}

    def new_series(self, settings: Settings) -> Series:
        if self.opponent not in opponents():  # its file has gone
            self.opponent = Choices().opponent
        return _series(self.opponent, self.shown_names, self.best_of, self.changes(settings))


def _series(opponent: str, names: tuple[str, str], best_of: int, changes: Values) -> Series:
    if opponent == FRIEND:
        return Series((HUMAN, HUMAN), names, best_of, changes)
    return Series((HUMAN, opponent), None, best_of, changes)
