"""The lab's test bench: one large paddle between two walls, in the real engine."""

import math

from pong.match.court import walls
from pong.match.paddle import Paddle
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.deflection import Shot, contact_offset, deflect, model_of, remap
from pong.physics.path import Waypoint, trace
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK, World

TOP, BOTTOM, FAR_END = 72, 532, 830
BALL_RADIUS = 11
_PADDLE_LENGTH, _PADDLE_WIDTH = 260, 22
_LEGS = 10
REACH = 1.06  # a round ball still touches a little past a tip, which shows the clamp


class Bench:
    def __init__(self, deflection: DeflectionSettings) -> None:
        centre = Vec2(90, (TOP + BOTTOM) / 2)
        self.paddle = Paddle("left", centre, _PADDLE_WIDTH, _PADDLE_LENGTH, deflection)
        self._walls = walls(FAR_END, BOTTOM - TOP, Vec2(0, TOP))
        self.world = World([self.paddle, *self._walls])
        self.contact_y = centre.y - 0.3 * _PADDLE_LENGTH
        self.incoming_degrees = 0.0  # positive is rising
        self._seconds_left: dict[Ball, float] = {}

    @property
    def place(self) -> float:
        """The ball's offset before the clamp."""
        return remap(self.contact_y, self.paddle.top, self.paddle.bottom, 1, -1)

    @place.setter
    def place(self, offset: float) -> None:
        offset = clamp(offset, -REACH, REACH)
        self.contact_y = remap(offset, 1, -1, self.paddle.top, self.paddle.bottom)

    @property
    def uses_incoming(self) -> bool:
        """Whether the model in force takes any notice of the incoming angle."""
        return model_of(self.paddle.deflection).kept_speed is not None

    @property
    def incoming(self) -> Vec2:
        degrees = self.incoming_degrees if self.uses_incoming else 0
        x, y = Vec2(self.paddle.deflection.base_speed, 0).rotated(degrees)
        return Vec2(-x, -y)

    @property
    def shot(self) -> Shot:
        return self.shot_at(self.contact_y)

    def retune(self, deflection: DeflectionSettings) -> None:
        """Balls still in flight are taken away, as their path is no longer the one drawn."""
        if deflection != self.paddle.deflection:
            self.paddle.deflection = deflection
            self.world.balls.clear()
            self._seconds_left.clear()

    def shot_at(self, y: float) -> Shot:
        offset = contact_offset(y, self.paddle.top, self.paddle.bottom)
        return deflect(offset, self.incoming, self.paddle.deflection)

    def contact_at(self, y: float) -> Vec2:
        """The centre of a ball that touches the paddle at this height."""
        paddle = self.paddle
        beyond = y - clamp(y, paddle.y, paddle.end_y)
        return Vec2(paddle.x + math.sqrt(max(0, (paddle.radius + BALL_RADIUS) ** 2 - beyond**2)), y)

    def path(self) -> list[Waypoint]:
        ball = Ball(self.contact_at(self.contact_y), self.shot.velocity, BALL_RADIUS)
        return trace(ball, self._walls, 0, FAR_END, _LEGS)

    def fire(self) -> None:
        """Let a ball arrive at the contact point. The paddle and the walls do the rest."""
        ball = Ball(self.contact_at(self.contact_y), self.incoming, BALL_RADIUS)
        ball.x -= 1e-9  # touching for certain, whatever the rounding
        ball.ghost = True  # so that one shot can't knock another off its path
        self.world.add(ball)
        self._seconds_left[ball] = self.path()[-1].time

    def step(self) -> bool:
        """One tick. Says whether a ball met a wall."""
        contacts = self.world.tick(self._bounce)
        self._seconds_left = {
            ball: left - TICK for ball, left in self._seconds_left.items() if left > TICK
        }
        self.world.balls[:] = self._seconds_left
        return any(contact.other is not self.paddle for contact in contacts)

    def _bounce(self, obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
        paddle = self.paddle
        if obstacle is not paddle:
            return obstacle.bounce(ball, normal)
        offset = contact_offset(ball.y, paddle.top, paddle.bottom)
        return deflect(offset, ball.velocity, paddle.deflection).velocity
