"""Matches with no window, and what a batch of them shows.

A "fixture" is a match that is yet to be played. A "fault" is a failure of a user's code, which is a
bot or a deflection "rule". Its "owner" says which: the index of the bot's side, or RULE.
"""

import math
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import chdir, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pong.blame import UserCodeError
from pong.court import INDEX, SIDES, Side
from pong.match.dice import Dice
from pong.match.events import Returned
from pong.match.match import Match
from pong.match.view import View
from pong.physics.maths import atan2
from pong.physics.vector import Vec2
from pong.physics.world import TICK
from pong.players.bot import Bot
from pong.players.player import Player
from pong.players.roster import setup_for
from pong.players.user_code import Source
from pong.players.watchdog import NO_USER_CODE, RULE, TOO_LONG, Stuck, interrupting_stuck_code
from pong.replay.file import save_new
from pong.replay.recorder import Recorder
from pong.session.session import Session, Watcher
from pong.session.statistics import Statistics
from pong.settings.schema import Settings
from pong.study.pool import Death, Limits, in_parallel

# A match that can't be decided is given up at one of these limits. Nothing else can keep it going,
# since the stall guard limits the time between returns.
_MOST_RETURNS = 300  # with no goal, when there is no overtime to end the point
_MOST_EXTRA_POINTS = 100  # beyond the target, when neither side can get two ahead

_KILLED = "a process that was playing matches crashed or was killed"

Entrant = Callable[[Side, int], Player]  # makes a player from its side and a seed


class Fault(NamedTuple):
    """How a user's code failed."""

    owner: int  # whose code it was: the index of a bot's side, RULE or NO_USER_CODE
    reason: str  # one line, with the file
    tick: int
    timed_out: bool = False
    traceback: str = ""
    view: View | None = None  # the match as the bot saw it


class Outcome(NamedTuple):
    """How one match went."""

    winner: Side | None  # None if it could not be decided
    seconds: float  # of game time
    statistics: Statistics
    seed: int
    score: tuple[int, int]
    angles: list[float]  # of each return, as it left the paddle; degrees above level
    speeds: list[float]  # of each return, in px/s
    faults: tuple[Fault, ...] = ()  # which ended it early
    thinking: tuple[float, float] = (0.0, 0.0)  # the seconds that each side's bot took
    unsaved: OSError | None = None  # why its replay was not saved


def play(match: Match, left: Player, right: Player, watchers: Iterable[Watcher] = ()) -> Outcome:
    """Play a match until it is won, can't be decided, or a user's code fails."""
    session = Session(match, left, right, watchers=watchers)
    shots: list[Vec2] = []  # the velocity of each return
    faults = []
    try:
        while match.winner is None:
            events = session.step()
            if events:
                shots += [event.velocity for event in events if isinstance(event, Returned)]
                if _is_endless(match, session.statistics):
                    break
    except UserCodeError as error:
        faults.append(_fault_from(error, match))
    return Outcome(
        winner=match.winner,
        seconds=match.tick * TICK,
        statistics=session.statistics,
        seed=match.seed,
        score=match.score,
        angles=[atan2(-shot.y, abs(shot.x)) for shot in shots],  # degrees above level
        speeds=[shot.length for shot in shots],
        faults=tuple(faults),
        thinking=(_thinking_seconds(left), _thinking_seconds(right)),
    )


def _thinking_seconds(player: Player) -> float:
    """Return the time that a player has spent on its moves. Only a bot counts it."""
    return getattr(player, "seconds", 0.0)


def _is_endless(match: Match, statistics: Statistics) -> bool:
    """Return whether a rally, or the match, has gone on so long that nobody is likely to win it."""
    has_overtime = bool(match.rules.overtime_seconds)  # which ends a long rally by itself
    if not has_overtime and statistics.returns_since_goal >= _MOST_RETURNS:
        return True
    return max(match.score) >= match.rules.points_to_win + _MOST_EXTRA_POINTS


def _fault_from(error: UserCodeError, match: Match) -> Fault:
    """Describe the failure of a user's code, in a form that can be sent to another process."""
    owner = getattr(error, "owner", RULE)  # an error that names none is about the rule
    view = match.view()
    if owner == INDEX["right"]:
        view = view.mirrored()  # every bot sees itself on the left
    sendable_rules = replace(view.rules, rule=None)  # a user's rule can't leave its process
    return Fault(
        owner=owner,
        reason=str(error),
        tick=match.tick,
        timed_out=isinstance(error.__cause__, Stuck),
        traceback=_users_traceback(error.__cause__),
        view=view._replace(rules=sendable_rules),
    )


def _users_traceback(error: BaseException | None) -> str:
    """Return an error's traceback, without the frame of ours that called the user's code."""
    if not error or not error.__traceback__:
        return ""
    users_first_frame = error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, users_first_frame))


def _load_bots(players: Iterable[Player], match: Match) -> list[Fault]:
    """Run the file of each player that is a bot, and return the faults of those that fail."""
    faults = []
    for player in players:
        if not isinstance(player, Bot):
            continue
        try:
            with chdir("."):  # come back, or one bot could put the other's file out of reach
                player.load()
        except UserCodeError as error:
            fault = _fault_from(error, match)
            faults.append(fault._replace(view=None))  # it failed before it saw the match
    return faults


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
        """Play the match in this process, and save its replay if one is wanted."""
        # All is made afresh, so that code with a memory plays alike in whichever process.
        left = self.left("left", self.seed)
        right = self.right("right", self.seed)
        rule = self.rule.load(self.seed) if self.rule else None
        setup = setup_for(self.settings, left, right)  # the paddles and the arena
        match = Match(self.settings, self.seed, rule=rule, setup=setup)
        if faults := _load_bots([left, right], match):
            return self.unplayed(*faults)

        recorders = [Recorder(match, self.names)] if self.replay else []
        with chdir("."):  # come back afterwards, in case a bot changes folder
            outcome = play(match, left, right, recorders)
        if self.replay and match.tick > 0:
            try:
                save_new(recorders[0].replay(), self.replay)
            except OSError as error:
                return outcome._replace(unsaved=error)
        return outcome

    def unplayed(self, *faults: Fault) -> Outcome:
        """Return the outcome of a match that has nothing to show but these faults."""
        return Outcome(
            winner=None,
            seconds=0.0,
            statistics=Statistics(),
            seed=self.seed,
            score=(0, 0),
            angles=[],
            speeds=[],
            faults=faults,
        )

    def after_death(self, death: Death) -> Outcome:
        """Return the outcome of a match whose process died, with a fault that says who did it."""
        if death.owner == NO_USER_CODE:
            return self.unplayed(Fault(NO_USER_CODE, _KILLED, death.tick))
        if death.timed_out:
            reason = TOO_LONG
        else:
            reason = f"it ended its process, with status {death.status}"
        if source := self._source_of(death.owner):
            reason = str(source.fault(reason, line=death.line))
        return self.unplayed(Fault(death.owner, reason, death.tick, death.timed_out))

    def _source_of(self, owner: int) -> Source | None:
        """Return where an owner's code is. The owner is the rule, or the index of a bot's side."""
        if owner == RULE:
            return self.rule
        any_seed = 0  # these players are made only to be asked for their files
        players = [self.left("left", any_seed), self.right("right", any_seed)]
        return getattr(players[owner], "source", None)


def play_fixtures(
    fixtures: Iterable[Fixture], workers: int, limits: Limits, *, apart: bool = False
) -> Generator[tuple[Fixture, Outcome], None, None]:
    """Play the fixtures in `workers` processes, and yield each with its outcome as it finishes.

    With one worker they are played in this process, unless `apart` asks for a separate one.
    """
    if workers <= 1 and not apart:
        with interrupting_stuck_code(after=limits.seconds):
            for fixture in fixtures:
                yield fixture, fixture.play()
        return
    with closing(in_parallel(Fixture.play, fixtures, workers, limits)) as results:
        for fixture, result in results:
            if isinstance(result, Death):
                yield fixture, fixture.after_death(result)
            else:
                yield fixture, result


def match_seeds(seed: int, matches: int) -> Iterator[int]:
    """Yield a 32-bit seed for each match of a batch. A longer batch begins like a shorter one."""
    dice = Dice(seed, "series")  # another name for this stream would change every seed
    for _ in range(matches):
        yield dice.bits() >> 32  # the upper half of 64 bits


def play_batch(
    settings: Settings, left: Entrant, right: Entrant, matches: int, seed: int
) -> Iterator[Outcome]:
    """Play a batch of matches in this process, and yield the outcome of each."""
    for match_seed in match_seeds(seed, matches):
        yield Fixture(settings, left, right, match_seed).play()


@dataclass
class Batch:
    """The outcomes of many matches between the same players, and the figures that they give."""

    outcomes: list[Outcome] = field(default_factory=list)

    def wins(self, side: Side | None) -> int:
        """Count the matches that a side won. With None, count those that nobody won."""
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def rallies(self) -> list[int]:
        """The number of returns before each goal, over all the matches."""
        return [rally for outcome in self.outcomes for rally in outcome.statistics.rallies]

    @property
    def longest_rally(self) -> int | None:
        """The most returns with no goal between them, whether or not one came in the end."""
        unended = [outcome.statistics.returns_since_goal for outcome in self.outcomes]
        return max(self.rallies + unended, default=None)

    @property
    def median_rally(self) -> float | None:
        return median(self.rallies) if self.rallies else None

    @property
    def median_match_seconds(self) -> float | None:
        """The median length of the matches that somebody won."""
        finished = [outcome.seconds for outcome in self.outcomes if outcome.winner]
        return median(finished) if finished else None

    def contacts(self, side: Side) -> list[int]:
        """Count a side's returns from each band of its paddle, top first, over all the matches."""
        per_match = [outcome.statistics.contacts[side] for outcome in self.outcomes]
        per_band = zip(*per_match, strict=True)
        return [sum(counts) for counts in per_band]


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of wins, which holds up near 0 and 1.

    >>> [round(bound, 3) for bound in confidence_interval(50, 100)]
    [0.404, 0.596]
    """
    z_squared = 1.96**2  # 95% of a normal spread lies within 1.96 deviations
    centre = (wins + z_squared / 2) / (games + z_squared)
    variance = wins * (games - wins) / games if games else 0
    spread = math.sqrt(z_squared * (variance + z_squared / 4)) / (games + z_squared)
    return max(0.0, centre - spread), min(1.0, centre + spread)
