"""What is worth counting in a match."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pong.court import OTHER, SIDES, Side
from pong.match.events import Bounced, Event, Returned, Scored, Served

BANDS = 9  # along the paddle, top first
_FAST_SCALE = 1.8


def band(offset: float) -> int:
    """
    >>> [band(offset) for offset in (1, 0, -1)]
    [0, 4, 8]
    """
    return min(int((1 - offset) / 2 * BANDS), BANDS - 1)


class Approach(NamedTuple):
    """How a ball came at a paddle."""

    fast: bool = False
    off_a_wall: bool = False
    extra: bool = False  # of a multiball

    @property
    def kind(self) -> str:
        if self.extra:
            return "extra balls"
        return f"{'fast' if self.fast else 'slow'} {'bank' if self.off_a_wall else 'direct'} shots"


_EXTRA = Approach(extra=True)  # the only kind of ball that was neither served nor returned


@dataclass
class Statistics:
    rallies: list[int] = field(default_factory=list)  # returns from one goal to the next
    returns_since_goal: int = 0
    longest_rally: int = 0  # from a serve, through any goals of a multiball
    fastest_shot: dict[Side, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 0.0))
    contacts: dict[Side, list[int]] = field(
        default_factory=lambda: {side: [0] * BANDS for side in SIDES}
    )
    returns: Counter[Side] = field(default_factory=Counter)
    losses: dict[Side, list[Approach]] = field(default_factory=lambda: {side: [] for side in SIDES})
    _approaches: dict[int, Approach] = field(default_factory=dict)  # by ball id
    zone_goals: Counter[Side] = field(default_factory=Counter)  # that were worth more than 1

    def share_returned(self, side: Side) -> float | None:
        """Of the balls that came to a side, if any did."""
        faced = self.returns[side] + len(self.losses[side])
        return self.returns[side] / faced if faced else None

    def record(self, events: Iterable[Event]) -> None:
        approaches = self._approaches
        for event in events:
            if isinstance(event, Served):
                self._approaches = approaches = {event.ball: Approach()}
            elif isinstance(event, Returned):
                self.returns_since_goal += 1
                self.longest_rally = max(self.longest_rally, self.returns_since_goal)
                self.returns[event.side] += 1
                self.contacts[event.side][band(event.shot.offset)] += 1
                speed = event.velocity.length
                self.fastest_shot[event.side] = max(self.fastest_shot[event.side], speed)
                approaches[event.ball] = Approach(fast=event.shot.scale >= _FAST_SCALE)
            elif isinstance(event, Bounced) and event.off == "wall":
                approaches[event.ball] = approaches.get(event.ball, _EXTRA)._replace(
                    off_a_wall=True
                )
            elif isinstance(event, Scored):
                self.rallies.append(self.returns_since_goal)
                self.returns_since_goal = 0
                self.zone_goals[event.side] += event.points > 1
                self.longest_rally = max(self.longest_rally, event.rally)
                self.losses[OTHER[event.side]].append(approaches.pop(event.ball, _EXTRA))
