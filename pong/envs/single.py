"""Gymnasium's environment: the agent plays on the left, against a level or a bot."""

import os
from typing import Any

import gymnasium

from pong.envs.game import METADATA, Game, info_of
from pong.envs.observation import Observation, observe
from pong.players.roster import label_of_player, make_player, parse_player


class ContactPong(gymnasium.Env[Observation, Any]):
    metadata = METADATA

    def __init__(self, opponent: str | os.PathLike[str] = "normal", **options: Any) -> None:
        self._opponent = parse_player(os.fspath(opponent), human=False)
        self._game = game = Game(("agent", label_of_player(self._opponent)), **options)
        self._agent = agent = game.agents[0]
        self.observation_space, self.action_space = agent.observation_space, agent.action_space
        self.metadata, self.render_mode = game.metadata, game.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        own = int(self.np_random.integers(2**32))
        self._game.start(own, make_player(self._opponent, "right", own))
        view = self._game.session.view
        return observe(view), info_of(view)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._agent.act(action)
        reward, terminated, truncated = self._game.step()
        view = self._game.session.view
        return observe(view), reward, terminated, truncated, info_of(view)

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()
