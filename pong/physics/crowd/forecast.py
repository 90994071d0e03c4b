"""In which steps things can meet, worked out ahead, so that most steps have nothing to look at.

A forecast only picks what to look at, and errs on the side of looking. So it changes no result.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule, moves
from pong.physics.crowd.broad import MARGIN, Neighbours, Pair
from pong.physics.crowd.touch import SLOP

_MOST_STEPS = 120

_Schedule = defaultdict[int, list[Pair]]  # for each step, what to look at in it


class Forecast:
    """A forecast says what may meet in each of the next `steps` steps.

    It holds while the steps are of one length, and only impacts change the balls' courses.

    A pair is the indices of two balls. An obstacle pair is those of a ball and an obstacle.
    A pair is due in the step in which it must next be looked at.
    `now` and other times are in seconds since the present step began.
    """

    def __init__(
        self, balls: list[Ball], obstacles: list[Capsule], seconds: float, steps: int
    ) -> None:
        self._balls = balls.copy()
        self._obstacles = obstacles.copy()
        self._step_seconds = seconds
        # Each ball has a copy that moves with it. If the two differ, a program changed the ball.
        self._expected = [(ball, ball.copy()) for ball in balls]
        self._latest_move = moves.latest  # a token that is replaced whenever an obstacle moves
        # `survey` sets these to what may meet in the present step.
        self.pairs: list[Pair] = []
        self.obstacle_pairs: list[Pair] = []
        self._look_ahead(steps)

    def renew(self) -> None:
        """Look ahead again, until about a quarter of the balls will have bounced."""
        # The 0.1 saves dividing by zero when there were no impacts.
        steps = 1 + int(self.steps * len(self._balls) / (4 * self._impact_count + 0.1))
        # At most twice as far as last time: a crowd that starts apart is quiet only at first.
        self._look_ahead(min(steps, 2 * self.steps, _MOST_STEPS))

    def _look_ahead(self, steps: int) -> None:
        """Begin a new forecast: find every pair that may meet within this many steps."""
        self.steps = steps
        self.steps_done = 0
        self._impact_count = 0
        self._near = Neighbours(self._balls, self._obstacles, self._step_seconds * steps)
        # All are due in step 0, so that the first `survey` looks at each and schedules it.
        self._pairs_due: _Schedule = defaultdict(list, {0: self._near.pairs})
        self._obstacle_pairs_due: _Schedule = defaultdict(list, {0: self._near.obstacle_pairs})

    def holds(self, balls: list[Ball], obstacles: list[Capsule], seconds: float) -> bool:
        """Return whether everything is as the last step left it."""
        for ball, expected in self._expected:
            if (
                ball.x != expected.x
                or ball.y != expected.y
                or ball.vx != expected.vx
                or ball.vy != expected.vy
                or ball.raw_radius != expected.raw_radius
            ):
                return False
        return (
            balls == self._balls
            and obstacles == self._obstacles
            and seconds == self._step_seconds
            and moves.latest is self._latest_move  # no obstacle has been moved
        )

    def survey(self) -> bool:
        """Note what may meet in this step in `pairs` and `obstacle_pairs`. Return True if any."""
        step = self.steps_done
        if step not in self._pairs_due and step not in self._obstacle_pairs_due:
            return False
        self.pairs = []
        self.obstacle_pairs = []
        if step in self._pairs_due:
            due = set(self._pairs_due.pop(step))
            self.pairs = self._schedule_pairs(due, now=0.0)
        if step in self._obstacle_pairs_due:
            due = set(self._obstacle_pairs_due.pop(step))
            self.obstacle_pairs = self._schedule_obstacle_pairs(due, now=0.0)
        return bool(self.pairs or self.obstacle_pairs)

    def after_impact(self, index: int, now: float) -> tuple[list[Pair], list[Pair]]:
        """Take in a ball's new course. Return the pairs and obstacle pairs now due in this step."""
        self._impact_count += 1
        # Update the ball's copy too, or this change would look like one that spoils the forecast.
        ball, expected = self._expected[index]
        expected.vx, expected.vy = ball.vx, ball.vy
        expected.raw_radius = ball.raw_radius
        forecast_ends = (self.steps - self.steps_done) * self._step_seconds
        pairs, obstacle_pairs = self._near.after_impact(index, now, forecast_ends)
        if pairs:
            pairs = self._schedule_pairs(pairs, now)
        if obstacle_pairs:
            obstacle_pairs = self._schedule_obstacle_pairs(obstacle_pairs, now)
        return pairs, obstacle_pairs

    def drift(self) -> None:
        """Move every ball to the end of the step."""
        seconds = self._step_seconds
        for ball, expected in self._expected:
            ball.x = expected.x = ball.x + ball.vx * seconds
            ball.y = expected.y = ball.y + ball.vy * seconds
        self.steps_done += 1

    def _schedule_pairs(self, pairs: Iterable[Pair], now: float) -> list[Pair]:
        """Schedule each pair for the step in which it gets close. Return those of this step."""
        balls = self._balls
        close: list[Pair] = []  # `_schedule` adds those of this step
        for pair in pairs:
            first, second = pair
            a = balls[first]
            b = balls[second]
            # Seen from b, a is a point that heads for a circle of radius `reach`.
            reach = a.raw_radius + b.raw_radius
            vx = a.vx - b.vx
            vy = a.vy - b.vy
            x = a.x - b.x + vx * now
            y = a.y - b.y + vy * now
            closing = -(x * vx + y * vy)
            if closing > 0.0:
                # This is the quadratic of `time_to_circle`, for a slightly larger circle.
                reach += MARGIN
                outside = x * x + y * y - reach * reach
                discriminant = closing * closing - (vx * vx + vy * vy) * outside
                if discriminant >= 0.0:
                    time = now + outside / (sqrt(discriminant) + closing)
                    self._schedule(pair, time, self._pairs_due, close)
            elif sqrt(x * x + y * y) < reach - SLOP / 2:  # they are parting, but overlap
                self._schedule(pair, now, self._pairs_due, close)
        return close

    def _schedule_obstacle_pairs(self, obstacle_pairs: Iterable[Pair], now: float) -> list[Pair]:
        """Schedule each ball and obstacle for the step in which the ball enters the box round it.

        Returns those of this step.
        """
        close: list[Pair] = []  # `_schedule` adds those of this step
        for pair in obstacle_pairs:
            index, obstacle_index = pair
            ball = self._balls[index]
            obstacle = self._obstacles[obstacle_index]
            reach = ball.raw_radius + MARGIN
            left = obstacle.left - reach
            right = obstacle.right + reach
            # Find when the ball is within the box's width, and then also within its height.
            start, end = _time_inside(
                left, right, ball.x, ball.vx, now, self.steps * self._step_seconds
            )
            if not obstacle.slides:  # one that slides may be at any height by then
                top = obstacle.top - reach
                bottom = obstacle.bottom + reach
                start, end = _time_inside(top, bottom, ball.y, ball.vy, start, end)
            if start <= end:
                self._schedule(pair, start, self._obstacle_pairs_due, close)
        return close

    def _schedule(self, pair: Pair, time: float, due: _Schedule, close: list[Pair]) -> None:
        """Note when to look at a pair that gets close at `time`.

        `due` lists pairs by the step in which to look at them, and `close` is for this step. A pair
        that gets close only after the forecast has ended goes in neither.
        """
        steps_away = time / self._step_seconds
        if steps_away <= 1.0:
            close.append(pair)
            due[self.steps_done + 1].append(pair)  # it may still be close then
        elif steps_away < self.steps:
            due[self.steps_done + int(steps_away)].append(pair)


def _time_inside(
    low: float, high: float, place: float, speed: float, start: float, end: float
) -> tuple[float, float]:
    """Narrow the time from start to end to the part that a moving point spends from low to high.

    The point is at `place` at time 0. If there is no such part, the end that is returned comes
    before the start.
    """
    if not speed:
        if low <= place <= high:
            return start, end
        return start, -1.0
    enters = (low - place) / speed
    leaves = (high - place) / speed
    if speed < 0.0:
        enters, leaves = leaves, enters
    return max(enters, start), min(leaves, end)
