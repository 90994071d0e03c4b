"""The timetable of a run of Survival: when each ball is sent, where to, and where its ring is.

It follows from the seed alone, in exact maths, so one seed is the same run on every machine.
"""

from typing import NamedTuple

from pong.content.challenges import Feed
from pong.court import CENTRE, COURT_HEIGHT
from pong.match.dice import Dice
from pong.match.match import Match
from pong.physics.deflection import deflect
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.feeds import MACHINE_X, Course, course_of
from pong.play.spots import paddle_y_for

RUN_SECONDS = 120  # by which the last ball has reached the paddle
_FIRST_ARRIVAL = 3.2  # seconds
_BALLS_IN_A_WAVE = 8
_BREATH = 0.6  # seconds more, between two waves

# A ball is fair if the paddle can get to it from the shot before, with this much to spare.
_SECONDS_TO_REACT = 0.25
_SHARE_OF_PADDLE_SPEED = 0.8

_WALL_GAP = 50  # px; no ball sets out or arrives nearer to a wall
_OFFSETS = (0.3, 0.65)  # the least and the most that a ring asks for, on either half of the paddle
_RING_DISTANCES = (230, 480)  # px across the court from the paddle
_CLEAR_OF_A_BLOCK = 40  # px between a ring and a ball that is sent straight back
_RINGS_KEPT_APART = 2  # a ring overlaps none of this many before it, if there is room
_TRIES_TO_KEEP_APART = 200


class Ramp(NamedTuple):
    """A value that changes steadily through a run."""

    first: float
    last: float

    def at(self, seconds: float) -> float:
        return self.first + (self.last - self.first) * seconds / RUN_SECONDS


_BALLS_A_SECOND = Ramp(0.6, 2.1)  # within a wave
_SPEED = Ramp(480, 820)  # px/s across the court
_SHARE_OFF_A_WALL = Ramp(0.0, 0.5)
_RING_RADIUS = Ramp(100, 55)  # px


class Ring(NamedTuple):
    """A target on the court."""

    centre: Vec2
    radius: float

    def overlaps(self, other: "Ring") -> bool:
        return (self.centre - other.centre).length < self.radius + other.radius


class Delivery(NamedTuple):
    """One ball of a run, with its ring, and a shot that goes through the middle of that ring."""

    tick: int  # at which it is sent
    course: Course
    ring: Ring
    paddle_y: float  # where the paddle's centre is for that shot


def timetable_for(match: Match) -> list[Delivery]:
    """Return every ball of the run that has this match's seed, in order."""
    dice = Dice(match.seed, "survival")
    timetable: list[Delivery] = []
    arrival = _FIRST_ARRIVAL
    gap = _FIRST_ARRIVAL  # seconds since the arrival before
    while arrival <= RUN_SECONDS:
        timetable.append(_next_delivery(match, dice, arrival, gap, timetable))
        gap = 1 / _BALLS_A_SECOND.at(arrival)
        if len(timetable) % _BALLS_IN_A_WAVE == 0:
            gap += _BREATH
        arrival += gap
    return timetable


def _next_delivery(
    match: Match, dice: Dice, arrival: float, gap: float, earlier: list[Delivery]
) -> Delivery:
    """Roll deliveries until one is within the paddle's reach, and its ring has room."""
    last_paddle_y = earlier[-1].paddle_y if earlier else CENTRE.y
    reach = (gap - _SECONDS_TO_REACT) * _SHARE_OF_PADDLE_SPEED * match.rules.paddle_speed
    last_rings = [each.ring for each in earlier[-_RINGS_KEPT_APART:]]
    tries = 0
    while True:
        delivery = _roll_delivery(match, dice, arrival)
        if delivery is None or abs(delivery.paddle_y - last_paddle_y) > reach:
            continue
        tries += 1
        is_crowded = any(delivery.ring.overlaps(ring) for ring in last_rings)
        if not is_crowded or tries > _TRIES_TO_KEEP_APART:
            return delivery


def _roll_delivery(match: Match, dice: Dice, arrival: float) -> Delivery | None:
    """Choose a ball and a shot, and put a ring on its way.

    Returns None if the paddle can't make the shot, or the ring is off the court or needs no aim.
    """
    y = dice.uniform(_WALL_GAP, COURT_HEIGHT - _WALL_GAP)
    offset = dice.choice((-1, 1)) * dice.uniform(*_OFFSETS)
    paddle_y = paddle_y_for(match, offset, y)
    contact = Vec2(match.paddles[0].face_x + match.rules.ball_radius, y)
    speed = _SPEED.at(arrival)

    shot = deflect(offset, Vec2(-speed, 0), match.rules.deflection).velocity
    centre = contact + shot * (dice.uniform(*_RING_DISTANCES) / shot.x)
    radius = _RING_RADIUS.at(arrival)
    is_on_court = radius < centre.y < COURT_HEIGHT - radius
    needs_aim = abs(centre.y - y) > radius + match.rules.ball_radius + _CLEAR_OF_A_BLOCK
    if paddle_y is None or not is_on_court or not needs_aim:
        return None

    start_y = dice.uniform(_WALL_GAP, COURT_HEIGHT - _WALL_GAP)
    wall = 0  # to bounce off: none, or -1 for the top and 1 for the bottom
    if dice.uniform() < _SHARE_OFF_A_WALL.at(arrival):
        wall = -1 if start_y + y < COURT_HEIGHT else 1  # the nearer, so that the ball is not steep
    course = course_of(match, Feed.model_construct(y=y, start=start_y, wall=wall, speed=speed))
    flight_seconds = (MACHINE_X - contact.x) / speed
    tick = round((arrival - flight_seconds) * TICK_RATE)
    return Delivery(tick, course, Ring(centre, radius), paddle_y)
