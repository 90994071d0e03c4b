"""This is the environment for Gymnasium, in which one agent plays."""

import os
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Self

import gymnasium

from pong.envs.game import METADATA, EnvMatch
from pong.envs.observation import Observation, observe
from pong.envs.players import FunctionOpponent
from pong.match.view import View
from pong.players.roster import label_of_player, make_player, parse_player


class ContactPong(gymnasium.Env[Observation, Any]):
    """The agent plays a match on the left, against a level, a rival, a bot or a function."""

    metadata = METADATA

    def __init__(
        self, opponent: str | os.PathLike[str] | Callable[[View], Any] = "normal", **options: Any
    ) -> None:
        self._opponent: str | FunctionOpponent  # from a name, each match makes a new player
        if callable(opponent):
            self._opponent = FunctionOpponent(opponent)
            label = "opponent"
        else:
            self._opponent = parse_player(os.fspath(opponent), human=False)
            label = label_of_player(self._opponent)
        self._match = EnvMatch(
            names=("agent", label), **options
        )  # it checks the options, and plays
        self._agent = self._match.left_agent
        self.observation_space = self._agent.observation_space
        self.action_space = self._agent.action_space
        self.metadata = self._match.metadata
        self.render_mode = self._match.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a match, and return the first observation and info.

        `options` are changes to the settings for this match alone, such as `{"arena": "gates"}`.
        """
        super().reset(seed=seed)
        match_seed = int(self.np_random.integers(2**32))
        if isinstance(self._opponent, str):  # a name, from which each match makes a fresh player
            opponent = make_player(self._opponent, "right", match_seed)
        else:
            opponent = self._opponent
        self._match.start(match_seed, opponent, options)
        return observe(self._match.session.view), self._match.info("left")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._agent.act(action)
        reward, terminated, truncated = self._match.step()
        observation = observe(self._match.session.view)
        return observation, reward, terminated, truncated, self._match.info("left")

    def __copy__(self) -> Self:
        return deepcopy(self)  # a shallow one would step the original

    def render(self) -> Any:
        return self._match.render()

    def close(self) -> None:
        self._match.close()
