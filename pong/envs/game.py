"""Both environments share this: the options, a session that steps by actions, and its picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pong.court import INDEX, OTHER, Side
from pong.envs.players import FRAME_SKIP, Agent, check_frame_skip, require_no_memory
from pong.match.events import Event, PickedUp, Returned, Scored
from pong.match.match import Match
from pong.physics.rule import Rule
from pong.physics.world import TICK_RATE
from pong.players.player import Player
from pong.players.roster import setup_for
from pong.replay.painter import paint
from pong.session.session import Session
from pong.settings.schema import Settings

if TYPE_CHECKING:
    from pong.ui.host.spectator import Spectator

METADATA = {"render_modes": ["human", "rgb_array"], "render_fps": TICK_RATE / FRAME_SKIP}
_PICTURE_SIZE = (640, 360)
_CHECKERS_OPTION = "options"  # PettingZoo's API tests reset with this key, and expect no error


class Outcome(NamedTuple):
    """An outcome is what one step of an environment came to."""

    reward: float  # the points that the left scored, less those that the right scored
    terminated: bool  # someone has won the match
    truncated: bool  # time is up, with no winner


class EnvMatch:
    """This plays an environment's matches, several ticks to a step, and draws them.

    Its keyword arguments are the options of both environments, which docs/bots.md describes.
    """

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
        self.settings = settings
        self.render_mode = render_mode
        self.metadata = METADATA | {"render_fps": TICK_RATE / frame_skip}
        self.left_agent = Agent(frame_skip, continuous)
        self.right_agent = Agent(frame_skip, continuous)  # it plays only in self-play
        self._names = names  # of the left and the right, for the window
        self._ticks_per_step = frame_skip
        self._last_tick = max_seconds * TICK_RATE
        self._rule = rule  # a user's function that makes the shots, if any
        self._spectator: Spectator | None = None  # the window, once it is open
        self._events: list[Event] = []  # those of the last step

    def start(self, seed: int, right: Player, options: Mapping[str, object] | None) -> None:
        """Begin a new match, between the left agent and this player.

        `options` are those of `reset`: changes to the settings, for this match alone. Raises
        ValueError if one is not a setting, or has a bad value.
        """
        settings = self.settings
        if options is not None:
            settings = _with_reset_options(settings, options)
        # The set-up is the arena and the paddles. A rival may bring its own; an agent brings none.
        setup = setup_for(settings, left=None, right=right)
        match = Match(settings, seed, rule=self._rule, setup=setup)
        self.session = Session(match, self.left_agent, right)
        self._events = []

    def step(self) -> Outcome:
        """Play the ticks of one step, with the actions that the agents were last given."""
        window_is_watching = bool(self.session.watchers)
        if self.render_mode == "human" and not window_is_watching:
            self._show_in_window()
        match = self.session.match
        lead_before = _lead_of_left(match)
        self._events = []
        for _ in range(self._ticks_per_step):
            self._events += self.session.step()
        reward = float(_lead_of_left(match) - lead_before)
        terminated = match.winner is not None
        truncated = not terminated and match.tick >= self._last_tick
        return Outcome(reward, terminated, truncated)

    def info(self, side: Side) -> dict[str, Any]:
        """Return the score, and what happened in the last step, as one side sees it.

        Each return is given as its offset on the paddle, from -1 at the bottom to +1 at the top.
        Each miss is the px by which a ball that this side let in passed its paddle.
        """
        score = self.session.match.score
        info: dict[str, Any] = {
            "score": score[INDEX[side]],
            "rival_score": score[INDEX[OTHER[side]]],
            "returns": (),
            "rival_returns": (),
            "pickups": (),
            "misses": (),
        }
        for event in self._events:
            if isinstance(event, Returned):
                key = "returns" if event.side == side else "rival_returns"
                info[key] += (event.shot.offset,)
            elif isinstance(event, PickedUp) and event.side == side:
                info["pickups"] += (event.kind,)
            elif isinstance(event, Scored) and event.side != side and event.miss:
                info["misses"] += (event.miss.gap,)
        return info

    def __getstate__(self) -> dict[str, Any]:
        """Return the state to copy. Raises TypeError if a copy would share it with the original."""
        if self._spectator:
            raise TypeError("an environment can't be copied while its window is open")
        if self._rule:
            require_no_memory(self._rule)  # a user's function is shared, and not copied
        return self.__dict__

    def render(self) -> NDArray[np.uint8] | None:
        """Return a picture in the mode `rgb_array`. In the mode `human`, each step draws itself."""
        if self.render_mode == "rgb_array":
            return np.array(paint(self.session.view, _PICTURE_SIZE))
        return None

    def close(self) -> None:
        if self._spectator:
            self._spectator.close()
            self._spectator = None

    def _show_in_window(self) -> None:
        """Open the window if need be, and let it watch this match.

        This waits for a match's first step, so that Gymnasium's checker can reset with no display.
        """
        try:
            from pong.ui.host.spectator import Spectator

            self._spectator = self._spectator or Spectator()
        except Exception as error:
            raise RuntimeError("render_mode='human' can't open a window; try rgb_array") from error
        self._spectator.begin(self.session.view, self._names)
        self.session.watchers.append(self._spectator)


def _with_reset_options(settings: Settings, options: Mapping[str, object]) -> Settings:
    """Return the settings as the options of `reset` change them."""
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict of changes to the settings, not {options!r}")
    # PettingZoo's own checker passes a key that is no setting.
    changes = {key: value for key, value in options.items() if key != _CHECKERS_OPTION}
    try:
        return settings.replace({str(key): value for key, value in changes.items()})
    except ValueError as error:
        raise ValueError(f"the options of reset are changes to the settings: {error}") from None


def _lead_of_left(match: Match) -> int:
    """Return how many points the left side is ahead."""
    left, right = match.score
    return left - right
