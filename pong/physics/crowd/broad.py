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
# A box is (left, right, top, bottom, the ball's index). A plain tuple is the quickest to make.
_Box = tuple[float, float, float, float, int]
_left_edge = itemgetter(0)
_END: _Box = (math.inf, math.inf, 0.0, 0.0, -1)  # lies right of all others, so it stops a sweep


class Neighbours:
    """Finds what may meet within `seconds`, or come within `reach` of meeting.

    Each ball gets a box round its path: (left, right, top, bottom, the ball's index). Only things
    whose boxes overlap can meet. In a big crowd the boxes are shared among level bands, numbered
    by row. A pair is the indices of two balls; an obstacle pair, of a ball and an obstacle.
    """

    def __init__(
        self, balls: list[Ball], obstacles: list[Capsule], seconds: float, reach: float = 0.0
    ) -> None:
        self._balls = balls
        self._obstacles = obstacles
        self._seconds = seconds
        self._margin = MARGIN + max(reach, 0.0)
        self._widest_box = 0.0  # the width of the widest box
        self._band_height = 0.0  # stays 0 while all the boxes are in one band

        boxes, obstacle_pairs = self._make_boxes(range(len(balls)), now=0.0, end=seconds)
        self.obstacle_pairs = obstacle_pairs  # a ball and an obstacle
        self.pairs: list[Pair] = []  # two balls; a pair may come twice

        boxes.sort(key=_left_edge)
        is_crowd = len(boxes) > _CROWD
        self._bands = self._in_bands(boxes) if is_crowd else {0: boxes}  # by row
        # Each band's left edges are also kept by themselves, which is quicker to search.
        self._left_edges: defaultdict[int, list[float]] = defaultdict(list)
        for row, band in self._bands.items():
            self._left_edges[row] = list(map(_left_edge, band))
            self._sweep(band)

    def after_impact(
        self, index: int, now: float, until: float = 0.0
    ) -> tuple[list[Pair], list[Pair]]:
        """Give a ball a box round its new path, and return the pairs and obstacle pairs in it.

        The path runs from `now` to `until`, in seconds, or else to the step's end. The ball's old
        box stays in the lists, where at worst it gives a pair that turns out not to meet.
        """
        boxes, obstacle_pairs = self._make_boxes((index,), now, until or self._seconds)
        box = boxes[0]
        left, right, top, bottom, _ = box
        rows: Iterable[int] = (0,)  # without bands, every box is in row 0
        if self._band_height:
            rows = range(int(top // self._band_height), int(bottom // self._band_height) + 1)

        pairs = []
        for row in rows:
            band = self._bands[row]
            left_edges = self._left_edges[row]
            # A box that starts further left than the widest is wide can't reach this one.
            first = bisect(left_edges, left - self._widest_box)
            last = bisect(left_edges, right)
            for _, its_right, its_top, its_bottom, other in band[first:last]:
                if its_top <= bottom and its_bottom >= top and its_right >= left and other != index:
                    pairs.append((index, other))
            # Add the new box in order, so that later impacts find it.
            place = bisect(left_edges, left, first, last)
            left_edges.insert(place, left)
            band.insert(place, box)
        return pairs, obstacle_pairs

    def _in_bands(self, boxes: list[_Box]) -> dict[int, list[_Box]]:
        """Sort boxes into level bands, by row, so that a taller world makes no sweep longer."""
        tallest = max([bottom - top for _, _, top, bottom, _ in boxes])
        height = 1.05 * tallest  # so that no box is in more than two bands
        self._band_height = height
        bands: defaultdict[int, list[_Box]] = defaultdict(list)
        for box in boxes:
            _, _, top, bottom, _ = box
            top_row = int(top // height)
            bottom_row = int(bottom // height)
            bands[top_row].append(box)
            if bottom_row != top_row:
                bands[bottom_row].append(box)
        return bands

    def _sweep(self, band: list[_Box]) -> None:
        """Add a pair for every two boxes of a band that overlap.

        The band is in order of left edges, so each box need only be tried against the next few.
        """
        boxes = [*band, _END]  # the last lies right of everything, so the inner loop always stops
        for next_place, (_, right, top, bottom, index) in enumerate(band, start=1):
            other_left, _, other_top, other_bottom, other = boxes[next_place]
            while other_left <= right:
                if other_top <= bottom and other_bottom >= top:
                    self.pairs.append((index, other))
                next_place += 1
                other_left, _, other_top, other_bottom, other = boxes[next_place]

    def _make_boxes(
        self, indices: Iterable[int], now: float, end: float
    ) -> tuple[list[_Box], list[Pair]]:
        """Return the box round each ball's path, and a pair for each obstacle that a box overlaps.

        The paths run from `now` to `end`, in seconds since the start of the step.
        """
        widest = self._widest_box
        boxes = []
        obstacle_pairs = []
        for index in indices:
            ball = self._balls[index]
            x, y = ball.x, ball.y
            vx, vy = ball.vx, ball.vy
            reach = ball.raw_radius + self._margin
            if vx > 0.0:
                left = x + vx * now - reach
                right = x + vx * end + reach
            else:
                left = x + vx * end - reach
                right = x + vx * now + reach
            if vy > 0.0:
                top = y + vy * now - reach
                bottom = y + vy * end + reach
            else:
                top = y + vy * end - reach
                bottom = y + vy * now + reach
            if right - left > widest:
                widest = right - left
            boxes.append((left, right, top, bottom, index))

            for obstacle_index, obstacle in enumerate(self._obstacles):
                if obstacle.left > right or obstacle.right < left:
                    continue
                # An obstacle that slides up and down, as a paddle does, may be at any height.
                if (obstacle.top <= bottom and obstacle.bottom >= top) or obstacle.slides:
                    obstacle_pairs.append((index, obstacle_index))
        self._widest_box = widest
        return boxes, obstacle_pairs
