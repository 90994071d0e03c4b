"""Settings as a flat mapping of dotted keys, which is how changes are passed around."""

from collections.abc import Mapping
from typing import Any

from pong.settings.schema import RULE_KEYS, SCHEMA, Settings

Values = dict[str, Any]


def value_of(settings: Settings, key: str) -> Any:
    setting = SCHEMA[key]
    return getattr(getattr(settings, setting.section), setting.name)


def build(values: Mapping[str, Any]) -> Settings:
    tables: dict[str, Values] = {}
    for key, value in values.items():
        tables.setdefault(SCHEMA[key].section, {})[SCHEMA[key].name] = value
    return Settings.model_validate(tables)


def rule_values(settings: Settings) -> Values:
    """All that can affect the outcome of a match. `Settings().replace` takes it back."""
    return {key: value_of(settings, key) for key in RULE_KEYS}


def differences(old: Settings, new: Settings) -> Values:
    """The values of `new` that `old` doesn't share."""
    return {key: value_of(new, key) for key in SCHEMA if value_of(old, key) != value_of(new, key)}


def changed_rules(settings: Settings) -> set[str]:
    """The keys of the rules that are not at their defaults."""
    return {key for key in RULE_KEYS if value_of(settings, key) != SCHEMA[key].default}
