"""The settings of a running game: the file, a preset over it, and the player's edits over both."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pong.settings.faults import SettingsError, check, explain
from pong.settings.presets import PRESETS, with_preset
from pong.settings.reading import find_file, parse, read_text, user_file
from pong.settings.schema import Settings
from pong.settings.values import Values, differences, value_of
from pong.settings.writing import with_changes
from pong.storage.files import write_atomically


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
        self._suspect: str | None = None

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
        if self.path is None:
            return {}
        try:
            seen = read_text(self.path)
        except SettingsError as error:
            seen = str(error)
        if seen == self._text:
            self.error = self._suspect = None
        elif seen == self._suspect:
            return self._reload(self.path)
        else:
            self._suspect = seen
        return {}

    def save(self) -> Path:
        """Write the values that differ from the file, and return where they went."""
        path = self.path or find_file() or user_file()
        if os.path.lexists(path):
            self._reload(path)  # so that an edit made in an editor meanwhile is kept
            if self.error:
                raise SettingsError("Not saved, as the file has a fault", [str(self.error)])
        text = with_changes(self._text, self.unsaved, path)
        if parse(text, path) != self.current:
            raise SettingsError("Not saved", [f"{path} is laid out in a way that can't be edited"])
        try:
            write_atomically(path, text)
        except OSError as error:
            raise SettingsError("Not saved", [f"{path}: {error.strerror}"]) from None
        self.path, self.error, self._text, self._saved = path, None, text, self.current
        self._edited.clear()
        self.preset = None
        return path.absolute()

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
            except ValidationError as error:  # the file is the later word: the overlay gives way
                clashing = {key for each in error.errors() for key in each["ctx"]["keys"]}
                overlay = {key: value for key, value in overlay.items() if key not in clashing}
        self.error, self._text, self._saved = None, text, saved
        return differences(before, self.current)
