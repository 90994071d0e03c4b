"""An activity is one way of playing: a match, a drill, a rally, a take-over or a network game.

It owns its session, its badges, its recording, its restart and its outcome, and needs no window.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError

from pong.content.cast import Rival
from pong.content.held import HeldContent
from pong.content.listing import Listing
from pong.content.reading import KINDS
from pong.court import SIDES, Side
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.physics.rule import Rule
from pong.physics.world import TICK_RATE
from pong.play.badges import SLOWED, SPOT_SHOWN
from pong.play.choices import Choices
from pong.play.old_records import claim_for_installed_content
from pong.play.series import Series
from pong.players.bot import Bot
from pong.players.player import Player, Still
from pong.players.roster import rival_of
from pong.replay.saver import ReplaySaver
from pong.session.session import Session
from pong.settings.faults import SettingsError, explain
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, SCHEMA, Settings
from pong.settings.store import SettingsStore
from pong.settings.values import Values, value_of
from pong.storage.records import Records
from pong.storage.stored import print_warning

COUNT_IN_SECONDS = 1.2  # before play goes on with a ball in flight


class PersonMaker(Protocol):
    """Makes the player for a person at this machine. One who plays `alone` has every device."""

    def __call__(self, side: Side, alone: bool) -> Player: ...


def _nobody(side: Side, alone: bool) -> Player:
    return Still()


class Context:
    """What all activities share: the settings, the records, and the people who are playing."""

    def __init__(
        self,
        store: SettingsStore,
        person: PersonMaker = _nobody,
        warn: Callable[[str], object] = print_warning,
    ) -> None:
        self.store = store
        self.person = person
        self.warn = warn
        self.records = Records(warn=warn)
        claim_for_installed_content(self.records)
        self.choices = Choices(warn)
        self.replays = ReplaySaver(warn)
        self.listing = Listing()
        self.rule: Rule | None = None  # a user's own, from the command line

    @property
    def settings(self) -> Settings:
        return self.store.current

    def refresh(self) -> bool:
        """Take up what other copies of the game have saved, and return whether there was any.

        A save that has failed is tried again.
        """
        self.replays.retry()
        records_changed = self.records.file.refresh()
        choices_changed = self.choices.file.refresh()
        return records_changed or choices_changed

    def playable(self, changes: Values | None = None, held: HeldContent | None = None) -> Settings:
        """Return the settings with a match's own choices laid over them.

        Whatever can't be played is left out, with a warning. `held` keeps the content.
        """
        changes = changes or {}
        held = held or HeldContent(self.warn)
        settings = self.settings
        try:
            if rules := {key: changes[key] for key in changes if key not in CONTENT_KEYS}:
                settings = settings.replace(rules)
        except ValidationError as error:
            self.warn(f"The choices don't fit your settings: {explain(error)}")
        for key, kind in CONTENT_KEYS.items():
            name = str(changes.get(key, value_of(settings, key)))
            try:
                held.get(KINDS[kind], name)
            except SettingsError as error:
                self.warn(f"{error}\nIt is left out of the game.")
                name = SCHEMA[key].default
            settings = _with_name(settings, key, name)
        return settings

    @property
    def game_speed(self) -> float:
        """How fast the player wants the game to run, where 1 is the usual pace."""
        return self.settings.accessibility.game_speed / 100


def _with_name(settings: Settings, key: str, name: str) -> Settings:
    """Set one key to the name of some content. `replace` would refuse one whose file has gone."""
    if value_of(settings, key) == name:
        return settings
    setting = SCHEMA[key]
    table = getattr(settings, setting.section).model_copy(update={setting.name: name})
    return settings.model_copy(update={setting.section: table})


class Activity:
    """One way of playing.

    Call `tick` 120 times a second, times its `speed`, until it is `finished`.
    What is earned is saved in that tick. Call `checkpoint` whenever play is interrupted.
    """

    names: tuple[str, str] | None = None  # on the scoreboard; with none, there is no scoreboard
    standing: Series | None = None  # the tally under the score
    sides: tuple[Side, ...] = SIDES  # whose paddles take part
    teaches = False  # whether each shot's angle and scale are shown
    sets_records = False
    keeps_own_time = True  # whether it can be slowed, or stepped tick by tick
    last_look_ticks = TICK_RATE * 3 // 4  # at the court, from the end of play to the outcome
    # By key, when a change takes effect, for each setting that doesn't do so at once.
    delays: Mapping[str, str] = dict.fromkeys(RULE_KEYS, "from the next match")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.shows_maths = False
        self.held = HeldContent(context.warn)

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
        """The rivals in this match, by side. A level or a bot is not one, as it has no face."""
        rivals = {}
        for side, player in zip(SIDES, self.session.players, strict=True):
            if rival := rival_of(player):
                rivals[side] = rival
        return rivals

    @property
    def speed(self) -> float:
        """How fast it runs, where 1 is real time."""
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
        if self.session.over:
            self._ticks_since_end += 1
        return view, events

    def step(self) -> tuple[View, list[Event]]:
        """Do the work of one tick. `tick` adds the badges and the timing around it."""
        events = self.session.step()
        return self.session.view, events

    def end_frame(self, *, paused: bool) -> None:
        """Called after every frame, even while a menu lies over the court."""

    def restart(self) -> None:
        """Start again, or start the next game if this one is over."""
        raise NotImplementedError

    def checkpoint(self) -> None:
        """Save what is under way. Play may go on, and a second call counts nothing twice."""

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        """List the user's files that are in play, each with a function that reloads it.

        That function raises a ValueError if the file has a fault.
        """
        bots = [player for player in self.session.players if isinstance(player, Bot)]
        code = [(path, bot.load) for bot in bots for path in bot.files]
        return [*code, *((path, self.reload_content) for path in self.held.paths)]

    def reload_content(self) -> None:
        """Start again with the content files as they now are. At a fault, nothing changes.

        Play can't simply go on, since a replay holds only one arena and one pair of paddles.
        """
        self.held.reload()
        if not self.session.over:
            self.restart()

    def follow_settings(self) -> None:
        """Take up the settings, which have just changed."""
