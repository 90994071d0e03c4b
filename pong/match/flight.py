"""What the match remembers about each ball in play."""

from dataclasses import dataclass

from pong.match.court import Side
from pong.physics.ball import Ball
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2


@dataclass(slots=True)
class Flight:
    number: int  # tells balls apart over a whole match
    served: Vec2  # the velocity that its rally began with
    radius: float  # before any power-up, like the mass
    mass: float
    since: int  # the tick of its serve or last return
    hitter: Side | None = None

    def incoming(self, ball: Ball, deflection: DeflectionSettings) -> Vec2:
        """The ball's direction at the speed of its serve.

        The linear and mirror models keep the incoming speed. Handing them the real one would
        multiply every speed-up and knock again at each return.
        """
        if deflection.model == "linear":
            return ball.velocity * ((abs(self.served.x) or deflection.base_speed) / abs(ball.vx))
        return ball.velocity * (
            (self.served.length or deflection.base_speed) / ball.velocity.length
        )
