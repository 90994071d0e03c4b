"""The settings of a running game: the file, a preset over it, and the player's edits over both."""

import os
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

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
    def __init__(
        self,
        path: Path | None = None,
        preset: str | None = None,
        overrides: Mapping[str, object] | None = None,
    ) -> None:
        """`overrides` are dotted keys, as from `--set`. They lie over the preset for the run."""
        self.path = path or find_file()
        self.error: SettingsError | None = None  # why the file, as it is now, can't be used
        self._text = read_text(self.path) if self.path else ""
        self._saved = parse(self._text, self.path) if self.path else Settings()
        self.current = with_preset(self._saved, preset)
        if overrides:
            self.current = check(overrides.items(), "--set", over=self.current)
        self.preset = preset
        self._edited: set[str] = set()
        self._seen: str | None = None  # at the last poll
        self._refused: str | None = None  # what `error` is about, which needs no second reading

    @property
    def unsaved(self) -> Values:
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
        lifted = [key for key in PRESETS["default"] if key.startswith("deflection.")]
        lifted += PRESETS[self.preset] if self.preset else []
        from_file: dict[str, Any] = {key: value_of(self._saved, key) for key in lifted}
        self.change(from_file | (PRESETS[name] if name else {}))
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
        last_seen, self._seen = self._seen, seen
        if seen == self._text:
            self.error = self._refused = None
        elif seen == last_seen and seen != self._refused:
            changes = self._reload(self.path)
            self._refused = seen if self.error else None
            return changes
        return {}

    def save(self, only: Collection[str] | None = None) -> Path:
        """Write the values that differ from the file, or `only` some, and say where they went."""
        path = self.path or find_file() or user_file()
        try:
            with locked(path):
                text = self._updated_text(path, only)
                write_atomically(path, text, limit=LARGEST_FILE)
        except OSError as error:
            raise SettingsError("Not saved", [f"{path}: {error.strerror}"]) from None
        self.path, self.error, self._text, self._saved = path, None, text, parse(text, path)
        self._edited.difference_update(SCHEMA if only is None else only)
        self._refused = None
        if only is None:
            self.preset = None
        return path.absolute()

    def _updated_text(self, path: Path, only: Collection[str] | None) -> str:
        if os.path.lexists(path) and not _is_stream(path):
            self._reload(path)  # so that a change by an editor, or another game, is kept
            if self.error:
                raise SettingsError("Not saved, as the file has a fault", [str(self.error)])
        changes = {key: value for key, value in self.unsaved.items() if only is None or key in only}
        with suppress(TOMLKitError, SettingsError):
            text = with_changes(self._text, changes)
            if parse(text, path) == self._saved.replace(changes):
                return text
        raise SettingsError("Not saved", [f"{path} is laid out in a way that can't be edited"])

    def _reload(self, path: Path) -> Values:
        try:
            text = read_text(path)
            saved = parse(text, path)
        except SettingsError as error:
            self.error = error
            return {}
        before = self.current
        edits = differences(self._saved, saved)
        overlay = {key: value for key, value in self.unsaved.items() if key not in edits}
        while True:
            try:
                self.current = saved.replace(overlay)
                break
            except ValidationError as error:  # the edited file overrides what clashes with it
                clashing = {key for each in error.errors() for key in keys_of(each)}
                overlay = {key: value for key, value in overlay.items() if key not in clashing}
        self.error, self._refused, self._text, self._saved = None, None, text, saved
        return differences(before, self.current)


def _is_stream(path: Path) -> bool:
    """A pipe gives its text only once, and reading it again could wait for ever."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
