"""What the match remembers about each ball in play."""

from typing import NamedTuple

from pong.court import Side
from pong.match.events import Miss
from pong.physics.shot import Model
from pong.physics.vector import Vec2


class Flight(NamedTuple):
    served: Vec2  # the velocity that its rally began with
    radius: float  # before any power-up, like the mass
    mass: float
    since: int  # the tick of its serve or last return
    hitter: Side | None = None
    hits_left: int = 0  # until an extra ball bursts; 0 for a ball that never does
    miss: Miss | None = None
    offset: float = 0.0  # of its last return


def at_serve_speed(velocity: Vec2, served: Vec2, model: Model, base_speed: float) -> Vec2:
    """A ball's direction at the speed of its serve, which is what a model is given.

    Some models keep the incoming speed. Handing them the real one would multiply every speed-up
    and knock again at each return.
    """
    speed_of = model.kept_speed or (lambda vector: vector.length)
    return velocity * ((speed_of(served) or base_speed) / speed_of(velocity))
