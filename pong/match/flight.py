"""What the match remembers about each ball in play.

A flight lasts from a serve or a return to the next return. An extra ball is one that the multiball
power-up added; it bursts after a few returns. A model is a way of turning a hit into a shot.
"""

from typing import NamedTuple

from pong.court import Side
from pong.match.events import Miss, Returned
from pong.match.view import BallView
from pong.physics.ball import Ball
from pong.physics.shot import Model
from pong.physics.vector import Vec2


class Flight(NamedTuple):
    """What the rules need to know of a ball, beyond what the physics does."""

    served: Vec2  # the velocity that its rally began with
    radius: float  # before any power-up
    mass: float  # before any power-up
    since: int  # the tick of its serve or last return
    hitter: Side | None = None  # who last returned it
    hits_left: int = 0  # until an extra ball bursts; 0 for a ball that never does
    miss: Miss | None = None  # the nearest that it has come to a paddle that it is passing
    offset: float = 0.0  # where on the paddle it was last returned

    def after(self, returned: Returned) -> "Flight":
        """Return the flight that begins as a paddle returns this ball."""
        return self._replace(
            since=returned.tick,
            hitter=returned.side,
            hits_left=max(0, self.hits_left - 1),  # 0 stays 0: that ball never bursts
            miss=None,  # it has not yet passed a paddle
            offset=returned.shot.offset,  # where on the paddle it was hit
        )


def ball_views(balls: list[Ball], flights: dict[int, Flight]) -> tuple[BallView, ...]:
    """Return what can be seen of these balls. `flights` has the flight of each, by its id."""
    views = []
    for ball in balls:
        flight = flights[ball.id]
        heavy = ball.raw_mass > flight.mass  # the flight has its mass before any power-up
        view = BallView(  # made in most ticks, and keywords would be slower
            ball.id,
            ball.x,
            ball.y,
            ball.vx,
            ball.vy,
            ball.raw_radius,
            flight.hitter,
            heavy,
            ball.ghost,
            flight.hits_left,
        )
        views.append(view)
    return tuple(views)


def at_serve_speed(velocity: Vec2, served: Vec2, model: Model, base_speed: float) -> Vec2:
    """Return a ball's velocity scaled to the speed of its serve, which is what a model is given.

    Some models keep the incoming speed. Handing them the real one would multiply every speed-up
    and knock again at each return. `served` is the velocity with which the rally began.
    """
    speed_of = model.kept_speed or _whole_speed  # measures the part of a velocity that is kept
    serve_speed = speed_of(served) or base_speed  # a ball may have been put in play at rest
    return velocity * (serve_speed / speed_of(velocity))


def _whole_speed(velocity: Vec2) -> float:
    return velocity.length
