"""What was last chosen before a match, remembered from one run to the next."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from pong.play.contest import Contest
from pong.players.levels import LEVELS
from pong.players.roster import HUMAN
from pong.settings.presets import PRESETS
from pong.settings.schema import Settings
from pong.settings.values import Values, value_of
from pong.storage.names import clean_name
from pong.storage.remembered import Remembered

FRIEND, NO_PRESET = "friend", "none"
OPPONENTS = (*LEVELS, FRIEND)
_UNNAMED = ("Player 1", "Player 2")

_Name = Annotated[str, AfterValidator(clean_name)]
RuleKey = Literal[
    "match.arena", "power_ups.enabled", "accessibility.left_paddle", "accessibility.right_paddle"
]
_Value = bool | int | str


class Choices(Remembered):
    file_name = "choices.json"

    opponent: str = "normal"
    names: tuple[_Name, _Name] = ("", "")
    preset: str = NO_PRESET
    best_of: Literal[1, 3, 5, 7] = 1
    # Each rule's chosen value, and what the settings said then. If they change, they win.
    rules: dict[RuleKey, tuple[_Value, _Value]] = Field(default_factory=dict)
    welcomed: bool = False  # whether the first drill has been offered

    @field_validator("opponent", "preset")
    @classmethod
    def _still_known(cls, name: str, about: ValidationInfo) -> str:
        known = OPPONENTS if about.field_name == "opponent" else PRESETS
        return name if name in known else str(cls.model_fields[about.field_name or ""].default)

    @property
    def shown_names(self) -> tuple[str, str]:
        """Never empty, and never the same."""
        first, second = self.names[0] or _UNNAMED[0], self.names[1] or _UNNAMED[1]
        same = first.casefold() == second.casefold()
        return (first, f"{second} 2") if same else (first, second)

    def choose_preset(self, name: str) -> None:
        self.preset = name
        self.rules = {
            key: pair for key, pair in self.rules.items() if key not in PRESETS.get(name, {})
        }

    def choose_rule(self, key: RuleKey, value: _Value, settings: Settings) -> None:
        self.rules[key] = value, value_of(settings, key)

    def changes(self, settings: Settings) -> Values:
        """What these choices lay over the settings, for the match alone."""
        chosen: Values = {
            key: new for key, (new, old) in self.rules.items() if value_of(settings, key) == old
        }
        return {**PRESETS.get(self.preset, {}), **chosen}

    def contest(self, settings: Settings) -> Contest:
        if self.opponent == FRIEND:
            return Contest((HUMAN, HUMAN), self.shown_names, self.best_of, self.changes(settings))
        return Contest((HUMAN, self.opponent), None, self.best_of, self.changes(settings))
