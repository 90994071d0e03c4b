"""PettingZoo's environment: two agents, each of which sees itself on the left."""

from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from pong.envs.game import METADATA, Game, info_of
from pong.envs.observation import Observation, observe

LEFT, RIGHT = AGENTS = ("player_0", "player_1")


class ParallelPong(ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    metadata = METADATA | {"name": "contact_pong_v0", "is_parallelizable": True}

    def __init__(self, **options: Any) -> None:
        self._game = Game(AGENTS, **options)
        self._players = dict(zip(AGENTS, self._game.agents, strict=True))
        self._seeds = np.random.default_rng()
        self.possible_agents, self.agents = list(AGENTS), list[str]()
        self.metadata, self.render_mode = (
            self.metadata | self._game.metadata,
            self._game.render_mode,
        )

    def observation_space(self, agent: str) -> Space[Any]:
        return self._players[agent].observation_space

    def action_space(self, agent: str) -> Space[Any]:
        return self._players[agent].action_space

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Any]]:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._game.start(int(self._seeds.integers(2**32)), self._players[RIGHT])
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
        reward, won, late = self._game.step()
        if won or late:
            self.agents = []
        observations, infos = self._look()
        rewards = {LEFT: reward, RIGHT: 0 - reward}
        return observations, rewards, dict.fromkeys(AGENTS, won), dict.fromkeys(AGENTS, late), infos

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()

    def _look(self) -> tuple[dict[str, Observation], dict[str, Any]]:
        left = self._game.session.view
        right = left.mirrored()
        observations = {LEFT: observe(left), RIGHT: observe(right)}
        return observations, {LEFT: info_of(left), RIGHT: info_of(right)}
