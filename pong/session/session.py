"""The one loop: ask two players, step the match, and tell whoever watches.

A move in steps is a whole number, from -127 (full speed up) to 127 (full speed down). To retune is
to change, in mid-match, the deflection settings that shape the shots. A mode runs a drill or a
puzzle: it feeds the balls and says when play is over. A tick is confirmed once it is final; in a
network game, that waits for the other side's move.
"""

from collections.abc import Iterable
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
    """One tick of a match: what went in, and what came of it."""

    moves: tuple[int, int]  # in steps, from -127 to 127
    retune: DeflectionSettings | None  # a new deflection, from this tick on
    view: View  # after the tick
    events: list[Event]


class Watcher(Protocol):
    """Follows a match. It is told only of confirmed ticks, which are never taken back."""

    def watch(self, frame: Frame, match: Match, /) -> None:
        """Take note of one tick. `match` is the state after it, to read during this call only."""


class Mode(Protocol):
    """Feeds and judges the balls of a match that doesn't serve, as in a drill."""

    @property
    def over(self) -> bool:
        """Whether there is nothing more to play."""

    def begin(self, match: Match, /) -> None:
        """Set the match up, before its first tick."""

    def follow(self, match: Match, events: list[Event], /) -> None:
        """Act on the tick that was just played. It may add or remove balls, and add events."""


def in_steps(move: float) -> int:
    """Round a move from -1 to 1 to whole steps: the byte that is played, stored and sent.

    >>> [in_steps(move) for move in (-9, -0.25, 1)]
    [-127, -32, 127]
    """
    if -1.0 < move < 1.0:
        return round(float(move) * MOVE_STEPS)
    if move != move:  # only NaN differs from itself
        raise ValueError("a move must be a number from -1 to 1, not nan")
    return MOVE_STEPS if move > 0 else -MOVE_STEPS


class Session:
    """A match with its two players, and whoever watches it.

    `step` is all that local play needs. Moves from elsewhere use `advance` and `confirm`.
    """

    def __init__(
        self,
        match: Match,
        left: Player,
        right: Player,
        mode: Mode | None = None,
        watchers: Iterable[Watcher] = (),
    ) -> None:
        self.match = match
        self.players = (left, right)
        self.mode = mode
        self.watchers = list(watchers)
        self.statistics = Statistics()
        self._pending_deflection: DeflectionSettings | None = None  # for the next tick
        self._view: View | None = None  # of this tick, once somebody has asked for it
        # The moves that each player has given and that are still to play. The next one is last.
        self._left_moves: list[int] = []
        self._right_moves: list[int] = []
        if mode:
            mode.begin(match)

    @property
    def view(self) -> View:
        """The view of the match as it is now. It is made at most once a tick."""
        if self._view is None:
            self._view = self.match.view()
        return self._view

    @property
    def over(self) -> bool:
        """Whether play has ended: the mode says so, or with no mode the match is won."""
        if self.mode:
            return self.mode.over
        return self.match.winner is not None

    def retune(self, deflection: DeflectionSettings) -> None:
        """Change the deflection. That is an input like a move, so it goes in with the next tick."""
        self._pending_deflection = None if deflection == self.match.rules.deflection else deflection

    def step(self) -> list[Event]:
        """Play one tick and confirm it. Once the match is won, nothing more happens."""
        if self.match.winner:
            return []
        # A player may give the moves for several ticks at once, so ask only when those run out.
        if not self._left_moves:
            self._left_moves = self._ask(self.players[0])
        if not self._right_moves:
            self._right_moves = self._ask(self.players[1])
        left = self._left_moves.pop()
        right = self._right_moves.pop()
        if self.watchers:
            frame = self.advance(left, right)
            self.confirm(frame, self.match)
            return frame.events
        events = self._play(left, right)  # with nobody watching, no frame need be made
        if events:
            self.statistics.record(events)
        return events

    def advance(self, left: int, right: int) -> Frame:
        """Play one tick with these moves, in steps. Watchers hear of it once it is confirmed."""
        retune = self._pending_deflection  # note it first, as playing the tick clears it
        events = self._play(left, right)
        return Frame((left, right), retune, self.view, events)

    def confirm(self, frame: Frame, match: Match) -> None:
        """Count a frame as final, and tell the watchers. `match` is the state after it."""
        if frame.events:
            self.statistics.record(frame.events)
        for watcher in self.watchers:
            watcher.watch(frame, match)

    def _ask(self, player: Player) -> list[int]:
        """Return a player's coming moves, the next one last. Most players give one.

        Each is in whole steps, from -127 (full speed up) to 127.
        """
        next_moves = getattr(player, "next_moves", None)  # only one that plans ahead has this
        if next_moves:
            return list(reversed(next_moves(self.view)))
        return [in_steps(player.move(self.view))]

    def _play(self, left: int, right: int) -> list[Event]:
        """Play one tick with these moves, in steps, and return its events.

        A new deflection that is waiting goes in first. Afterwards the mode acts on what happened.
        """
        match = self.match
        self._view = None  # the kept view is about to be out of date
        if self._pending_deflection:
            match.retune(self._pending_deflection)
            self._pending_deflection = None
        events = match.step(left / MOVE_STEPS, right / MOVE_STEPS)
        if self.mode:
            self.mode.follow(match, events)
        return events


_LONGEST_FRAME = 0.1  # seconds; after a stall the game goes on from where it was, and doesn't race
_ROUNDING = 1e-9  # seconds; being behind by less than this is not worth a tick


class Ticker:
    """Works out how many ticks to play in each frame of the picture.

    The rules run up to one tick ahead of the picture, so a key shows in the very next frame.
    """

    def __init__(self) -> None:
        self._seconds_ahead = 0.0  # seconds by which the rules are ahead of the picture

    def ticks(self, seconds: float, speed: float = 1.0) -> range:
        """Let a frame's time pass, and return a range with one item for each tick to play.

        `speed` is under 1 in slow motion.
        """
        self._seconds_ahead -= min(seconds, _LONGEST_FRAME) * speed
        count = 0
        while self._seconds_ahead < -_ROUNDING:
            self._seconds_ahead += TICK
            count += 1
        return range(count)

    @property
    def blend(self) -> float:
        """How far the picture is from the tick before last (0) to the last tick (1)."""
        return min(1.0, 1 - self._seconds_ahead / TICK)
