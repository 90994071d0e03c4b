"""A paddle: a capsule that slides. How a ball leaves it is up to the match."""

from pong.court import CENTRE, COURT_HEIGHT, FORWARD, PADDLE_INSET, SIDES, Side
from pong.match.events import Miss
from pong.match.rules import Rules
from pong.match.view import PaddleView
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.sweep import NEVER
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp


class Paddle(Capsule):
    """It has `top`, `bottom`, and `face_x`, the side that looks at the court."""

    # It never pushes a ball. One pinched between it and a wall would be shot out at any speed.
    solid = False
    slides = True

    def __init__(
        self, side: Side, centre: Vec2, width: float, length: float, deflection: DeflectionSettings
    ) -> None:
        super().__init__(centre, centre, width / 2)
        self.side, self.forward, self.width = side, FORWARD[side], width
        self.face_x = centre.x + self.forward * width / 2
        self.deflection = deflection  # as it is now, power-ups included
        self.centre_y = centre.y
        self.motion = 0.0  # its share of full speed in the last tick; +1 is rising
        self.resize(length)

    def copy(self) -> "Paddle":
        twin = Paddle.__new__(Paddle)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def view(self) -> PaddleView:
        return PaddleView(
            self.side, self.x, self.centre_y, self.length, self.width, self.deflection
        )

    def resize(self, length: float) -> None:
        if self.span and length > self.width:
            self.span = length - self.width  # its ends only slide, so a forecast still holds
        else:
            self.radius = min(self.width, length) / 2
            self.place(self.x, 0.0, self.x, length - 2 * self.radius)
        self.length = length
        self.move_to(self.centre_y)

    def move_to(self, y: float) -> None:
        half = self.length / 2
        self.centre_y = y = clamp(y, half, COURT_HEIGHT - half)
        self.top, self.bottom = y - half, y + half
        self.y, self.end_y = self.top + self.radius, self.bottom - self.radius

    def steer(self, move: float, travel: float) -> None:
        """One tick's move, where full speed is `travel` px."""
        if move:
            before = self.centre_y
            self.move_to(before + clamp(move, -1.0, 1.0) * travel)
            self.motion = (before - self.centre_y) / travel
        else:
            self.motion = 0.0

    def miss_of(self, ball: Ball) -> Miss:
        gap = max(0.0, self.clearance(ball.x, ball.y) - ball.radius)
        return Miss(gap, ball.position, self.centre_y)

    def touches(self, ball: Ball) -> bool:
        """Only a ball on its way to this paddle's goal, so that none is hit twice."""
        return ball.vx * self.forward < 0 and self.length > 0

    def time_to(self, ball: Ball, now: float = 0.0) -> float:
        overlaps = self.clearance(ball.x + ball.vx * now, ball.y + ball.vy * now) <= ball.radius
        wait = 0.0 if overlaps else super().time_to(ball, now)  # an end may have run into it
        if wait == NEVER:
            return NEVER
        past_the_back = (ball.x + ball.vx * (now + wait) - self.x) * self.forward < -self.radius
        return NEVER if past_the_back else wait


def starting_paddles(rules: Rules) -> tuple[Paddle, Paddle]:
    width = rules.paddle_width
    away = CENTRE.x - PADDLE_INSET - width / 2
    left, right = (
        Paddle(side, CENTRE - Vec2(FORWARD[side] * away, 0), width, length, deflection)
        for side, length, deflection in zip(
            SIDES, rules.paddle_lengths, rules.deflections, strict=True
        )
    )
    return left, right
