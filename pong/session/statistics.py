"""The statistics of a match, counted from its events.

An approach is how a ball is coming at a paddle: fast or slow, and off a wall or direct. A
multiball's extra ball is neither served nor returned, so at first it has none on record.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pong.court import OTHER, SIDES, Side
from pong.match.events import Bounced, Event, Returned, Scored, Served

BANDS = 9  # along the paddle, top first
_FAST_SCALE = 1.8  # a shot with at least this scale counts as fast


def band(offset: float) -> int:
    """Return which band of the paddle an offset is in, counting from 0 at the top.

    >>> [band(offset) for offset in (1, 0, -1)]
    [0, 4, 8]
    """
    share_from_top = (1 - offset) / 2
    return min(int(share_from_top * BANDS), BANDS - 1)


class Approach(NamedTuple):
    """How a ball came at a paddle."""

    fast: bool = False
    off_a_wall: bool = False
    extra: bool = False  # of a multiball

    @property
    def kind(self) -> str:
        """The words for balls that come this way, such as "fast bank shots"."""
        if self.extra:
            return "extra balls"
        pace = "fast" if self.fast else "slow"
        route = "bank" if self.off_a_wall else "direct"
        return f"{pace} {route} shots"


_EXTRA = Approach(extra=True)  # the only kind of ball that was neither served nor returned


@dataclass
class Statistics:
    """The running totals of one match."""

    rallies: list[int] = field(default_factory=list)  # returns from one goal to the next
    returns_since_goal: int = 0
    longest_rally: int = 0  # from a serve, through any goals of a multiball
    # The speed of each side's fastest shot, in px/s.
    fastest_shot: dict[Side, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 0.0))
    # How many returns each side has made from each band of its paddle.
    contacts: dict[Side, list[int]] = field(
        default_factory=lambda: {side: [0] * BANDS for side in SIDES}
    )
    returns: Counter[Side] = field(default_factory=Counter)
    # How each ball that a side let in had come at it.
    losses: dict[Side, list[Approach]] = field(default_factory=lambda: {side: [] for side in SIDES})
    _approaches: dict[int, Approach] = field(default_factory=dict)  # by ball id
    zone_goals: Counter[Side] = field(default_factory=Counter)  # goals worth more than 1 point

    def share_returned(self, side: Side) -> float | None:
        """Return the share of the balls that came to a side that it hit, or None if none came."""
        faced = self.returns[side] + len(self.losses[side])
        return self.returns[side] / faced if faced else None

    def record(self, events: Iterable[Event]) -> None:
        """Add the events of one tick to the totals."""
        for event in events:
            if isinstance(event, Served):
                self._approaches = {event.ball: Approach()}
            elif isinstance(event, Returned):
                self._record_return(event)
            elif isinstance(event, Bounced) and event.off == "wall":
                approach = self._approaches.get(event.ball, _EXTRA)
                self._approaches[event.ball] = approach._replace(off_a_wall=True)
            elif isinstance(event, Scored):
                self._record_goal(event)

    def _record_return(self, event: Returned) -> None:
        """Count a return, and note whether the ball now comes fast at the other side."""
        side = event.side
        self.returns_since_goal += 1
        self.longest_rally = max(self.longest_rally, self.returns_since_goal)
        self.returns[side] += 1
        part_of_paddle = band(event.shot.offset)
        self.contacts[side][part_of_paddle] += 1
        self.fastest_shot[side] = max(self.fastest_shot[side], event.velocity.length)
        is_fast = event.shot.scale >= _FAST_SCALE  # the scale is its speed against a serve's
        self._approaches[event.ball] = Approach(fast=is_fast)

    def _record_goal(self, event: Scored) -> None:
        """End the count of a rally, and note how the ball had come at the side that let it in."""
        self.rallies.append(self.returns_since_goal)
        self.returns_since_goal = 0
        # The event counts from the serve, so with several balls it runs on through earlier goals.
        self.longest_rally = max(self.longest_rally, event.rally)
        if event.points > 1:  # it went into a zone of the goal that is worth more
            self.zone_goals[event.side] += 1
        approach = self._approaches.pop(event.ball, _EXTRA)  # only a multiball's has no entry
        loser = OTHER[event.side]
        self.losses[loser].append(approach)
