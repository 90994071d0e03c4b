"""Finding and reading content. A file is read as `settings.toml` is, with the same messages."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import PaddleFile, Rival
from pong.content.challenges import Challenge, drill_or_room
from pong.content.faults import validated
from pong.content.tours import Tour
from pong.settings.faults import SettingsError, brief, quoted, suggestion
from pong.settings.reading import LARGEST_FILE, read_tables, read_text
from pong.storage.content_files import is_path, locate, own_files, shipped
from pong.storage.names import printable

KINDS: dict[str, type[Content]] = {
    kind.KIND: kind for kind in (PaddleFile, Rival, Arena, Challenge, Tour)
}
_MOST_ITEMS = 6000  # room for the most shapes that an arena may have
_DEEPEST = 4  # tables in lists in tables
_Kind = TypeVar("_Kind", bound=Content)


def load_content(kind: type[_Kind], name: str) -> _Kind:
    """By name or by path, or a SettingsError."""
    return read_content(path_of_file(kind, name), kind)


def path_of_file(kind: type[Content], name: str) -> Path:
    paths = locate(kind.KIND, name if is_path(name) else name.lower())
    if not paths:
        guess = "" if is_path(name) else suggestion(name.lower(), shipped(kind.KIND))
        missing = (
            "the file is missing" if is_path(name) else f"there is no {kind.KIND} of that name"
        )
        raise SettingsError(brief(name), [missing + guess])
    if len(paths) == 1:
        return paths[0]
    return next((path for path in paths if kind_of(path) == kind.KIND), paths[0])


def beside(path: Path, name: str) -> str:
    """What a name in the file at `path` stands for: a path is from that file's folder."""
    return str(path.parent / name) if is_path(name) else name


def read_content(path: Path, kind: type[_Kind]) -> _Kind:
    """With `Content` for its kind, a file may be of any."""
    return parse_content(read_text(path), path.stem, path, kind)


def kind_of(path: Path) -> str:
    """What a file says that it is, whatever else is wrong with it."""
    with suppress(SettingsError):
        return _kind_in(_lowered(read_tables(read_text(path), path, _MOST_ITEMS), path))
    return ""


def parse_content(text: str, name: str, source: object, kind: type[_Kind]) -> _Kind:
    content: _Kind = _parse(text, name, source, kind)  # type: ignore[assignment]
    return content


@lru_cache(maxsize=256)
def _parse(text: str, name: str, source: object, wanted: type[Content]) -> Content:
    if len(text) > LARGEST_FILE:
        raise SettingsError(source, ["it is over 64 KiB"])
    tables = _lowered(read_tables(text, source, _MOST_ITEMS), source)
    kind, allowed = _kind_in(tables), KINDS if wanted is Content else [wanted.KIND]
    if kind not in allowed:
        found = f"is {quoted(tables['kind'])}" if "kind" in tables else "is missing"
        must = " or ".join(f'"{each}"' for each in allowed)
        raise SettingsError(source, [f"kind {found}, and must be {must}"])
    if "name" in tables:
        raise SettingsError(source, ["unknown key name; did you mean title?"])
    del tables["kind"]
    model = drill_or_room(tables) if kind == Challenge.KIND else KINDS[kind]
    return validated(model, tables | {"name": printable(name.lower())[:40]}, source)


def every(kind: type[_Kind]) -> list[_Kind]:
    """Ours and the player's, in their order. A bad file is left out: `pong check` tells of it."""
    found: dict[str, _Kind] = {}
    for path in (*shipped(kind.KIND).values(), *own_files()):
        with suppress(SettingsError):
            content = read_content(path, kind)
            found.setdefault(content.name, content)
    return sorted(found.values(), key=lambda content: (content.order, content.name))


def is_ours(content: Content) -> bool:
    path = shipped(content.KIND).get(content.name)
    return path is not None and read_content(path, Content) == content


def _kind_in(tables: Mapping[str, Any]) -> str:
    kind = tables.get("kind")
    return kind.strip().lower() if isinstance(kind, str) else ""


def _lowered(value: Any, source: object, depth: int = 0) -> Any:
    """With every key in small letters."""
    if depth > _DEEPEST + 1:
        raise SettingsError(source, ["the file has lists or tables nested too deeply"])
    if isinstance(value, list):
        return [_lowered(item, source, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key.lower(): _lowered(item, source, depth + 1) for key, item in value.items()}
    if len(table) < len(value):
        raise SettingsError(source, ["a key is given twice, in different letter case"])
    return table
