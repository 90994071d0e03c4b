"""Settings as a flat mapping of dotted keys, which is how changes are passed around."""

from collections.abc import Mapping
from typing import Any

from pong.settings.schema import RULE_KEYS, SCHEMA, Settings

Values = dict[str, Any]


def value_of(settings: Settings, key: str) -> Any:
    """Return the value of a dotted key, such as "match.arena"."""
    setting = SCHEMA[key]
    return getattr(getattr(settings, setting.section), setting.name)


def build(values: Mapping[str, Any]) -> Settings:
    """Build Settings from full dotted keys. A key that is left out takes its default."""
    tables: dict[str, Values] = {}
    for key, value in values.items():
        setting = SCHEMA[key]
        table = tables.setdefault(setting.section, {})
        table[setting.name] = value
    return Settings.model_validate(tables)


def rule_values(settings: Settings) -> Values:
    """Return every value that can affect the outcome of a match, by its dotted key."""
    return {key: value_of(settings, key) for key in RULE_KEYS}


def differences(old: Settings, new: Settings) -> Values:
    """Return the values of `new` that differ from those of `old`."""
    return {key: value_of(new, key) for key in SCHEMA if value_of(old, key) != value_of(new, key)}


def changed_rules(settings: Settings) -> set[str]:
    """Return the keys of the rules that are not at their defaults."""
    return {key for key in RULE_KEYS if value_of(settings, key) != SCHEMA[key].default}
