"""Reading one content file. It is read as `settings.toml` is, with the same messages."""

from typing import Any, NamedTuple

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import PaddleFile, Rival
from pong.content.challenges import Challenge, drill_or_room
from pong.content.faults import validated
from pong.content.tours import Tour
from pong.settings.faults import SettingsError, quoted
from pong.settings.reading import LARGEST_FILE, read_tables, text_from
from pong.storage.packs import PackFile, name_of

KINDS: dict[str, type[Content]] = {
    kind.KIND: kind for kind in (PaddleFile, Rival, Arena, Challenge, Tour)
}
_MOST_ITEMS = 6000  # room for the most shapes that an arena may have
_DEEPEST = 5  # tables in lists in tables


class Reading(NamedTuple):
    """What came of reading one file by itself. The names in it have not been looked up."""

    kind: str  # what the file says that it is, or "" if that can't be made out
    result: Content | SettingsError


def read_file(file: PackFile) -> Reading:
    """Read a content file of any kind. A fault is returned, and not raised."""
    try:
        text = text_of(file)
    except SettingsError as fault:
        return Reading("", fault)
    return parse_content(text, name_of(file.file_name), file)


def text_of(file: PackFile) -> str:
    """Return a content file's text. Raises a SettingsError if it can't be read."""
    return text_from(lambda: file.read(LARGEST_FILE), file)


def parse_content(text: str, name: str, source: object) -> Reading:
    """Read the text of a content file. `source` is what a fault calls the file."""
    kind = ""  # unknown, if a fault comes before the file has said
    try:
        tables = _lowered(read_tables(text, source, _MOST_ITEMS), source)
        kind = _take_kind(tables, source)
        if "name" in tables:  # a file's name is its own, so that it can't pass for another
            raise SettingsError(source, ["unknown key name; did you mean title?"])
        model = drill_or_room(tables) if kind == Challenge.KIND else KINDS[kind]
        return Reading(kind, validated(model, tables | {"name": name}, source))
    except SettingsError as fault:
        return Reading(kind, fault)


def _take_kind(tables: dict[str, Any], source: object) -> str:
    """Remove the key `kind`, and return its value. Raises a SettingsError if that is no kind."""
    given = tables.pop("kind", None)
    if isinstance(given, str) and given.strip().lower() in KINDS:
        return given.strip().lower()
    found = "is missing" if given is None else f"is {quoted(given)}"
    kinds = " or ".join(f'"{kind}"' for kind in KINDS)
    raise SettingsError(source, [f"kind {found}, and must be {kinds}"])


def _lowered(value: Any, source: object, depth: int = 0) -> Any:
    """Return a parsed file with every key in small letters."""
    if depth > _DEEPEST:
        raise SettingsError(source, ["the file has lists or tables nested too deeply"])
    if isinstance(value, list):
        return [_lowered(item, source, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key.lower(): _lowered(item, source, depth + 1) for key, item in value.items()}
    if len(table) < len(value):
        raise SettingsError(source, ["a key is given twice, in different letter case"])
    return table
