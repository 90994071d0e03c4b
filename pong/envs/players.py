"""These players turn an agent's actions, or a function's answers, into the moves of a match.

A step of the environment lasts `frame_skip` ticks. An action is stay, up or down; or, if it is
`continuous`, a number from -1 to 1. A move "in steps" is a whole number from -127 (up) to 127.
"""

import dis
import inspect
import math
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np
from gymnasium import spaces

from pong.court import MOVE_STEPS
from pong.envs.observation import SIZE, Observation, observe
from pong.match.view import View
from pong.physics.world import TICK_RATE
from pong.players.bot import check_move
from pong.session.session import in_steps

FRAME_SKIP = 2  # ticks: one action for each frame at 60 frames a second
_DISCRETE_STEPS = {0: 0, 1: -MOVE_STEPS, 2: MOVE_STEPS}  # stay, up, down


class Agent:
    """This player repeats the latest action for all the ticks of a step."""

    def __init__(self, ticks: int, continuous: bool) -> None:
        self._ticks_per_action = ticks
        self._continuous = continuous
        self._move_in_steps = 0  # from the latest action
        self.observation_space = spaces.Box(-1, 1, (SIZE,), np.float32)
        # An action is one number from -1 to 1, or else one of three: stay, up and down.
        self.action_space: spaces.Space[Any] = (
            spaces.Box(-1, 1, (1,), np.float32) if continuous else spaces.Discrete(3)
        )

    def act(self, action: Any) -> None:
        """Take the action for the next step. Raises ValueError if it is not in the action space."""
        try:
            self._move_in_steps = self._action_in_steps(action)
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"the action {action!r} is not in {self.action_space}") from None

    def move(self, view: View, /) -> float:
        return self._move_in_steps / MOVE_STEPS

    def next_moves(self, view: View, /) -> list[int]:
        return [self._move_in_steps] * self._ticks_per_action

    def _action_in_steps(self, action: Any) -> int:
        """Return an action as a move in whole steps. It may come as a number or in an array."""
        if isinstance(action, np.ndarray):
            action = action.item()
        if not self._continuous:
            return _DISCRETE_STEPS[action]
        if isinstance(action, (list, tuple)):
            action = action[0]
        return in_steps(action)


class PolicyBot:
    """This makes a bot's `move(view)` from a policy, which takes an observation.

    The policy is asked as often as it was in training, and its action is held in between.
    """

    def __init__(
        self,
        policy: Callable[[Observation], Any],
        frame_skip: int = FRAME_SKIP,
        continuous: bool = False,
    ) -> None:
        check_frame_skip(frame_skip)
        self._policy = policy
        self._frame_skip = frame_skip
        self._agent = Agent(frame_skip, continuous)  # turns an action into a move, and holds it
        self._expected_tick: int | None = None  # the one after the last call's

    def __call__(self, view: View) -> float:
        """Return this tick's move, after asking the policy if a new action is due."""
        step_begins = view.tick % self._frame_skip == 0
        time_jumped = view.tick != self._expected_tick  # as in a new match, so the action is stale
        if step_begins or time_jumped:
            self._agent.act(self._policy(observe(view)))
        self._expected_tick = view.tick + 1
        return self._agent.move(view)


class FunctionOpponent:
    """This lets a function `move(view)` play on the right. Like a bot, it sees a mirrored view."""

    def __init__(self, move: Callable[[View], Any]) -> None:
        self._move = move

    def move(self, view: View, /) -> float:
        answer = self._move(view.mirrored())
        problem = check_move(answer)
        if problem:
            raise ValueError(f"the opponent: {problem}")
        return float(answer)

    def __getstate__(self) -> dict[str, Any]:
        require_no_memory(self._move)
        return self.__dict__


def require_no_memory(function: object) -> None:
    """Raise TypeError if a plain function could remember anything from one call to the next.

    A copy of an environment shares such a function with the original, and so would its memory.
    """
    if not inspect.isfunction(function):
        return  # an object is copied, with its memory
    if _assigns_outer_variable(function) or _uses_changeable_value(function):
        raise TypeError(
            f"the environment can't be copied, as both would share the variables of "
            f"{function.__name__}; give an object with a __call__ method instead"
        )


def _assigns_outer_variable(function: FunctionType) -> bool:
    """Return whether a function assigns to a global variable, or to one in a closure."""
    instructions = dis.get_instructions(function)
    return any(each.opname in ("STORE_GLOBAL", "STORE_DEREF") for each in instructions)


def _uses_changeable_value(function: FunctionType) -> bool:
    """Return whether a function's defaults or outer variables hold anything that could change."""
    outer = inspect.getclosurevars(function)
    defaults = function.__defaults__ or ()
    for value in (*outer.nonlocals.values(), *outer.globals.values(), *defaults):
        # Any other module counts as changeable, as it may have state, like that of `random`.
        is_constant = value is None or value is math or isinstance(value, int | float | str | tuple)
        if not is_constant:
            return True
    return False


def check_frame_skip(frame_skip: int) -> None:
    """Raise ValueError unless `frame_skip` is a whole number of ticks, of up to a second."""
    if frame_skip not in range(1, TICK_RATE + 1):
        raise ValueError(f"frame_skip must be a whole number from 1 to 120, not {frame_skip!r}")
