"""The mouse and each finger, from going down to lifting. Every one counts by itself."""

from dataclasses import dataclass
from typing import Literal

from pong.court import Side
from pong.physics.vector import Vec2
from pong.ui.kit.controls import Control
from pong.ui.kit.page import Page, Pointer

MOUSE = -1  # its id; a finger's is 0 or more
_SLOP = 8  # points that a pointer may wander, and still make a tap


@dataclass
class _Gesture:
    """What one pointer has been doing since it went down."""

    pointer: Pointer
    page: Page  # that it went down on
    control: Control | None  # that it went down on
    side: Side  # the half of the window that it went down in
    doing: Literal["pressing", "dragging", "scrolling"] = "pressing"
    has_moved: bool = False  # beyond the slop


class Pointers:
    """Turns pointers into taps, drags and scrolling. A control acts when the pointer lifts."""

    def __init__(self) -> None:
        self._gestures: dict[int, _Gesture] = {}  # by id, with the one that steers first

    @property
    def is_dragging(self) -> bool:
        """Whether any pointer is dragging a control, such as a slider."""
        return any(gesture.doing == "dragging" for gesture in self._gestures.values())

    def down(self, page: Page, pointer_id: int, point: Vec2, side: Side) -> None:
        self.cancel(pointer_id)  # in case its lifting was never reported
        pointer = Pointer(pointer_id, point, start=point, is_finger=pointer_id != MOUSE)
        control = page.control_at(point)
        self._gestures[pointer_id] = _Gesture(pointer, page, control, side)
        if control is None:
            page.on_press(pointer)
        elif control.takes_focus:
            page.layout.set_focus(control, scroll=False)

    def is_down(self, pointer_id: int) -> bool:
        return pointer_id in self._gestures

    def holds_a_control(self, pointer_id: int) -> bool:
        """Say whether a pointer is pressing or dragging a control, or scrolling a list."""
        gesture = self._gestures.get(pointer_id)
        return gesture is not None and (gesture.control is not None or gesture.doing != "pressing")

    def move(self, page: Page, pointer_id: int, point: Vec2) -> None:
        gesture = self._gestures.get(pointer_id)
        if gesture is None:
            return
        before = gesture.pointer.point
        gesture.pointer = gesture.pointer._replace(point=point)
        if not gesture.has_moved and (point - gesture.pointer.start).length > _SLOP:
            self._begin_to_move(gesture)
        if gesture.page is not page:  # it can still steer, but it began on another screen
            return
        if gesture.doing == "scrolling":
            if column := page.layout.scrolling_column_at(gesture.pointer.start):
                column.scroll_to(column.scroll + before.y - point.y)
        elif gesture.doing == "dragging" and (control := _control_of(gesture)):
            control.drag(point, gesture.pointer.start)
            page.refresh()
        elif gesture.control is None:
            page.on_drag(gesture.pointer)

    def up(self, page: Page, pointer_id: int, point: Vec2) -> bool:
        """Lift a pointer, and return whether it tapped a control."""
        self.move(page, pointer_id, point)
        gesture = self._gestures.pop(pointer_id, None)
        if gesture is None or gesture.page is not page:
            return False
        if gesture.doing == "dragging":
            _drop(gesture)
        elif gesture.doing == "pressing" and gesture.control is None:
            page.on_release(gesture.pointer)
        elif gesture.doing == "pressing" and gesture.control:
            # The screen may have been laid out anew, so this goes by where the control was.
            control = _control_of(gesture)
            if control and gesture.control.rect.contains(point):
                control.tap(point)
                page.refresh()
                return True
        return False

    def cancel(self, pointer_id: int) -> None:
        """Forget a pointer that the system has taken away. It makes no tap."""
        gesture = self._gestures.pop(pointer_id, None)
        if gesture and gesture.doing == "dragging":
            _drop(gesture)
        elif gesture and gesture.control is None:
            gesture.page.on_cancel(gesture.pointer)

    def cancel_all(self) -> None:
        for pointer_id in list(self._gestures):
            self.cancel(pointer_id)

    def pressed_keys(self, page: Page) -> list[object]:
        """Return the key of each of a page's controls that is being held down."""
        return [
            gesture.control.key
            for gesture in self._gestures.values()
            if gesture.page is page and gesture.control and gesture.doing != "scrolling"
        ]

    def thumbs(self) -> dict[Side, Vec2]:
        """Return where the finger is that steers on each half, the likeliest to be meant first.

        A finger keeps the half that it began in. One that rests, as a palm does, takes nothing
        from one that is already there.
        """
        thumbs: dict[Side, Vec2] = {}
        for gesture in self._gestures.values():
            if gesture.pointer.is_finger and gesture.control is None:
                thumbs.setdefault(gesture.side, gesture.pointer.point)
        return thumbs

    def _begin_to_move(self, gesture: _Gesture) -> None:
        """Decide what a pointer that has left the place where it went down is doing."""
        gesture.has_moved = True
        pointer = gesture.pointer
        self._gestures = {pointer.id: gesture} | self._gestures  # it now steers before the rest
        way = pointer.point - pointer.start
        drags = gesture.control.drags if gesture.control else "never"
        if drags == "any way" or (drags == "across" and abs(way.x) > abs(way.y)):
            gesture.doing = "dragging"
        elif gesture.page.layout.scrolling_column_at(pointer.start):
            gesture.doing = "scrolling"


def _control_of(gesture: _Gesture) -> Control | None:
    """Return the control that a pointer went down on, as the screen now has it."""
    if gesture.control is None:
        return None
    return gesture.page.layout.control_with(gesture.control.key)


def _drop(gesture: _Gesture) -> None:
    if control := _control_of(gesture):
        control.drop()
        gesture.page.refresh()
