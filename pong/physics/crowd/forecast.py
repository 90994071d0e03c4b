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


class Forecast:
    """It holds for `steps` steps of one length, while only impacts change the balls' courses."""

    def __init__(
        self, balls: list[Ball], obstacles: list[Capsule], seconds: float, steps: int
    ) -> None:
        self._balls, self._obstacles, self._seconds = balls.copy(), obstacles.copy(), seconds
        self._expected = [(ball, ball.copy()) for ball in balls]
        self._latest_move = moves.latest
        self.pairs: list[Pair] = []
        self.touches: list[Pair] = []
        self._look_ahead(steps)

    def renew(self) -> None:
        """Look ahead until about a quarter of the balls will have bounced."""
        steps = 1 + int(self.steps * len(self._balls) / (4 * self._impact_count + 0.1))
        # At most twice as far as last time: a crowd that starts apart is quiet only at first.
        self._look_ahead(min(steps, 2 * self.steps, _MOST_STEPS))

    def _look_ahead(self, steps: int) -> None:
        self.step, self.steps, self._impact_count = 0, steps, 0
        self._near = Neighbours(self._balls, self._obstacles, self._seconds * steps)
        # For each step, the pairs and the touches to look at then.
        self._pairs_due: defaultdict[int, list[Pair]] = defaultdict(list, {0: self._near.pairs})
        self._touches_due: defaultdict[int, list[Pair]] = defaultdict(list, {0: self._near.touches})

    def holds(self, balls: list[Ball], obstacles: list[Capsule], seconds: float) -> bool:
        """Whether everything is as the last step left it."""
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
            and seconds == self._seconds
            and moves.latest is self._latest_move
        )

    def survey(self) -> bool:
        """Set `pairs` and `touches` to what can meet in this step. Says whether there is any."""
        step = self.step
        if step not in self._pairs_due and step not in self._touches_due:
            return False
        pairs, touches = self._pairs_due.pop(step, []), self._touches_due.pop(step, [])
        self.pairs = pairs and self._watch_pairs(set(pairs), 0.0)
        self.touches = touches and self._watch_touches(set(touches), 0.0)
        return bool(self.pairs or self.touches)

    def after_impact(self, index: int, now: float) -> tuple[list[Pair], list[Pair]]:
        """The pairs and touches that a ball's new course brings in this step."""
        self._impact_count += 1
        ball, expected = self._expected[index]
        expected.vx, expected.vy, expected.raw_radius = ball.vx, ball.vy, ball.raw_radius
        until = (self.steps - self.step) * self._seconds
        pairs, touches = self._near.after_impact(index, now, until)
        return (
            pairs and self._watch_pairs(pairs, now),
            touches and self._watch_touches(touches, now),
        )

    def drift(self) -> None:
        """Move every ball to the end of the step."""
        seconds = self._seconds
        for ball, expected in self._expected:
            ball.x = expected.x = ball.x + ball.vx * seconds
            ball.y = expected.y = ball.y + ball.vy * seconds
        self.step += 1

    def _watch_pairs(self, pairs: Iterable[Pair], now: float) -> list[Pair]:
        """Schedule each pair for the step in which it gets close. Returns those of this step."""
        balls = self._balls
        close: list[Pair] = []
        for pair in pairs:
            a, b = balls[pair[0]], balls[pair[1]]
            vx, vy, reach = a.vx - b.vx, a.vy - b.vy, a.raw_radius + b.raw_radius
            x, y = a.x - b.x + vx * now, a.y - b.y + vy * now
            closing = -(x * vx + y * vy)
            if closing > 0.0:  # as in time_to_circle, with a margin
                reach += MARGIN
                outside = x * x + y * y - reach * reach
                discriminant = closing * closing - (vx * vx + vy * vy) * outside
                if discriminant >= 0.0:
                    time = now + outside / (sqrt(discriminant) + closing)
                    self._schedule(pair, time, self._pairs_due, close)
            elif sqrt(x * x + y * y) < reach - SLOP / 2:  # an overlap
                self._schedule(pair, now, self._pairs_due, close)
        return close

    def _watch_touches(self, touches: Iterable[Pair], now: float) -> list[Pair]:
        """The same for a ball and the box round an obstacle."""
        close: list[Pair] = []
        for touch in touches:
            ball, it = self._balls[touch[0]], self._obstacles[touch[1]]
            reach, end = ball.raw_radius + MARGIN, self.steps * self._seconds
            start, end = _while_in(it.left - reach, it.right + reach, ball.x, ball.vx, now, end)
            if not it.slides:
                top, bottom = it.top - reach, it.bottom + reach
                start, end = _while_in(top, bottom, ball.y, ball.vy, start, end)
            if start <= end:
                self._schedule(touch, start, self._touches_due, close)
        return close

    def _schedule(
        self, pair: Pair, time: float, due: defaultdict[int, list[Pair]], close: list[Pair]
    ) -> None:
        steps_away = time / self._seconds
        if steps_away <= 1.0:
            close.append(pair)
            due[self.step + 1].append(pair)  # it may still be close then
        elif steps_away < self.steps:
            due[self.step + int(steps_away)].append(pair)


def _while_in(
    low: float, high: float, place: float, speed: float, start: float, end: float
) -> tuple[float, float]:
    """The part of the time from start to end that a moving point spends between low and high."""
    if not speed:
        return (start, end) if low <= place <= high else (start, -1.0)
    enters, leaves = (low - place) / speed, (high - place) / speed
    if speed < 0.0:
        enters, leaves = leaves, enters
    return max(enters, start), min(leaves, end)
