"""Playing alone against the ball machine: a challenge, or free practice."""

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

    def play(self, match: Match, mode: Mode) -> None:
        """Begin afresh, with this machine."""
        player = self.context.person("left", alone=True)
        self.begin(Session(match, player, Still(), mode))

    def step(self) -> tuple[View, list[Event]]:
        was_over = self.session.over
        shown = super().step()
        if self.session.over and not was_over:
            self.save_result()
        return shown

    def save_result(self) -> None:
        """Put what has been earned in the records. It is called once, when the machine stops."""

    def when_applied(self, key: str) -> str:
        return "outside practice" if key in RULE_KEYS else ""


class Practice(Solo):
    """A drill or a room. As a `lesson`, a drill is short and repeats a ball until it is done."""

    mode: DrillMachine | RoomMachine

    def __init__(self, context: Context, name: str, *, lesson: bool = False) -> None:
        super().__init__(context)
        self.is_lesson = lesson
        self.open(name)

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
        self.failures = 0
        self._start()

    def restart(self) -> None:
        if self.mode.was_tried and not self.session.over:  # a finished try has been counted
            self.failures += 1
        self._start()

    def reload_content(self) -> None:
        self.held.reload()
        self._start()  # which is no failure of the player's

    def save_result(self) -> None:
        name = self.challenge.full_name
        machine = self.mode
        if machine.medal != "gold":
            self.failures += 1

        def add(book: Book) -> None:
            if machine.medal:
                book.add_medal(name, machine.medal)
            if isinstance(machine, DrillMachine) and machine.tests_aim:
                book.add_accuracy("aim", machine.accuracy)

        self.context.records.change(add, self.badges)

    def _start(self) -> None:
        challenge = self.held.get(Challenge, self._name)
        self.challenge = challenge
        claim(self.context.records, challenge)
        if isinstance(challenge, Drill):
            self.mode = DrillMachine(challenge, lesson=self.is_lesson)
        elif isinstance(challenge, Room):
            self.mode = RoomMachine(challenge)
        self.play(match_for(challenge), self.mode)


class FreePractice(Solo):
    """Endless targets, under the player's own tuning."""

    sets_records = False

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

    def when_applied(self, key: str) -> str:
        return ""
