"""Angle, speed and crossing time along the paddle, for both tunings, with the curves' handles."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pong.content.palette import Colour, faded
from pong.match.rules import Rules
from pong.physics.deflection import along_curve, remap
from pong.physics.shot import Shot
from pong.physics.tuning import GREATEST_SCALE, DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.study.bench import Bench, profile
from pong.ui.app import App
from pong.ui.court.maths import minus
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.widgets import Slider


class Line(NamedTuple):
    rules: Rules
    incoming_degrees: float
    motion: float
    colour: Colour
    width: float


Measure = Callable[[Shot, float], float]  # of a shot and the seconds that it takes to cross


@lru_cache(maxsize=16)
def _corners(line: Line, measure: Measure, start: int) -> list[tuple[float, float]]:
    """A line's offsets and values, less those on a straight stretch, which cost time to draw."""
    shots = profile(line.rules, line.incoming_degrees, line.motion)
    points = [
        (shot.offset, measure(shot, time)) for shot, time in shots if start or shot.offset > 0
    ]
    threes = zip(points, points[1:], points[2:], strict=False)
    bends = [b for a, b, c in threes if abs(a[1] + c[1] - 2 * b[1]) > 1e-9]
    return [points[0], *bends, points[-1]]


@dataclass
class Plot:
    title: str
    rect: Rect
    measure: Measure
    form: str
    unit: float  # the axis ends on a multiple of this
    curve: str = ""  # the setting that shapes it
    full: Callable[[DeflectionSettings], float] = lambda _: 0  # what 1 on that curve gives
    reach: Callable[[DeflectionSettings], Sequence[float]] = lambda _: ()  # of any such curve
    start: int = -1  # the offset at its left edge: 0 where one half of the paddle says it all
    span: tuple[float, float] = (0, 1)

    def at(self, offset: float, value: float) -> Vec2:
        # Not `remap`, whose checks cost too much for hundreds of points a frame.
        (left, top, right, bottom), (low, high) = self.rect, self.span
        across = (offset - self.start) / (1 - self.start)
        up = (clamp(value, low, high) - low) / (high - low)
        return Vec2(left + across * (right - left), bottom + up * (top - bottom))

    def fit(self, lines: Sequence[Line], shaped: Sequence[DeflectionSettings]) -> None:
        """Leave room for all that a curve could do, so that the axis holds still during a drag."""
        values = [value for line in lines for _, value in _corners(line, self.measure, self.start)]
        values += [value for tuning in shaped for value in self.reach(tuning)]
        low = math.floor(min(0, *values) / self.unit + 1e-9) * self.unit
        self.span = (low, math.ceil(max(self.unit, *values) / self.unit - 1e-9) * self.unit)

    def draw(self, canvas: Canvas, lines: Sequence[Line]) -> None:
        self._draw_axes(canvas)
        for line in lines:
            canvas.line(
                [self.at(*point) for point in _corners(line, self.measure, self.start)],
                line.colour,
                line.width,
            )

    def draw_curve(self, canvas: Canvas, tuning: DeflectionSettings) -> None:
        """The curve before any limit, which shows where the least scale takes over."""
        curve, full = getattr(tuning, self.curve), self.full(tuning)
        corners = [self.at(n / (len(curve) - 1), value * full) for n, value in enumerate(curve)]
        canvas.dots(corners, canvas.theme.left, gap=6, radius=1)

    def mark(self, canvas: Canvas, shot: Shot, seconds: float) -> None:
        if shot.offset < self.start:  # show its mirror image
            shot = shot._replace(offset=-shot.offset, angle_degrees=-shot.angle_degrees)
        canvas.circle(self.at(shot.offset, self.measure(shot, seconds)), 4, canvas.theme.text)

    def _draw_axes(self, canvas: Canvas) -> None:
        theme, (left, top, right, bottom) = canvas.theme, self.rect
        canvas.text(self.title, (left - 34, top - 22), style.SMALL, theme.quiet)
        for value in {0, *self.span}:
            y = self.at(1, value).y
            canvas.box((left, y, right, y + 1), theme.line)
            if value in self.span or top + 12 < y < bottom - 12:
                label = minus(self.form.format(value))
                canvas.text(label, (left - 10, y), style.SMALL, theme.quiet, "right")
        middle = self.at(0, 0).x
        canvas.box((middle, top, middle + 1, bottom), theme.line)
        first, last = ("bottom", "top") if self.start else ("middle", "tip")
        canvas.text(first, (left, bottom + 16), style.SMALL, theme.quiet)
        canvas.text(last, (right, bottom + 16), style.SMALL, theme.quiet, "right")


class Plots:
    def __init__(self, *, symmetric: bool) -> None:
        start = 0 if symmetric else -1
        self.angle = Plot(
            "Angle", Rect(916, 372, 1060, 520), lambda shot, _: shot.angle_degrees, "{:g}°", 15,
            "angle_curve", lambda tuning: tuning.cone_degrees / 2, _angle_reach, start,
        )  # fmt: skip
        self.scale = Plot(
            "Speed", Rect(1114, 372, 1258, 520), lambda shot, _: min(shot.scale, GREATEST_SCALE),
            "×{:g}", 1, "scale_curve", lambda tuning: tuning.max_scale,
            lambda tuning: [tuning.max_scale], start,
        )  # fmt: skip
        self.time = Plot(
            "Time to cross the court", Rect(916, 586, 1258, 644), lambda _, time: time, "{:g} s", 1
        )

    def draw(
        self, canvas: Canvas, bench: Bench, other: Rules | None, letter: str, marked: Shot | None
    ) -> None:
        """`other` is the tuning that isn't in force, and `marked` a shot to point out."""
        theme, rules, incoming = canvas.theme, bench.rules, bench.incoming_degrees
        still = [Line(other, incoming, 0, theme.right, 1.6)] if other else []
        still.append(Line(rules, incoming, 0, theme.left, 2.2))
        drags = bench.uses_motion and (rules.rule or rules.deflection.motion_degrees)
        faint = faded(theme.left, 0.35)
        moving = [Line(rules, incoming, way, faint, 1.2) for way in (-1, 1) if drags]
        shaped = [each.deflection for each in (rules, other) if each and has_curves(each)]
        for plot in (self.angle, self.scale, self.time):
            lines = still if plot is self.time else moving + still
            plot.fit(lines, shaped)
            plot.draw(canvas, lines)
            if plot.curve and has_curves(rules):
                plot.draw_curve(canvas, rules.deflection)
            if marked:
                plot.mark(canvas, marked, bench.seconds_to_cross(marked))
        if other:
            self._draw_legend(canvas, letter)

    def _draw_legend(self, canvas: Canvas, letter: str) -> None:
        y = self.time.rect.top - 22
        for x, each in ((1164, "A"), (1220, "B")):
            colour = canvas.theme.left if each == letter else canvas.theme.right
            canvas.line([(x, y), (x + 20, y)], colour, 3 if each == letter else 1.6)
            canvas.text(each, (x + 27, y), style.LABEL if each == letter else style.SMALL, colour)


def _angle_reach(tuning: DeflectionSettings) -> tuple[float, float]:
    return -tuning.motion_degrees, min(90, tuning.cone_degrees / 2 + tuning.motion_degrees)


def has_curves(rules: Rules) -> bool:
    return rules.deflection.model == "vector" and rules.rule is None


def resampled(curve: Sequence[float], count: int) -> tuple[float, ...]:
    return tuple(round(along_curve(curve, index / (count - 1)), 4) for index in range(count))


def handles_of(curve: Sequence[float]) -> Sequence[float]:
    """A curve of two or three points gets five, which make the very same line."""
    return curve if len(curve) > 3 else resampled(curve, 5)


class Handle(Slider):
    """One point of a curve. To the menu it is a slider like any other, but it stands upright."""

    def __init__(self, app: App, plot: Plot, index: int) -> None:
        self._app, self._plot, self._index = app, plot, index
        super().__init__(
            f"{plot.title} point {index + 1}",
            (0, 1, 0.02),
            lambda: self._curve[index],
            self._move_to,
            "{:.2f}".format,
        )

    def take_place(self) -> None:
        """It answers to the pointer anywhere in its column of the plot."""
        left, top, right, bottom = self._plot.rect
        half = (right - left) / (len(self._curve) - 1) / 2
        x = left + 2 * half * self._index
        self.rect = Rect(x - half, top - 12, x + half, bottom + 12)

    def grips(self, point: Vec2) -> bool:
        return True

    def drag(self, point: Vec2) -> None:
        plot = self._plot
        if full := plot.full(self._app.draft.settings.deflection):
            self._set(round(remap(point.y, plot.rect.bottom, plot.rect.top, *plot.span) / full, 2))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme, plot = canvas.theme, self._plot
        value = self._get() * plot.full(self._app.draft.settings.deflection)
        at = plot.at(self._index / (len(self._curve) - 1), value)
        if focused:
            canvas.box(
                (at.x - 1, plot.rect.top, at.x + 1, plot.rect.bottom), faded(theme.left, 0.3)
            )
            canvas.glow(at, 30, theme.left)
            corner = (plot.rect.right, plot.rect.top - 22)
            label = plot.form.format(round(value, 2))
            canvas.text(label, corner, style.LABEL, theme.text, "right")
        radius = 7.5 if focused else 6 if len(self._curve) < 12 else 4
        canvas.circle(at, radius, theme.text if focused else theme.left, outline=2)

    @property
    def _curve(self) -> Sequence[float]:
        return handles_of(getattr(self._app.draft.settings.deflection, self._plot.curve))

    def _move_to(self, value: float) -> None:
        curve = list(self._curve)
        if curve[self._index] != value:
            curve[self._index] = value
            changes = {f"deflection.{self._plot.curve}": curve}
            self._app.attempt(lambda: self._app.draft.change(changes))
