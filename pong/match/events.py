"""What happened in a tick. Picture, sound and statistics all follow from these."""

from dataclasses import dataclass

from pong.match.court import Side
from pong.physics.deflection import Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind


@dataclass(frozen=True, slots=True)
class Counted:
    """The countdown to a serve reached 3, 2 or 1."""

    beat: int


@dataclass(frozen=True, slots=True)
class Served:
    towards: Side


@dataclass(frozen=True, slots=True)
class Returned:
    side: Side
    position: Vec2
    incoming: Vec2  # as `deflect` was given it
    deflection: DeflectionSettings
    shot: Shot  # as `deflect` gave it
    speedup: float
    velocity: Vec2  # after the speed-up and the guard


@dataclass(frozen=True, slots=True)
class Bounced:
    off: str  # "wall", "bumper" or "ball"
    position: Vec2  # the point of contact
    normal: Vec2


@dataclass(frozen=True, slots=True)
class PickedUp:
    side: Side
    kind: PowerUpKind
    position: Vec2


@dataclass(frozen=True, slots=True)
class Scored:
    side: Side
    position: Vec2
    rally: int  # returns since the serve


@dataclass(frozen=True, slots=True)
class Won:
    side: Side


Event = Counted | Served | Returned | Bounced | PickedUp | Scored | Won
