"""Playing against the ball machine: a challenge, free practice, or Survival."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from pong.content.cast import PaddleFile
from pong.content.challenges import Challenge
from pong.content.reading import beside, every, is_ours, load_content, path_of_file, read_content
from pong.content.setup import with_standard_paddles
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.play.activity import Activity, Context
from pong.play.badges import CHANGED_RULES
from pong.play.machine import PLAIN_RALLY, BallMachine, SurvivalMachine, endless_feeds, match_for
from pong.play.room import Room
from pong.players.player import Still
from pong.session.session import Mode, Session
from pong.settings.schema import RULE_KEYS, Settings
from pong.storage.book import Book, Medal
from pong.storage.content_files import shipped

FAILURES_BEFORE_HINT = 3
SURVIVAL = "survival"  # in the records


class _Solo(Activity):
    sides = ("left",)
    teaches = sets_records = True
    last_look_ticks = 0  # the machine has already paused on the last ball

    def play(self, match: Match, mode: Mode) -> None:
        self.begin(Session(match, self.context.person("left", True), Still(), mode))

    def step(self) -> tuple[View, list[Event]]:
        was_over = self.session.over
        shown = super().step()
        if self.session.over and not was_over:
            self.save_result()
        return shown

    def save_result(self) -> None:
        pass

    def when_applied(self, key: str) -> str:
        return "outside practice" if key in RULE_KEYS else ""


class Practice(_Solo):
    """A drill or a room. As a `lesson`, a drill is short and repeats a ball until it is done."""

    def __init__(self, context: Context, name: str, *, lesson: bool = False) -> None:
        super().__init__(context)
        self.is_lesson = lesson
        self.open(name)

    @property
    def count(self) -> int:
        """A drill's hits, or the balls that a room took."""
        return self.mode.balls_used if isinstance(self.mode, Room) else self.mode.hits

    @property
    def medal(self) -> Medal | None:
        if isinstance(self.mode, Room):
            return self.challenge.medal(self.count) if self.mode.solved else None
        return None if self.is_lesson else self.challenge.medal(self.count)

    @property
    def hint(self) -> str:
        return self.challenge.hint if self.failures >= FAILURES_BEFORE_HINT else ""

    @property
    def following(self) -> Challenge | None:
        pairs = pairwise(every(Challenge))
        return next((later for this, later in pairs if this.name == self.challenge.name), None)

    def open(self, name: str) -> None:
        self._path, self.failures = path_of_file(Challenge, name), 0
        self._load()

    def restart(self) -> None:
        tried = self.count if isinstance(self.mode, Room) else len(self.mode.attempts) > 1
        self.failures += bool(tried) and not self.session.over  # or it has been counted
        self._start()

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        return [(self._path, self._load)]

    def save_result(self) -> None:
        challenge, medal, mode = self.challenge, self.medal, self.mode
        self.failures += medal != "gold"

        def add(book: Book) -> None:
            if medal:
                book.add_medal(challenge.name, medal)
            if isinstance(mode, BallMachine) and not all(
                feed.target.asks_nothing for feed in challenge.feed
            ):
                book.add_accuracy("aim", mode.accuracy)

        self.context.records.change(add, self.badges)

    def _load(self) -> None:
        challenge = read_content(self._path, Challenge)
        self._paddle = load_content(PaddleFile, beside(self._path, challenge.paddle))
        self.challenge = challenge
        self._start()

    def _start(self) -> None:
        challenge = self.challenge
        feeds = challenge.feed if self.is_lesson else challenge.feeds
        self.mode = Room(challenge) if challenge.par else BallMachine(feeds, insists=self.is_lesson)
        self.play(match_for(challenge, self._paddle), self.mode)
        if challenge.name in shipped("challenge") and not is_ours(challenge):
            self.badges.add(CHANGED_RULES)  # an edited copy


class FreePractice(_Solo):
    """Endless targets, under the player's own tuning."""

    sets_records = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.restart()

    def restart(self) -> None:
        settings = with_standard_paddles(
            self.context.playable(PLAIN_RALLY | {"match.arena": "open"})
        )
        match = Match(settings, rule=self.context.rule, scoring=False, serving=False)
        self.mode = BallMachine(endless_feeds(match))
        self.play(match, self.mode)

    def follow_settings(self) -> None:
        self.session.retune(self.context.settings.deflection)

    def when_applied(self, key: str) -> str:
        return ""


class Survival(_Solo):
    def __init__(self, context: Context, seed: int | None = None) -> None:
        super().__init__(context)
        self._saved = False
        self._start(seed)

    def restart(self) -> None:
        self.close()
        self._start(None)

    def close(self) -> None:
        if not self.session.over:
            self.save_result()  # a run that is left still counts

    def save_result(self) -> None:
        if (score := self.mode.score) and not self._saved:
            self._saved = True
            self.context.records.change(lambda book: book.add_score(SURVIVAL, score), self.badges)

    def _start(self, seed: int | None) -> None:
        match = Match(Settings().replace(PLAIN_RALLY), seed, scoring=False, serving=False)
        self.mode, self._saved = SurvivalMachine(endless_feeds(match, hardening=True)), False
        self.play(match, self.mode)
