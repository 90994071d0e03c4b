"""A column of widgets, worked by keys, gamepad or mouse."""

from collections.abc import Sequence

from pong.physics.vector import Vec2, clamp
from pong.ui.kit.canvas import Canvas, Rect
from pong.ui.kit.commands import Command
from pong.ui.kit.widgets import Slider, Widget

_OUT_OF_SIGHT = Rect(-9, -9, -9, -9)


class Menu:
    def __init__(
        self,
        widgets: Sequence[Widget] = (),
        left: float = 0,
        top: float = 0,
        width: float = 0,
        rows: int | None = None,
    ) -> None:
        """It scrolls if it has more widgets than `rows`."""
        self.widgets, self.focus = list(widgets), 0
        self._dragged: Slider | None = None
        self._column, self._rows = list(widgets), rows or len(widgets)
        self._left, self._top, self._width, self._first = left, top, width, 0
        self._place()

    @property
    def focused(self) -> Widget:
        return self.widgets[self.focus]

    @property
    def is_dragging(self) -> bool:
        return self._dragged is not None

    def obey(self, command: Command) -> bool:
        if not self.widgets or command in ("back", "pause"):
            return False
        if command in ("up", "down"):
            self.focus = (self.focus + (1 if command == "down" else -1)) % len(self.widgets)
            self.show_focus()
        elif command == "confirm":
            self.focused.activate()
        else:
            self.focused.adjust(1 if command == "right" else -1)
        return True

    def point(self, point: Vec2) -> bool:
        """Follow the pointer, and say whether it is on a widget."""
        if self._dragged:
            self._dragged.drag(point)
            return True
        for index, widget in enumerate(self.widgets):
            if widget.rect.contains(point):
                self.focus = index
                return True
        return False

    def press(self, point: Vec2) -> bool:
        self.release()
        for way, strip in self._scroll_strips():
            if strip.contains(point):
                self._first = int(
                    clamp(self._first + way * (self._rows - 1), 0, len(self._column) - self._rows)
                )
                self.focus = self.widgets.index(self._column[self._first])
                self._place()
                return True
        if not self.point(point):
            return False
        widget = self.focused
        if isinstance(widget, Slider) and widget.grips(point):
            self._dragged = widget
            widget.drag(point)
        else:
            widget.click(point)
        return True

    def release(self) -> None:
        self._dragged = None

    def show_focus(self) -> None:
        if self._rows < len(self._column) and self.focused in self._column:
            row = self._column.index(self.focused)
            self._first = int(clamp(self._first, row - self._rows + 1, row))
            self._place()

    def draw(self, canvas: Canvas) -> None:
        for index, widget in enumerate(self.widgets):
            if widget.rect != _OUT_OF_SIGHT:
                with canvas.layer(dim=0.6 if widget.is_idle() else 0):
                    widget.draw(canvas, index == self.focus)
        for way, strip in self._scroll_strips():
            x, y = strip.centre
            canvas.line(
                [(x - 9, y - 4 * way), (x, y + 4 * way), (x + 9, y - 4 * way)],
                canvas.theme.quiet,
                2.5,
            )

    def _place(self) -> None:
        self._bottom = self._top
        for row, widget in enumerate(self._column):
            widget.rect = _OUT_OF_SIGHT
            if self._first <= row < self._first + self._rows:
                top, self._bottom = self._bottom, self._bottom + widget.height
                widget.rect = Rect(self._left, top, self._left + self._width, self._bottom)

    def _scroll_strips(self) -> list[tuple[int, Rect]]:
        """Above and below it, where there are more rows that way."""
        left, right = self._left, self._left + self._width
        above = [(-1, Rect(left, self._top - 24, right, self._top))] * (self._first > 0)
        has_more = self._first + self._rows < len(self._column)
        return above + [(1, Rect(left, self._bottom, right, self._bottom + 24))] * has_more
