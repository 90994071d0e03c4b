"""A column of widgets, worked by keys, gamepad or mouse."""

from collections.abc import Sequence

from pong.physics.vector import Vec2
from pong.ui.kit.canvas import Canvas, Rect
from pong.ui.kit.commands import Command
from pong.ui.kit.widgets import Slider, Widget


class Menu:
    def __init__(
        self, widgets: Sequence[Widget] = (), left: float = 0, top: float = 0, width: float = 0
    ) -> None:
        self.widgets, self.focus = list(widgets), 0
        self._dragged: Slider | None = None
        for widget in widgets:
            widget.rect = Rect(left, top, left + width, top + widget.height)
            top += widget.height

    @property
    def focused(self) -> Widget:
        return self.widgets[self.focus]

    def obey(self, command: Command) -> bool:
        if not self.widgets or command in ("back", "pause"):
            return False
        if command in ("up", "down"):
            self.focus = (self.focus + (1 if command == "down" else -1)) % len(self.widgets)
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

    def draw(self, canvas: Canvas) -> None:
        for index, widget in enumerate(self.widgets):
            with canvas.layer(dim=0.6 if widget.is_idle() else 0):
                widget.draw(canvas, index == self.focus)
