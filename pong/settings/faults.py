"""Checking what a file holds, and saying all that is wrong with it in plain words.

A "dotted key" is a table's name and a key's, as in "match.arena". A "fault" is one sentence on one
thing that is wrong. A "conflict" is our own error, for values that can't go together.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pong.settings.descriptions import Setting, alike
from pong.settings.keys import NAMED_KEYS, RESERVED_KEYS
from pong.settings.schema import SCHEMA, Settings
from pong.settings.values import Values
from pong.storage.names import escaped

MOST_SHOWN = 8  # faults in a message
_LONGEST_QUOTE = 60  # characters of the user's own text


class SettingsError(ValueError):
    """Raised for settings that can't be used. It names the source and the first few faults."""

    def __init__(self, source: object, faults: list[str]) -> None:
        super().__init__(source, faults)
        self.source = source
        self.faults = faults

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return f"{self.source}: {self.faults[0]}"
        heading = f"{self.source}: {len(self.faults)} faults"
        if len(self.faults) > MOST_SHOWN:
            heading += f", of which the first {MOST_SHOWN}"
        return "\n  ".join([heading, *self.faults[:MOST_SHOWN]])


def brief(text: str) -> str:
    """Return a user's text fit to quote: short, on one line, and safe for a terminal."""
    shown = escaped(text[:_LONGEST_QUOTE])
    if len(text) > _LONGEST_QUOTE or len(shown) > _LONGEST_QUOTE:
        return f"{shown[:_LONGEST_QUOTE]}..."
    return shown


def check(
    entries: Iterable[tuple[str, Any]], source: object, over: Settings | None = None
) -> Settings:
    """Build Settings from dotted keys and their values, laid over `over` or else the defaults.

    Raises a SettingsError that has all their faults at once, and names `source` as their origin.
    """
    values, key_faults = _known_values(entries)
    settings, value_faults = _apply_good_values(values, over or Settings())
    if key_faults or value_faults:
        raise SettingsError(source, key_faults + value_faults)
    return settings


def _known_values(entries: Iterable[tuple[str, Any]]) -> tuple[Values, list[str]]:
    """Return the values whose keys are settings, and a fault for each other or repeated key."""
    values: Values = {}
    faults: list[str] = []
    for spelling, value in entries:
        key = spelling.lower()
        if key in values:
            faults.append(f"{key} is given twice, in different letter case")
        elif key in SCHEMA:
            values[key] = value
        elif len(faults) < MOST_SHOWN:
            faults.append(_unknown_key_fault(brief(key), value))
        else:  # guessing what was meant is slow, and this one won't be shown
            faults.append(f"unknown key {brief(key)}")
    return values, faults


def _apply_good_values(values: Values, base: Settings) -> tuple[Settings, list[str]]:
    """Return `base` with the good values laid over it, and the faults of the bad ones.

    Pydantic skips the rules between a table's values while any one of them is bad. So the bad
    ones are set aside and it is asked again, until it finds no more. At worst all are set aside,
    which leaves `base`, and that is valid.
    """
    faults: list[str] = []
    bad_keys: set[str] = set()
    while True:
        set_aside = bad_keys.copy()
        remaining = {key: value for key, value in values.items() if key not in set_aside}
        try:
            return base.replace(remaining), faults
        except ValidationError as error:
            for details in error.errors():
                keys = keys_of(details)
                # A key that was set aside has its value from `base`. The user didn't write that,
                # so a conflict with it is not reported.
                if set_aside.isdisjoint(keys):
                    faults.append(_fault(details))
                bad_keys.update(keys)


def explain(error: ValidationError) -> str:
    """Return the first few faults that pydantic found in some settings, as one plain line."""
    return "; ".join(_fault(details) for details in error.errors()[:MOST_SHOWN])


def entries_of(document: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each dotted key of a parsed file with its value. An unknown table comes whole."""
    for heading, table in document.items():
        section = heading.lower()
        if isinstance(table, Mapping) and section in Settings.model_fields:
            for name, value in table.items():
                yield f"{section}.{name}", value
        else:
            yield section, table


def _unknown_key_fault(key: str, value: object) -> str:
    """Say that a key is not a setting, with the best guess at what was meant."""
    if key in Settings.model_fields:
        return f"{key} must be a table: write [{key}] on a line of its own, above its keys"
    section, _, name = key.rpartition(".")
    if isinstance(value, Mapping) and not section:
        return f"unknown table [{key}]{suggestion(key, Settings.model_fields)}"
    if key == "ball.speed":  # a likely guess, and paddle.speed would be the wrong hint
        return "unknown key ball.speed; did you mean base_speed under [deflection]?"
    return f"unknown key {key}{_hint_for_key(section, name)}"


def _hint_for_key(section: str, name: str) -> str:
    """Return the end of a message on an unknown key: a likely setting, or what its table has."""
    section_of = {setting.name: setting.section for setting in SCHEMA.values()}
    if name in section_of and section_of[name] != section:
        return f"; did you mean {name} under [{section_of[name]}]?"
    names_here = [other for other in section_of if section_of[other] == section]
    guesses = alike(name, names_here)
    if guesses:
        return f"; did you mean {guesses[0]}?"
    guesses = alike(name, section_of)  # among the names of all the tables' keys
    if guesses:
        return f"; did you mean {guesses[0]} under [{section_of[guesses[0]]}]?"
    if names_here:
        return f"; [{section}] has {', '.join(names_here)}"
    return ""


def suggestion(word: str, known: Collection[str]) -> str:
    """Return "; did you mean ...?" with the known name most like the word, or "" if none is."""
    guesses = alike(word, known)
    return f"; did you mean {guesses[0]}?" if guesses else ""


def keys_of(error: ErrorDetails) -> tuple[str, ...]:
    """Return the dotted keys that an error of pydantic's is about. A conflict has several."""
    if error["type"] == "conflict":
        return tuple(error["ctx"]["keys"])
    section_and_name = error["loc"][:2]  # an index in a list may follow
    return (".".join(map(str, section_and_name)),)


def quoted(value: object) -> str:
    """Return a user's value much as it is written in a file, short enough for a message."""
    if isinstance(value, float):
        return brief(repr(value))  # JSON would not spell inf and nan as TOML does
    try:
        return brief(json.dumps(value, default=str, ensure_ascii=False))
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        return "too large to show"


def _fault(error: ErrorDetails) -> str:
    """Put one of pydantic's errors about the settings into plain words."""
    if error["type"] == "conflict":  # our own check between two settings, already in plain words
        return error["msg"]
    (key,) = keys_of(error)
    return fault_in(SCHEMA[key], error)


def fault_in(setting: Setting, error: ErrorDetails) -> str:
    """Say what a setting's refused value is, and what it must be."""
    is_list_item = isinstance(error["loc"][-1], int)
    verb = "has" if is_list_item else "is"
    shown = quoted(error["input"])
    return f"{setting.key} {verb} {shown}, and must be {_requirement(setting, error)}"


def _requirement(setting: Setting, error: ErrorDetails) -> str:
    """Return the words that follow "must be" for a refused value, with a hint if there is one."""
    if setting.kind == "curve":
        return setting.allowed  # the values that it takes, in words
    if error["type"] == "greater_than_equal":
        return f"at least {setting.low:g} ({setting.allowed})"
    if error["type"] == "less_than_equal":
        return f"from {setting.low:g} to {setting.high:g}"
    if error["type"] == "finite_number":
        return f"{setting.allowed} (it is not finite)"

    value = error["input"]
    word = brief(value).lower() if isinstance(value, str) else quoted(value)
    if setting.kind == "key":  # one on the keyboard
        if word in RESERVED_KEYS:
            return f"another key: that one {RESERVED_KEYS[word]}"
        hint = suggestion(word, NAMED_KEYS) or "; the settings screen can bind any key"
        return setting.allowed + hint
    if isinstance(value, str) and word not in setting.choices:
        return setting.allowed + suggestion(word, setting.choices)
    return setting.allowed
