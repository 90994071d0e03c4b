"""Settings files in a browser, where the player can't edit one: opening it, and mending it."""

from pathlib import Path

from pong.settings.faults import SettingsError, entries_of, quoted
from pong.settings.reading import parse, read_tables, read_text, user_file
from pong.settings.schema import CONTENT_KEYS, SCHEMA, Settings
from pong.settings.store import SettingsStore
from pong.settings.values import Values, value_of
from pong.settings.writing import with_changes
from pong.storage.files import write_atomically, write_new


def is_settings_file(path: Path) -> bool:
    """Tell a settings file from a content file, even from one that has left out its `kind`."""
    try:
        keys = {key.lower() for key in read_tables(read_text(path), path)}
    except SettingsError:
        keys = set()
    if "kind" in keys:  # only a content file has that key
        return False
    has_only_sections = bool(keys) and keys <= Settings.model_fields.keys()
    return has_only_sections or path.name.lower().startswith("settings")


def describe_changes(settings: Settings, changes: Values) -> list[str]:
    """Return a line for each change, such as "Points to win: 7 → 3"."""
    return [
        f"{SCHEMA[key].title}: {quoted(value_of(settings, key))} → {quoted(value)}"
        for key, value in changes.items()
    ]


def open_mended_store() -> tuple[SettingsStore, str]:
    """Return the settings, and a word for the player if their file had to be mended.

    A choice of a paddle or an arena that is missing is reset. A file with any other fault is set
    aside.
    """
    try:
        return SettingsStore(), ""
    except SettingsError as error:
        fault = error
    path = user_file()
    try:
        notice = reset_missing_choices(path)
    except SettingsError:
        aside = write_new(path.with_suffix(".damaged.toml"), path.read_bytes())
        path.unlink()
        notice = f"{fault}\nIt is kept as {aside.name}."
    return SettingsStore(), notice


def reset_missing_choices(path: Path) -> str:
    """Put back the default for each paddle or arena that the file names and that is missing.

    Returns a line for each. Raises a SettingsError if the file has a fault of another sort.
    """
    text = read_text(path)
    defaults: Values = {}
    notices = []
    for spelling, name in entries_of(read_tables(text, path)):
        key = spelling.lower()
        if key in CONTENT_KEYS and not is_accepted(key, name):
            setting = SCHEMA[key]
            defaults[key] = setting.default
            notice = f"{setting.title}: {quoted(name)} is missing, so it is {setting.default}."
            notices.append(notice)
    mended = with_changes(text, defaults)
    parse(mended, path)  # raises if there is still a fault
    if defaults:
        write_atomically(path, mended)
    return "\n".join(notices)


def is_accepted(key: str, name: object) -> bool:
    """Say whether the paddle or the arena with this name can be chosen."""
    try:
        Settings().replace({key: name})
    except ValueError:
        return False
    return True
