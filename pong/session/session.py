"""The one loop: ask two players, step the match, and tell whoever watches."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from pong.court import MOVE_STEPS
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.physics.tuning import DeflectionSettings
from pong.physics.world import TICK
from pong.players.player import Player
from pong.session.statistics import Statistics


class Frame(NamedTuple):
    """One tick: what went in, and what came of it."""

    moves: tuple[int, int]  # in steps, from -127 to 127
    retune: DeflectionSettings | None  # a new deflection, from this tick on
    view: View
    events: list[Event]


class Watcher(Protocol):
    """Follows confirmed ticks only, so it never sees one that is later taken back."""

    def watch(self, frame: Frame, match: Match, /) -> None:
        """`match` is the state after the frame. It may be read, during this call."""


class Mode(Protocol):
    """Feeds and judges the balls of a match that doesn't serve, as in a drill."""

    @property
    def over(self) -> bool: ...

    def begin(self, match: Match, /) -> None: ...

    def follow(self, match: Match, events: list[Event], /) -> None:
        """Called after each tick. It may add or remove balls, and add events."""


def in_steps(move: float) -> int:
    """A move as the byte that is played, stored and sent.

    >>> [in_steps(move) for move in (-9, -0.25, 1)]
    [-127, -32, 127]
    """
    if -1.0 < move < 1.0:
        return round(float(move) * MOVE_STEPS)
    if move != move:
        raise ValueError("a move must be a number from -1 to 1, not nan")
    return MOVE_STEPS if move > 0 else -MOVE_STEPS


class Session:
    """`step` is all that local play needs. Moves from elsewhere use `advance` and `confirm`."""

    def __init__(
        self,
        match: Match,
        left: Player,
        right: Player,
        mode: Mode | None = None,
        watchers: Iterable[Watcher] = (),
    ) -> None:
        self.match, self.players, self.mode = match, (left, right), mode
        self.watchers, self.statistics = list(watchers), Statistics()
        self._retune: DeflectionSettings | None = None
        self._view: View | None = None
        self._planned: tuple[list[int], list[int]] = ([], [])  # each side's moves, the next last
        if mode:
            mode.begin(match)

    @property
    def view(self) -> View:
        """The match as it is now."""
        if self._view is None:
            self._view = self.match.view()
        return self._view

    @property
    def over(self) -> bool:
        return self.mode.over if self.mode else self.match.winner is not None

    def retune(self, deflection: DeflectionSettings) -> None:
        """A change of deflection is an input, like a move: it goes in with the next tick."""
        self._retune = None if deflection == self.match.rules.deflection else deflection

    def step(self) -> list[Event]:
        """Play one tick and confirm it. Once the match is won, nothing more happens."""
        if self.match.winner:
            return []
        lefts, rights = self._planned
        if not lefts:
            lefts += self._ask(self.players[0])
        if not rights:
            rights += self._ask(self.players[1])
        left, right = lefts.pop(), rights.pop()
        if self.watchers:
            frame = self.advance(left, right)
            self.confirm(frame, self.match)
            return frame.events
        if events := self._play(left, right):  # with nobody watching, no frame need be made
            self.statistics.record(events)
        return events

    def advance(self, left: int, right: int) -> Frame:
        """Play one tick with these moves, in steps. Watchers hear of it once it is confirmed."""
        retune = self._retune
        events = self._play(left, right)
        return Frame((left, right), retune, self.view, events)

    def confirm(self, frame: Frame, match: Match) -> None:
        """Say that a frame, which left the match in this state, is final."""
        if frame.events:
            self.statistics.record(frame.events)
        for watcher in self.watchers:
            watcher.watch(frame, match)

    def _ask(self, player: Player) -> Sequence[int]:
        if next_moves := getattr(player, "next_moves", None):
            moves: Sequence[int] = next_moves(self.view)
            return moves[::-1]
        return (in_steps(player.move(self.view)),)

    def _play(self, left: int, right: int) -> list[Event]:
        match, self._view = self.match, None
        if self._retune:
            match.retune(self._retune)
            self._retune = None
        events = match.step(left / MOVE_STEPS, right / MOVE_STEPS)
        if self.mode:
            self.mode.follow(match, events)
        return events


_LONGEST_FRAME = 0.1  # after a stall the game goes on from where it was, and doesn't race


class Ticker:
    """The rules run up to one tick ahead of the picture, so a key shows in the very next frame."""

    def __init__(self) -> None:
        self._ahead = 0.0

    def ticks(self, seconds: float, speed: float = 1.0) -> range:
        self._ahead -= min(seconds, _LONGEST_FRAME) * speed
        count = 0
        while self._ahead < -1e-9:
            self._ahead += TICK
            count += 1
        return range(count)

    @property
    def blend(self) -> float:
        """Where the picture is between the last two ticks, from 0 to 1."""
        return min(1.0, 1 - self._ahead / TICK)
