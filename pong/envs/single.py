"""Gymnasium's environment: the agent plays on the left, against a level, a bot or a function."""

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
    metadata = METADATA

    def __init__(
        self, opponent: str | os.PathLike[str] | Callable[[View], Any] = "normal", **options: Any
    ) -> None:
        self._opponent: str | FunctionOpponent
        if callable(opponent):
            self._opponent, label = FunctionOpponent(opponent), "opponent"
        else:
            self._opponent = parse_player(os.fspath(opponent), human=False)
            label = label_of_player(self._opponent)
        self._match = game = EnvMatch(("agent", label), **options)
        self._agent = agent = game.agents[0]
        self.observation_space, self.action_space = agent.observation_space, agent.action_space
        self.metadata, self.render_mode = game.metadata, game.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        own = int(self.np_random.integers(2**32))
        rival = self._opponent
        self._match.start(
            own, make_player(rival, "right", own) if isinstance(rival, str) else rival
        )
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
