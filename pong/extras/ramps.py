"""These are the rules of Ramps: draw lines, and drop a ball on them.

A stroke is the points that the pen went through, and a line joins two of them. A joint is where two
lines meet. The aim is to get the ball into a cup. A course is the strokes, the cup and the point
from which the ball is dropped.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.elastic import reflect, slide
from pong.physics.vector import ZERO, Vec2
from pong.physics.world import TICK, World

GRAVITY = Vec2(0, 900)
BALL_RADIUS = 11
LINE_RADIUS = 2.5
MOST_SEGMENTS = 1500  # in all the strokes together
_GRIP = 0.06  # rolling resistance: the ball stays put on a slope under about 3.4°
_ONE_CONTACT = 1.5  # px; impacts this close together are the two sides of one joint
_BEND_DEGREES = 25  # a rolling ball follows a gentler bend than this without a bounce
_ROLLING_TICKS = 3  # how long a ball may be off a line and still count as rolling
_LOST_BEYOND = 50  # px past the floor or a side of the court

_FIRST_DROP = Vec2(230, 130)
_FIRST_CUP = Vec2(1050, 630)  # the middle of its floor
# These are the corners of the cup, from the middle of its floor.
_CUP_SHAPE = [Vec2(-90, -130), Vec2(-65, 0), Vec2(65, 0), Vec2(90, -130)]
_CUP_KEEP = 0.4  # it is padded, or a ball that lands in it would bounce out again
_FIRST_STROKES = [[Vec2(150, 250), Vec2(330, 330)], [Vec2(480, 450), Vec2(700, 470)]]


@dataclass
class Bounce:
    """A bounce records how the ball met a line and left it, for the screen to explain."""

    position: Vec2  # of the ball's centre
    normal: Vec2
    incoming: Vec2
    outgoing: Vec2
    tick: int

    @property
    def angles(self) -> tuple[float, float, float]:
        """Three angles in degrees: the incoming one, the ground's tilt, and the outgoing one.

        The ball's angles are measured from the normal, and the tilt from level.
        """
        incoming = _degrees_between(self.normal, -self.incoming)
        tilt = math.degrees(math.atan2(abs(self.normal.x), abs(self.normal.y)))
        outgoing = _degrees_between(self.normal, self.outgoing)
        return incoming, tilt, outgoing


class Course(NamedTuple):
    """A course is all that the player has set up: the lines, and where the ball starts and ends."""

    strokes: Sequence[Sequence[Vec2]]
    drop_point: Vec2
    cup: Vec2  # the middle of its floor


class Line(Capsule):
    """A line is one straight piece of a stroke or of the cup. The game decides its bounces."""

    def __init__(self, start: Vec2, end: Vec2, game: "Ramps", keep: float) -> None:
        super().__init__(start, end, LINE_RADIUS, keep=keep, grip=_GRIP)
        self._game = game

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        return self._game.leave_line(ball, normal, self.keep)


class Ramps:
    """This is one game of Ramps: the strokes that were drawn, the cup, and one ball at most."""

    def __init__(self, keep: float = 0.9) -> None:
        self.keep = keep  # the share of its speed that the ball keeps in a bounce
        self.world = World(gravity=GRAVITY)
        self.strokes: list[Sequence[Vec2]] = []  # each is the points that the pen went through
        self.drop_point = _FIRST_DROP
        self._cup_middle = _FIRST_CUP
        self.bounces = 0  # since the drop
        self.last_bounce: Bounce | None = None
        self._undo_steps: list[Callable[[], None]] = []  # each takes back one change
        self._tick = 0
        self._last_rolling_tick = -math.inf  # when the ball last rolled or lay on a line
        self._lay_out(list(_FIRST_STROKES))

    @property
    def ball(self) -> Ball | None:
        return self.world.balls[0] if self.world.balls else None

    @property
    def cup(self) -> list[Vec2]:
        """The cup's corners, from its left rim to its right."""
        return [self._cup_middle + corner for corner in _CUP_SHAPE]

    @property
    def course(self) -> Course:
        return Course(self.strokes, self.drop_point, self._cup_middle)

    @property
    def segments_left(self) -> int:
        return MOST_SEGMENTS - sum(len(stroke) - 1 for stroke in self.strokes)

    @property
    def in_cup(self) -> bool:
        """Whether the ball has stopped bouncing inside the cup, and wasn't simply dropped in."""
        ball = self.ball
        is_rolling_or_lying = self._last_rolling_tick == self._tick
        if ball is None or not is_rolling_or_lying:
            return False
        left_rim, left_floor, right_floor, right_rim = self.cup
        dropped_in = left_rim.x <= self.drop_point.x <= right_rim.x
        if dropped_in:
            return False
        return left_floor.x < ball.x < right_floor.x and left_rim.y < ball.y < left_floor.y

    def draw(self, points: Sequence[Vec2]) -> bool:
        """Add a stroke through these points, and return whether there was room for all of it."""
        kept = points[: self.segments_left + 1]  # there is a limit to the lines on the court
        if len(kept) > 1:
            self._undo_steps.append(partial(self._lay_out, self.strokes))
            self._lay_out([*self.strokes, kept])
        return len(kept) == len(points)

    def clear(self) -> None:
        """Remove every stroke, in a way that `undo` can take back."""
        if self.strokes:
            self._undo_steps.append(partial(self._lay_out, self.strokes))
            self._lay_out([])

    def undo(self) -> None:
        """Take back the last change. With none left, remove one of the strokes that came ready."""
        if self._undo_steps:
            take_back = self._undo_steps.pop()
            take_back()
        else:
            self._lay_out(self.strokes[:-1])

    def set_course(self, course: Course) -> None:
        """Lay out a whole course, with no ball on it."""
        self.drop_point = course.drop_point
        self._cup_middle = course.cup
        self.world.balls.clear()
        self.bounces = 0
        self.last_bounce = None
        self._lay_out(list(course.strokes))

    def start_again(self) -> None:
        """Go back to the first course, in a way that `undo` can take back."""
        first_course = Course(list(_FIRST_STROKES), _FIRST_DROP, _FIRST_CUP)
        if self.course != first_course:  # so that one undo is enough after a double tap
            self._undo_steps.append(partial(self.set_course, self.course))
        self.set_course(first_course)

    def new_course(self, random: Random) -> None:
        """Start afresh with no lines, the ball on one side, and the cup lower on the other."""
        towards_cup = random.choice((-1, 1))  # left or right
        middle = COURT_WIDTH / 2
        drop_x = middle - towards_cup * random.uniform(150, 520)
        drop_y = random.uniform(150, 220)
        cup_x = middle + towards_cup * random.uniform(100, 500)
        cup_y = random.uniform(500, 630)
        self._undo_steps.append(partial(self.set_course, self.course))
        self.set_course(Course([], Vec2(drop_x, drop_y), Vec2(cup_x, cup_y)))

    def drop(self, point: Vec2 | None = None) -> None:
        """Drop a new ball in place of the old, from this point or else from the last one."""
        self.drop_point = point or self.drop_point
        self.world.balls[:] = [Ball(self.drop_point, ZERO, BALL_RADIUS)]
        self.bounces = 0
        self.last_bounce = None
        self._last_rolling_tick = -math.inf

    def step(self) -> None:
        """Play one tick, and remove the ball if it has left the court."""
        self._tick += 1
        contacts = self.world.step(TICK)
        if any(contact.resting for contact in contacts):  # it lay or rolled, and didn't bounce
            self._last_rolling_tick = self._tick
        if self.ball and _is_lost(self.ball):
            self.world.balls.clear()

    def leave_line(self, ball: Ball, normal: Vec2, keep: float) -> Vec2:
        """Return the velocity with which the ball leaves a line, and record the bounce.

        A rolling ball follows a gentle bend. Any other is mirrored, and loses speed once for each
        bounce, even where it meets the two lines of a joint. `keep` is the share of its speed that
        this line lets it keep, and `self.keep` is the same for the whole game. The lower counts.
        """
        incoming = ball.velocity
        rolling = self._tick - self._last_rolling_tick <= _ROLLING_TICKS
        is_glancing = _degrees_between(normal, -incoming) > 90 - _BEND_DEGREES
        if rolling and is_glancing:
            self._last_rolling_tick = self._tick
            return slide(incoming, normal, _GRIP)

        last = self.last_bounce
        if last and self._is_same_bounce(last, ball):
            last.outgoing = reflect(incoming, normal)  # it lost speed on the first line already
            # The joint acts as one mirror, square to the whole change of direction.
            change_of_direction = _unit(last.outgoing) - _unit(last.incoming)
            last.normal = _unit(change_of_direction) if change_of_direction != ZERO else normal
            return last.outgoing

        outgoing = reflect(incoming, normal, min(keep, self.keep))
        self.last_bounce = Bounce(ball.position, normal, incoming, outgoing, self._tick)
        self.bounces += 1
        return outgoing

    def _is_same_bounce(self, last: Bounce, ball: Ball) -> bool:
        """Return whether the ball is still at its last bounce, meeting a joint's other line."""
        just_now = self._tick - last.tick <= 1
        return just_now and math.dist(last.position, ball.position) < _ONE_CONTACT

    def _lay_out(self, strokes: list[Sequence[Vec2]]) -> None:
        """Make these the strokes, and rebuild the world's obstacles from them and the cup."""
        self.strokes = strokes
        # `keep` is the share of its speed that a line lets the ball keep. The cup is padded.
        lines: list[Capsule] = []
        for start, end in pairwise(self.cup):
            lines.append(Line(start, end, self, keep=_CUP_KEEP))
        for stroke in strokes:
            for start, end in pairwise(stroke):
                lines.append(Line(start, end, self, keep=1.0))
        self.world.obstacles = lines


def _is_lost(ball: Ball) -> bool:
    """Return whether a ball has left the court for good. One above the top will come back."""
    below_floor = ball.y > COURT_HEIGHT + _LOST_BEYOND
    between_sides = -_LOST_BEYOND < ball.x < COURT_WIDTH + _LOST_BEYOND
    return below_floor or not between_sides


def _unit(vector: Vec2) -> Vec2:
    """Return a vector's direction with a length of 1. A zero vector stays zero."""
    return vector / (vector.length or 1)


def _degrees_between(first: Vec2, second: Vec2) -> float:
    """Return the angle between two directions, from 0 to 180 degrees."""
    cross = first.x * second.y - first.y * second.x
    return math.degrees(math.atan2(abs(cross), first.dot(second)))
