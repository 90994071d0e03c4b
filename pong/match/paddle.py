"""A paddle: a capsule that slides. How a ball leaves it is up to the match."""

from pong.court import CENTRE, COURT_HEIGHT, FORWARD, PADDLE_INSET, Side
from pong.match.events import Miss
from pong.match.rules import Rules
from pong.match.view import PaddleView
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.sweep import NEVER
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp


class Paddle(Capsule):
    """One side's paddle: an upright capsule, whose tips are at `top` and `bottom`."""

    # It never pushes a ball. One pinched between it and a wall would be shot out at any speed.
    solid = False
    slides = True

    def __init__(
        self, side: Side, centre: Vec2, width: float, length: float, deflection: DeflectionSettings
    ) -> None:
        super().__init__(centre, centre, radius=width / 2)  # a disc, until `resize` stretches it
        self.side = side
        self.forward = FORWARD[side]  # the sign of x in which it hits
        self.width = width
        self.face_x = centre.x + self.forward * width / 2  # of the edge that faces the court
        self.deflection = deflection  # the settings that shape its shots, power-ups included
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
        """Give the paddle this length from tip to tip. Shorter than it is wide, it is a disc."""
        # A capsule's `span` is the straight part between its two round ends.
        if self.span and length > self.width:
            # Its ends only slide up and down, which the physics allows for without being told.
            self.span = length - self.width
        else:
            # It becomes a disc, or stops being one. Only the shape counts; `move_to` sets the y.
            self.radius = min(self.width, length) / 2
            self.place(self.x, 0.0, self.x, length - 2 * self.radius)
        self.length = length
        self.move_to(self.centre_y)

    def move_to(self, y: float) -> None:
        """Put the paddle's centre at this height, or as near as the walls allow."""
        half = self.length / 2
        self.centre_y = clamp(y, half, COURT_HEIGHT - half)
        self.top = self.centre_y - half
        self.bottom = self.centre_y + half
        # The capsule runs between the centres of its round ends.
        self.y = self.top + self.radius
        self.end_y = self.bottom - self.radius

    def steer(self, move: float, travel: float) -> None:
        """Make one tick's move, from -1 (up) to +1 (down). At full speed that is `travel` px."""
        if move:
            before = self.centre_y
            self.move_to(before + clamp(move, -1.0, 1.0) * travel)
            self.motion = (before - self.centre_y) / travel  # share of full speed; +1 is rising
        else:
            self.motion = 0.0

    def miss_of(self, ball: Ball) -> Miss:
        """Return how far a ball is from the paddle now, and where both are."""
        gap = max(0.0, self.clearance(ball.x, ball.y) - ball.radius)
        return Miss(gap, ball.position, self.centre_y)

    def touches(self, ball: Ball) -> bool:
        """Return whether the paddle can hit this ball.

        The ball must be on its way to this paddle's goal, so that none is hit twice.
        """
        return ball.vx * self.forward < 0 and self.length > 0

    def time_to(self, ball: Ball, now: float = 0.0) -> float:
        """Return the seconds from `now` until a ball hits the paddle, or NEVER."""
        gap_to_centre = self.clearance(ball.x + ball.vx * now, ball.y + ball.vy * now)
        overlaps = gap_to_centre <= ball.radius  # a tip may have run into the ball
        wait = 0.0 if overlaps else super().time_to(ball, now)
        if wait == NEVER:
            return NEVER
        hit_x = ball.x + ball.vx * (now + wait)
        in_front_by = (hit_x - self.x) * self.forward  # `forward` is +1 if it faces right, or -1
        if in_front_by < -self.radius:  # its centre is past the paddle's back: too late
            return NEVER
        return wait


def starting_paddles(rules: Rules) -> tuple[Paddle, Paddle]:
    """Return the left and the right paddle, each half-way up its end of the court."""
    width = rules.paddle_width
    from_centre = Vec2(CENTRE.x - PADDLE_INSET - width / 2, 0)
    left_length, right_length = rules.paddle_lengths
    left_deflection, right_deflection = rules.deflections
    left = Paddle("left", CENTRE - from_centre, width, left_length, left_deflection)
    right = Paddle("right", CENTRE + from_centre, width, right_length, right_deflection)
    return left, right
