"""Settings as text: the commented file, and changes to a file that keep the rest as it is."""

import textwrap
from collections.abc import MutableMapping
from itertools import groupby
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Table

from pong.fields import Kind
from pong.settings.reading import BYTE_ORDER_MARK, LINE_END, as_toml
from pong.settings.schema import SCHEMA, Settings
from pong.settings.values import Values, value_of


def to_toml(value: Any) -> Item:
    """
    >>> [to_toml(value).as_string() for value in (110.0, 2.5, "w", True)]
    ['110', '2.5', '"w"', 'true']
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    item: Item = tomlkit.item(list(map(to_toml, value)) if isinstance(value, tuple) else value)
    return item


def as_file(settings: Settings, *, comments: bool = True) -> str:
    """Every key with its value, in the schema's order."""
    document = tomlkit.document()
    if comments:
        document.add(tomlkit.comment("Pong's settings. A key left out takes its default."))
        document.add(tomlkit.comment("Save while the game runs and it follows within a second."))
    for section, members in groupby(SCHEMA.values(), key=lambda setting: setting.section):
        table = tomlkit.table()
        for index, setting in enumerate(members):
            if comments:
                if index:
                    table.add(tomlkit.nl())
                unit = f" ({setting.unit.strip()})" if setting.unit not in ("", "×") else ""
                allowed = f"{setting.allowed[0].upper()}{setting.allowed[1:]}{unit}."
                for line in (setting.description, *textwrap.wrap(allowed, 96)):
                    table.add(tomlkit.comment(line))
            table.add(setting.name, to_toml(value_of(settings, setting.key)))
        document.add(section, table)
    return tomlkit.dumps(document)


def with_changes(text: str, changes: Values) -> str:
    """The text with only these values changed: comments, order and spelling stay."""
    document = tomlkit.parse(as_toml(text))
    for key, value in changes.items():
        setting = SCHEMA[key]
        tables = [document[name] for name in document if name.lower() == setting.section]
        if not tables:
            document[setting.section] = tomlkit.table()
            tables = [document[setting.section]]
        table, name = _place(tables, setting.name)
        _put(table, name, value, setting.kind)
    updated = tomlkit.dumps(document)
    if line_end := LINE_END.search(text):
        updated = updated.replace("\n", line_end[0])
    return BYTE_ORDER_MARK + updated if text.startswith(BYTE_ORDER_MARK) else updated


def _place(tables: list[Any], name: str) -> tuple[MutableMapping[str, Any], str]:
    """The table that holds a key and the user's spelling of it, or where it should be added."""
    spellings = ((table, each) for table in tables for each in table if each.lower() == name)
    return next(spellings, (tables[0], name))


def _put(table: MutableMapping[str, Any], name: str, value: Any, kind: Kind) -> None:
    old = table.get(name)
    if (
        isinstance(old, Array) and kind == "choices"
    ):  # item by item, as there may be comments among them
        listed = [item.strip().lower() for item in old]
        for index in reversed(range(len(listed))):
            if listed[index] not in value:
                del old[index]
        old.extend(item for item in value if item not in listed)
    elif old is None and isinstance(table, Table):
        # Comments after a table's last key are about the next table: the new key goes above them.
        body, trailing = table.value.body, []
        while body and body[-1][0] is None:
            trailing.append(body.pop())
        table[name] = to_toml(value)
        body.extend(reversed(trailing))
    else:
        table[name] = to_toml(value)
