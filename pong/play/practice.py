"""Playing alone against the ball machine: a challenge, or free practice."""

from collections.abc import Mapping
from itertools import pairwise

from pong.content.challenges import Challenge, Drill, Room
from pong.content.held import HeldContent
from pong.content.setup import STANDARD_PADDLES
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.play.activity import Activity, Context
from pong.play.feeds import endless_feeds
from pong.play.machine import PLAIN_RALLY, BallMachine, DrillMachine, match_for
from pong.play.old_records import claim
from pong.play.room import RoomMachine
from pong.play.shot_paths import ShotPaths
from pong.players.player import Still
from pong.session.session import Mode, Session
from pong.settings.schema import RULE_KEYS
from pong.storage.book import Book

FAILURES_BEFORE_HINT = 3


class Solo(Activity):
    """An activity for one player, on the left, whose balls come from a machine."""

    sides = ("left",)
    teaches = True
    sets_records = True
    last_look_ticks = 0  # the machine has already paused on the last ball
    delays: Mapping[str, str] = dict.fromkeys(RULE_KEYS, "only outside practice")

    def play(self, match: Match, mode: Mode) -> None:
        """Begin afresh, with this machine."""
        player = self.context.person("left", alone=True)
        self.begin(Session(match, player, Still(), mode))


class Practice(Solo):
    """A drill or a room. As a `lesson`, a drill is short and repeats a ball until it is done."""

    mode: DrillMachine | RoomMachine
    last_shot: ShotPaths  # which follows the balls only in a room
    _is_counted: bool  # whether this try is in the records

    def __init__(self, context: Context, name: str, *, lesson: bool = False) -> None:
        super().__init__(context)
        self.is_lesson = lesson
        self.open(name)

    @property
    def failures(self) -> int:
        """How many tries have fallen short since the last gold, on this visit or earlier."""
        return self.context.records.shelf.failures.get(self.challenge.full_name, 0)

    @property
    def hint(self) -> str:
        """The challenge's hint, once the player has failed often enough to be given it."""
        return self.challenge.hint if self.failures >= FAILURES_BEFORE_HINT else ""

    @property
    def following(self) -> Challenge | None:
        """The next challenge in the list, if there is one."""
        for this, later in pairwise(self.context.listing.of(Challenge)):
            if this.full_name == self.challenge.full_name:
                return later
        return None

    def open(self, name: str) -> None:
        """Go on to another challenge. If it can't be had, a SettingsError leaves this one be."""
        held = HeldContent(self.context.warn)
        held.get(Challenge, name)
        self.held = held
        self._name = name
        self._start()

    def restart(self) -> None:
        if self.mode.was_tried and not self._is_counted:
            self.context.records.count_try(self.challenge.full_name, failed=True)
        self._start(is_retry=True)

    def reload_content(self) -> None:
        self.held.reload()
        self._start()  # which is no failure of the player's

    def step(self) -> tuple[View, list[Event]]:
        shown = super().step()
        if self.mode.is_decided and not self._is_counted:
            self._is_counted = True
            self.save_result()
        return shown

    def save_result(self) -> None:
        """Put this try in the records. It is called once, in the tick that decides it."""
        name = self.challenge.full_name
        machine = self.mode

        def add(book: Book) -> None:
            if machine.medal:
                book.add_medal(name, machine.medal)
            if isinstance(machine, DrillMachine) and machine.tests_aim:
                book.add_accuracy("aim", machine.accuracy)

        self.context.records.change(add, self.badges)
        has_passed = self.is_lesson or machine.medal == "gold"
        self.context.records.count_try(name, failed=not has_passed)

    def _start(self, *, is_retry: bool = False) -> None:
        challenge = self.held.get(Challenge, self._name)
        self.challenge = challenge
        self._is_counted = False
        claim(self.context.records, challenge)
        if isinstance(challenge, Drill):
            self.mode = DrillMachine(challenge, lesson=self.is_lesson)
        elif isinstance(challenge, Room):
            self.mode = RoomMachine(challenge, is_retry=is_retry)
        self.play(match_for(challenge), self.mode)
        self.last_shot = ShotPaths(self.last_shot.paths if is_retry else ())
        if isinstance(challenge, Room):
            self.session.watchers.append(self.last_shot)


class FreePractice(Solo):
    """Endless targets, under the player's own tuning."""

    sets_records = False
    delays: Mapping[str, str] = {}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.restart()

    def restart(self) -> None:
        settings = self.context.playable(PLAIN_RALLY | STANDARD_PADDLES | {"match.arena": "open"})
        match = Match(settings, rule=self.context.rule, scoring=False, serving=False)
        self.mode = BallMachine(endless_feeds(match))
        self.play(match, self.mode)

    def follow_settings(self) -> None:
        self.session.retune(self.context.settings.deflection)
