"""Matches with no window, and what a series of them shows."""

import math
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import chdir, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pong.blame import UserCodeError
from pong.court import SIDES, Side
from pong.match.dice import Dice
from pong.match.events import Returned
from pong.match.match import Match
from pong.match.view import View
from pong.physics.maths import atan2
from pong.physics.world import TICK
from pong.players.bot import Bot
from pong.players.player import Player
from pong.players.roster import equipped
from pong.players.user_code import Source
from pong.players.watchdog import NOBODY, RULE, TOO_LONG, Stuck, interrupting_after
from pong.replay.file import save_new
from pong.replay.recorder import Recorder
from pong.session.session import Session, Watcher
from pong.session.statistics import Statistics
from pong.settings.schema import Settings
from pong.study.pool import Death, Limits, in_parallel

# The stall guard bounds the time between returns, so these two bound a match.
_MOST_RETURNS = 300  # with no goal, when there is no overtime to end the point
_MOST_EXTRA_POINTS = 100  # beyond the target, when neither side can get two ahead


_KILLED = "a process that was playing matches crashed or was killed"
Entrant = Callable[[Side, int], Player]  # makes a player from its side and a seed


class Fault(NamedTuple):
    """How a user's code failed."""

    turn: int  # whose it was, as the watchdog numbers them
    reason: str  # one line, with the file
    tick: int
    timed_out: bool = False
    traceback: str = ""
    view: View | None = None  # as the bot saw it


class Outcome(NamedTuple):
    winner: Side | None  # None if it could not be decided
    seconds: float
    statistics: Statistics
    seed: int
    score: tuple[int, int]
    angles: list[float]  # of each return, as it left the paddle; degrees above level
    speeds: list[float]
    faults: tuple[Fault, ...] = ()  # which ended it early
    thinking: tuple[float, float] = (0.0, 0.0)  # the seconds that each side's bot took
    unsaved: OSError | None = None  # why its replay was not saved


def play(match: Match, left: Player, right: Player, watchers: Iterable[Watcher] = ()) -> Outcome:
    session = Session(match, left, right, watchers=watchers)
    statistics, most_points = session.statistics, match.rules.points_to_win + _MOST_EXTRA_POINTS
    most_returns = math.inf if match.rules.overtime_seconds else _MOST_RETURNS
    shots, faults = [], []
    try:
        while match.winner is None:
            if events := session.step():
                shots += [event.velocity for event in events if isinstance(event, Returned)]
                if statistics.returns_since_goal >= most_returns or max(match.score) >= most_points:
                    break
    except UserCodeError as error:
        faults.append(_fault(error, match))
    angles, speeds = [atan2(-y, abs(x)) for x, y in shots], [shot.length for shot in shots]
    thinking = getattr(left, "seconds", 0.0), getattr(right, "seconds", 0.0)
    figures = match.tick * TICK, statistics, match.seed, match.score, angles, speeds
    return Outcome(match.winner, *figures, tuple(faults), thinking)


def _fault(error: UserCodeError, match: Match) -> Fault:
    turn, cause = getattr(error, "turn", RULE), error.__cause__
    view = match.view().mirrored() if turn == 1 else match.view()
    trace = ""
    if cause and cause.__traceback__:  # from the user's own first frame
        trace = "".join(traceback.format_exception(type(cause), cause, cause.__traceback__.tb_next))
    seen = view._replace(rules=replace(view.rules, rule=None))  # a rule can't leave its process
    return Fault(turn, str(error), match.tick, isinstance(cause, Stuck), trace, seen)


class Fixture(NamedTuple):
    """A match to be played, in a form that can be sent to another process."""

    settings: Settings
    left: Entrant
    right: Entrant
    seed: int  # for the match, both players and the rule
    rule: Source | None = None
    replay: Path | None = None  # where to save it, if that name is free
    names: tuple[str, str] = SIDES  # of the players
    number: int = 0  # its place in the schedule

    def play(self) -> Outcome:
        # Loaded afresh, so that code with a memory plays alike in whichever process.
        left, right = self.left("left", self.seed), self.right("right", self.seed)
        rule = self.rule and self.rule.load(self.seed)
        match = Match(equipped(self.settings, left, right), self.seed, rule=rule)
        faults = []
        for bot in (each for each in (left, right) if isinstance(each, Bot)):
            try:
                with chdir("."):  # or one bot could move the other's file out of reach
                    bot.load()
            except UserCodeError as error:
                faults.append(_fault(error, match)._replace(view=None))
        if faults:
            return self.unplayed(*faults)
        recorders = [Recorder(match, self.names)] if self.replay else []
        with chdir("."):
            outcome = play(match, left, right, recorders)
        if self.replay and match.tick:
            try:
                save_new(recorders[0].replay(), self.replay)
            except OSError as error:
                return outcome._replace(unsaved=error)
        return outcome

    def unplayed(self, *faults: Fault) -> Outcome:
        return Outcome(None, 0.0, Statistics(), self.seed, (0, 0), [], [], faults)

    def after_death(self, death: Death) -> Outcome:
        """Whose fault it was that the process which was playing it ended."""
        if death.turn == NOBODY:
            return self.unplayed(Fault(NOBODY, _KILLED, death.tick))
        bots = [self.left("left", 0), self.right("right", 0)]
        source = self.rule if death.turn == RULE else getattr(bots[death.turn], "source", None)
        what = TOO_LONG if death.timed_out else f"it ended its process, with status {death.status}"
        reason = str(source.fault(what, line=death.line)) if source else what
        return self.unplayed(Fault(death.turn, reason, death.tick, death.timed_out))


def play_fixtures(
    fixtures: Iterable[Fixture], workers: int, limits: Limits, *, apart: bool = False
) -> Generator[tuple[Fixture, Outcome], None, None]:
    """Outcomes as they come in. One worker is this process, unless the play must be `apart`."""
    if workers <= 1 and not apart:
        with interrupting_after(limits.seconds):
            yield from ((fixture, fixture.play()) for fixture in fixtures)
        return
    with closing(in_parallel(Fixture.play, fixtures, workers, limits)) as results:
        for fixture, result in results:
            yield fixture, fixture.after_death(result) if isinstance(result, Death) else result


def match_seeds(seed: int, matches: int) -> Iterator[int]:
    """A longer series begins with the same matches as a shorter one."""
    dice = Dice(seed, "series")
    return (dice.bits() >> 32 for _ in range(matches))


def play_series(
    settings: Settings, left: Entrant, right: Entrant, matches: int, seed: int
) -> Iterator[Outcome]:
    return (Fixture(settings, left, right, own).play() for own in match_seeds(seed, matches))


@dataclass
class Batch:
    outcomes: list[Outcome] = field(default_factory=list)

    def wins(self, side: Side | None) -> int:
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def rallies(self) -> list[int]:
        return [rally for outcome in self.outcomes for rally in outcome.statistics.rallies]

    @property
    def longest_rally(self) -> int | None:
        """Of returns with no goal between them, whether or not one came in the end."""
        unended = [outcome.statistics.returns_since_goal for outcome in self.outcomes]
        return max(self.rallies + unended, default=None)

    @property
    def median_rally(self) -> float | None:
        return median(self.rallies) if self.rallies else None

    @property
    def median_match_seconds(self) -> float | None:
        finished = [outcome.seconds for outcome in self.outcomes if outcome.winner]
        return median(finished) if finished else None

    def contacts(self, side: Side) -> list[int]:
        per_match = (outcome.statistics.contacts[side] for outcome in self.outcomes)
        return [sum(counts) for counts in zip(*per_match, strict=True)]


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins, which holds up near 0 and 1.

    >>> [round(bound, 3) for bound in confidence_interval(50, 100)]
    [0.404, 0.596]
    """
    z_squared = 1.96**2
    centre = (wins + z_squared / 2) / (games + z_squared)
    variance = wins * (games - wins) / games if games else 0
    spread = math.sqrt(z_squared * (variance + z_squared / 4)) / (games + z_squared)
    return max(0.0, centre - spread), min(1.0, centre + spread)
