"""Ways to play other than a match to a winner."""

from typing import Protocol

from pong.match.events import Event, Won
from pong.match.match import Match


class Mode(Protocol):
    @property
    def over(self) -> bool: ...

    def begin(self, match: Match, /) -> None: ...

    def follow(self, match: Match, events: list[Event], /) -> None:
        """Called after each tick. It may change the match, and the list of what happened."""


class Endless:
    """One rally after another, and nobody wins."""

    over = False

    def begin(self, match: Match) -> None:
        match.countdown = 1

    def follow(self, match: Match, events: list[Event]) -> None:
        if match.score != (0, 0):
            match.score, match.winner = (0, 0), None
            events[:] = [event for event in events if not isinstance(event, Won)]
