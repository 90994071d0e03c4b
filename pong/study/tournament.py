"""A league: every pair plays from both sides on the same seeds."""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from pong.match.court import INDEX, SIDES
from pong.players.roster import label_of_player, source_of
from pong.replay.file import SUFFIX
from pong.settings.schema import Settings
from pong.study.ratings import Rating, rate
from pong.study.referee import Pairing, Result, referee
from pong.study.simulation import match_seeds

MOST_TIMEOUTS = 3  # after which a bot forfeits every match, so that nobody waits for it again


class Standing(NamedTuple):
    name: str
    rating: Rating
    wins: dict[str, int]  # against each rival
    losses: dict[str, int]
    forfeits: Counter[str]  # by reason


def by_name(players: Iterable[str]) -> dict[str, str]:
    """Each player once, under the shortest name that tells it from the others.

    >>> list(by_name(["easy", "a/x.py", "b/x.py", "y.py:Shy", "z.py:A", "z.py:B", "easy"]))
    ['a/x.py', 'b/x.py', 'easy', 'y', 'z:A', 'z:B']
    """
    choices: dict[object, tuple[str, str, str]] = {}
    for player in sorted(players):
        source, label = source_of(player), label_of_player(player)
        key = (source.path.resolve(), source.name) if source else player
        choices[key] = (source.path.stem if source else player, label, player)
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

    def play(
        self, settings: Settings, time_limit: float, workers: int
    ) -> Generator[int, None, None]:
        """Play it all, and give the number of matches done each time that it grows."""
        with closing(referee(self._still_to_play(), settings, time_limit, workers)) as results:
            for result in results:
                self._played[result.pairing] = result
                for side, reason in result.forfeits.items() if result.timed_out else ():
                    name = result.pairing.names[INDEX[side]]
                    self._timeouts[name] += 1
                    if self._timeouts[name] == MOST_TIMEOUTS:
                        self._withdrawn[name] = f"{reason} {MOST_TIMEOUTS} times, so it is out"
                yield len(self._handed_out)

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
        for result in self.results():
            left, right = names = result.pairing.names
            if result.winner:
                wins[(left, right) if result.winner == "left" else (right, left)] += 1
            for side, reason in result.forfeits.items():
                forfeits[names[INDEX[side]]][reason] += 1
        ratings = rate(self.players, wins)
        order = sorted(ratings, key=lambda name: (-round(ratings[name].value, 3), name))
        return [
            Standing(
                name,
                ratings[name],
                {rival: wins[name, rival] for rival in order if rival != name},
                {rival: wins[rival, name] for rival in order if rival != name},
                forfeits[name],
            )
            for name in order
        ]

    def _still_to_play(self) -> Iterator[Pairing]:
        for seed in match_seeds(self.seed, self.rounds):
            for left, right in permutations(self.players, 2):
                players = (self.players[left], self.players[right])
                pairing = Pairing((left, right), players, seed, self._next_replay(left, right))
                self._handed_out.append(pairing)
                if left not in self._withdrawn and right not in self._withdrawn:
                    yield pairing

    def _next_replay(self, left: str, right: str) -> Path | None:
        number = str(len(self._handed_out) + 1).zfill(len(str(self.size)))
        names = "-v-".join(re.sub(r"\W", "_", name)[:24] for name in (left, right))
        return self._replays and self._replays / f"{number}-{names}{SUFFIX}"
