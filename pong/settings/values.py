"""Settings as a flat mapping of dotted keys, which is how changes are passed around."""

from collections.abc import Mapping
from typing import Any

from pong.settings.schema import SCHEMA, Settings

Values = dict[str, Any]


def value_of(settings: Settings, key: str) -> Any:
    setting = SCHEMA[key]
    return getattr(getattr(settings, setting.section), setting.name)


def build(values: Mapping[str, Any]) -> Settings:
    tables: dict[str, Values] = {}
    for key, value in values.items():
        tables.setdefault(SCHEMA[key].section, {})[SCHEMA[key].name] = value
    return Settings.model_validate(tables)


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """A validated copy with some values replaced.

    >>> changed(Settings(), {"match.points_to_win": 11}).match.points_to_win
    11
    """
    return build({key: value_of(settings, key) for key in SCHEMA} | dict(changes))


def differences(old: Settings, new: Settings) -> Values:
    """The values of `new` that `old` doesn't share."""
    return {key: value_of(new, key) for key in SCHEMA if value_of(old, key) != value_of(new, key)}
