"""Survival: the targets shrink and the balls quicken, until three have been missed."""

from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.play.activity import Context
from pong.play.feeds import endless_feeds
from pong.play.machine import PLAIN_RALLY, Attempt, BallMachine
from pong.play.practice import Solo
from pong.settings.schema import Settings
from pong.storage.records import Score, label_for

SURVIVAL = "survival"  # its name in the records
_POINTS_A_HIT = 10
_TIP = 0.7  # the offset from which a shot counts as one off a tip


def multiplier(attempt: Attempt) -> int:
    """Return what a hit's points are multiplied by. A tip counts double, and so does a bank."""
    times = 1
    if attempt.offset is not None and abs(attempt.offset) >= _TIP:
        times *= 2
    if attempt.walls:
        times *= 2
    return times


class SurvivalMachine(BallMachine):
    """A ball machine that keeps a score, and stops when three balls have missed their targets."""

    LIVES = 3

    @property
    def lives(self) -> int:
        misses = sum(1 for attempt in self.attempts if attempt.hit is False)
        return self.LIVES - misses

    @property
    def score(self) -> int:
        return sum(_POINTS_A_HIT * multiplier(attempt) for attempt in self.attempts if attempt.hit)

    def follow(self, match: Match, events: list[Event]) -> None:
        is_showing_a_result = self._wait > 1
        if self.lives > 0 or is_showing_a_result:
            super().follow(match, events)
        else:
            self.over = True


class Survival(Solo):
    """A run of Survival, which is played by the standard rules."""

    _saved: Score  # this run's entry in the records

    def __init__(self, context: Context, seed: int | None = None) -> None:
        super().__init__(context)
        self._start(seed)

    def restart(self) -> None:
        self._start(seed=None)

    def step(self) -> tuple[View, list[Event]]:
        shown = super().step()
        if self.mode.score > self._saved.points:
            self._save_score()
        return shown

    def _save_score(self) -> None:
        """Put the score in the top ten, in place of this run's earlier one."""
        score = Score(self.mode.score, label_for(self.badges))
        self.context.records.raise_score(SURVIVAL, self._saved, score)
        self._saved = score

    def _start(self, seed: int | None) -> None:
        match = Match(Settings().replace(PLAIN_RALLY), seed, scoring=False, serving=False)
        self.mode = SurvivalMachine(endless_feeds(match, hardening=True))
        self._saved = Score(0, "")
        self.play(match, self.mode)
