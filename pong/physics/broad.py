"""The broad phase: which things are near enough to meet in this step, by sort and sweep."""

from bisect import bisect_left, insort

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule

_MARGIN = 1e-6  # px, so that things which touch exactly count as near

_Box = tuple[float, float, float, float, int]  # left, right, top, bottom, and the ball's index


class Neighbours:
    """Each ball gets a box round its path. Only things whose boxes overlap can meet."""

    __slots__ = ("_balls", "_boxes", "_obstacles", "_seconds", "_widest", "pairs", "touches")

    def __init__(self, balls: list[Ball], obstacles: list[Capsule], seconds: float) -> None:
        self._balls, self._obstacles, self._seconds = balls, obstacles, seconds
        self._widest = 0.0
        self.pairs: list[tuple[int, int]] = []  # ball and ball
        self.touches: list[tuple[int, int]] = []  # ball and obstacle
        self._boxes = boxes = [self._box(index, 0.0, self.touches) for index in range(len(balls))]

        boxes.sort()
        count = len(boxes)
        for place, (_, right, top, bottom, index) in enumerate(boxes, 1):
            while place < count:
                other = boxes[place]
                if other[0] > right:
                    break
                if other[2] <= bottom and other[3] >= top:
                    self.pairs.append((index, other[4]))
                place += 1

    def after_turn(self, index: int, now: float) -> tuple[set[int], list[int]]:
        """The balls and obstacles near a ball's new path. Its old box stays, and does no harm."""
        touches: list[tuple[int, int]] = []
        left, right, top, bottom, _ = box = self._box(index, now, touches)
        boxes = self._boxes
        in_column = boxes[bisect_left(boxes, (left - self._widest,)) : bisect_left(boxes, (right,))]
        balls = {
            other[4]
            for other in in_column
            if other[2] <= bottom and other[3] >= top and other[1] >= left and other[4] != index
        }
        insort(boxes, box)
        return balls, [obstacle for _, obstacle in touches]

    def _box(self, index: int, now: float, touches: list[tuple[int, int]]) -> _Box:
        """The box round what is left of a ball's path; the obstacles in it go into `touches`."""
        ball = self._balls[index]
        x, y, vx, vy, reach = ball.x, ball.y, ball.vx, ball.vy, ball.radius + _MARGIN
        end = self._seconds
        if vx > 0:
            left, right = x + vx * now - reach, x + vx * end + reach
        else:
            left, right = x + vx * end - reach, x + vx * now + reach
        if vy > 0:
            top, bottom = y + vy * now - reach, y + vy * end + reach
        else:
            top, bottom = y + vy * end - reach, y + vy * now + reach
        if right - left > self._widest:
            self._widest = right - left
        for number, each in enumerate(self._obstacles):
            if (
                each.left <= right
                and each.right >= left
                and each.top <= bottom
                and each.bottom >= top
            ):
                touches.append((index, number))
        return left, right, top, bottom, index
