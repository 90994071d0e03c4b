"""The lab's test bench: the player's own paddle, on an empty court.

An "offset" or a `place` is where a ball touches the paddle: +1 at the top, and -1 at the bottom.
The "model" is the built-in formula that turns a hit into a shot; a user's "rule" can replace it.
"""

import math
from functools import lru_cache

from pong.court import walls
from pong.match.guard import Guard
from pong.match.paddle import starting_paddles
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.deflection import deflect, model_of
from pong.physics.path import Waypoint, trace
from pong.physics.shot import Hit, Shot
from pong.physics.vector import Vec2, clamp
from pong.physics.world import World

# The furthest offset that the lab offers. A round ball still touches a little past a tip.
REACH = 1.06
SAMPLES = 48  # from the middle to a tip; a multiple of 16, so that a curve's corners are among them
_MOST_LEGS = 60  # straight stretches in a drawn path


class Bench:
    """A ball held against the left paddle, with the shot that it would get and where that goes."""

    def __init__(self, rules: Rules) -> None:
        self.place = 0.6  # the ball's offset on the paddle, before it is clamped to ±1
        self.motion = 0.0  # the paddle's share of its full speed; +1 is rising
        self.incoming_degrees = 0.0  # positive is rising
        self.retune(rules)

    def retune(self, rules: Rules) -> None:
        """Take up new rules. Balls in flight are removed, as their path is no longer drawn."""
        self.rules = rules
        self.model = model_of(rules.deflection, rules.rule)
        self.paddle, self.rival = starting_paddles(rules)
        self.world = World(walls())
        self._shot_limits = Guard(rules)  # flattens a shot that is too steep, and caps its speed
        self._far_end_x = self.rival.face_x - rules.ball_radius  # the x at which a ball has crossed

    @property
    def uses_incoming(self) -> bool:
        """Whether the model in force may take notice of the incoming angle."""
        # A model that keeps some of the incoming speed does, and a user's rule might.
        return bool(self.model.kept_speed or self.rules.rule)

    @property
    def uses_motion(self) -> bool:
        """Whether the model in force takes notice of the paddle's motion."""
        return "motion_degrees" in self.model.keys

    @property
    def hit(self) -> Hit:
        """The hit that is set up on the bench, by a ball that comes in at the base speed."""
        tuning = self.rules.deflection
        degrees = self.incoming_degrees if self.uses_incoming else 0.0
        with_y_up = Vec2(tuning.base_speed, 0).rotated(degrees)
        incoming = Vec2(-with_y_up.x, -with_y_up.y)  # leftwards, and a screen's y runs down
        return Hit(clamp(self.place, -1, 1), incoming, self.motion, tuning)

    @property
    def shot(self) -> Shot:
        """The shot from where the ball now touches the paddle."""
        return self.shot_at(self.place)

    def shot_at(self, offset: float) -> Shot:
        """Return the shot that the same incoming ball would get at another offset."""
        hit = self.hit
        return deflect(offset, hit.incoming, hit.settings, motion=hit.motion, rule=self.rules.rule)

    def in_a_match(self, shot: Shot) -> Vec2:
        """Return the velocity that a match would give this shot.

        A match flattens a shot that would take too long to cross, and caps its speed.
        """
        return self._shot_limits.leaving(shot, self.paddle.forward)

    def seconds_to_cross(self, shot: Shot) -> float:
        """Return the shot's time from one paddle to the other, as the first return of a rally."""
        gap = self._far_end_x - self.paddle.face_x - self.rules.ball_radius
        return gap / self.in_a_match(shot).x

    def contact_at(self, place: float) -> Vec2:
        """Return the centre of a ball that touches the paddle at this offset."""
        paddle = self.paddle
        y = paddle.centre_y - place * paddle.length / 2
        # The paddle's ends are round, so there the ball sits further back.
        nearest_y_on_straight_part = clamp(y, paddle.y, paddle.end_y)
        past_straight_part = y - nearest_y_on_straight_part
        reach = paddle.radius + self.rules.ball_radius
        in_front = math.sqrt(max(0, reach**2 - past_straight_part**2))
        return Vec2(paddle.x + in_front, y)

    def path(self, velocity: Vec2) -> list[Waypoint]:
        """Return the path to the far paddle of a ball that leaves with this velocity."""
        ball = Ball(self.contact_at(self.place), velocity, self.rules.ball_radius)
        return trace(ball, self.world.obstacles, left=0, right=self._far_end_x, legs=_MOST_LEGS)

    def fire(self) -> None:
        """Send a ball off with the shot that is set up."""
        ball = Ball(self.contact_at(self.place), self.in_a_match(self.shot), self.rules.ball_radius)
        ball.ghost = True  # it passes through other balls, so none is knocked off its path
        self.world.add(ball)

    def step(self) -> bool:
        """Move the fired balls by one tick, and return whether any of them met a wall."""
        contacts = self.world.tick()
        arrived = [ball for ball in self.world.balls if ball.x >= self._far_end_x]
        for ball in arrived:
            self.world.remove(ball)
        return bool(contacts)


@lru_cache(maxsize=8)
def profile(rules: Rules, incoming_degrees: float, motion: float) -> list[tuple[Shot, float]]:
    """Return each shot from the paddle's bottom to its top, with its seconds to cross the court."""
    bench = Bench(rules)
    bench.incoming_degrees = incoming_degrees
    bench.motion = motion
    shots = [bench.shot_at(step / SAMPLES) for step in range(-SAMPLES, SAMPLES + 1)]
    return [(shot, bench.seconds_to_cross(shot)) for shot in shots]
