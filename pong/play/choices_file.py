"""What choices.json holds."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from pong.court import Side
from pong.players.levels import LEVELS
from pong.settings.presets import PRESETS
from pong.storage.names import clean_name
from pong.storage.stored import Stored

FRIEND = "friend"
NO_PRESET = "none"
FIRST_OPPONENT = "tortoise"
_SERIES_KEPT = 10

BestOf = Literal[1, 3, 5, 7]
RuleKey = Literal[
    "match.arena",
    "power_ups.enabled",
    "accessibility.left_paddle",
    "accessibility.right_paddle",
    "paddle.left",
    "paddle.right",
]
RuleValue = bool | int | str
_Name = Annotated[str, AfterValidator(clean_name)]
# A rule's chosen value, and what the settings said then. If they change, they win.
_RuleChoice = tuple[RuleValue, RuleValue]


class SavedSeries(Stored, validate_assignment=True):
    """An unfinished `Series`, as the file holds it."""

    opponent: str
    names: tuple[_Name, _Name]
    best_of: BestOf
    wins: tuple[int, int]
    changes: dict[str, RuleValue | float | list[float | str]]


class Chosen(Stored, validate_assignment=True):
    """The whole file."""

    opponent: str = FIRST_OPPONENT
    computer: str = FIRST_OPPONENT  # the opponent to go back to, while it is a friend
    names: tuple[_Name, _Name] = ("", "")
    preset: str = NO_PRESET
    best_of: BestOf = 1
    rules: dict[RuleKey, _RuleChoice] = Field(default_factory=dict)
    rival_paddles: dict[str, _RuleChoice] = Field(default_factory=dict)  # by rival or level
    met: tuple[str, ...] = ()  # the kinds of pickup that no longer need a caption
    series: SavedSeries | None = None  # the unfinished one that was last played
    earlier_series: tuple[SavedSeries, ...] = ()  # the others, the latest first
    # By setting, the paddle or the arena that it named until that was deleted.
    deleted_choices: dict[str, str] = Field(default_factory=dict)

    @field_validator("preset")
    @classmethod
    def _still_known(cls, name: str) -> str:
        return name if name in PRESETS else NO_PRESET

    def model_post_init(self, context: object, /) -> None:
        """Let a level keep the right paddle in an older file, which had one for all opponents."""
        is_older = "rival_paddles" not in self.model_fields_set
        if is_older and self.opponent in LEVELS and "paddle.right" in self.rules:
            self.rival_paddles[self.opponent] = self.rules["paddle.right"]

    @property
    def all_series(self) -> list[SavedSeries]:
        """Every unfinished series, the latest first."""
        latest = [self.series] if self.series else []
        return [*latest, *self.earlier_series]

    def oppose(self, opponent: str) -> None:
        if self.opponent != FRIEND:
            self.computer = self.opponent
        self.opponent = opponent

    def rename(self, side: Side, name: str) -> None:
        left, right = self.names
        self.names = (name, right) if side == "left" else (left, name)

    def meet(self, kind: str) -> None:
        if kind not in self.met:
            self.met += (kind,)

    def keep(self, series: SavedSeries) -> None:
        """Add a series as the latest. The oldest is dropped if there are too many."""
        self._set_series([series, *self.all_series])

    def forget(self, series: SavedSeries) -> None:
        self._set_series([other for other in self.all_series if other is not series])

    def _set_series(self, latest_first: list[SavedSeries]) -> None:
        self.series = latest_first[0] if latest_first else None
        self.earlier_series = tuple(latest_first[1:_SERIES_KEPT])
