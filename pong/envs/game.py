"""What both environments share: the options, a session that steps by actions, and its picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pong.court import INDEX, Side
from pong.envs.players import FRAME_SKIP, Agent, check_frame_skip, require_no_memory
from pong.match.events import Event, PickedUp, Returned, Scored
from pong.match.match import Match
from pong.physics.rule import Rule
from pong.physics.world import TICK_RATE
from pong.players.player import Player
from pong.players.roster import equipped
from pong.replay.painter import paint
from pong.session.session import Session
from pong.settings.schema import Settings

if TYPE_CHECKING:
    from pong.ui.host.spectator import Spectator

METADATA = {"render_modes": ["human", "rgb_array"], "render_fps": TICK_RATE / FRAME_SKIP}
_PICTURE_SIZE = (640, 360)


class EnvMatch:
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
        rule: Rule | None = None,
    ) -> None:
        if not (settings is None or isinstance(settings, (Settings, Mapping))):
            raise TypeError(f"settings must be a Settings or a dict of changes, not {settings!r}")
        check_frame_skip(frame_skip)
        if not (rule is None or callable(rule)):
            raise TypeError(
                f"rule must be a function from a Hit to an angle and a scale, not {rule!r}"
            )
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
        self._rule, self._events = rule, list[Event]()  # those of the last step

    def start(self, seed: int, right: Player) -> None:
        match = Match(equipped(self.settings, None, right), seed, rule=self._rule)
        self.session = Session(match, self.agents[0], right)
        self._events = []

    def step(self) -> tuple[float, bool, bool]:
        """The left's goals less the right's; whether the match is won; whether time is up."""
        if self.render_mode == "human" and not self.session.watchers:
            self._show()
        match, step = self.session.match, self.session.step
        left, right = match.score
        self._events = []
        for _ in self._ticks:
            self._events += step()
        gain, won = match.score[0] - left - match.score[1] + right, match.winner is not None
        return float(gain), won, not won and match.tick >= self._last_tick

    def info(self, side: Side) -> dict[str, Any]:
        """The score, and what happened in the last step, as one side sees it."""
        score, mine = self.session.match.score, INDEX[side]
        info: dict[str, Any] = {"score": score[mine], "rival_score": score[1 - mine]}
        info |= {"returns": (), "rival_returns": (), "pickups": (), "misses": ()}
        for event in self._events:
            if isinstance(event, Returned):
                info["returns" if event.side == side else "rival_returns"] += (event.shot.offset,)
            elif isinstance(event, PickedUp) and event.side == side:
                info["pickups"] += (event.kind,)
            elif isinstance(event, Scored) and event.side != side and event.miss:
                info["misses"] += (event.miss.gap,)
        return info

    def __getstate__(self) -> dict[str, Any]:
        if self._spectator:
            raise TypeError("an environment can't be copied while its window is open")
        if self._rule:
            require_no_memory(self._rule)
        return self.__dict__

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
