"""PettingZoo's environment: two agents, each of which sees itself on the left."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
from gymnasium import Space
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from pong.envs.game import METADATA, EnvMatch
from pong.envs.observation import Observation, observe

LEFT, RIGHT = AGENTS = ("player_0", "player_1")


class ParallelPong(ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    metadata = METADATA | {"name": "contact_pong_v0", "is_parallelizable": True}

    def __init__(self, **options: Any) -> None:
        self._match = EnvMatch(AGENTS, **options)
        self._players = dict(zip(AGENTS, self._match.agents, strict=True))
        self.np_random = np.random.default_rng()
        self.possible_agents, self.agents = list(AGENTS), list[str]()
        self.metadata = self.metadata | self._match.metadata
        self.render_mode = self._match.render_mode
        self.observation_spaces = {name: self.observation_space(name) for name in AGENTS}
        self.action_spaces = {name: self.action_space(name) for name in AGENTS}
        self.state_space = self.observation_spaces[LEFT]

    def state(self) -> Observation:
        """Each side sees the whole court, so this is what the left sees."""
        return observe(self._match.session.view)

    def __copy__(self) -> Self:
        return deepcopy(self)  # a shallow one would step the original

    def observation_space(self, agent: str) -> Space[Any]:
        return self._players[agent].observation_space

    def action_space(self, agent: str) -> Space[Any]:
        return self._players[agent].action_space

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Any]]:
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        self._match.start(int(self.np_random.integers(2**32)), self._players[RIGHT])
        self.agents = list(AGENTS)
        return self._look()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Any]
    ]:
        if not self.agents:
            return {}, {}, {}, {}, {}
        for name, player in self._players.items():
            player.act(actions[name])
        reward, won, late = self._match.step()
        if won or late:
            self.agents = []
        observations, infos = self._look()
        rewards = {LEFT: reward, RIGHT: 0 - reward}
        return observations, rewards, dict.fromkeys(AGENTS, won), dict.fromkeys(AGENTS, late), infos

    def render(self) -> Any:
        return self._match.render()

    def close(self) -> None:
        self._match.close()

    def _look(self) -> tuple[dict[str, Observation], dict[str, Any]]:
        left = self._match.session.view
        right = left.mirrored()
        observations = {LEFT: observe(left), RIGHT: observe(right)}
        return observations, {LEFT: self._match.info("left"), RIGHT: self._match.info("right")}
