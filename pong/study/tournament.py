"""A league: every pair plays from both sides on the same seeds.

A bot that fails "forfeits" that match. One that takes too long too often is "withdrawn", or out. A
player is "ranked" unless it has forfeited and has never played a match to its end.
"""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from pong.court import INDEX, OTHER, SIDES, Side
from pong.players.roster import label_of_player, make_player, source_of
from pong.players.watchdog import NO_USER_CODE
from pong.replay.file import SUFFIX
from pong.settings.schema import Settings
from pong.study.pool import Limits
from pong.study.profile import Profile
from pong.study.ratings import AVERAGE, Rating, rate
from pong.study.simulation import Fault, Fixture, Outcome, match_seeds, play_fixtures

MOST_TIMEOUTS = 3  # after which a bot forfeits every match, so that nobody waits for it again
_BELOW_THE_LAST = 400  # an unranked player's rating is this far under the lowest, to sort last
_LONGEST_NAME_IN_A_FILE = 24  # characters of a player's name in the name of a replay

_Wins = Counter[tuple[str, str]]  # the number of matches for each (winner, loser)


class Pairing(NamedTuple):
    """One match of the schedule."""

    names: tuple[str, str]  # the left player's, and the right's
    seed: int

    def name_on(self, side: Side) -> str:
        return self.names[INDEX[side]]


class Result(NamedTuple):
    """How one match of the schedule ended."""

    pairing: Pairing
    winner: Side | None
    score: tuple[int, int] | None  # None if it was forfeited
    forfeits: dict[Side, str]  # the reason, for each side that forfeited

    @classmethod
    def forfeited(cls, pairing: Pairing, forfeits: dict[Side, str]) -> "Result":
        """Return the result of a forfeit. The other side wins, unless both forfeited."""
        winner = None
        if len(forfeits) == 1:
            (loser,) = forfeits
            winner = OTHER[loser]
        return cls(pairing, winner, score=None, forfeits=forfeits)


class Standing(NamedTuple):
    """One player's row in the league's table."""

    name: str
    rating: Rating
    wins: dict[str, int]  # against each rival
    losses: dict[str, int]  # against each rival
    forfeits: Counter[str]  # by reason
    ranked: bool  # False if it forfeits, and has never played a match to its end
    profile: Profile


class _Names(NamedTuple):
    """What one player could be called, shortest first."""

    short: str  # "z"
    label: str  # "z:Shy"
    as_given: str  # "bots/z.py:Shy"


def by_name(players: Iterable[str]) -> dict[str, str]:
    """Map the shortest name that tells each player from the others to that player, as given.

    A player that is given twice counts once.

    >>> list(by_name(["easy", "a/x.py", "b/x.py", "y.py:Shy", "z.py:A", "z.py:B", "easy"]))
    ['a/x.py', 'b/x.py', 'easy', 'y', 'z:A', 'z:B']
    """
    everyone = _names_of_distinct(players)
    named = {}
    for own in everyone:
        others = [other for other in everyone if other is not own]
        taken = {name for other in others for name in other}
        free = [name for name in own if name not in taken]  # shortest first
        chosen = free[0] if free else own.as_given
        named[chosen] = own.as_given
    return dict(sorted(named.items()))


def _names_of_distinct(players: Iterable[str]) -> list[_Names]:
    """Return each player's possible names. Two paths to the same bot are one player."""
    by_identity: dict[object, _Names] = {}
    for player in sorted(players):
        label = label_of_player(player)
        if source := source_of(player):  # a bot, which is a file and a name in that file
            identity = (source.path.resolve(), source.name)
            by_identity[identity] = _Names(short=source.path.stem, label=label, as_given=player)
        else:
            by_identity[player] = _Names(short=label, label=label, as_given=player)
    return list(by_identity.values())


class Tournament:
    """A league's schedule and its results so far. In a round, each pair plays from both sides."""

    def __init__(
        self, players: dict[str, str], rounds: int, seed: int, replays: Path | None = None
    ) -> None:
        self.players = players  # as `by_name` gives them
        self.rounds = rounds
        self.seed = seed
        self.size = rounds * len(players) * (len(players) - 1)  # the number of matches
        self._replay_folder = replays
        self._scheduled: list[Pairing] = []  # the matches that have been started or skipped
        self._played: dict[Pairing, Result] = {}
        self._timeouts: Counter[str] = Counter()  # by player
        self._withdrawn: dict[str, str] = {}  # the reason, for each player that is out
        self._profiles = {name: Profile() for name in players}

    def play(
        self, settings: Settings, time_limit: float, workers: int
    ) -> Generator[int, None, None]:
        """Play every match. After each one, yield how far the schedule has got, in matches.

        Raises OSError if a replay can't be saved, or a process is killed.
        """
        limits = Limits(time_limit, strict=True)  # slow moves add up, and bots can't print
        fixtures = self._fixtures(settings)
        # `apart` keeps bots out of this process, even if there is only one worker.
        with closing(play_fixtures(fixtures, workers, limits, apart=True)) as outcomes:
            for fixture, outcome in outcomes:
                self._record(Pairing(fixture.names, fixture.seed), outcome)
                yield len(self._scheduled)
                if outcome.unsaved:  # the OSError from saving its replay
                    raise outcome.unsaved

    def results(self) -> list[Result]:
        """Return the results so far, in the order of the schedule.

        A player that has been put out forfeits all its matches, even those that it had played.
        """
        results = []
        for pairing in self._scheduled:
            forfeits: dict[Side, str] = {}
            for side, name in zip(SIDES, pairing.names, strict=True):
                if name in self._withdrawn:
                    forfeits[side] = self._withdrawn[name]
            if forfeits:
                results.append(Result.forfeited(pairing, forfeits))
            elif pairing in self._played:
                results.append(self._played[pairing])
        return results

    def standings(self) -> list[Standing]:
        """Return the league's table so far, best player first."""
        results = self.results()
        wins = _count_wins(results)
        forfeits = _count_forfeits(self.players, results)
        finishers = {name for result in results if result.score for name in result.pairing.names}
        ranked = {name for name in self.players if name in finishers or not forfeits[name]}
        ratings = _rate_all(self.players, ranked, wins)

        def best_first(name: str) -> tuple[float, int, str]:
            rating = round(ratings[name].value, 3)  # so that rounding errors can't break a tie
            return -rating, forfeits[name].total(), name

        order = sorted(self.players, key=best_first)
        return [
            Standing(
                name=name,
                rating=ratings[name],
                wins={rival: wins[name, rival] for rival in order if rival != name},
                losses={rival: wins[rival, name] for rival in order if rival != name},
                forfeits=forfeits[name],
                ranked=name in ranked,
                profile=self._profiles[name],
            )
            for name in order
        ]

    def _fixtures(self, settings: Settings) -> Iterator[Fixture]:
        """Go through the schedule, and yield each match unless a player of it is out by then."""
        for seed in match_seeds(self.seed, self.rounds):
            for left, right in permutations(self.players, 2):
                self._scheduled.append(Pairing((left, right), seed))
                if left in self._withdrawn or right in self._withdrawn:
                    continue
                yield Fixture(
                    settings,
                    left=partial(make_player, self.players[left]),
                    right=partial(make_player, self.players[right]),
                    seed=seed,
                    replay=self._replay_path(len(self._scheduled), left, right),
                    names=(left, right),
                )

    def _replay_path(self, number: int, left: str, right: str) -> Path | None:
        """Return where to save a match, as in 07-easy-v-hard, or None if replays aren't wanted."""
        if self._replay_folder is None:
            return None
        digits = len(str(self.size))
        name = f"{number:0{digits}}-{_for_a_file_name(left)}-v-{_for_a_file_name(right)}"
        return self._replay_folder / f"{name}{SUFFIX}"

    def _record(self, pairing: Pairing, outcome: Outcome) -> None:
        """Keep a match's result, and add it to both players' profiles unless it was forfeited."""
        if outcome.faults:
            self._record_forfeit(pairing, outcome.faults)
            return
        self._played[pairing] = Result(pairing, outcome.winner, outcome.score, forfeits={})
        for side in SIDES:
            self._profiles[pairing.name_on(side)].add(outcome, side)

    def _record_forfeit(self, pairing: Pairing, faults: Iterable[Fault]) -> None:
        """Each side whose bot failed forfeits. Raises ChildProcessError if no bot was to blame."""
        forfeits: dict[Side, str] = {}
        for fault in faults:
            if fault.owner == NO_USER_CODE:
                raise ChildProcessError(fault.reason)
            side = SIDES[fault.owner]  # the owner is the index of the side whose bot failed
            forfeits[side] = fault.reason
            if fault.timed_out:
                self._count_timeout(pairing.name_on(side), fault.reason)
        self._played[pairing] = Result.forfeited(pairing, forfeits)

    def _count_timeout(self, name: str, reason: str) -> None:
        """Count a move that took too long, and put the player out if that was once too often."""
        self._timeouts[name] += 1
        if self._timeouts[name] == MOST_TIMEOUTS:
            self._withdrawn[name] = f"{reason} {MOST_TIMEOUTS} times, so it is out"


def _for_a_file_name(name: str) -> str:
    return re.sub(r"\W", "_", name)[:_LONGEST_NAME_IN_A_FILE]


def _count_wins(results: Iterable[Result]) -> _Wins:
    wins: _Wins = Counter()
    for result in results:
        if result.winner:
            winner = result.pairing.name_on(result.winner)
            loser = result.pairing.name_on(OTHER[result.winner])
            wins[winner, loser] += 1
    return wins


def _count_forfeits(players: Iterable[str], results: Iterable[Result]) -> dict[str, Counter[str]]:
    """Count each player's forfeits, by reason."""
    forfeits: dict[str, Counter[str]] = {name: Counter() for name in players}
    for result in results:
        for side, reason in result.forfeits.items():
            forfeits[result.pairing.name_on(side)][reason] += 1
    return forfeits


def _rate_all(players: Iterable[str], ranked: set[str], wins: _Wins) -> dict[str, Rating]:
    """Rate the ranked players by their matches with each other, and put the rest below them."""
    wins_among_ranked = {
        (winner, loser): count
        for (winner, loser), count in wins.items()
        if winner in ranked and loser in ranked
    }
    ratings = rate(ranked, wins_among_ranked)
    lowest = min((rating.value for rating in ratings.values()), default=AVERAGE)
    bottom = lowest - _BELOW_THE_LAST
    for name in players:
        if name not in ranked:
            ratings[name] = Rating(value=bottom, low=bottom, high=bottom)
    return ratings
