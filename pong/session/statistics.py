"""What is worth counting in a match."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pong.match.court import SIDES, Side
from pong.match.events import Event, Returned, Scored

BANDS = 9  # along the paddle, top first


def band(offset: float) -> int:
    """
    >>> [band(offset) for offset in (1, 0, -1)]
    [0, 4, 8]
    """
    return min(int((1 - offset) / 2 * BANDS), BANDS - 1)


@dataclass
class Statistics:
    rallies: list[int] = field(default_factory=list)  # returns from one goal to the next
    returns_since_goal: int = 0
    longest_rally: int = 0  # from a serve, through any goals of a multiball
    fastest_shot: dict[Side, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 0.0))
    contacts: dict[Side, list[int]] = field(
        default_factory=lambda: {side: [0] * BANDS for side in SIDES}
    )

    def record(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Returned):
                self.returns_since_goal += 1
                self.longest_rally = max(self.longest_rally, self.returns_since_goal)
                self.contacts[event.side][band(event.shot.offset)] += 1
                speed = event.velocity.length
                self.fastest_shot[event.side] = max(self.fastest_shot[event.side], speed)
            elif isinstance(event, Scored):
                self.rallies.append(self.returns_since_goal)
                self.returns_since_goal = 0
                self.longest_rally = max(self.longest_rally, event.rally)
