"""Two tunings for the lab to flip between, and every step of the way to them.

A "tuning" is a set of trial values that lie over the saved settings. Only one, A or B, is in force
at a time.
"""

from collections.abc import Callable
from typing import NamedTuple

from pong.settings.values import Values


class Tuning(NamedTuple):
    """One set of values to try in the lab."""

    values: Values  # by dotted key; they lie over the settings and the opened paddle
    preset: str | None = None
    before_preset: Values | None = None  # the values that the player had until they chose one


class _State(NamedTuple):
    """Both tunings at one moment. Undo and redo move between such states."""

    letter: str  # of the tuning in force: "A" or "B"
    current: Tuning
    other: Tuning | None = None  # None until the first flip

    def rewritten(self, rewrite: Callable[[Tuning], Tuning]) -> "_State":
        other = rewrite(self.other) if self.other else None
        return _State(self.letter, rewrite(self.current), other)


class Tunings:
    """The tunings A and B, with undo and redo. The lab's `Draft` says what their values mean."""

    def __init__(self) -> None:
        self._state = _State("A", Tuning({}))
        self._past: list[_State] = []  # for undo, latest last
        self._future: list[_State] = []  # for redo, nearest last
        self._undo_group_open = False  # whether the next change joins the last, to be undone as one

    @property
    def letter(self) -> str:
        """The letter of the tuning in force."""
        return self._state.letter

    @property
    def current(self) -> Tuning:
        """The tuning in force."""
        return self._state.current

    @property
    def other(self) -> Tuning | None:
        """The tuning that is not in force, or None before the first flip."""
        return self._state.other

    def put(self, tuning: Tuning) -> None:
        """Replace the tuning in force, as a step that can be undone."""
        if not self._undo_group_open:
            self._past.append(self._state)
        self._undo_group_open = True
        self._future = []
        self._state = self._state._replace(current=tuning)

    def end_undo_group(self) -> None:
        """End a step of undo. All changes between two calls, as in a drag, are undone as one."""
        self._undo_group_open = False

    def flip(self) -> None:
        """Put the other tuning in force. At the first flip, B starts as a copy of A."""
        state = self._state
        letter = "B" if state.letter == "A" else "A"
        self._state = _State(letter, current=state.other or state.current, other=state.current)
        self.end_undo_group()

    def undo(self) -> bool:
        """Go back one step, and return whether there was one."""
        return self._travel(take_from=self._past, leave_in=self._future)

    def redo(self) -> bool:
        """Go forward one step, and return whether there was one."""
        return self._travel(take_from=self._future, leave_in=self._past)

    def start_from_saved(self, replaced: Values) -> None:
        """Empty the tuning in force, now that its values have been saved.

        `replaced` holds the values that the save overwrote. The other tuning, and each step of undo
        and redo, relied on those. So they are written into each, and it plays as it did before.
        """

        def with_replaced(tuning: Tuning) -> Tuning:
            before_preset = None
            if tuning.preset:
                before_preset = replaced | (tuning.before_preset or {})
            return Tuning(replaced | tuning.values, tuning.preset, before_preset)

        self._past = [state.rewritten(with_replaced) for state in self._past]
        self._future = [state.rewritten(with_replaced) for state in self._future]
        self._state = self._state.rewritten(with_replaced)._replace(current=Tuning({}))
        self.end_undo_group()

    def _travel(self, take_from: list[_State], leave_in: list[_State]) -> bool:
        """Go to the last state of one list, if any, and add the present state to the other."""
        if not take_from:
            return False
        present = self._state
        goal = take_from.pop()
        if goal.other is None:
            # The goal is from before there was a B, so B stays as it is now.
            tuning_b = present.other if present.letter == goal.letter else present.current
            goal = goal._replace(other=tuning_b)
        leave_in.append(present)
        self._state = goal
        self.end_undo_group()
        return True
