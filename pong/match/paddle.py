"""A paddle: a capsule that returns every ball it touches."""

from collections.abc import Callable

from pong.match.court import FORWARD, Side
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.sweep import NEVER
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.settings.schema import COURT_HEIGHT


class Paddle(Capsule):
    """It has `top`, `bottom`, and `face_x`, the side that looks at the court."""

    # It never pushes a ball. One pinched between it and a wall would be shot out at any speed.
    solid = False

    def __init__(
        self,
        side: Side,
        centre: Vec2,
        width: float,
        length: float,
        deflection: DeflectionSettings,
        hit: Callable[["Paddle", Ball], Vec2],
    ) -> None:
        super().__init__(centre, centre, width / 2)
        self.side, self.forward = side, FORWARD[side]
        self.face_x = centre.x + self.forward * width / 2
        self.deflection = deflection  # as it is now, power-ups included
        self.centre_y = centre.y
        self._hit = hit
        self.resize(length)

    def resize(self, length: float) -> None:
        self.length = length
        self.radius = min(abs(self.face_x - self.x), length / 2)
        self.place(self.x, 0.0, self.x, length - 2 * self.radius)
        self.move_to(self.centre_y)

    def move_to(self, y: float) -> None:
        half = self.length / 2
        self.centre_y = y = clamp(y, half, COURT_HEIGHT - half)
        self.top, self.bottom = y - half, y + half
        self.y, self.end_y = self.top + self.radius, self.bottom - self.radius

    def touches(self, ball: Ball) -> bool:
        """Only a ball on its way to this paddle's goal, so that none is hit twice."""
        return ball.vx * self.forward < 0

    def time_to(self, ball: Ball, now: float = 0.0) -> float:
        overlaps = self.clearance(ball.x + ball.vx * now, ball.y + ball.vy * now) <= ball.radius
        wait = 0.0 if overlaps else super().time_to(ball, now)  # an end may have run into it
        if wait == NEVER:
            return NEVER
        past_the_back = (ball.x + ball.vx * (now + wait) - self.x) * self.forward < -self.radius
        return NEVER if past_the_back else wait

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        return self._hit(self, ball)
