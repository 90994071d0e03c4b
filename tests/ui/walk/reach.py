"""The rules of what the arrows and the pointers can get to. Each yields faults."""

from pong.ui.kit.pictures import Text
from tests.ui.walk.fit import SLACK, is_inside, name_of, scrolls


def reached_by_arrows(layout):
    """Return every control to which the focus can be moved."""
    reached = {layout.focus} if layout.focus else set()
    waiting = list(reached)
    while waiting:
        control = waiting.pop()
        for arrow in ("down", "up") if control.adjusts else ("down", "up", "right", "left"):
            neighbour = layout.neighbour(control, arrow)
            if neighbour and neighbour not in reached:
                reached.add(neighbour)
                waiting.append(neighbour)
    return reached


def controls_beyond_arrows(screen, canvas):
    if screen.app.devices.by_touch:
        return
    reached = reached_by_arrows(screen.layout)
    for control in screen.layout.focusable:
        if control not in reached:
            yield f"no arrow leads to {name_of(control)}"


def controls_beyond_pointers(screen, canvas):
    layout = screen.layout
    columns = [box for box in layout.root.walk() if scrolls(box)]
    for column in columns:
        for box in column.walk():
            if box is not column and scrolls(box):
                yield f"{name_of(box)} scrolls within a column that scrolls"
            if box in layout.controls and box.rect.height > column.rect.height + SLACK:
                yield f"{name_of(box)} is never wholly in sight"
        if column.rect.height < 30:
            yield f"{name_of(column)} has too little room to be scrolled"
    for control in layout.controls:
        in_sight = layout.visible_part(control)
        if control.rect.is_empty:
            yield f"{name_of(control)} has no room"
        elif not in_sight.is_empty and screen.control_at(in_sight.centre) is not control:
            yield f"{name_of(control)} can't be pressed"


def words_beyond_arrows(screen, canvas):
    """Press up and down through each column that scrolls, and see that all of it goes by."""
    if screen.app.devices.by_touch:
        return
    layout = screen.layout
    for column in filter(scrolls, layout.root.walk()):
        boxes = list(column.walk())
        controls = [box for box in boxes if box in layout.focusable]
        if not controls:
            continue  # the arrows scroll it, with no focus to move
        unseen = [box for box in boxes if isinstance(box, Text) and box.text]
        scroll = column.scroll
        for control in controls + controls[::-1]:
            layout.bring_into_view(control)
            unseen = [box for box in unseen if not is_inside(box.rect, column.rect, slack=3)]
        column.scroll_to(scroll)
        for box in unseen:
            yield f"no arrow scrolls to {name_of(box)}"


RULES = (controls_beyond_arrows, controls_beyond_pointers, words_beyond_arrows)
