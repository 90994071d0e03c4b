"""An activity is one way of playing: a match, a drill, a rally, a take-over or a network game.

It owns its session, its marks, its recording, its restart and its outcome, and needs no window.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from pong.content.cast import Rival
from pong.content.reading import KINDS, load_content
from pong.court import SIDES, Side
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.physics.rule import Rule
from pong.physics.world import TICK_RATE
from pong.play.badges import SLOWED, SPOT_SHOWN
from pong.play.choices import Choices
from pong.play.series import Series
from pong.players.bot import Bot
from pong.players.computer import Computer
from pong.players.player import Player, Still
from pong.session.session import Session
from pong.settings.faults import SettingsError, explain
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, SCHEMA, Settings
from pong.settings.store import SettingsStore
from pong.settings.values import Values, value_of
from pong.storage.records import Records

COUNT_IN_SECONDS = 1.2  # before play goes on with a ball in flight


class Context:
    """What all activities share: the settings, the records, and the people who are playing."""

    def __init__(
        self,
        store: SettingsStore,
        person: Callable[[Side, bool], Player] = lambda side, alone: Still(),
        warn: Callable[[str], object] = partial(print, file=sys.stderr),  # noqa: B008
    ) -> None:
        """`person` makes the player for a side, who has every device if they play alone."""
        self.store, self.person, self.warn = store, person, warn
        self.records, self.choices = Records(), Choices.load(warn)
        self.rule: Rule | None = None  # a user's own, from the command line

    @property
    def settings(self) -> Settings:
        return self.store.current

    def playable(self, changes: Values | None = None) -> Settings:
        """The settings with a match's own choices over them, less whatever can't be played."""
        settings = self.settings
        try:
            settings = settings.replace(changes) if changes else settings
        except ValidationError as error:
            self.warn(f"The choices don't fit your settings: {explain(error)}")
        for key, kind in CONTENT_KEYS.items():
            try:
                load_content(KINDS[kind], value_of(settings, key))
            except SettingsError as error:
                self.warn(f"{error}\nIt is left out of the game.")
                settings = _with_default(settings, key)
        return settings

    @property
    def game_speed(self) -> float:
        return self.settings.accessibility.game_speed / 100


def _with_default(settings: Settings, key: str) -> Settings:
    """Not by `replace`, which would refuse it if a second file is missing too."""
    section, name = key.split(".")
    table = getattr(settings, section).model_copy(update={name: SCHEMA[key].default})
    return settings.model_copy(update={section: table})


class Activity:
    """Call `tick` 120 times a second, at its `speed`, until it is `finished`. Then `close` it."""

    names: tuple[str, str] | None = None  # on the scoreboard; with none, there is no scoreboard
    standing: Series | None = None  # the tally under the score
    sides: tuple[Side, ...] = SIDES  # whose paddles take part
    teaches = False  # so that it shows degrees and multipliers
    sets_records = False
    keeps_own_time = True  # so that it can be slowed, or stepped tick by tick
    last_look_ticks = TICK_RATE * 3 // 4  # at the court, from the end of play to the outcome

    def __init__(self, context: Context) -> None:
        self.context = context
        self.shows_maths = False

    def begin(self, session: Session) -> None:
        """Play in a new session, as at the start and at each restart."""
        self.session = session
        self.badges: set[str] = set()  # the kinds of help that the player has had
        self._ticks_since_end = 0

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def rivals(self) -> dict[Side, Rival]:
        """Those with a face."""
        players = zip(SIDES, self.session.players, strict=True)
        return {
            side: each.rival for side, each in players if isinstance(each, Computer) and each.rival
        }

    @property
    def speed(self) -> float:
        return self.context.game_speed

    @property
    def waiting(self) -> bool:
        """Whether play is held up by someone at another machine."""
        return False

    @property
    def under_way(self) -> bool:
        """Whether leaving now would throw away play that matters."""
        return False

    @property
    def finished(self) -> bool:
        """Whether it is time to show the outcome."""
        return self._ticks_since_end > self.last_look_ticks

    def tick(self, *, by_hand: bool = False) -> tuple[View, list[Event]]:
        """Play one tick, and give what to show of it. A bot that fails raises a CodeError."""
        if self.keeps_own_time and (by_hand or self.speed < 1):
            self.badges.add(SLOWED)
        view, events = self.step()
        if self.shows_maths and view.balls:
            self.badges.add(SPOT_SHOWN)
        self._ticks_since_end += self.session.over
        return view, events

    def step(self) -> tuple[View, list[Event]]:
        events = self.session.step()
        return self.session.view, events

    def end_frame(self, *, paused: bool) -> None:
        """Called after every frame, even while a menu lies over the court."""

    def restart(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Save whatever should outlast the session."""

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        """The user's files that it plays by, each with what reloads it or raises a ValueError."""
        bots = [player for player in self.session.players if isinstance(player, Bot)]
        return [(path, bot.load) for bot in bots for path in bot.files]

    def follow_settings(self) -> None:
        """The settings have changed."""

    def when_applied(self, key: str) -> str:
        """When a changed setting takes effect here, if not at once."""
        return "from the next match" if key in RULE_KEYS else ""
