"""The lab's test bench: the player's own paddle, on an empty court."""

import math
from functools import lru_cache

from pong.court import walls
from pong.match.guard import Guard
from pong.match.paddle import starting_paddles
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.other_models import model_of
from pong.physics.path import Waypoint, trace
from pong.physics.shot import Hit, Shot
from pong.physics.vector import Vec2, clamp
from pong.physics.world import World

REACH = 1.06  # a round ball still touches a little past a tip, which shows the clamp
SAMPLES = 48  # from the middle to a tip; a multiple of 16, so that a curve's corners are among them
_LEGS = 60


class Bench:
    def __init__(self, rules: Rules) -> None:
        self.place = 0.6  # the ball's offset before the clamp
        self.motion = 0.0
        self.incoming_degrees = 0.0  # positive is rising
        self.retune(rules)

    def retune(self, rules: Rules) -> None:
        """Balls still in flight are taken away, as their path is no longer the one drawn."""
        self.rules, self.model = rules, model_of(rules.deflection, rules.rule)
        self.paddle, self.rival = starting_paddles(rules)
        self.world, self._guard = World(walls()), Guard(rules)
        self._far_end = self.rival.face_x - rules.ball_radius

    @property
    def uses_incoming(self) -> bool:
        """Whether the model in force may take notice of the incoming angle."""
        return bool(self.model.kept_speed or self.rules.rule)

    @property
    def uses_motion(self) -> bool:
        return "motion_degrees" in self.model.keys

    @property
    def hit(self) -> Hit:
        tuning = self.rules.deflection
        x, y = Vec2(tuning.base_speed, 0).rotated(self.incoming_degrees * self.uses_incoming)
        return Hit(clamp(self.place, -1, 1), Vec2(-x, -y), self.motion, tuning)

    @property
    def shot(self) -> Shot:
        return self.shot_at(self.place)

    def shot_at(self, offset: float) -> Shot:
        _, incoming, motion, tuning = self.hit
        return deflect(offset, incoming, tuning, motion=motion, rule=self.rules.rule)

    def in_a_match(self, shot: Shot) -> Vec2:
        """A match flattens a shot that would take too long to cross, and caps its speed."""
        return self._guard.leaving(shot, self.paddle.forward)

    def seconds_to_cross(self, shot: Shot) -> float:
        """From one paddle's face to the other's, as the first return of a rally."""
        gap = self._far_end - self.paddle.face_x - self.rules.ball_radius
        return gap / self.in_a_match(shot).x

    def contact_at(self, place: float) -> Vec2:
        """The centre of a ball that touches the paddle at this offset."""
        paddle = self.paddle
        y = paddle.centre_y - place * paddle.length / 2
        beyond = y - clamp(y, paddle.y, paddle.end_y)
        reach = paddle.radius + self.rules.ball_radius
        return Vec2(paddle.x + math.sqrt(max(0, reach**2 - beyond**2)), y)

    def path(self, velocity: Vec2) -> list[Waypoint]:
        ball = Ball(self.contact_at(self.place), velocity, self.rules.ball_radius)
        return trace(ball, self.world.obstacles, 0, self._far_end, _LEGS)

    def fire(self) -> None:
        ball = Ball(self.contact_at(self.place), self.in_a_match(self.shot), self.rules.ball_radius)
        ball.ghost = True  # so that one shot can't knock another off its path
        self.world.add(ball)

    def step(self) -> bool:
        """One tick. Says whether a ball met a wall."""
        contacts = self.world.tick()
        for ball in [ball for ball in self.world.balls if ball.x >= self._far_end]:
            self.world.remove(ball)
        return bool(contacts)


@lru_cache(maxsize=8)
def profile(rules: Rules, incoming_degrees: float, motion: float) -> list[tuple[Shot, float]]:
    """Each shot from the paddle's bottom to its top, with the seconds that it takes to cross."""
    bench = Bench(rules)
    bench.incoming_degrees, bench.motion = incoming_degrees, motion
    shots = [bench.shot_at(step / SAMPLES) for step in range(-SAMPLES, SAMPLES + 1)]
    return [(shot, bench.seconds_to_cross(shot)) for shot in shots]
