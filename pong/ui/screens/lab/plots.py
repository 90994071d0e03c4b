"""Plots of a shot's angle, speed and crossing time along the paddle, for both tunings."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pong.content.palette import faded
from pong.match.rules import Rules
from pong.physics.shot import Shot
from pong.physics.tuning import GREATEST_SCALE, DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.study.bench import Bench, profile
from pong.ui.court.maths import minus
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Point, Rect

_ROUNDING = 1e-9
_LEAST_HEIGHT = 100  # points


class Quantity(NamedTuple):
    """What a plot has on its upright axis."""

    title: str
    measure: Callable[[Shot, float], float]  # from a shot, and its seconds to cross the court
    form: str  # of a value, for `str.format`
    unit: float  # the axis ends on a multiple of this


ANGLE = Quantity("Angle", lambda shot, _: shot.angle_degrees, form="{:g}°", unit=15)
SPEED = Quantity("Speed", lambda shot, _: min(shot.scale, GREATEST_SCALE), form="×{:g}", unit=1)
TIME = Quantity("Time to cross the court", lambda _, seconds: seconds, form="{:g} s", unit=1)


class Plotted(NamedTuple):
    """What every plot shows."""

    bench: Bench  # which has the tuning in force
    letter: str  # of that tuning
    other: Rules | None  # the tuning that is not in force, if there is one
    marked: Shot | None  # a shot to point out


class _Line(NamedTuple):
    """One line of a plot."""

    role: Literal["in force", "other", "moving"]
    corners: list[Point]  # each is an offset and a value


def has_curves(rules: Rules) -> bool:
    """Say whether the angle curve and the speed curve shape the shots under these rules."""
    return rules.deflection.model == "vector" and rules.rule is None


class Plot(Box):
    """One quantity against the offset."""

    def __init__(self, quantity: Quantity, plotted: Plotted) -> None:
        super().__init__(grow=1, height=_LEAST_HEIGHT)
        self.quantity = quantity
        self.area = self.rect  # the part within the axes
        self._plotted = plotted
        # The models treat both halves of the paddle alike. A user's rule may not.
        shows_one_half = quantity is not TIME and plotted.bench.rules.rule is None
        self._first_offset = 0 if shows_one_half else -1
        self._lines = self._trace_lines()
        self._low, self._high = self._axis_ends()

    def at(self, offset: float, value: float) -> Vec2:
        """Return where on the screen an offset and a value are."""
        # Not `remap`, whose checks cost too much for hundreds of points a frame.
        across = (offset - self._first_offset) / (1 - self._first_offset)
        up = (clamp(value, self._low, self._high) - self._low) / (self._high - self._low)
        area = self.area
        return Vec2(area.left + across * area.width, area.bottom - up * area.height)

    def value_at(self, y: float) -> float:
        """Return the value at a height on the screen."""
        up = (self.area.bottom - y) / self.area.height
        return self._low + up * (self._high - self._low)

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        line_height = ruler.canvas.line_height(style.SMALL)
        self.area = Rect(
            left=rect.left + ruler.canvas.width("−90°", style.SMALL) + 12,
            top=rect.top + line_height + style.GAP,
            right=rect.right - style.GAP,
            bottom=rect.bottom - line_height - 4,
        )

    def move_down(self, distance: float) -> None:
        super().move_down(distance)
        self.area = self.area.moved_down(distance)

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        self._draw_axes(canvas)
        for line in self._lines:
            points = [self.at(offset, value) for offset, value in line.corners]
            if line.role == "in force":
                canvas.line(points, theme.left, width=2)
            elif line.role == "other":
                canvas.line(points, theme.right, width=1.4)
            else:
                canvas.line(points, faded(theme.left, 0.35), width=1)
        if self._plotted.marked:
            self._mark(canvas, self._plotted.marked)
        if self._plotted.other:
            self._draw_legend(canvas)

    def _trace_lines(self) -> list[_Line]:
        """Return the lines, with the one to go on top last."""
        bench = self._plotted.bench
        rules = bench.rules

        def corners(tuning: Rules, motion: float) -> list[Point]:
            incoming = bench.incoming_degrees
            return _corners(tuning, incoming, motion, self.quantity, self._first_offset)

        lines = []
        motion_matters = bench.uses_motion and (rules.rule or rules.deflection.motion_degrees)
        if motion_matters and self.quantity is not TIME:
            lines += [_Line("moving", corners(rules, motion)) for motion in (-1, 1)]
        if other := self._plotted.other:
            lines.append(_Line("other", corners(other, motion=0)))
        lines.append(_Line("in force", corners(rules, motion=0)))
        return lines

    def _axis_ends(self) -> tuple[float, float]:
        """Leave room for all that a curve could do, so that the axis holds still during a drag."""
        values = [value for line in self._lines for _, value in line.corners]
        for rules in (self._plotted.bench.rules, self._plotted.other):
            if rules and has_curves(rules):
                values += _reach_of_curves(self.quantity, rules.deflection)
        unit = self.quantity.unit
        low = math.floor(min(0, *values) / unit + _ROUNDING)
        high = math.ceil(max(unit, *values) / unit - _ROUNDING)
        return low * unit, high * unit

    def _mark(self, canvas: Canvas, shot: Shot) -> None:
        seconds = self._plotted.bench.seconds_to_cross(shot)
        if shot.offset < self._first_offset:  # show its mirror image
            shot = shot._replace(offset=-shot.offset, angle_degrees=-shot.angle_degrees)
        value = self.quantity.measure(shot, seconds)
        canvas.circle(self.at(shot.offset, value), 3.5, canvas.theme.text)

    def _draw_axes(self, canvas: Canvas) -> None:
        theme = canvas.theme
        left, top, right, bottom = self.area
        line_height = canvas.line_height(style.SMALL)
        title_at = (self.rect.left, self.rect.top + line_height / 2)
        canvas.text(self.quantity.title, title_at, style.LABEL, theme.text)
        for value in {0, self._low, self._high}:
            y = self.at(1, value).y
            canvas.box((left, y, right, y + 1), theme.line)
            is_clear_of_ends = top + line_height < y < bottom - line_height
            if value in (self._low, self._high) or is_clear_of_ends:
                label = minus(self.quantity.form.format(value))
                canvas.text(label, (left - 10, y), style.SMALL, theme.quiet, "right")
        middle = self.at(0, 0).x
        canvas.box((middle, top, middle + 1, bottom), theme.line)
        first, last = ("middle", "tip") if self._first_offset == 0 else ("bottom", "top")
        y = self.rect.bottom - line_height / 2
        canvas.text(first, (left, y), style.SMALL, theme.quiet)
        canvas.text(last, (right, y), style.SMALL, theme.quiet, "right")

    def _draw_legend(self, canvas: Canvas) -> None:
        y = self.rect.bottom - canvas.line_height(style.SMALL) / 2
        middle = self.area.centre.x
        for letter, x in (("A", middle - 28), ("B", middle + 12)):
            is_in_force = letter == self._plotted.letter
            colour = canvas.theme.left if is_in_force else canvas.theme.right
            canvas.line([(x, y), (x + 12, y)], colour, width=2.5 if is_in_force else 1.4)
            canvas.text(letter, (x + 17, y), style.LABEL, colour)


@lru_cache(maxsize=16)
def _corners(
    rules: Rules, incoming_degrees: float, motion: float, quantity: Quantity, first_offset: int
) -> list[Point]:
    """Return a line's offsets and values, less those on a straight stretch, which cost time."""
    points = []
    for shot, seconds in profile(rules, incoming_degrees, motion):
        # The very middle is left out of a half, as a model may jump there.
        if first_offset < 0 or shot.offset > 0:
            points.append(Vec2(shot.offset, quantity.measure(shot, seconds)))
    bends = []
    for before, point, after in zip(points, points[1:], points[2:], strict=False):
        if abs(before.y + after.y - 2 * point.y) > _ROUNDING:
            bends.append(point)
    return [points[0], *bends, points[-1]]


def _reach_of_curves(quantity: Quantity, tuning: DeflectionSettings) -> Sequence[float]:
    """Return the extremes that any curve could give a quantity, with this tuning's other values."""
    if quantity is ANGLE:
        steepest = min(90, tuning.cone_degrees / 2 + tuning.motion_degrees)
        return [-tuning.motion_degrees, steepest]
    if quantity is SPEED:
        return [tuning.max_scale]
    return []
