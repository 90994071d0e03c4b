"""What happened in a tick. Picture, sound and statistics all follow from these."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pong.court import Side
from pong.physics.shot import Hit, Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind


@dataclass(frozen=True, slots=True, kw_only=True)
class _Event:
    """Two events are equal if the same thing happened, whenever and to whichever ball."""

    tick: int = field(default=0, compare=False)
    ball: int = field(default=0, compare=False)  # its id, or 0 if no ball took part


@dataclass(frozen=True, slots=True)
class Counted(_Event):
    """The countdown to a serve reached 3, 2 or 1."""

    beat: int


@dataclass(frozen=True, slots=True)
class Served(_Event):
    """The countdown ended, and a ball left the centre."""

    towards: Side


@dataclass(frozen=True, slots=True)
class Returned(_Event):
    """A paddle hit a ball back."""

    side: Side
    position: Vec2  # of the ball
    incoming: Vec2  # as `deflect` was given it
    deflection: DeflectionSettings  # the paddle's, with its power-ups
    shot: Shot  # as `deflect` gave it
    speedup: float  # what the rally multiplied the shot's speed by
    velocity: Vec2  # after the speed-up and the guard
    motion: float = field(default=0.0, kw_only=True, compare=False)  # of the paddle
    burst: bool = field(default=False, kw_only=True, compare=False)  # an extra ball's last hit

    @property
    def hit(self) -> Hit:
        """All that the deflection was given, from which the shot can be worked out again."""
        return Hit(self.shot.offset, self.incoming, self.motion, self.deflection)


@dataclass(frozen=True, slots=True)
class Bounced(_Event):
    """A ball bounced off something other than a paddle."""

    off: str  # "wall", "bumper" or "ball"
    position: Vec2  # the point of contact
    normal: Vec2  # from that point towards the ball


@dataclass(frozen=True, slots=True)
class PickedUp(_Event):
    """A ball took a pickup, for the side that last hit it."""

    side: Side
    kind: PowerUpKind
    position: Vec2


class Miss(NamedTuple):
    """The moment at which a ball came nearest to the paddle that missed it."""

    gap: float  # px, from surface to surface
    position: Vec2  # of the ball
    paddle_y: float  # of the paddle's centre


@dataclass(frozen=True, slots=True)
class Scored(_Event):
    """A ball crossed a goal line."""

    side: Side  # who scored
    position: Vec2  # of the ball, just past the line
    rally: int  # returns since the serve
    miss: Miss | None = field(default=None, kw_only=True, compare=False)
    points: int = field(default=1, kw_only=True, compare=False)  # more in a goal zone


@dataclass(frozen=True, slots=True)
class Won(_Event):
    """A side won the match."""

    side: Side


Event = Counted | Served | Returned | Bounced | PickedUp | Scored | Won
