"""Writing the paddles that are shaped in the lab to the player's files."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pong.content.cast import PaddleFile
from pong.content.catalogue import catalogue
from pong.content.reading import parse_content, text_of
from pong.settings.faults import SettingsError
from pong.settings.reading import LARGEST_FILE, as_toml
from pong.settings.schema import Settings
from pong.settings.values import Values
from pong.settings.writing import to_toml, with_changes
from pong.storage.files import locked, write_atomically
from pong.storage.names import LONGEST_NAME, clean_name
from pong.storage.packs import PackFile, own_folder, shipped

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have such a name there


def save_paddle(title: str, settings: Settings, *, overwrite: bool = False) -> str:
    """Save the standard paddle of these settings as a new one, and return its name.

    Raises a ValueError for a title that can't be used, and an OSError if it can't be written.
    """
    deflection = {key: to_toml(value) for key, value in settings.deflection if key != "base_speed"}
    body = {"length": to_toml(settings.paddle.length), "speed": to_toml(settings.paddle.speed)}
    document = {
        "kind": "paddle",
        "title": clean_name(title),
        "deflection": deflection,
        "paddle": body,
    }
    return _write_new(title, tomlkit.dumps(document), overwrite=overwrite)


def save_copy(title: str, file: PackFile, changes: Values, *, overwrite: bool = False) -> str:
    """Save a paddle's file, with changes, as a new one. Returns and raises as `save_paddle`."""
    document = tomlkit.parse(as_toml(_changed_text(file, changes)))
    title_key = next((key for key in document if key.lower() == "title"), "title")  # in any case
    document[title_key] = clean_name(title)
    return _write_new(title, tomlkit.dumps(document), overwrite=overwrite)


def save_back(file: PackFile, changes: Values) -> None:
    """Change some values in a paddle's own file. Its comments and other keys stay.

    Raises a SettingsError if the file has a fault, and an OSError if it can't be written.
    """
    with locked(file.path):
        write_atomically(file.path, _changed_text(file, changes), limit=LARGEST_FILE)


def title_for_copy(label: str) -> str:
    """Return a title, such as "My Fan" or "My Fan 2", that no file of the player's has taken."""
    for number in count(1):
        ending = "" if number == 1 else f" {number}"
        title = clean_name(f"My {label}")[: LONGEST_NAME - len(ending)] + ending
        name = _name_for(title)
        if not path_of_saved(name).exists() and not catalogue().installed.has("paddle", name):
            break
    return title


def path_of_saved(name: str) -> Path:
    """Return where a new paddle of this name is saved."""
    return own_folder("paddle") / f"{name}.toml"


def _name_for(title: str) -> str:
    """Return the name of the file for a title. Raises a ValueError if it can't have one."""
    title = clean_name(title)
    name = "_".join(re.findall(r"\w+", title.lower()))
    if not name or name in shipped("paddle") or _WINDOWS_DEVICE.fullmatch(name):
        raise ValueError(f"A paddle can't be called “{title}”. Choose another name.")
    return name


def _write_new(title: str, text: str, *, overwrite: bool) -> str:
    """Write a paddle into the config folder, and return its name. It replaces only a paddle."""
    name = _name_for(title)
    path = path_of_saved(name)
    may_replace = overwrite and catalogue().at_path(path).kind == "paddle"
    write_atomically(path, text, limit=LARGEST_FILE, overwrite=may_replace)
    catalogue().installed.scan()
    return name


def _changed_text(file: PackFile, changes: Values) -> str:
    """Return the text that a paddle's file now has, with these values put in."""
    text = text_of(file)
    _require_paddle(text, file)
    with suppress(TOMLKitError):
        # A paddle's tables and keys have the same names as those of the settings.
        changed = with_changes(text, changes)
        _require_paddle(changed, file)
        return changed
    raise SettingsError(file, ["the file is laid out in a way that can't be edited"])


def _require_paddle(text: str, file: PackFile) -> None:
    """Raise a SettingsError unless this is the text of a good paddle."""
    result = parse_content(text, name="", source=file).result
    if isinstance(result, SettingsError):
        raise result
    if not isinstance(result, PaddleFile):
        raise SettingsError(file, ["the file is no longer a paddle"])
