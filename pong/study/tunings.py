"""What the lab remembers: two tunings to flip between, and every step of the way to them."""

from contextlib import suppress
from typing import NamedTuple

from pong.settings.schema import RULE_KEYS, Settings
from pong.settings.store import SettingsStore
from pong.settings.values import Values, differences


class Tuning(NamedTuple):
    settings: Settings
    preset: str | None
    own: Settings | None = None  # the player's, from before any preset was laid over them


class _State(NamedTuple):
    letter: str  # of the tuning in force
    current: Tuning
    other: Tuning | None = None  # until the first flip


class Tunings:
    """It follows the store through `notice`, and changes it only to go back to an earlier state."""

    def __init__(self, store: SettingsStore) -> None:
        self._store = store
        self._state = _State("A", Tuning(store.current, store.preset))
        self._past: list[_State] = []
        self._future: list[_State] = []
        self._undo_group_open = False

    @property
    def letter(self) -> str:
        return self._state.letter

    @property
    def other(self) -> Settings | None:
        return self._state.other.settings if self._state.other else None

    def end_undo_group(self) -> None:
        """All the changes from one call to the next, such as those of a drag, are undone as one."""
        self._undo_group_open = False

    def notice(self) -> None:
        """Take in whatever has changed in the store, by any means."""
        store, (letter, was, other) = self._store, self._state
        changes = _rule_changes(was.settings, store.current)
        new_preset = store.preset not in (None, was.preset)
        if changes or new_preset:
            if not self._undo_group_open:
                self._past.append(self._state)
            self._undo_group_open, self._future = True, []
        if other and store.preset == was.preset:
            # The arena, say, is no part of the comparison unless a preset makes it so.
            shared = {key: new for key, new in changes.items() if not key.startswith("deflection.")}
            with suppress(ValueError):
                other = other._replace(settings=other.settings.replace(shared))
        own = (was.own if was.preset else was.settings) if store.preset else None
        self._state = _State(letter, Tuning(store.current, store.preset, own), other)

    def use_preset(self, name: str | None) -> None:
        """With no name, go back to the player's own values."""
        if name is None and (own := self._state.current.own):
            self._put(Tuning(own, None))
        else:
            self._store.use_preset(name)
        self.notice()

    def flip(self) -> None:
        letter, current, other = self._state
        self._go_to(_State("B" if letter == "A" else "A", other or current, current))

    def undo(self) -> bool:
        return self._move(self._past, self._future)

    def redo(self) -> bool:
        return self._move(self._future, self._past)

    def _move(self, source: list[_State], target: list[_State]) -> bool:
        if not source:
            return False
        state, goal = self._state, source[-1]
        self._go_to(goal._replace(other=goal.other or self._tuning_b(goal)))
        source.pop()
        target.append(state)
        return True

    def _tuning_b(self, goal: _State) -> Tuning | None:
        """Undoing a change to A from before there was a B leaves B as it is."""
        letter, current, other = self._state
        return other if letter == goal.letter else current

    def _go_to(self, state: _State) -> None:
        self._put(state.current)
        self._state, self._undo_group_open = state, False

    def _put(self, tuning: Tuning) -> None:
        self._store.change(_rule_changes(self._store.current, tuning.settings))
        self._store.preset = tuning.preset


def _rule_changes(old: Settings, new: Settings) -> Values:
    return {key: value for key, value in differences(old, new).items() if key in RULE_KEYS}
