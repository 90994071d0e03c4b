"""What is being tried in the lab. Nothing here reaches the settings or a file until it is kept.

The lab is the screen for experiments with a paddle. A "tuning" is one set of trial values, by
dotted key such as "deflection.max_scale". There are two, A and B, and a "flip" swaps them. `paddle`
and `_file` are None while the standard paddle is open. A "notice" is a message to show.
"""

from pathlib import Path

from pydantic import ValidationError

from pong.content.cast import STANDARD, PaddleFile
from pong.content.catalogue import Entry, catalogue
from pong.content.paddles import paddle_values
from pong.content.saving import path_of_saved, save_back, save_copy, save_paddle, title_for_copy
from pong.settings.faults import SettingsError, explain
from pong.settings.presets import PRESETS
from pong.settings.schema import Settings
from pong.settings.store import SettingsStore, lay_over
from pong.settings.values import Values, differences, value_of
from pong.storage.packs import PackFile, our_pack
from pong.study.tunings import Tuning, Tunings

_SCALE_KEYS = ("deflection.min_scale", "deflection.max_scale")


class Draft:
    """The paddle that is open in the lab, and the changes that are being tried on it.

    The standard paddle is the settings themselves. Any other is a file, which lies over them.
    """

    def __init__(self, store: SettingsStore) -> None:
        self._store = store
        self._opened: Entry[PaddleFile] | None = None  # None for the standard paddle
        self._tunings = Tunings()
        # The lab asks for `settings` many times in a frame, so the last few are kept.
        self._recent_settings: list[tuple[object, Settings]] = []

    @property
    def paddle(self) -> PaddleFile | None:
        """The opened paddle, as its file has it. It is None for the standard one."""
        return self._opened.content() if self._opened else None

    @property
    def name(self) -> str:
        """A name or a path that finds the opened paddle."""
        return self.paddle.reference if self.paddle else STANDARD

    @property
    def own_path(self) -> Path | None:
        """The file that `keep` writes to. It is None for a paddle in a zip, or a built-in one."""
        file = self._file
        if file is None:
            return None
        is_in_zip = bool(file.member)
        if is_in_zip or file in our_pack().files:
            return None
        return file.path

    @property
    def settings(self) -> Settings:
        """The settings whose standard paddle is the one that is being tried."""
        return self._settings_with(self._tunings.current.values)

    @property
    def other(self) -> Settings | None:
        """The same for the tuning that is not in force, or None before the first flip."""
        other = self._tunings.other
        return self._settings_with(other.values) if other else None

    @property
    def letter(self) -> str:
        """The letter of the tuning in force: "A" or "B"."""
        return self._tunings.letter

    @property
    def preset(self) -> str | None:
        return self._tunings.current.preset

    @property
    def changes(self) -> Values:
        """The values in force that differ from those of the settings and the paddle's file."""
        return differences(self._settings_with({}), self.settings)

    @property
    def has_changes(self) -> bool:
        return bool(self._tunings.current.values and self.changes)

    def open(self, name: str) -> None:
        """Open a paddle by its name or path. Raises a SettingsError if it can't be used.

        Another paddle starts afresh, with no changes. The same one is only read again.
        """
        entry = catalogue().find(PaddleFile, name)
        paddle = entry.content()
        settings = self._store.current
        # This raises if the paddle's values clash with the player's settings.
        _checked(settings, paddle_values(paddle, settings), f"{paddle.label} can't be opened")
        if paddle.reference != self.name:
            self._tunings = Tunings()
        self._opened = None if paddle.reference == STANDARD else entry

    def open_chosen(self) -> None:
        """Open the paddle that `paddle.left` names, unless that would lose changes."""
        if not self.has_changes:
            self.open(self._store.current.paddle.left)

    def can_change(self, key: str) -> bool:
        """Say whether this setting can be tried. On a paddle's file, only its own keys can."""
        return self.paddle is None or key in paddle_values(self.paddle, self._store.current)

    def change(self, changes: Values) -> None:
        """Try some values, by their dotted keys. Raises a SettingsError if they don't fit."""
        for key in changes:
            if not self.can_change(key):
                raise SettingsError("Not changed", [f"{key} is no part of a paddle"])
        changed = _checked(self.settings, changes, "Not changed")
        if new_values := differences(self.settings, changed):
            tuning = self._tunings.current
            self._tunings.put(tuning._replace(values=tuning.values | new_values))

    def use_preset(self, name: str | None) -> None:
        """Try a preset in place of the last one, and of any changes to the shot.

        With None, go back to the values from before a preset was chosen.
        """
        before_preset = self._tunings.current.before_preset
        if before_preset is None:
            before_preset = self._tunings.current.values
        if name is None:
            self._tunings.put(Tuning(before_preset))
            return
        values = {
            key: value for key, value in before_preset.items() if not key.startswith("deflection.")
        }
        values |= {key: value for key, value in PRESETS[name].items() if self.can_change(key)}
        # This raises if the values clash with the settings or the paddle.
        _checked(self._settings_with({}), values, f"The preset {name}")
        self._tunings.put(Tuning(values, preset=name, before_preset=before_preset))

    def flip(self) -> None:
        """Put the other tuning in force. At the first flip, B starts as a copy of A."""
        self._tunings.flip()

    def undo(self) -> bool:
        """Go back one step, and return whether there was one."""
        return self._tunings.undo()

    def redo(self) -> bool:
        """Go forward one step, and return whether there was one."""
        return self._tunings.redo()

    def end_undo_group(self) -> None:
        """End a step of undo. All changes between two calls, as in a drag, are undone as one."""
        self._tunings.end_undo_group()

    def discard(self) -> None:
        """Drop the changes. Undo brings them back."""
        self.end_undo_group()
        self._tunings.put(Tuning({}))
        self.end_undo_group()

    def keep(self) -> str:
        """Save the changes to the settings, or to the paddle's file. Return a notice.

        Raises a SettingsError or an OSError if a paddle can't be saved. Its changes then stay here.
        """
        if not self.has_changes:
            return "Nothing has changed, so there is nothing to save."
        if self.paddle and not self.own_path:  # its file is not the player's to change
            return self._keep_as_copy(self.paddle)
        before_changes = self._settings_with({})
        old_values = {key: value_of(before_changes, key) for key in self.changes}
        notice = self._save_to_file(self._file) if self._file else self._save_to_settings()
        self._tunings.start_from_saved(old_values)  # so that undo can still bring them back
        return notice

    def save_as(self, title: str, *, overwrite: bool = False) -> str:
        """Save what is being tried as a new paddle, and open that. Return a notice.

        Raises a ValueError for a bad title, FileExistsError for a taken one, or another OSError.
        """
        tried = self.changes
        if self._file:
            name = save_copy(title, self._file, self._changes_for_file(), overwrite=overwrite)
        else:
            name = save_paddle(title, self.settings, overwrite=overwrite)
        self._opened = catalogue().find(PaddleFile, str(path_of_saved(name)))
        self._tunings = Tunings()
        message = f"Saved as {name}. Pick it under Play, as any other paddle."
        if left_out := [key for key in tried if not self.can_change(key)]:
            message += f"\nNo part of a paddle, so not saved: {', '.join(left_out)}."
        return message

    @property
    def _file(self) -> PackFile | None:
        return self._opened.places[0].file if self._opened else None

    def _keep_as_copy(self, paddle: PaddleFile) -> str:
        """Save the changes in a copy of a paddle whose file can't be written. Return a notice."""
        is_in_zip = bool(self._file and self._file.member)
        why = "is in a zip" if is_in_zip else "comes with the game"
        saved = self.save_as(title_for_copy(paddle.label))
        return f"{paddle.label} {why}, so you now have a copy of your own.\n{saved}"

    def _save_to_file(self, file: PackFile) -> str:
        save_back(file, self._changes_for_file())
        self._opened = catalogue().find(PaddleFile, str(file.path))
        return f"Saved to {file}"

    def _save_to_settings(self) -> str:
        """Hand the changes to the store. If it can't write them now, it goes on trying."""
        changes = self.changes
        self._store.change(changes)
        some_are_unsaved = bool(changes.keys() & self._store.unsaved.keys())
        if some_are_unsaved:
            return self._store.take_problem() or "Kept for now, and saved once the file can be."
        return f"Saved to {self._store.path}" if self._store.path else "Kept."

    def _changes_for_file(self) -> Values:
        """Return the changes, with both ends of the scale range if either has moved.

        A file is checked without the settings, so one end alone could clash with a default.
        """
        changes = self.changes
        if any(key in changes for key in _SCALE_KEYS):
            changes |= {key: value_of(self.settings, key) for key in _SCALE_KEYS}
        return changes

    def _settings_with(self, values: Values) -> Settings:
        """Return the player's settings, with the opened paddle and then these values over them."""
        settings = self._store.current
        inputs = (settings, self.paddle, values)
        for earlier_inputs, earlier_result in self._recent_settings:
            if earlier_inputs == inputs:
                return earlier_result
        if self.paddle:
            values = paddle_values(self.paddle, settings) | values
        result = lay_over(settings, values)
        self._recent_settings = [(inputs, result), *self._recent_settings[:3]]  # newest first
        return result


def _checked(settings: Settings, values: Values, refusal: str) -> Settings:
    """Return the settings with these values. Raises a SettingsError that starts with `refusal`."""
    try:
        return settings.replace(values)
    except ValidationError as error:
        raise SettingsError(refusal, [explain(error)]) from None
