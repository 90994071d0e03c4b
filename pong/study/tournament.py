"""A league: every pair plays from both sides on the same seeds."""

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
from pong.players.watchdog import NOBODY
from pong.replay.file import SUFFIX
from pong.settings.schema import Settings
from pong.study.pool import Limits
from pong.study.profile import Profile
from pong.study.ratings import AVERAGE, Rating, rate
from pong.study.simulation import Fixture, Outcome, match_seeds, play_fixtures

MOST_TIMEOUTS = 3  # after which a bot forfeits every match, so that nobody waits for it again


_BELOW_THE_LAST = 400  # where an unranked player's rating is put, so that it sorts last


class Pairing(NamedTuple):
    names: tuple[str, str]
    seed: int


class Result(NamedTuple):
    pairing: Pairing
    winner: Side | None
    score: tuple[int, int] | None  # None if it was not played to its end
    forfeits: dict[Side, str]  # with the reason

    @classmethod
    def forfeited(cls, pairing: Pairing, forfeits: dict[Side, str]) -> "Result":
        winner = OTHER[next(iter(forfeits))] if len(forfeits) == 1 else None
        return cls(pairing, winner, None, forfeits)


class Standing(NamedTuple):
    name: str
    rating: Rating
    wins: dict[str, int]  # against each rival
    losses: dict[str, int]
    forfeits: Counter[str]  # by reason
    ranked: bool  # False if it forfeits, and has never played a match to its end
    profile: Profile


def by_name(players: Iterable[str]) -> dict[str, str]:
    """Each player once, under the shortest name that tells it from the others.

    >>> list(by_name(["easy", "a/x.py", "b/x.py", "y.py:Shy", "z.py:A", "z.py:B", "easy"]))
    ['a/x.py', 'b/x.py', 'easy', 'y', 'z:A', 'z:B']
    """
    choices: dict[object, tuple[str, str, str]] = {}
    for player in sorted(players):
        source, label = source_of(player), label_of_player(player)
        key: object = (source.path.resolve(), source.name) if source else player
        choices[key] = (source.path.stem if source else label, label, player)
    named = {}
    for own in choices.values():
        taken = {name for other in choices.values() if other is not own for name in other}
        named[next((name for name in own if name not in taken), own[-1])] = own[-1]
    return dict(sorted(named.items()))


class Tournament:
    def __init__(
        self, players: dict[str, str], rounds: int, seed: int, replays: Path | None = None
    ) -> None:
        """In each round, every pair plays once from each side. `players` is from `by_name`."""
        self.players, self.rounds, self.seed, self._replays = players, rounds, seed, replays
        self.size = rounds * len(players) * (len(players) - 1)
        self._played: dict[Pairing, Result] = {}
        self._timeouts: Counter[str] = Counter()
        self._withdrawn: dict[str, str] = {}  # with the reason
        self._handed_out: list[Pairing] = []
        self._profiles = {name: Profile() for name in players}

    def play(
        self, settings: Settings, time_limit: float, workers: int
    ) -> Generator[int, None, None]:
        """Play it all, and give the number of matches done each time that it grows.

        It ends early with an OSError if a replay can't be saved, or a process is killed.
        """
        limits, fixtures = Limits(time_limit, strict=True), self._still_to_play(settings)
        with closing(play_fixtures(fixtures, workers, limits, apart=True)) as outcomes:
            for fixture, outcome in outcomes:
                self._record(Pairing(fixture.names, fixture.seed), outcome)
                yield len(self._handed_out)
                if outcome.unsaved:
                    raise outcome.unsaved

    def _record(self, pairing: Pairing, outcome: Outcome) -> None:
        forfeits: dict[Side, str] = {}
        for fault in outcome.faults:
            if fault.turn == NOBODY:
                raise ChildProcessError(fault.reason)
            forfeits[SIDES[fault.turn]], name = fault.reason, pairing.names[fault.turn]
            self._timeouts[name] += fault.timed_out
            if fault.timed_out and self._timeouts[name] == MOST_TIMEOUTS:
                self._withdrawn[name] = f"{fault.reason} {MOST_TIMEOUTS} times, so it is out"
        if forfeits:
            self._played[pairing] = Result.forfeited(pairing, forfeits)
            return
        self._played[pairing] = Result(pairing, outcome.winner, outcome.score, {})
        for side, name in zip(SIDES, pairing.names, strict=True):
            self._profiles[name].add(outcome, side)

    def results(self) -> list[Result]:
        """So far, in the order of the schedule."""
        results = []
        for pairing in self._handed_out:
            sides = zip(SIDES, pairing.names, strict=True)
            if out := {
                side: self._withdrawn[name] for side, name in sides if name in self._withdrawn
            }:
                results.append(Result.forfeited(pairing, out))
            elif pairing in self._played:
                results.append(self._played[pairing])
        return results

    def standings(self) -> list[Standing]:
        """Best first."""
        wins: Counter[tuple[str, str]] = Counter()
        forfeits = {name: Counter[str]() for name in self.players}
        finishers: set[str] = set()
        for result in self.results():
            left, right = names = result.pairing.names
            finishers.update(names if result.score else ())
            if result.winner:
                wins[(left, right) if result.winner == "left" else (right, left)] += 1
            for side, reason in result.forfeits.items():
                forfeits[names[INDEX[side]]][reason] += 1
        ranked = {name for name in self.players if name in finishers or not forfeits[name]}
        ratings = rate(ranked, {pair: count for pair, count in wins.items() if ranked >= set(pair)})
        last = min((each.value for each in ratings.values()), default=AVERAGE) - _BELOW_THE_LAST
        ratings |= dict.fromkeys(self.players.keys() - ranked, Rating(last, last, last))
        order = sorted(
            ratings, key=lambda name: (-round(ratings[name].value, 3), forfeits[name].total(), name)
        )
        return [
            Standing(
                name,
                ratings[name],
                {rival: wins[name, rival] for rival in order if rival != name},
                {rival: wins[rival, name] for rival in order if rival != name},
                forfeits[name],
                name in ranked,
                self._profiles[name],
            )
            for name in order
        ]

    def _still_to_play(self, settings: Settings) -> Iterator[Fixture]:
        for seed in match_seeds(self.seed, self.rounds):
            for left, right in permutations(self.players, 2):
                replay = self._next_replay(left, right)
                self._handed_out.append(Pairing((left, right), seed))
                if left not in self._withdrawn and right not in self._withdrawn:
                    first, second = (
                        partial(make_player, self.players[name]) for name in (left, right)
                    )
                    yield Fixture(settings, first, second, seed, None, replay, (left, right))

    def _next_replay(self, left: str, right: str) -> Path | None:
        number = str(len(self._handed_out) + 1).zfill(len(str(self.size)))
        names = "-v-".join(re.sub(r"\W", "_", name)[:24] for name in (left, right))
        return self._replays and self._replays / f"{number}-{names}{SUFFIX}"
