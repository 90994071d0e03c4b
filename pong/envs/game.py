"""What both environments share: the options, a session that steps by actions, and its picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pong.envs.observation import SIZE
from pong.match.court import MOVE_STEPS
from pong.match.match import Match
from pong.match.view import View
from pong.physics.world import TICK_RATE
from pong.players.player import Player
from pong.replay.painter import paint
from pong.session.session import Session, in_steps
from pong.settings.schema import Settings

if TYPE_CHECKING:
    from pong.ui.host.spectator import Spectator

FRAME_SKIP = 2  # ticks: one action for each frame at 60 frames a second
METADATA = {"render_modes": ["human", "rgb_array"], "render_fps": TICK_RATE / FRAME_SKIP}
_PICTURE_SIZE = (640, 360)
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


class Game:
    session: Session  # from the first `start`

    def __init__(
        self,
        names: tuple[str, str],
        *,
        settings: Settings | Mapping[str, object] | None = None,
        continuous: bool = False,
        frame_skip: int = FRAME_SKIP,
        max_seconds: float = 600,
        render_mode: str | None = None,
    ) -> None:
        if not (settings is None or isinstance(settings, (Settings, Mapping))):
            raise TypeError(f"settings must be a Settings or a dict of changes, not {settings!r}")
        if frame_skip not in range(1, TICK_RATE + 1):
            raise ValueError(f"frame_skip must be a whole number from 1 to 120, not {frame_skip!r}")
        if not max_seconds > 0:
            raise ValueError(f"max_seconds must be more than 0, not {max_seconds!r}")
        if render_mode not in (None, "human", "rgb_array"):
            raise ValueError(f"render_mode must be human or rgb_array, not {render_mode!r}")
        if not isinstance(settings, Settings):
            settings = Settings().replace(settings or {})
        self.settings, self.render_mode, self._names = settings, render_mode, names
        self.metadata = METADATA | {"render_fps": TICK_RATE / frame_skip}
        self.agents = (Agent(frame_skip, continuous), Agent(frame_skip, continuous))
        self._ticks, self._last_tick = range(frame_skip), max_seconds * TICK_RATE
        self._spectator: Spectator | None = None

    def start(self, seed: int, right: Player) -> None:
        self.session = Session(Match(self.settings, seed), self.agents[0], right)

    def step(self) -> tuple[float, bool, bool]:
        """The left's goals less the right's; whether the match is won; whether time is up."""
        if self.render_mode == "human" and not self.session.watchers:
            self._show()
        match, step = self.session.match, self.session.step
        left, right = match.score
        for _ in self._ticks:
            step()
        gain, won = match.score[0] - left - match.score[1] + right, match.winner is not None
        return float(gain), won, not won and match.tick >= self._last_tick

    def render(self) -> NDArray[np.uint8] | None:
        """With `human`, there is nothing to do: every step draws itself."""
        if self.render_mode == "rgb_array":
            return np.array(paint(self.session.view, _PICTURE_SIZE))
        return None

    def close(self) -> None:
        if self._spectator:
            self._spectator.close()
            self._spectator = None

    def _show(self) -> None:
        """At a first step and not at a reset, so that Gymnasium's checker needs no display."""
        try:
            from pong.ui.host.spectator import Spectator

            self._spectator = self._spectator or Spectator()
        except Exception as error:
            raise RuntimeError("render_mode='human' can't open a window; try rgb_array") from error
        self._spectator.begin(self.session.view, self._names)
        self.session.watchers.append(self._spectator)


def info_of(view: View) -> dict[str, Any]:
    return {"score": view.score[0], "rival_score": view.score[1]}
