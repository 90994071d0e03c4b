"""The settings of a running game: their file, and what lies over it for this run alone.

`_saved` is what the file says. `current` is that with any preset, --set and changes laid over it.
Values go by dotted key, such as "match.arena". To "poll" is to look for an edit of the file.
"""

import os
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from pong.settings.faults import SettingsError, check, explain, keys_of
from pong.settings.presets import with_preset
from pong.settings.reading import LARGEST_FILE, find_file, parse, read_text, user_file
from pong.settings.schema import Settings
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
        self._good_text = read_text(self.path) if self.path else ""  # the file's last good text
        self._saved = parse(self._good_text, self.path) if self.path else Settings()  # what it says
        self.current = with_preset(self._saved, preset)
        if overrides:
            self.current = check(overrides.items(), "--set", over=self.current)
        self.preset = preset
        self._to_save: Values = {}  # what the player has chosen, until it is in the file
        self._save_failed = False  # whether the last try failed, so that `poll` tries again
        self._save_notice = ""  # why it failed, until the player has been told
        self._last_polled: str | None = None  # the file's text, or why it couldn't be read
        self._bad_text: str | None = None  # the text that `error` is about, so it is parsed once

    @property
    def unsaved(self) -> Values:
        """The current values that differ from the file's."""
        return differences(self._saved, self.current)

    def change(self, changes: Values, *, passing: bool = False, later: bool = False) -> None:
        """Change values and save them. Raises SettingsError, and changes none, if they don't fit.

        A `passing` change is for this run, and is never saved. With `later`, the caller calls
        `save` when a series of changes ends, as when a slider is let go.
        """
        try:
            self.current = self.current.replace(changes)
        except ValidationError as error:
            raise SettingsError("Not changed", [explain(error)]) from None
        if passing:
            return
        for key in changes:
            self._to_save[key] = value_of(self.current, key)
        if not later:
            self.save()

    @property
    def is_due_to_save(self) -> bool:
        """Whether changes wait for a call of `save`. After a failed save, `poll` sees to them."""
        return bool(self._to_save) and not self._save_failed

    def save(self) -> None:
        """Write the changes that are not yet in the file.

        If that fails, they are kept for another try, and `take_problem` gives the reason.
        """
        try:
            if self._to_save:
                self._write()
        except SettingsError as error:
            if not self._save_failed:  # tell the player once, and not at each new try
                outlook = "The change holds for now, and is saved once it can be."
                self._save_notice = f"{error}\n{outlook}"
            self._save_failed = True
        else:
            self._save_failed = False
            self._save_notice = ""

    def take_problem(self) -> str:
        """Return why saving has begun to fail, once. Otherwise return an empty string."""
        problem = self._save_notice
        self._save_notice = ""
        return problem

    def poll(self) -> Values:
        """Follow the file, try a failed save again, and return the values that have changed.

        An editor may empty or remove the file for a moment as it saves, so a new state counts
        only when two polls in a row have seen it.
        """
        self.path = self.path or find_file()
        if self.path and _is_stream(self.path):  # a pipe can be read only once
            return {}
        before = self.current
        is_steady = self.path is None or self._follow(self.path)
        if self._save_failed and is_steady:
            self.save()
        if self.current is before:
            return {}
        return differences(before, self.current)

    def _follow(self, path: Path) -> bool:
        """Load any edit that two polls in a row have seen. Return whether the last saw the same."""
        try:
            seen = read_text(path)
        except SettingsError as error:
            seen = str(error)  # so that a failure, too, can be seen twice in a row
        is_steady = seen == self._last_polled
        self._last_polled = seen
        if seen == self._good_text:
            self._clear_error()
        elif is_steady and seen != self._bad_text:
            self._reload(path, keep={})
            self._bad_text = seen if self.error else None
        return is_steady

    def _write(self) -> None:
        """Read the file, put in the waiting values, and write it. Raises SettingsError."""
        path = self.path or find_file() or user_file()
        try:
            with locked(path):
                if os.path.lexists(path) and not _is_stream(path):
                    self._reload(path, keep=self._to_save)  # so that others' edits are kept
                    if self.error:
                        raise SettingsError("Not saved", [f"{path} has a fault"])
                wanted = lay_over(self._saved, self._to_save)
                if wanted != self._saved:
                    text = self._text_that_gives(wanted, path)
                    write_atomically(path, text, limit=LARGEST_FILE)
                    self._note_file(text, wanted)
                    self.path = path
        except OSError as error:
            raise SettingsError("Not saved", [f"{path}: {error.strerror}"]) from None
        now_in_file = _keys_in_force(self._to_save, self._saved)
        self._to_save = _without(self._to_save, now_in_file)
        if self._to_save:  # they fit only with a value from `--set` or a preset
            keys = ", ".join(self._to_save)
            raise SettingsError("Not saved", [f"{keys} would not fit the rest of the file"])

    def _text_that_gives(self, wanted: Settings, path: Path) -> str:
        """Return the file's text, edited to give these settings. Raises SettingsError."""
        with suppress(TOMLKitError, SettingsError):
            text = with_changes(self._good_text, differences(self._saved, wanted))
            if parse(text, path) == wanted:  # it reads back as meant
                return text
        raise SettingsError("Not saved", [f"{path} is laid out in a way that can't be edited"])

    def _reload(self, path: Path, keep: Values) -> None:
        """Read the file again, and bring `current` up to date. A bad file only sets `error`.

        A value that was edited in the file replaces this run's own, unless it is one of those to
        `keep`.
        """
        try:
            text = read_text(path)
            if text == self._good_text:
                self._clear_error()
                return
            saved = parse(text, path)
        except SettingsError as error:
            self.error = error
            return
        edited_in_file = differences(self._saved, saved)
        this_runs_values = _without(self.unsaved, edited_in_file) | keep
        self.current = lay_over(saved, this_runs_values)
        # A change that an edit of the file has replaced must not be saved over it later.
        still_wanted = _keys_in_force(self._to_save, self.current)
        self._to_save = {key: self._to_save[key] for key in still_wanted}
        self._note_file(text, saved)

    def _note_file(self, text: str, saved: Settings) -> None:
        """Remember that the file now holds this good text, which gives these settings."""
        self._good_text = text
        self._saved = saved
        self._clear_error()

    def _clear_error(self) -> None:
        self.error = None
        self._bad_text = None


def lay_over(settings: Settings, values: Values) -> Settings:
    """Return the settings with the values laid over them, leaving out any that would clash."""
    while values:
        try:
            return settings.replace(values)
        except ValidationError as error:
            clashing = {key for details in error.errors() for key in keys_of(details)}
        if clashing.isdisjoint(values):  # so leaving some out would not help
            break
        values = _without(values, clashing)
    return settings


def _keys_in_force(values: Values, settings: Settings) -> list[str]:
    """Return the keys that have the same value in the settings."""
    return [key for key, value in values.items() if value_of(settings, key) == value]


def _without(values: Values, keys: Collection[str]) -> Values:
    return {key: value for key, value in values.items() if key not in keys}


def _is_stream(path: Path) -> bool:
    """Return whether the path is a pipe or a device, where a second read could wait for ever."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
