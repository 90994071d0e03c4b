"""This is the environment for PettingZoo, in which two agents play each other."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
from gymnasium import Space
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from pong.envs.game import METADATA, EnvMatch
from pong.envs.observation import Observation, observe

LEFT = "player_0"
RIGHT = "player_1"
AGENTS = (LEFT, RIGHT)


class ParallelPong(ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """Two agents play a match in each episode, and each sees itself on the left."""

    metadata = METADATA | {"name": "contact_pong_v0", "is_parallelizable": True}

    def __init__(self, **options: Any) -> None:
        self._match = EnvMatch(names=AGENTS, **options)  # it checks the options, and plays
        self._players = {LEFT: self._match.left_agent, RIGHT: self._match.right_agent}
        self.np_random = np.random.default_rng()
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []  # empty unless an episode is under way
        self.metadata = self.metadata | self._match.metadata
        self.render_mode = self._match.render_mode
        self.observation_spaces = {name: self.observation_space(name) for name in AGENTS}
        self.action_spaces = {name: self.action_space(name) for name in AGENTS}
        self.state_space = self.observation_spaces[LEFT]  # either side sees the whole court

    def state(self) -> Observation:
        """Return the left agent's observation, which covers the whole court."""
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
        """Begin a match, and return each agent's observation and info.

        `options` are changes to the settings for this match alone, such as `{"arena": "gates"}`.
        """
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        match_seed = int(self.np_random.integers(2**32))
        self._match.start(match_seed, right=self._players[RIGHT], options=options)
        self.agents = list(AGENTS)
        return self._observations(), self._infos()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Any]
    ]:
        """Play one step. Return observations, rewards, terminations, truncations and infos."""
        if not self.agents:  # no episode is under way
            return {}, {}, {}, {}, {}
        for name, player in self._players.items():
            player.act(actions[name])
        reward, terminated, truncated = self._match.step()
        if terminated or truncated:
            self.agents = []
        rewards = {LEFT: reward, RIGHT: 0 - reward}  # a plain minus would give -0.0
        terminations = dict.fromkeys(AGENTS, terminated)
        truncations = dict.fromkeys(AGENTS, truncated)
        return self._observations(), rewards, terminations, truncations, self._infos()

    def render(self) -> Any:
        return self._match.render()

    def close(self) -> None:
        self._match.close()

    def _observations(self) -> dict[str, Observation]:
        view = self._match.session.view
        return {LEFT: observe(view), RIGHT: observe(view.mirrored())}

    def _infos(self) -> dict[str, Any]:
        return {LEFT: self._match.info("left"), RIGHT: self._match.info("right")}
