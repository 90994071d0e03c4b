"""Playing alone against the ball machine: a challenge, or free practice."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from pong.content.cast import PaddleFile
from pong.content.challenges import Challenge, Drill, Room
from pong.content.reading import beside, every, is_ours, load_content, path_of_file, read_content
from pong.content.setup import with_standard_paddles
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.play.activity import Activity, Context
from pong.play.badges import CHANGED_RULES
from pong.play.feeds import endless_feeds
from pong.play.machine import PLAIN_RALLY, BallMachine, DrillMachine, match_for
from pong.play.room import RoomMachine
from pong.players.player import Still
from pong.session.session import Mode, Session
from pong.settings.schema import RULE_KEYS
from pong.storage.book import Book
from pong.storage.content_files import shipped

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
        for this, later in pairwise(every(Challenge)):
            if this.name == self.challenge.name:
                return later
        return None

    def open(self, name: str) -> None:
        """Go on to another challenge."""
        self._path = path_of_file(Challenge, name)
        self.failures = 0
        self._load()

    def restart(self) -> None:
        if self.mode.was_tried and not self.session.over:  # a finished try has been counted
            self.failures += 1
        self._start()

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        return [(self._path, self._load)]

    def save_result(self) -> None:
        name = self.challenge.name
        machine = self.mode
        if machine.medal != "gold":
            self.failures += 1

        def add(book: Book) -> None:
            if machine.medal:
                book.add_medal(name, machine.medal)
            if isinstance(machine, DrillMachine) and machine.tests_aim:
                book.add_accuracy("aim", machine.accuracy)

        self.context.records.change(add, self.badges)

    def _load(self) -> None:
        challenge = read_content(self._path, Challenge)
        self._paddle = load_content(PaddleFile, beside(self._path, challenge.paddle))
        self.challenge = challenge
        self._start()

    def _start(self) -> None:
        challenge = self.challenge
        if isinstance(challenge, Drill):
            self.mode = DrillMachine(challenge, lesson=self.is_lesson)
        elif isinstance(challenge, Room):
            self.mode = RoomMachine(challenge)
        self.play(match_for(challenge, self._paddle), self.mode)
        if challenge.name in shipped("challenge") and not is_ours(challenge):
            self.badges.add(CHANGED_RULES)  # an edited copy


class FreePractice(Solo):
    """Endless targets, under the player's own tuning."""

    sets_records = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.restart()

    def restart(self) -> None:
        settings = self.context.playable(PLAIN_RALLY | {"match.arena": "open"})
        settings = with_standard_paddles(settings)
        match = Match(settings, rule=self.context.rule, scoring=False, serving=False)
        self.mode = BallMachine(endless_feeds(match))
        self.play(match, self.mode)

    def follow_settings(self) -> None:
        self.session.retune(self.context.settings.deflection)

    def when_applied(self, key: str) -> str:
        return ""
