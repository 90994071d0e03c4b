"""Backing up, restoring and deleting the player's files, so that a running game follows."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from pong.play.activity import Context
from pong.play.choices_file import Chosen
from pong.replay.library import LARGEST_INDEX, parse_index
from pong.settings.adopting import is_accepted, reset_missing_choices
from pong.settings.faults import SettingsError, check, entries_of
from pong.settings.reading import LARGEST_FILE, read_tables, read_text, user_file
from pong.settings.schema import CONTENT_KEYS, SCHEMA, Settings
from pong.settings.store import SettingsStore
from pong.settings.values import differences, value_of
from pong.settings.writing import as_file
from pong.storage import aside
from pong.storage.aside import SETTINGS
from pong.storage.backup import CONTENT, REPLAYS, Backup, gather, read_backup
from pong.storage.files import config_folder, data_folder, locked
from pong.storage.installed import OWN, installed
from pong.storage.names import printable
from pong.storage.packs import KIND_FOLDERS, is_path
from pong.storage.records import parse_records
from pong.storage.stored import LARGEST_STORED_FILE


def backup_of(settings_file: Path | None) -> Backup:
    """Return all that the player has, with the settings file that is in force. Raises OSError."""
    return _backup_from(config_folder(), data_folder(), settings_file)


def file_name_for(backup: Backup) -> str:
    return f"pong-backup-{backup.made}.zip"


def open_backup(path: Path) -> Backup:
    """Read and check a backup. Raises a SettingsError that says why, if it can't be restored."""
    try:
        backup = read_backup(path)
    except OSError as error:
        fault = f"{error.strerror}. Nothing was changed."
        raise SettingsError(printable(path.name), [fault]) from None
    _check(backup, source=printable(path.name))
    return backup


def describe(backup: Backup) -> list[str]:
    """Say what a backup holds, in a few short lines."""
    stored = [name for name in ("records", "choices") if f"{name}.json" in backup.files]
    replays = [name for name in backup.files if name.startswith(REPLAYS)]
    loose_count = 0
    packs = set()
    for name in backup.files:
        if name.startswith(CONTENT):
            top = name.split("/")[1]
            if is_path(top) or top in (OWN, *KIND_FOLDERS):
                loose_count += 1
            else:
                packs.add(top)
    return [
        ", ".join(["Settings", *stored]),
        f"Replays: {len(replays)}",
        f"Packs: {len(packs)}",
        f"Other content files: {loose_count}",
    ]


def restore(context: Context, backup: Backup) -> None:
    """Make a backup's files the player's, and set the others aside. Raises OSError."""
    with _followed_by(context):
        backup.restore(_settings_file(context.store))


def delete(context: Context, path: Path) -> None:
    """Set a content file, a pack or a replay aside, from where it can be put back."""
    before = context.settings
    with _followed_by(context):
        aside.replace_files([path], {})
    # A paddle or an arena that was chosen has now been reset. Note its name, for `put_back`.
    old_values = differences(context.settings, before)
    names = {key: str(old_values[key]) for key in CONTENT_KEYS if key in old_values}
    if names:
        context.choices.file.change(lambda chosen: chosen.deleted_choices.update(names))


def put_back(context: Context) -> None:
    """Put back what was last deleted or replaced. Raises OSError."""
    with _followed_by(context):
        aside.put_back(_settings_file(context.store))
    _choose_again(context)


def _choose_again(context: Context) -> None:
    """Choose each deleted paddle or arena that is back, unless another has been chosen since."""
    deleted = context.choices.file.value.deleted_choices
    back = [key for key in CONTENT_KEYS if key in deleted and is_accepted(key, deleted[key])]
    for key in back:
        if value_of(context.settings, key) == SCHEMA[key].default:
            context.store.change({key: deleted[key]})

    def forget(chosen: Chosen) -> None:
        for key in back:
            chosen.deleted_choices.pop(key, None)

    if back:
        context.choices.file.change(forget)


class EarlierSave:
    """What an older release kept in this browser under another address, which is not in force."""

    def __init__(self, folder: Path) -> None:
        self.address = printable(unquote(folder.name))
        self._folder = folder

    def backup(self) -> Backup:
        """Return it as a backup. Raises OSError, or a SettingsError if it is damaged."""
        config = self._folder / "config/pong"
        backup = _backup_from(config, self._folder / "data/pong", config / SETTINGS)
        _check(backup, source=self.address)
        return backup

    def delete_for_good(self) -> None:
        shutil.rmtree(self._folder)


def earlier_saves(folder: Path) -> list[EarlierSave]:
    """List the saves that web/storage.js has put in this folder."""
    return [EarlierSave(path) for path in sorted(folder.glob("*"))]


def _backup_from(config: Path, data: Path, settings_file: Path | None) -> Backup:
    if settings_file and settings_file.is_file():
        settings = read_text(settings_file)
    else:
        settings = as_file(Settings())
    return Backup.made_today({SETTINGS: settings.encode(), **gather(config, data)})


def _check(backup: Backup, source: str) -> None:
    """Raise a SettingsError if the game could not read the settings, records, choices or stars."""
    readers_and_limits: dict[str, tuple[Callable[[str], object], int]] = {
        SETTINGS: (_parse_settings, LARGEST_FILE),
        "records.json": (parse_records, LARGEST_STORED_FILE),
        "choices.json": (Chosen.model_validate_json, LARGEST_STORED_FILE),
        "replays.json": (parse_index, LARGEST_INDEX),
    }
    for name, (read, limit) in readers_and_limits.items():
        if name not in backup.files:
            continue
        if len(backup.files[name]) > limit:
            raise SettingsError(source, [f"its {name} is over the limit of {limit // 1024} KiB"])
        try:
            read(backup.files[name].decode("utf-8-sig"))
        except (ValueError, OSError, RecursionError):
            fault = f"its {name} is damaged, or from a newer Pong. Nothing was changed."
            raise SettingsError(source, [fault]) from None


def _parse_settings(text: str) -> Settings:
    """Check settings but for the paddles and the arena, which may be the backup's own."""
    entries = entries_of(read_tables(text, Path(SETTINGS)))
    others = [(key, value) for key, value in entries if key.lower() not in CONTENT_KEYS]
    return check(others, SETTINGS)


def _settings_file(store: SettingsStore) -> Path:
    return store.path or user_file()


@contextmanager
def _followed_by(context: Context) -> Iterator[None]:
    """Have a running game take up a change to its files, once that is made."""
    yield
    installed().scan()
    context.listing.look_again()
    settings_file = _settings_file(context.store)
    if settings_file.is_file():
        try:
            # The game would not start again with settings that name a missing paddle.
            with locked(settings_file):
                news = reset_missing_choices(settings_file)
            if news:
                context.warn(news)
        except (SettingsError, OSError) as error:
            context.warn(str(error))
    context.store.poll()
    context.store.poll()  # it believes a change when it has seen it twice
    context.refresh()
