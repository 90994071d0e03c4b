"""What was last chosen before a match, remembered from one run to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ValidationError

from pong.play.contest import Contest
from pong.players.levels import LEVELS
from pong.players.roster import HUMAN
from pong.settings.presets import PRESETS
from pong.settings.schema import Settings
from pong.settings.values import Values, value_of
from pong.storage.files import data_folder, read_at_most, write_atomically
from pong.storage.names import clean_name

FRIEND, NO_PRESET = "friend", "none"
OPPONENTS = (*LEVELS, FRIEND)
_UNNAMED = ("Player 1", "Player 2")
_LARGEST_FILE = 4096

_Name = Annotated[str, AfterValidator(clean_name)]
RuleKey = Literal[
    "match.arena", "power_ups.enabled", "accessibility.left_paddle", "accessibility.right_paddle"
]
_Value = bool | int | str


class Choices(BaseModel):
    """Nothing here is worth a message: a file that can't be read or written is passed over."""

    opponent: str = "normal"
    names: tuple[_Name, _Name] = ("", "")
    preset: str = NO_PRESET
    best_of: Literal[1, 3, 5, 7] = 1
    # Each rule's chosen value, and what the settings said then. If they change, they win.
    rules: dict[RuleKey, tuple[_Value, _Value]] = {}
    welcomed: bool = False  # whether the first drill has been offered

    @classmethod
    def remembered(cls) -> Self:
        with suppress(OSError, ValidationError):
            choices = cls.model_validate_json(read_at_most(_file(), _LARGEST_FILE))
            if choices.opponent in OPPONENTS and choices.preset in (NO_PRESET, *PRESETS):
                return choices
        return cls()

    def save(self) -> None:
        with suppress(OSError):
            write_atomically(_file(), self.model_dump_json() + "\n", limit=_LARGEST_FILE)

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


def _file() -> Path:
    return data_folder() / "choices.json"
