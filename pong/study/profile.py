"""How one player plays, summed over its matches: for `pong check`, and for a league's table."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from pong.court import INDEX, Side
from pong.physics.world import TICK_RATE
from pong.session.statistics import BANDS
from pong.study.simulation import Outcome

_THIRD = BANDS // 3


@dataclass
class Profile:
    moves: int = 0
    thinking: float = 0.0  # seconds
    contacts: list[int] = field(default_factory=lambda: [0] * BANDS)  # top first
    missed: Counter[str] = field(default_factory=Counter)  # by kind of ball

    def add(self, outcome: Outcome, side: Side) -> None:
        self.moves += round(outcome.seconds * TICK_RATE)
        self.thinking += outcome.thinking[INDEX[side]]
        counts = zip(self.contacts, outcome.statistics.contacts[side], strict=True)
        self.contacts = [old + new for old, new in counts]
        self.missed.update(loss.kind for loss in outcome.statistics.losses[side])

    @property
    def share_returned(self) -> float | None:
        faced = sum(self.contacts) + self.missed.total()
        return sum(self.contacts) / faced if faced else None

    @property
    def thirds(self) -> list[float]:
        """The shares of its returns that were from the top, the middle and the bottom."""
        total = sum(self.contacts) or 1
        return [sum(self.contacts[at : at + _THIRD]) / total for at in range(0, BANDS, _THIRD)]

    @property
    def beaten_by(self) -> str | None:
        return max(sorted(self.missed), key=self.missed.__getitem__, default=None)

    def as_data(self, places: int) -> dict[str, Any]:
        """`places` are the decimals of the time, which is the one figure that no seed decides."""
        returned = self.share_returned
        return {
            "ms_a_move": round(1000 * self.thinking / self.moves, places) if self.moves else None,
            "share_returned": returned and round(returned, 3),
            "contacts_top_to_bottom": self.contacts,
            "beaten_by": self.beaten_by,
            "missed": dict(sorted(self.missed.items())),
        }
