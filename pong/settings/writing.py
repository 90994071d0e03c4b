"""Settings as text: the commented file, and changes to a file that keep the rest as it is."""

import re
import textwrap
from collections.abc import MutableMapping
from itertools import groupby
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Table

from pong.fields import Kind
from pong.settings.descriptions import Setting
from pong.settings.reading import BYTE_ORDER_MARK, LINE_END, as_toml
from pong.settings.schema import SCHEMA, Settings
from pong.settings.values import Values, value_of

_COMMENT_WIDTH = 96  # characters
_HEADING = re.compile(r"^[ \t]*\[(?P<name>[a-z_]+)\]", re.IGNORECASE | re.MULTILINE)
# A key on a line of its own, with a number, a switch or a quoted word, and perhaps a comment.
_PLAIN_LINE = r'^[ \t]*{name}[ \t]*=[ \t]*(?P<value>[\w.+-]+|"[^"\\\n]*")[ \t]*(#|$)'


def to_toml(value: Any) -> Item:
    """Return a setting's value as a TOML item. A whole number is written without its ".0".

    >>> [to_toml(value).as_string() for value in (110.0, 2.5, "w", True)]
    ['110', '2.5', '"w"', 'true']
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, tuple):
        value = [to_toml(part) for part in value]
    item: Item = tomlkit.item(value)
    return item


def as_file(settings: Settings, *, comments: bool = True) -> str:
    """Return the text of a settings file that has every key, in the schema's order."""
    document = tomlkit.document()
    if comments:
        document.add(tomlkit.comment("Pong's settings. A key left out takes its default."))
        document.add(tomlkit.comment("Save while the game runs and it follows within a second."))
    for section, members in groupby(SCHEMA.values(), key=lambda setting: setting.section):
        table = tomlkit.table()
        for index, setting in enumerate(members):
            if comments:
                if index > 0:
                    table.add(tomlkit.nl())
                for line in _comment_lines(setting):
                    table.add(tomlkit.comment(line))
            table.add(setting.name, to_toml(value_of(settings, setting.key)))
        document.add(section, table)
    return tomlkit.dumps(document)


def _comment_lines(setting: Setting) -> list[str]:
    """Return the comment above a setting: what it does, and then the values that it takes."""
    allowed = setting.allowed[0].upper() + setting.allowed[1:]
    if setting.unit not in ("", "×"):  # a plain factor needs no unit
        allowed += f" ({setting.unit.strip()})"
    return [setting.description, *textwrap.wrap(f"{allowed}.", _COMMENT_WIDTH)]


def with_changes(text: str, changes: Values) -> str:
    """Return a file's text with only these values changed: comments, order and spelling stay."""
    toml = as_toml(text)
    for key, value in changes.items():
        setting = SCHEMA[key]
        start, end = _span_of(setting.section, toml)
        toml = toml[:start] + _with_value(toml[start:end], setting, value) + toml[end:]
    return _in_style_of(text, toml)


def _span_of(section: str, toml: str) -> tuple[int, int]:
    """Return where a table starts and ends in the text.

    If its heading is missing, or comes more than once, the span is the whole text.
    """
    headings = list(_HEADING.finditer(toml))
    starts = [heading.start() for heading in headings if heading["name"].lower() == section]
    if len(starts) != 1:
        return 0, len(toml)
    later_starts = [heading.start() for heading in headings if heading.start() > starts[0]]
    return starts[0], min(later_starts, default=len(toml))


def _with_value(toml: str, setting: Setting, value: Any) -> str:
    """Return the text of a setting's table, or of a whole file, with that one value changed."""
    # The usual case is done by hand, as tomlkit takes most of a frame over one commented table.
    headings = [name.lower() for name in _HEADING.findall(toml)]
    line = re.search(_PLAIN_LINE.format(name=setting.name), toml, re.IGNORECASE | re.MULTILINE)
    is_just_this_table = headings == [setting.section]
    if line and is_just_this_table:
        start, end = line.span("value")
        return toml[:start] + to_toml(value).as_string() + toml[end:]

    document = tomlkit.parse(toml)
    table, name_as_spelt = _place_of(setting.name, _tables_called(setting.section, document))
    _put(table, name_as_spelt, value, setting.kind)
    return tomlkit.dumps(document)


def _in_style_of(original: str, text: str) -> str:
    """Return `text` with the line ends and any byte order mark that the original has."""
    line_end = LINE_END.search(original)
    if line_end:
        text = text.replace("\n", line_end.group())
    if original.startswith(BYTE_ORDER_MARK):
        text = BYTE_ORDER_MARK + text
    return text


def _tables_called(section: str, document: tomlkit.TOMLDocument) -> list[Any]:
    """Return the tables that have this name in any letter case, adding one if there is none."""
    headings = [heading for heading in document if heading.lower() == section]
    if not headings:
        document[section] = tomlkit.table()
        headings = [section]
    return [document[heading] for heading in headings]


def _place_of(name: str, tables: list[Any]) -> tuple[MutableMapping[str, Any], str]:
    """Return the table that holds a key, and the user's spelling. A new key goes in the first."""
    for table in tables:
        for spelling in table:
            if spelling.lower() == name:
                return table, spelling
    return tables[0], name


def _put(table: MutableMapping[str, Any], name: str, value: Any, kind: Kind) -> None:
    """Set a key in a table, leaving the comments around it where they are."""
    old = table.get(name)
    if isinstance(old, Array) and kind == "choices":  # a list of names
        _update_list(old, value)
    elif old is None and isinstance(table, Table):
        _add_above_last_comments(table, name, value)
    else:
        table[name] = to_toml(value)


def _update_list(array: Array, wanted: tuple[str, ...]) -> None:
    """Make a list hold the wanted names, item by item, as there may be comments among them."""
    listed = [item.strip().lower() for item in array]
    for index in reversed(range(len(listed))):
        if listed[index] not in wanted:
            del array[index]
    array.extend(name for name in wanted if name not in listed)


def _add_above_last_comments(table: Table, name: str, value: Any) -> None:
    """Add a key after a table's last key. The comments below that are about the next table."""
    body = table.value.body  # pairs of key and item; a comment or a blank line has no key
    trailing = []
    while body:
        last_key, _ = body[-1]
        if last_key is not None:
            break
        trailing.append(body.pop())
    table[name] = to_toml(value)
    body.extend(reversed(trailing))
