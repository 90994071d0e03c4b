"""What the lab remembers: two tunings to flip between, and every step of the way to them."""

from contextlib import suppress
from typing import NamedTuple

from pong.settings.schema import RULE_KEYS, Settings
from pong.settings.store import SettingsStore
from pong.settings.values import Values, differences


class Tuning(NamedTuple):
    """One set of values to try in the lab, with the preset that it came from, if any."""

    settings: Settings
    preset: str | None
    own: Settings | None = None  # the player's, from before any preset was laid over them


class _State(NamedTuple):
    """Both tunings at one moment. Undo and redo move between such states."""

    letter: str  # of the tuning in force: "A" or "B"
    current: Tuning
    other: Tuning | None = None  # None until the first flip


class Tunings:
    """The lab's tunings A and B, with undo and redo.

    The tuning in force is whatever the settings store holds, so call `notice` after changing that.
    """

    def __init__(self, store: SettingsStore) -> None:
        self._store = store
        self._state = _State("A", Tuning(store.current, store.preset))
        self._past: list[_State] = []  # for undo, latest last
        self._future: list[_State] = []  # for redo, nearest last
        self._undo_group_open = False  # whether the next change joins the last, to be undone as one

    @property
    def letter(self) -> str:
        """The letter of the tuning in force."""
        return self._state.letter

    @property
    def other(self) -> Settings | None:
        """The settings of the tuning that is not in force, or None before the first flip."""
        return self._state.other.settings if self._state.other else None

    def end_undo_group(self) -> None:
        """End a step of undo. All changes between two calls, as in a drag, are undone as one."""
        self._undo_group_open = False

    def notice(self) -> None:
        """Take in whatever has changed in the store, by any means."""
        store = self._store
        before = self._state.current
        changes = _rule_changes(before.settings, store.current)
        has_new_preset = store.preset is not None and store.preset != before.preset
        if changes or has_new_preset:
            self._remember_for_undo()

        other = self._state.other
        if other and store.preset == before.preset:
            other = _with_shared_changes(other, changes)
        current = Tuning(store.current, store.preset, self._own_settings(before))
        self._state = _State(self.letter, current, other)

    def use_preset(self, name: str | None) -> None:
        """Lay a preset over the tuning in force. With None, go back to the player's own values."""
        own = self._state.current.own
        if name is None and own:
            self._put_in_store(Tuning(own, preset=None))
        else:
            self._store.use_preset(name)
        self.notice()

    def flip(self) -> None:
        """Put the other tuning in force. At the first flip, B starts as a copy of A."""
        state = self._state
        letter = "B" if state.letter == "A" else "A"
        self._go_to(_State(letter, current=state.other or state.current, other=state.current))

    def undo(self) -> bool:
        """Go back one step, and return whether there was one."""
        return self._travel(take_from=self._past, leave_in=self._future)

    def redo(self) -> bool:
        """Go forward one step, and return whether there was one."""
        return self._travel(take_from=self._future, leave_in=self._past)

    def _remember_for_undo(self) -> None:
        if not self._undo_group_open:
            self._past.append(self._state)
        self._undo_group_open = True
        self._future = []

    def _own_settings(self, before: Tuning) -> Settings | None:
        """Return the player's values beneath the store's preset, given the previous tuning."""
        if not self._store.preset:
            return None
        return before.own if before.preset else before.settings

    def _travel(self, take_from: list[_State], leave_in: list[_State]) -> bool:
        """Go to the last state of one list, if any, and add the present state to the other."""
        if not take_from:
            return False
        present = self._state
        goal = take_from[-1]
        if goal.other is None:
            # The goal is from before there was a B, so B stays as it is now.
            tuning_b = present.other if present.letter == goal.letter else present.current
            goal = goal._replace(other=tuning_b)
        self._go_to(goal)
        take_from.pop()  # only now, so that nothing is lost if the store refuses the change
        leave_in.append(present)
        return True

    def _go_to(self, state: _State) -> None:
        self._put_in_store(state.current)
        self._state = state
        self._undo_group_open = False

    def _put_in_store(self, tuning: Tuning) -> None:
        self._store.change(_rule_changes(self._store.current, tuning.settings), passing=True)
        self._store.preset = tuning.preset


def _with_shared_changes(tuning: Tuning, changes: Values) -> Tuning:
    """Return a tuning with the changes that A and B share: all but those to the deflection.

    The arena, say, is no part of the comparison. If the changes don't fit, none is made.
    """
    shared = {key: value for key, value in changes.items() if not key.startswith("deflection.")}
    with suppress(ValueError):
        return tuning._replace(settings=tuning.settings.replace(shared))
    return tuning


def _rule_changes(old: Settings, new: Settings) -> Values:
    """Return the new value of each setting that differs and can affect a match."""
    return {key: value for key, value in differences(old, new).items() if key in RULE_KEYS}
