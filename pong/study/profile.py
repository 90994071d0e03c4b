"""How one player plays, summed over its matches: for `pong check`, and for a league's table.

A "band" is one of the equal strips into which a paddle's length is divided, to count its hits.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from pong.court import INDEX, Side
from pong.physics.world import TICK_RATE
from pong.session.statistics import BANDS
from pong.study.simulation import Outcome

_BANDS_IN_A_THIRD = BANDS // 3


@dataclass
class Profile:
    """One player's thinking time, contact points and misses, over all the matches added."""

    moves: int = 0
    thinking: float = 0.0  # seconds, for all the moves
    # The number of returns from each band of the paddle, top first.
    contacts: list[int] = field(default_factory=lambda: [0] * BANDS)
    missed: Counter[str] = field(default_factory=Counter)  # by kind of ball

    def add(self, outcome: Outcome, side: Side) -> None:
        """Count a match in which this player had `side`."""
        self.moves += round(outcome.seconds * TICK_RATE)
        self.thinking += outcome.thinking[INDEX[side]]
        for band, returns in enumerate(outcome.statistics.contacts[side]):
            self.contacts[band] += returns
        self.missed.update(loss.kind for loss in outcome.statistics.losses[side])

    @property
    def share_returned(self) -> float | None:
        """The share of the balls that came to the player that it returned, if any came."""
        returned = sum(self.contacts)
        faced = returned + self.missed.total()
        return returned / faced if faced else None

    @property
    def thirds(self) -> list[float]:
        """The shares of the returns that were from the paddle's top, middle and bottom."""
        total = sum(self.contacts) or 1
        shares = []
        for first_band in range(0, BANDS, _BANDS_IN_A_THIRD):
            third = self.contacts[first_band : first_band + _BANDS_IN_A_THIRD]
            shares.append(sum(third) / total)
        return shares

    @property
    def beaten_by(self) -> str | None:
        """The kind of ball that the player missed most. A tie goes by the alphabet."""
        return max(sorted(self.missed), key=lambda kind: self.missed[kind], default=None)

    def as_data(self, places: int) -> dict[str, Any]:
        """Return the figures for JSON, with the time of a move rounded to `places` decimals.

        That time is the one figure that no seed decides.
        """
        ms_a_move = None
        if self.moves:
            ms_a_move = round(1000 * self.thinking / self.moves, places)
        share_returned = self.share_returned
        if share_returned is not None:
            share_returned = round(share_returned, 3)
        return {
            "ms_a_move": ms_a_move,
            "share_returned": share_returned,
            "contacts_top_to_bottom": self.contacts,
            "beaten_by": self.beaten_by,
            "missed": dict(sorted(self.missed.items())),
        }
