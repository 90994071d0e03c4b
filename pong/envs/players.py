"""Between an agent's actions, a function's answers and the moves of a match."""

import dis
import inspect
import math
from collections.abc import Callable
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
    """A player that repeats the latest action for all the ticks of a step."""

    def __init__(self, ticks: int, continuous: bool) -> None:
        self._ticks, self._continuous, self._steps = ticks, continuous, 0
        self.observation_space = spaces.Box(-1, 1, (SIZE,), np.float32)
        self.action_space: spaces.Space[Any] = (
            spaces.Box(-1, 1, (1,), np.float32) if continuous else spaces.Discrete(3)
        )

    def act(self, action: Any) -> None:
        try:
            number = action.item() if isinstance(action, np.ndarray) else action
            if self._continuous:
                self._steps = in_steps(number[0] if isinstance(number, (list, tuple)) else number)
            else:
                self._steps = _DISCRETE_STEPS[number]
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"the action {action!r} is not in {self.action_space}") from None

    def move(self, view: View, /) -> float:
        return self._steps / MOVE_STEPS

    def next_moves(self, view: View, /) -> list[int]:
        return [self._steps] * self._ticks


class PolicyBot:
    """A policy as a bot: it looks as often as it did in training, and holds its action between."""

    def __init__(
        self,
        policy: Callable[[Observation], Any],
        frame_skip: int = FRAME_SKIP,
        continuous: bool = False,
    ) -> None:
        check_frame_skip(frame_skip)
        self._policy, self._frame_skip = policy, frame_skip
        self._agent, self._last_tick = Agent(frame_skip, continuous), -2

    def __call__(self, view: View) -> float:
        if view.tick % self._frame_skip == 0 or view.tick != self._last_tick + 1:
            self._agent.act(self._policy(observe(view)))
        self._last_tick = view.tick
        return self._agent.move(view)


class FunctionOpponent:
    """A function `move(view)` that plays on the right, and like any bot sees itself on the left."""

    def __init__(self, move: Callable[[View], Any]) -> None:
        self._move = move

    def move(self, view: View, /) -> float:
        answer = self._move(view.mirrored())
        if problem := check_move(answer):
            raise ValueError(f"the opponent: {problem}")
        return float(answer)

    def __getstate__(self) -> dict[str, Any]:
        require_no_memory(self._move)
        return self.__dict__


def require_no_memory(function: object) -> None:
    """A copy shares a plain function with the original, and with it all that the function keeps."""
    if not inspect.isfunction(function):
        return  # an object is copied
    used, opcodes = inspect.getclosurevars(function), dis.get_instructions(function)
    kept = [*used.nonlocals.values(), *used.globals.values(), *(function.__defaults__ or ())]
    if any(each.opname in ("STORE_GLOBAL", "STORE_DEREF") for each in opcodes) or not all(
        isinstance(value, int | float | str | tuple) or value is None or value is math
        for value in kept
    ):
        raise TypeError(
            f"the environment can't be copied, as both would share the variables of "
            f"{function.__name__}; give an object with a __call__ method instead"
        )


def check_frame_skip(frame_skip: int) -> None:
    if frame_skip not in range(1, TICK_RATE + 1):
        raise ValueError(f"frame_skip must be a whole number from 1 to 120, not {frame_skip!r}")
