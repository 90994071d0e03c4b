"""The angle curve and the speed curve, whose points are moved on their plots."""

from collections.abc import Sequence

from pong.content.palette import faded
from pong.physics.deflection import along_curve
from pong.physics.vector import Vec2, clamp
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Choice, Control
from pong.ui.screens.lab.plots import ANGLE, Plot

_KEY_STEP = 0.02  # of a curve's full height
_POINT_COUNTS = (5, 9, 17)


class CurveEditor(Control):
    """A plot on which a drag moves the curve's nearest point.

    Left and right lower and raise the chosen point, and Enter chooses the next.
    """

    adjusts = True
    drags = "any way"
    padding = Vec2(style.GAP, 4)

    def __init__(self, app: App, plot: Plot, chosen_points: dict[str, int]) -> None:
        """`chosen_points` has each curve's chosen index by its label, and outlives this control."""
        super().__init__(f"{plot.quantity.title} curve", plot, grow=1, height=110)
        self.plot = plot
        self._app = app
        self._chosen_points = chosen_points
        tuning = app.draft.settings.deflection
        if plot.quantity is ANGLE:
            self._setting_key = "deflection.angle_curve"
            self._curve = _handles_of(tuning.angle_curve)
            self._full_value = tuning.cone_degrees / 2  # what 1 on the curve gives
        else:
            self._setting_key = "deflection.scale_curve"
            self._curve = _handles_of(tuning.scale_curve)
            self._full_value = tuning.max_scale

    @property
    def _chosen(self) -> int:
        return self._chosen_points.get(self.label, 1) % len(self._curve)

    def activate(self) -> None:
        self._chosen_points[self.label] = self._chosen + 1

    def adjust(self, steps: int) -> None:
        self._move_chosen_to(round(self._curve[self._chosen] + steps * _KEY_STEP, 4))

    def tap(self, point: Vec2) -> None:
        distances = [abs(handle.x - point.x) for handle in self._handles()]
        self._chosen_points[self.label] = distances.index(min(distances))

    def drag(self, point: Vec2, start: Vec2) -> None:
        self.tap(start)
        if self._full_value:
            self._move_chosen_to(round(self.plot.value_at(point.y) / self._full_value, 2))

    def draw_background(self, canvas: Canvas) -> None:
        canvas.panel(self.rect)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        theme = canvas.theme
        handles = self._handles()
        # This is the curve before any limit, which shows where the least scale takes over.
        canvas.dots(handles, theme.left, gap=5, radius=0.8)
        radius = 6 if len(handles) < max(_POINT_COUNTS) else 4
        for handle in handles:
            canvas.circle(handle, radius, theme.left, outline=1.8)
        if self.focused or self.pressed:
            self._draw_chosen(canvas, handles[self._chosen])

    def _draw_chosen(self, canvas: Canvas, handle: Vec2) -> None:
        """Light up the chosen point, and give its value where no finger hides it."""
        theme = canvas.theme
        area = self.plot.area
        canvas.box((handle.x - 1, area.top, handle.x + 1, area.bottom), faded(theme.left, 0.3))
        canvas.glow(handle, 24, theme.left)
        canvas.circle(handle, 7.5, theme.text, outline=2)
        value = round(self._curve[self._chosen] * self._full_value, 2)
        corner = (area.right, self.plot.rect.top + canvas.line_height(style.LABEL) / 2)
        canvas.text(self.plot.quantity.form.format(value), corner, style.LABEL, theme.text, "right")

    def _handles(self) -> list[Vec2]:
        """Return where on the screen each of the curve's points is."""
        last = len(self._curve) - 1
        return [
            self.plot.at(index / last, share * self._full_value)
            for index, share in enumerate(self._curve)
        ]

    def _move_chosen_to(self, share: float) -> None:
        curve = list(self._curve)
        curve[self._chosen] = clamp(share, 0, 1)
        if curve != list(self._curve):
            self._app.attempt(lambda: self._app.draft.change({self._setting_key: curve}))


def point_count_row(app: App) -> Control:
    """Return the row that gives both curves more points, or fewer."""
    tuning = app.draft.settings.deflection

    def resample(count: int) -> None:
        curves = {
            "deflection.angle_curve": _resampled(tuning.angle_curve, count),
            "deflection.scale_curve": _resampled(tuning.scale_curve, count),
        }
        app.attempt(lambda: app.draft.change(curves))

    count = len(_handles_of(tuning.angle_curve))
    options = {each: str(each) for each in sorted({*_POINT_COUNTS, count})}
    return Choice("Curve points", options, count, resample)


def _resampled(curve: Sequence[float], count: int) -> tuple[float, ...]:
    return tuple(round(along_curve(curve, index / (count - 1)), 4) for index in range(count))


def _handles_of(curve: Sequence[float]) -> Sequence[float]:
    """Return a curve's points. One of two or three gets five, which make the very same line."""
    return curve if len(curve) > 3 else _resampled(curve, 5)
