"""The boxes that can be worked, by any device.

A control holds a plain value. After any input the screen is built afresh, with the new values.
"""

from collections.abc import Callable, Mapping
from typing import Generic, Literal, NamedTuple, TypeVar, Unpack

from pong.content.palette import faded
from pong.physics.vector import Vec2, clamp
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Flow, Row, Ruler, Sizing
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Ink, Picture, Text

_Value = TypeVar("_Value")
_PADDING = Vec2(style.MARGIN, 4)  # inside a control
_ROOMY_CHOICE = 200  # points, from arrow to arrow


class Control(Box):
    """Something that can have the focus, and be pressed. It shows one box, its `content`."""

    adjusts = False  # whether left and right change it, and so don't move the focus
    takes_text = False  # whether typing goes to it while it has the focus
    drags: Literal["never", "across", "any way"] = "never"
    padding = _PADDING

    def __init__(self, label: str, content: Box, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self.label = label
        self.key: object = label  # by which it keeps the focus when the screen is built again
        self.children = [content]
        self.is_idle = False  # whether it has no effect as things stand, and is dimmed
        self.selected = False  # whether it is the chosen one of several
        self.takes_focus = True
        self.on_focus: Callable[[], object] | None = None  # when a key or a pad moves there
        # The page keeps these two true.
        self.focused = False
        self.pressed = False

    def activate(self) -> None:
        """Answer Enter, or a gamepad's A."""

    def adjust(self, steps: int) -> None:
        """Answer left, which is -1, or right, which is +1."""

    def type_text(self, text: str) -> None:
        """Answer characters that were typed, if it `takes_text`."""

    def tap(self, point: Vec2) -> None:
        """Answer a finger or the mouse's button that has lifted from it."""
        self.activate()

    def drag(self, point: Vec2, start: Vec2) -> None:
        """Follow a pointer that went down on it at `start`."""

    def drop(self) -> None:
        """Answer the end of a drag."""

    def fit_width(self, ruler: Ruler) -> float:
        width = self.children[0].wanted_width(ruler) + 2 * self.padding.x
        return max(ruler.control_height, width)

    def fit_height(self, ruler: Ruler, width: float) -> float:
        height = self.children[0].wanted_height(ruler, width - 2 * self.padding.x)
        return max(ruler.control_height, height + 2 * self.padding.y)

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        self.children[0].place(ruler, rect.shrunk(*self.padding))

    def draw(self, canvas: Canvas) -> None:
        with canvas.layer(dim=0.55 if self.is_idle else 0):
            self.draw_background(canvas)
            super().draw(canvas)
        if self.focused:
            canvas.box(self.rect, canvas.theme.left, style.CORNER, outline=1.5)

    def draw_background(self, canvas: Canvas) -> None:
        theme = canvas.theme
        colour = faded(theme.line, 0.4)
        if self.pressed or self.selected:
            colour = faded(theme.left, 0.28)
        elif self.focused:
            colour = faded(theme.left, 0.14)
        canvas.box(self.rect, colour, style.CORNER)


class Button(Control):
    """A label that does something. It may show a `value` on its right.

    A screen's `main` button is the bright one, and has the focus first.
    """

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        value: str = "",
        *,
        main: bool = False,
        **sizing: Unpack[Sizing],
    ) -> None:
        content: Box
        if value:
            content = _labelled(label, Text(value, style.VALUE, align="right"))
        elif main:
            content = Text(label, style.VALUE, "court", "centre")
        else:
            content = Text(label, style.ROW, align="centre")
        super().__init__(label, content, **sizing)
        self.is_main = main
        self._is_bright = main and not value
        self._action = action

    def activate(self) -> None:
        self._action()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.focused and self._is_bright:  # the usual ring can't be seen on its own colour
            canvas.box(self.rect, canvas.theme.text, style.CORNER, outline=2)

    def draw_background(self, canvas: Canvas) -> None:
        if self._is_bright:
            colour = canvas.theme.text if self.pressed else canvas.theme.left
            canvas.box(self.rect, colour, style.CORNER)
        else:
            super().draw_background(canvas)


class Card(Control):
    """A picture or any other box that can be chosen, such as a rival's face with its name."""

    padding = Vec2(4, 4)

    def __init__(
        self,
        label: str,
        content: Box,
        action: Callable[[], object],
        *,
        selected: bool = False,
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(label, content, **sizing)
        self.selected = selected
        self._action = action

    def activate(self) -> None:
        self._action()


def tabs(options: Mapping[_Value, str], chosen: _Value, put: Callable[[_Value], object]) -> Flow:
    """Return a few options, all in sight. Moving the focus to one chooses it."""

    def tab(value: _Value, label: str) -> Card:
        ink: Ink = "text" if value == chosen else "quiet"
        text = Text(label, style.BODY, ink, "centre")
        card = Card(label, text, lambda: put(value), selected=value == chosen)
        card.padding = _PADDING
        card.on_focus = card.activate
        return card

    return Flow(*(tab(value, label) for value, label in options.items()), gap=4)


class Toggle(Control):
    """A switch that is on or off."""

    def __init__(
        self, label: str, on: bool, put: Callable[[bool], object], **sizing: Unpack[Sizing]
    ) -> None:
        state = Text("on" if on else "off", style.VALUE, align="right")
        super().__init__(label, _labelled(label, state, Picture(self._paint, width=34)), **sizing)
        self.on = on
        self._put = put

    def activate(self) -> None:
        self._put(not self.on)

    def _paint(self, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        off_end = Vec2(rect.left + 9, rect.centre.y)
        on_end = Vec2(rect.right - 9, rect.centre.y)
        canvas.capsule(off_end, on_end, 9, theme.left if self.on else theme.line)
        canvas.circle(on_end if self.on else off_end, 6, theme.court if self.on else theme.quiet)


class Choice(Control, Generic[_Value]):
    """One of several values, between two arrows. `options` gives the words for each."""

    adjusts = True

    def __init__(
        self,
        label: str,
        options: Mapping[_Value, str],
        value: _Value,
        put: Callable[[_Value], object],
        **sizing: Unpack[Sizing],
    ) -> None:
        self.value = value
        self._values = list(options)
        self._put = put
        self._back = Picture(lambda canvas, rect: self._paint_arrow(canvas, rect, -1), width=20)
        onward = Picture(lambda canvas, rect: self._paint_arrow(canvas, rect, 1), width=20)
        words = Text(options.get(value, str(value)), style.VALUE, align="centre", grow=1)
        self._between_arrows = Row(self._back, words, onward, gap=0)
        content = Row(Text(label, style.ROW, grow=1), self._between_arrows)
        super().__init__(label, content, **sizing)

    def fit_height(self, ruler: Ruler, width: float) -> float:
        self._share_out(ruler, width)
        return super().fit_height(ruler, width)

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self._share_out(ruler, rect.width)
        super().place(ruler, rect)

    def _share_out(self, ruler: Ruler, width: float) -> None:
        """Give the value the room that the label leaves, so that the arrows stay put."""
        room = width - 2 * self.padding.x - style.GAP
        left_over = room - ruler.canvas.width(self.label, style.ROW) - 1
        roomy = _ROOMY_CHOICE * ruler.canvas.text_scale
        self._between_arrows.width = max(room / 2, min(left_over, roomy))

    def activate(self) -> None:
        self.adjust(1)

    def adjust(self, steps: int) -> None:
        index = self._values.index(self.value) + steps if self.value in self._values else 0
        self._put(self._values[index % len(self._values)])

    def tap(self, point: Vec2) -> None:
        is_on_back_arrow = abs(point.x - self._back.rect.centre.x) <= style.FINGER * 0.6
        self.adjust(-1 if is_on_back_arrow else 1)

    def _paint_arrow(self, canvas: Canvas, rect: Rect, way: int) -> None:
        x, y = rect.centre
        chevron = [(x - 2.5 * way, y - 5), (x + 2.5 * way, y), (x - 2.5 * way, y + 5)]
        canvas.line(chevron, canvas.theme.left)


class Span(NamedTuple):
    """The values that a slider can have."""

    low: float
    high: float
    step: float


class Slider(Control):
    """A number, on a track beneath its label. `shown` is its value in words."""

    adjusts = True
    drags = "across"
    padding = Vec2(style.MARGIN, 2)

    def __init__(
        self,
        label: str,
        span: Span,
        value: float,
        put: Callable[[float], object],
        shown: str,
        **sizing: Unpack[Sizing],
    ) -> None:
        self.value = value
        self._span = span
        self._put = put
        self._track = Picture(self._paint_track, height=14)
        words = _labelled(label, Text(shown, style.VALUE, align="right"))
        super().__init__(label, Column(words, self._track, gap=0, align="middle"), **sizing)

    def adjust(self, steps: int) -> None:
        self._set(self.value + steps * self._span.step)

    def tap(self, point: Vec2) -> None:
        if point.y > self.rect.centre.y:  # a tap on the label only chooses the row
            self.drag(point, point)

    def drag(self, point: Vec2, start: Vec2) -> None:
        low, high, step = self._span
        share = (point.x - self._track.rect.left) / self._track.rect.width
        self._set(low + round(share * (high - low) / step) * step)

    def _set(self, value: float) -> None:
        value = round(clamp(value, self._span.low, self._span.high), 6)
        if value != self.value:
            self.value = value
            self._put(value)

    def _paint_track(self, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        low, high, _ = self._span
        y = rect.centre.y
        knob = (rect.left + rect.width * clamp((self.value - low) / (high - low), 0, 1), y)
        canvas.capsule((rect.left, y), (rect.right, y), 1.5, faded(theme.quiet, 0.3))
        canvas.capsule((rect.left, y), knob, 1.5, theme.left)
        canvas.circle(knob, 6.5 if self.focused or self.pressed else 5, theme.text)


def _labelled(label: str, *values: Box) -> Row:
    """Return a label on the left, with whatever shows its value on the right."""
    return Row(Text(label, style.ROW, grow=1, width=60), *values)
