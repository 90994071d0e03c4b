"""The rules of what can be reached by keys, a gamepad, a mouse or touch, each one alone."""

from pong.ui.kit.pictures import Text
from tests.ui.walk.fit import SLACK, is_inside, name_of, scrolls

# What does the same as an action or a control that some device lacks, by the screen and the words.
OTHER_WAYS = {
    ("TitleScreen", "how to play"): "More",
}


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


class Deeds:
    """All that can be done on a screen, and the devices that can do each thing."""

    def __init__(self):
        self._devices = {}  # by the words for a deed
        self._words = {}  # by the function that does it, as an action and a button may share one

    def note(self, screen):
        """Add what the screen offers to the device that is in use."""
        device = screen.app.devices.last_used
        for action in screen.actions():
            if action.do:
                words = self._words_for(action.text or action.key or action.pad, action.do)
                self._add(words, device, by_button=bool(action.cap(device)), by_pointer=False)
        for control in screen.layout.controls:
            is_hint = control.key == ("action", control.label) and device != "touch"
            does = getattr(control, "_do" if is_hint else "_action", None)
            if does or not is_hint:  # a hint may only tell of a key
                words = self._words_for(control.label, does)
                self._add(words, device, by_button=control.takes_focus, by_pointer=True)

    def faults(self, screen):
        for words, devices in self._devices.items():
            other_way = OTHER_WAYS.get((type(screen).__name__, words), "")
            others = self._devices.get(other_way.lower(), set())
            missing = {"keys", "pad", "mouse", "touch"} - devices - others
            if missing:
                yield f"{words!r} can't be done by {' or '.join(sorted(missing))}"

    def _words_for(self, words, does):
        return self._words.setdefault(does, words.lower()) if does else words.lower()

    def _add(self, words, device, *, by_button, by_pointer):
        devices = self._devices.setdefault(words, set())
        if by_button and device != "touch":
            devices.add(device)
        if by_pointer:
            devices.add("touch" if device == "touch" else "mouse")
