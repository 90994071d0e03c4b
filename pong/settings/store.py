"""The settings of a running game: the file, a preset over it, and the player's edits over both."""

import os
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from pong.settings.faults import SettingsError, check, explain, keys_of
from pong.settings.presets import PRESETS, with_preset
from pong.settings.reading import LARGEST_FILE, find_file, parse, read_text, user_file
from pong.settings.schema import SCHEMA, Settings
from pong.settings.values import Values, differences, value_of
from pong.settings.writing import with_changes
from pong.storage.files import locked, write_atomically


class SettingsStore:
    """Holds the settings in force as `current`, follows edits to their file, and saves to it."""

    def __init__(
        self,
        path: Path | None = None,
        preset: str | None = None,
        overrides: Mapping[str, object] | None = None,
    ) -> None:
        """`overrides` are dotted keys, as from `--set`. They lie over the preset for the run."""
        self.path = path or find_file()
        self.error: SettingsError | None = None  # why the file, as it is now, can't be used
        self._text = read_text(self.path) if self.path else ""  # the file's last good text
        self._saved = parse(self._text, self.path) if self.path else Settings()  # what it says
        self.current = with_preset(self._saved, preset)
        if overrides:
            self.current = check(overrides.items(), "--set", over=self.current)
        self.preset = preset
        self._edited: set[str] = set()  # the keys that the player has tuned since they were saved
        self._last_polled: str | None = None  # the file's text, or why it couldn't be read
        self._refused: str | None = None  # the text that `error` is about, so it is parsed once

    @property
    def unsaved(self) -> Values:
        """The current values that differ from the file's."""
        return differences(self._saved, self.current)

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether quitting would lose something that the player tuned."""
        return not self._edited.isdisjoint(self.unsaved)

    def change(self, changes: Values, *, passing: bool = False) -> None:
        """Change values for this run. A `passing` change is no reason to ask before quitting."""
        try:
            self.current = self.current.replace(changes)
        except ValidationError as error:
            raise SettingsError("Not changed", [explain(error)]) from None
        if not passing:
            self._edited.update(changes)

    def use_preset(self, name: str | None) -> None:
        """Lay a preset over the file, in place of the last one and of edits to the shot."""
        keys_to_reset = [key for key in PRESETS["default"] if key.startswith("deflection.")]
        if self.preset:
            keys_to_reset.extend(PRESETS[self.preset])
        changes = {key: value_of(self._saved, key) for key in keys_to_reset}
        if name:
            changes.update(PRESETS[name])
        self.change(changes)
        self.preset = name

    def poll(self) -> Values:
        """Follow the file, and return the values that it changed.

        An editor may empty or remove the file for a moment as it saves, so a new state counts
        only when two polls in a row have seen it.
        """
        self.path = self.path or find_file()
        if self.path is None or _is_stream(self.path):
            return {}
        try:
            seen = read_text(self.path)
        except SettingsError as error:
            seen = str(error)
        is_steady = seen == self._last_polled
        self._last_polled = seen
        if seen == self._text:
            self._clear_error()
            return {}
        if not is_steady or seen == self._refused:
            return {}
        changes = self._reload(self.path)
        self._refused = seen if self.error else None
        return changes

    def save(self, only: Collection[str] | None = None) -> Path:
        """Write the values that differ from the file, or `only` some, and return its path."""
        path = self.path or find_file() or user_file()
        try:
            with locked(path):
                text = self._updated_text(path, only)
                write_atomically(path, text, limit=LARGEST_FILE)
        except OSError as error:
            raise SettingsError("Not saved", [f"{path}: {error.strerror}"]) from None
        self._note_file(text, parse(text, path))
        self.path = path
        if only is None:
            self._edited.difference_update(SCHEMA)
            self.preset = None  # its values are now the file's own
        else:
            self._edited.difference_update(only)
        return path.absolute()

    def _updated_text(self, path: Path, only: Collection[str] | None) -> str:
        """Return the file's text with the unsaved values put in, or raise a SettingsError."""
        if os.path.lexists(path) and not _is_stream(path):
            self._reload(path)  # so that a change by an editor, or another game, is kept
            if self.error:
                raise SettingsError("Not saved, as the file has a fault", [str(self.error)])
        changes = self.unsaved
        if only is not None:
            changes = {key: value for key, value in changes.items() if key in only}
        with suppress(TOMLKitError, SettingsError):
            text = with_changes(self._text, changes)
            if parse(text, path) == self._saved.replace(changes):  # it reads back as meant
                return text
        raise SettingsError("Not saved", [f"{path} is laid out in a way that can't be edited"])

    def _reload(self, path: Path) -> Values:
        """Read the file again, and return the values that changed. A bad file only sets `error`."""
        try:
            text = read_text(path)
            saved = parse(text, path)
        except SettingsError as error:
            self.error = error
            return {}
        before = self.current
        edited_in_file = differences(self._saved, saved)
        still_unsaved = _without(self.unsaved, edited_in_file)
        self.current = _lay_over(saved, still_unsaved)
        self._note_file(text, saved)
        return differences(before, self.current)

    def _note_file(self, text: str, saved: Settings) -> None:
        """Remember that the file now holds this good text, which gives these settings."""
        self._text = text
        self._saved = saved
        self._clear_error()

    def _clear_error(self) -> None:
        self.error = None
        self._refused = None


def _lay_over(settings: Settings, values: Values) -> Settings:
    """Return the settings with the values laid over them, leaving out any that would clash."""
    while True:
        try:
            return settings.replace(values)
        except ValidationError as error:
            for details in error.errors():
                values = _without(values, keys_of(details))


def _without(values: Values, keys: Collection[str]) -> Values:
    return {key: value for key, value in values.items() if key not in keys}


def _is_stream(path: Path) -> bool:
    """Return whether the path is a pipe or a device, where a second read could wait for ever."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
