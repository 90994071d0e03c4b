"""The broad phase: which things are near enough to meet in this step, by sort and sweep."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule

MARGIN = 1e-3  # px; far more than rounding adds up to, so that whatever touches counts as near
_CROWD = 300  # with fewer balls, bands cost more than they save

Pair = tuple[int, int]  # the indices of two balls, or of a ball and an obstacle
_Box = tuple[float, float, float, float, int]  # left, right, top, bottom, and the ball's index
_LEFT = itemgetter(0)
_END: _Box = (math.inf, math.inf, 0.0, 0.0, -1)  # stops every sweep


class Neighbours:
    """Each ball gets a box round its path. Only things whose boxes overlap can meet."""

    def __init__(
        self, balls: list[Ball], obstacles: list[Capsule], seconds: float, reach: float = 0.0
    ) -> None:
        self._margin = MARGIN + max(reach, 0.0)
        self._balls, self._obstacles, self._seconds = balls, obstacles, seconds
        self._widest = 0.0
        self.pairs: list[Pair] = []  # ball and ball; one may come twice
        # A touch is a ball and an obstacle.
        boxes, self.touches = self._boxes_and_touches(range(len(balls)), 0.0, seconds)
        boxes.sort(key=_LEFT)
        self._band_height = 0.0
        self._bands = self._in_bands(boxes) if len(boxes) > _CROWD else {0: boxes}
        self._lefts: defaultdict[int, list[float]] = defaultdict(list)  # quicker to search
        for row, band in self._bands.items():
            self._lefts[row] = list(map(_LEFT, band))
            self._sweep(band)

    def after_impact(
        self, index: int, now: float, until: float = 0.0
    ) -> tuple[list[Pair], list[Pair]]:
        """The pairs and touches on a ball's new path. Its old box stays, harmlessly."""
        (box,), touches = self._boxes_and_touches((index,), now, until or self._seconds)
        left, right, top, bottom, _ = box
        height, pairs = self._band_height, []
        for row in range(int(top // height), int(bottom // height) + 1) if height else (0,):
            band, lefts = self._bands[row], self._lefts[row]
            first, last = bisect(lefts, left - self._widest), bisect(lefts, right)
            for _, its_right, its_top, its_bottom, other in band[first:last]:
                if its_top <= bottom and its_bottom >= top and its_right >= left and other != index:
                    pairs.append((index, other))
            place = bisect(lefts, left, first, last)
            lefts.insert(place, left)
            band.insert(place, box)
        return pairs, touches

    def _in_bands(self, boxes: list[_Box]) -> dict[int, list[_Box]]:
        """Cut the world into level bands, so that a taller world makes no sweep longer."""
        # Just over the tallest box, so that none is in more than two.
        self._band_height = height = 1.05 * max([bottom - top for _, _, top, bottom, _ in boxes])
        bands: defaultdict[int, list[_Box]] = defaultdict(list)
        for box in boxes:
            _, _, top, bottom, _ = box
            upper, lower = int(top // height), int(bottom // height)
            bands[upper].append(box)
            if lower != upper:
                bands[lower].append(box)
        return bands

    def _sweep(self, band: list[_Box]) -> None:
        """In order of left edges, a box can overlap only the next few."""
        boxes = [*band, _END]
        for ahead, (_, right, top, bottom, index) in enumerate(band, 1):
            other_left, _, other_top, other_bottom, other = boxes[ahead]
            while other_left <= right:
                if other_top <= bottom and other_bottom >= top:
                    self.pairs.append((index, other))
                ahead += 1
                other_left, _, other_top, other_bottom, other = boxes[ahead]

    def _boxes_and_touches(
        self, indices: Iterable[int], now: float, end: float
    ) -> tuple[list[_Box], list[Pair]]:
        """The box round what is left of each ball's path, and the obstacles that reach into it."""
        balls, obstacles, widest = self._balls, self._obstacles, self._widest
        boxes, touches, margin = [], [], self._margin
        for index in indices:
            ball = balls[index]
            x, y, vx, vy, reach = ball.x, ball.y, ball.vx, ball.vy, ball.raw_radius + margin
            if vx > 0.0:
                left, right = x + vx * now - reach, x + vx * end + reach
            else:
                left, right = x + vx * end - reach, x + vx * now + reach
            if vy > 0.0:
                top, bottom = y + vy * now - reach, y + vy * end + reach
            else:
                top, bottom = y + vy * end - reach, y + vy * now + reach
            if right - left > widest:
                widest = right - left
            boxes.append((left, right, top, bottom, index))
            for number, it in enumerate(obstacles):
                if (
                    it.left <= right
                    and it.right >= left
                    and ((it.top <= bottom and it.bottom >= top) or it.slides)
                ):
                    touches.append((index, number))
        self._widest = widest
        return boxes, touches
