"""The few widgets that every menu, the lab and the settings are made of."""

from collections.abc import Callable, Sequence

from pong.content.palette import faded
from pong.physics.vector import Vec2, clamp
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Rect

_PADDING = 18


class Widget:
    """A row with a label. Left and right `adjust` it; Enter or a click will `activate` it."""

    height: float = 42
    style = style.ROW
    takes_text = False  # whether typing on it starts to fill it in
    span: float = 0  # kept clear of the label, on the right

    def __init__(self, label: str) -> None:
        self.label = label
        self.rect = Rect(0, 0, 0, 0)
        self.is_idle: Callable[[], object] = bool  # whether it has no effect now, and is dimmed

    def adjust(self, steps: int) -> None:
        pass

    def activate(self) -> None:
        self.adjust(1)

    def click(self, point: Vec2) -> None:
        self.activate()

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme, (left, top, _, bottom) = canvas.theme, self.rect
        if focused:
            canvas.box(self.rect, faded(theme.left, 0.12), corner=8)
            canvas.capsule((left + 5, top + 11), (left + 5, bottom - 11), 2, theme.left)
        colour = theme.text if focused else theme.quiet
        at, room = (left + _PADDING, self._text_y), self.rect.right - left - 2 * _PADDING
        canvas.text(self.label, at, self.style, colour, room=room - self.span)

    @property
    def _text_y(self) -> float:
        return self.rect.centre.y

    def _draw_value(
        self, canvas: Canvas, text: str, inset: float = 0, room: float | None = None
    ) -> None:
        at = (self.rect.right - _PADDING - inset, self._text_y)
        canvas.text(text, at, self.style.bold, canvas.theme.text, "right", room=room)


class Button(Widget):
    def __init__(
        self, label: str, action: Callable[[], object], value: Callable[[], str] = str
    ) -> None:
        super().__init__(label)
        self._action, self._value = action, value

    def activate(self) -> None:
        self._action()

    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, focused)
        if value := self._value():
            room = self.rect.right - self.rect.left - canvas.width(self.label, self.style)
            self._draw_value(canvas, value, room=room - 3 * _PADDING)


class Toggle(Widget):
    def __init__(self, label: str, get: Callable[[], bool], put: Callable[[bool], object]) -> None:
        super().__init__(label)
        self._get, self._put = get, put

    def adjust(self, steps: int) -> None:
        self._put(not self._get())

    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, focused)
        theme, on = canvas.theme, self._get()
        x, y = self.rect.right - _PADDING - 10, self._text_y
        canvas.capsule((x - 20, y), (x, y), 10, theme.left if on else theme.line)
        canvas.circle((x if on else x - 20, y), 7, theme.court if on else theme.quiet)
        self._draw_value(canvas, "on" if on else "off", inset=54)


class Choice(Widget):
    def __init__(
        self,
        label: str,
        options: Sequence[str],
        get: Callable[[], str],
        put: Callable[[str], object],
        show: Callable[[str], str] = str,
        span: float = 132,  # between the arrows
    ) -> None:
        super().__init__(label)
        self.span = span
        self._options, self._get, self._put, self._show = options, get, put, show

    def adjust(self, steps: int) -> None:
        options, value = self._options, self._get()
        self._put(options[(options.index(value) + steps) % len(options) if value in options else 0])

    def click(self, point: Vec2) -> None:
        on_left_arrow = abs(point.x - (self.rect.right - _PADDING - self.span)) < 28
        self.adjust(-1 if on_left_arrow else 1)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, focused)
        theme, right, y = canvas.theme, self.rect.right - _PADDING, self._text_y
        text, at = self._show(self._get()), (right - self.span / 2, y)
        canvas.text(text, at, self.style.bold, theme.text, "centre", room=self.span - 20)
        for tip, back in ((right - self.span, 6), (right, -6)):
            chevron = [(tip + back, y - 6), (tip, y), (tip + back, y + 6)]
            canvas.line(chevron, theme.left if focused else theme.quiet)


class Tabs(Choice):
    """A choice with all its options side by side."""

    style = style.BODY

    def click(self, point: Vec2) -> None:
        self._put(min(self._options, key=lambda option: abs(self._centre_of(option) - point.x)))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme, (left, top, right, bottom) = canvas.theme, self.rect
        canvas.box((left, bottom - 5, right, bottom - 4), theme.line)
        for option in self._options:
            x, chosen = self._centre_of(option), option == self._get()
            if chosen:
                half = canvas.width(option, self.style.bold) / 2 + 12
                if focused:
                    canvas.box((x - half, top, x + half, bottom - 4), faded(theme.left, 0.16), 6)
                canvas.capsule((x - half, bottom - 5), (x + half, bottom - 5), 1.5, theme.left)
            colour = theme.text if chosen else theme.quiet
            canvas.text(
                option, (x, top + 18), self.style.bold if chosen else self.style, colour, "centre"
            )

    def _centre_of(self, option: str) -> float:
        widths = [len(each) + 5 for each in self._options]
        index = self._options.index(option)
        share = (sum(widths[:index]) + widths[index] / 2) / sum(widths)
        return self.rect.left + share * (self.rect.right - self.rect.left)


class Slider(Widget):
    """In a narrow menu its track lies under the label; in a wide one, beside it."""

    def __init__(
        self,
        label: str,
        span: tuple[float, float, float],
        get: Callable[[], float],
        put: Callable[[float], object],
        show: Callable[[float], str],
    ) -> None:
        super().__init__(label)
        self._low, self._high, self._step = span
        self._get, self._put, self._show = get, put, show

    def adjust(self, steps: int) -> None:
        self._set(self._get() + steps * self._step)

    def activate(self) -> None:
        pass

    def grips(self, point: Vec2) -> bool:
        """Whether a press here is on the track. One on the label only selects the row."""
        start, end = self._track
        return start.x - _PADDING <= point.x <= end.x + _PADDING and point.y > start.y - _PADDING

    def drag(self, point: Vec2) -> None:
        start, end = self._track
        steps = (point.x - start.x) / (end.x - start.x) * (self._high - self._low) / self._step
        self._set(self._low + round(steps) * self._step)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, focused)
        theme, value, (start, end) = canvas.theme, self._get(), self._track
        self._draw_value(canvas, self._show(value))
        knob = start + (end - start) * ((value - self._low) / (self._high - self._low))
        canvas.capsule(start, end, 2, faded(theme.quiet, 0.3))
        canvas.capsule(start, knob, 2, theme.left)
        if focused:
            canvas.glow(knob, 34, theme.left)
        canvas.circle(knob, 8 if focused else 6, theme.text)

    def _set(self, value: float) -> None:
        self._put(round(clamp(value, self._low, self._high), 6))

    @property
    def _stacked(self) -> bool:
        return self.rect.right - self.rect.left < 600

    @property
    def _text_y(self) -> float:
        return self.rect.top + 16 if self._stacked else self.rect.centre.y

    @property
    def _track(self) -> tuple[Vec2, Vec2]:
        left, _, right, bottom = self.rect
        if self._stacked:
            return Vec2(left + _PADDING, bottom - 14), Vec2(right - _PADDING, bottom - 14)
        return Vec2(left + 290, self._text_y), Vec2(right - 160, self._text_y)
