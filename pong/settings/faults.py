"""Checking what a file holds, and saying all that is wrong with it in plain words."""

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
    """Settings that can't be used. The message names the source and the first few faults."""

    def __init__(self, source: object, faults: list[str]) -> None:
        super().__init__(source, faults)
        self.source, self.faults = source, faults

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return f"{self.source}: {self.faults[0]}"
        first = f", of which the first {MOST_SHOWN}" if len(self.faults) > MOST_SHOWN else ""
        heading = f"{self.source}: {len(self.faults)} faults{first}"
        return "\n  ".join([heading, *self.faults[:MOST_SHOWN]])


def brief(text: str) -> str:
    """A user's text, fit to quote: short, on one line, and with nothing that steers a terminal."""
    shown = escaped(text[:_LONGEST_QUOTE])
    return shown if max(len(text), len(shown)) <= _LONGEST_QUOTE else f"{shown[:_LONGEST_QUOTE]}..."


def check(
    entries: Iterable[tuple[str, Any]], source: object, over: Settings | None = None
) -> Settings:
    """Dotted keys laid over the defaults, or a SettingsError with all their faults at once."""
    values: Values = {}
    faults: list[str] = []
    for spelling, value in entries:
        key = spelling.lower()
        if key in values:
            faults.append(f"{key} is given twice, in different letter case")
        elif key in SCHEMA:
            values[key] = value
        elif len(faults) < MOST_SHOWN:
            faults.append(_unknown(brief(key), value))
        else:  # guessing what was meant is slow, and this one won't be shown
            faults.append(f"unknown key {brief(key)}")

    # Pydantic skips a table's joint rules while any value in it is bad. So set aside what has
    # been reported and ask again, ignoring what only the stand-in defaults bring about.
    reported: set[str] = set()
    while True:
        try:
            settings = (over or Settings()).replace(
                {key: values[key] for key in values.keys() - reported}
            )
        except ValidationError as error:
            found = [(keys_of(each), _fault(each)) for each in error.errors()]
            faults += [fault for keys, fault in found if reported.isdisjoint(keys)]
            reported.update(key for keys, _ in found for key in keys)
        else:
            if faults:
                raise SettingsError(source, faults)
            return settings


def explain(error: ValidationError) -> str:
    return "; ".join(_fault(each) for each in error.errors()[:MOST_SHOWN])


def entries_of(document: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A parsed file as dotted keys and their values."""
    for heading, table in document.items():
        section = heading.lower()
        if isinstance(table, Mapping) and section in Settings.model_fields:
            yield from ((f"{section}.{name}", value) for name, value in table.items())
        else:
            yield section, table


def _unknown(key: str, value: object) -> str:
    if key in Settings.model_fields:
        return f"{key} must be a table: write [{key}] on a line of its own, above its keys"
    section, _, name = key.rpartition(".")
    if isinstance(value, Mapping) and not section:
        return f"unknown table [{key}]{suggestion(key, Settings.model_fields)}"
    if key == "ball.speed":  # a likely guess, and paddle.speed would be the wrong hint
        return "unknown key ball.speed; did you mean base_speed under [deflection]?"
    homes = {setting.name: setting.section for setting in SCHEMA.values()}
    neighbours = [each for each, home in homes.items() if home == section]
    guesses = [name] if name in homes else alike(name, neighbours) or alike(name, homes)
    if not guesses:
        known = f"; [{section}] has {', '.join(neighbours)}" if neighbours else ""
        return f"unknown key {key}{known}"
    place = "" if guesses[0] in neighbours else f" under [{homes[guesses[0]]}]"
    return f"unknown key {key}; did you mean {guesses[0]}{place}?"


def suggestion(word: str, known: Collection[str]) -> str:
    guesses = alike(word, known)
    return f"; did you mean {guesses[0]}?" if guesses else ""


def keys_of(error: ErrorDetails) -> tuple[str, ...]:
    if error["type"] == "conflict":
        return tuple(error["ctx"]["keys"])
    return (".".join(map(str, error["loc"][:2])),)


def quoted(value: object) -> str:
    try:
        text = json.dumps(value, default=str, ensure_ascii=False)
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        return "too large to show"
    return brief(repr(value) if isinstance(value, float) else text)


def _fault(error: ErrorDetails) -> str:
    if error["type"] == "conflict":
        return error["msg"]
    return fault_in(SCHEMA[keys_of(error)[0]], error)


def fault_in(setting: Setting, error: ErrorDetails) -> str:
    value, is_item = error["input"], isinstance(error["loc"][-1], int)
    shown = quoted(value)
    fault = f"{setting.key} {'has' if is_item else 'is'} {shown}, and must be "
    word = brief(value).lower() if isinstance(value, str) else shown
    if setting.kind == "curve":
        return fault + setting.allowed
    if error["type"] == "greater_than_equal":
        return f"{fault}at least {setting.low:g} ({setting.allowed})"
    if error["type"] == "less_than_equal":
        return f"{fault}from {setting.low:g} to {setting.high:g}"
    if error["type"] == "finite_number":
        return f"{fault}{setting.allowed} (it is not finite)"
    if setting.kind == "key" and word in RESERVED_KEYS:
        return f"{fault}another key: that one {RESERVED_KEYS[word]}"
    if setting.kind == "key":
        hint = suggestion(word, NAMED_KEYS) or "; the settings screen can bind any key"
        return fault + setting.allowed + hint
    misspelt = isinstance(value, str) and word not in setting.choices
    hint = suggestion(word, setting.choices) if misspelt else ""
    return fault + setting.allowed + hint
