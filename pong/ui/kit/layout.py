"""One screen's boxes, once they have been placed: what is where, and where the focus can go."""

from collections.abc import Iterator

from pong.physics.vector import Vec2
from pong.ui.kit.boxes import Box, Column
from pong.ui.kit.commands import Direction
from pong.ui.kit.controls import Button, Control
from pong.ui.kit.geometry import Rect

_SLACK = 0.5  # points, for rounding


class Layout:
    """A tree of placed boxes, and the control in it that has the focus."""

    def __init__(self, root: Box) -> None:
        self.root = root
        self._boxes = list(root.walk())
        self._parents = {child: box for box in self._boxes for child in box.children}
        self.controls = [box for box in self._boxes if isinstance(box, Control)]
        self.focusable = [control for control in self.controls if control.takes_focus]
        self.focus: Control | None = None
        self.drawn = list(_drawn_in(root))

    def carry_on_from(self, old: "Layout") -> None:
        """Scroll as an earlier layout of this screen did, and put the focus where that had it."""
        old_scrolls = {old._address(column): column.scroll for column in old._scrolling_columns()}
        for column in self._scrolling_columns():
            column.scroll_to(old_scrolls.get(self._address(column), 0))
        if old.focus is None:
            self.set_focus(self._first_focus())
        elif same := self.control_with(old.focus.key):
            was_pushed_out = old._is_in_sight(old.focus) and not self._is_in_sight(same)
            self.set_focus(same, scroll=was_pushed_out)
        elif self.focusable:  # it has gone, so take whatever is now in its place
            self.set_focus(_nearest(self.focusable, old.focus.rect.centre))

    def control_with(self, key: object) -> Control | None:
        return next((control for control in self.controls if control.key == key), None)

    def set_focus(self, control: Control | None, *, scroll: bool = True) -> None:
        self.focus = control
        if control and scroll:
            self.bring_into_view(control)

    def bring_into_view(self, box: Box) -> None:
        """Scroll to a box. The first and the last control bring along the words beyond them."""
        for column in self._columns_around(box):
            rects = [control.rect for control in self._controls_in(column)]
            if not any(_is_beyond(rect, box.rect, "up") for rect in rects):
                column.scroll_to(0)
            elif not any(_is_beyond(rect, box.rect, "down") for rect in rects):
                column.scroll_to(column.overflow)
            column.bring_into_view(box)

    def visible_part(self, box: Box) -> Rect:
        """Return the part of a box that has not been scrolled out of sight."""
        rect = box.rect
        for column in self._columns_around(box):
            rect = rect.within(column.rect)
        return rect

    def control_at(self, point: Vec2) -> Control | None:
        for control in self.controls:
            if control.rect.contains(point) and self.visible_part(control).contains(point):
                return control
        return None

    def scrolling_column_at(self, point: Vec2) -> Column | None:
        """Return the innermost column at a point that can scroll."""
        columns = [each for each in self._scrolling_columns() if each.rect.contains(point)]
        return columns[-1] if columns else None

    def neighbour(self, control: Control, direction: Direction) -> Control | None:
        """Return the control to which an arrow key leads from this one.

        It looks in the control's own row or column first, and then in each box around that.
        Past the top or the bottom, it goes on in reading order.
        """
        box: Box = control
        while parent := self._parents.get(box):
            beyond = [
                sibling
                for sibling in parent.children
                if _is_beyond(sibling.rect, box.rect, direction) and self._controls_in(sibling)
            ]
            if beyond:
                nearest = min(beyond, key=lambda each: each.rect.distance_to(control.rect.centre))
                return self._way_into(nearest, control)
            box = parent
        if direction in ("left", "right"):
            return None
        step = 1 if direction == "down" else -1
        return self.focusable[(self.focusable.index(control) + step) % len(self.focusable)]

    def scroll_words(self, distance: float) -> bool:
        """Scroll a column that has no control to move the focus to. Returns whether one moved."""
        for column in self._scrolling_columns():
            if not self._controls_in(column):
                before = column.scroll
                column.scroll_to(before + distance)
                if column.scroll != before:
                    return True
        return False

    def _is_in_sight(self, box: Box) -> bool:
        """Say whether all of a box can be seen."""
        return self.visible_part(box).height >= box.rect.height - _SLACK

    def _first_focus(self) -> Control | None:
        """Return the main button, or else the chosen one of a list, or else the first control."""
        main = [each for each in self.focusable if isinstance(each, Button) and each.is_main]
        selected = [each for each in self.focusable if each.selected]
        best_first = main + selected + self.focusable
        return best_first[0] if best_first else None

    def _way_into(self, box: Box, coming_from: Control) -> Control:
        """Return the control at which the focus enters a box: the chosen one, or the nearest."""
        controls = self._controls_in(box)
        in_sight = [each for each in controls if not self.visible_part(each).is_empty]
        nearest = _nearest(in_sight or controls, coming_from.rect.centre)
        if nearest is box:
            return nearest
        siblings = self._parents[nearest].children
        chosen = [each for each in controls if each.selected and each in siblings]
        return chosen[0] if chosen else nearest

    def _controls_in(self, box: Box) -> list[Control]:
        return [each for each in box.walk() if isinstance(each, Control) and each.takes_focus]

    def _scrolling_columns(self) -> list[Column]:
        return [box for box in self._boxes if isinstance(box, Column) and box.overflow]

    def _columns_around(self, box: Box) -> Iterator[Column]:
        """Yield each scrolling column that a box is in, the innermost first."""
        while box in self._parents:
            box = self._parents[box]
            if isinstance(box, Column) and box.overflow:
                yield box

    def _address(self, column: Column) -> object:
        """Return what tells a column from the others, and is the same when it is built again.

        A column may share its first control or its left edge with one around it, but not its depth.
        """
        controls = self._controls_in(column)
        landmark = controls[0].key if controls else round(column.rect.left)
        depth = len(list(self._columns_around(column)))
        return landmark, depth


def _drawn_in(box: Box) -> Iterator[Box]:
    """Yield the boxes that draw something. Most only hold others, and a frame can skip those."""
    draw = type(box).draw
    scrolls = isinstance(box, Column) and box.overflow
    if draw in (Box.draw, Column.draw) and not scrolls:
        for child in box.children:
            yield from _drawn_in(child)
    else:
        yield box


def _nearest(controls: list[Control], point: Vec2) -> Control:
    return min(controls, key=lambda control: control.rect.distance_to(point))


def _is_beyond(rect: Rect, start: Rect, direction: Direction) -> bool:
    """Say whether a rectangle lies wholly this way from another. Left and right keep to a line."""
    if direction == "up":
        return rect.bottom <= start.top + _SLACK
    if direction == "down":
        return rect.top >= start.bottom - _SLACK
    if rect.top >= start.bottom or rect.bottom <= start.top:
        return False
    if direction == "left":
        return rect.right <= start.left + _SLACK
    return rect.left >= start.right - _SLACK
