"""The rules of what a screen looks like. Each takes a screen and its canvas, and yields faults."""

import re
from collections import Counter
from itertools import combinations

from pong.ui.kit.boxes import Column
from pong.ui.kit.controls import Control
from pong.ui.kit.pictures import Text
from pong.ui.screens.game import CourtScreen

LEAST_TEXT = 12  # CSS px
LEAST_TARGET = 40
SLACK = 1  # points, for rounding
ORDINARY_WORD = re.compile(r"\b[A-Za-z][a-z]{1,13}\b")
WORD_OF_KEYS = re.compile(
    r"[↑↓]|\b(Enter|Esc|Ctrl|Shift|Space|Tab|F\d\d?|W / S)\b"
    r"|\b([Kk]eys|[Aa](ny)? key|[Cc]lick|[Mm]ouse)\b"
)


def name_of(box):
    """Return a box's kind, with its first words."""
    for each in box.walk():
        if isinstance(each, Control):
            return f"{type(box).__name__} {each.label[:30]!r}"
        if isinstance(each, Text) and each.text:
            return f"{type(box).__name__} {each.text[:30]!r}"
    return type(box).__name__


def is_inside(rect, outer, slack=SLACK):
    across = outer.left - slack <= rect.left and rect.right <= outer.right + slack
    return across and outer.top - slack <= rect.top and rect.bottom <= outer.bottom + slack


def overlap(rect, other):
    shared = rect.within(other)
    return shared.width > SLACK and shared.height > SLACK


def scrolls(box):
    return isinstance(box, Column) and box.overflow > 0


def small_text(screen, canvas):
    for line in canvas.lines:
        if line.size * canvas.viewport.zoom < LEAST_TEXT:
            yield f"{line.text!r} is too small to read"


def small_targets(screen, canvas):
    if not screen.app.devices.by_touch:
        return
    for control in screen.layout.controls:
        least_side = min(control.rect.width, control.rect.height) * canvas.viewport.zoom
        if least_side < LEAST_TARGET - 0.01:
            yield f"{name_of(control)} is too small for a finger"


def words_of_keys(screen, canvas):
    if not screen.app.devices.by_touch or is_about_keys(screen):
        return
    in_boxes = [box.text for box in screen.layout.root.walk() if isinstance(box, Text)]
    for text in in_boxes + [line.text for line in canvas.lines]:
        if found := WORD_OF_KEYS.search(text):
            yield f"it speaks of {found[0]!r} by touch"


def is_about_keys(screen):
    """Say whether a screen is for choosing keys, or is itself a keyboard."""
    labels = {control.label for control in screen.layout.controls}
    is_keyboard = "Rub out" in labels
    binds_keys = bool(labels & {"Left paddle up", "Swap the two keys"})
    return is_keyboard or binds_keys or type(screen).__name__ == "RebindScreen"


def lines_on_lines(screen, canvas):
    for line, other in combinations(canvas.lines, 2):
        if line.rect.overlaps(other.rect):
            yield f"{line.text!r} lies on {other.text!r}"


def boxes_on_boxes(screen, canvas):
    # Each box is inside its parent, so only those of one parent could meet.
    for parent in screen.layout.root.walk():
        for box, other in combinations(parent.children, 2):
            if box.rect.overlaps(other.rect) and overlap(box.rect, other.rect):
                yield f"{name_of(box)} lies on {name_of(other)}"


def cut_boxes(screen, canvas):
    root = screen.layout.root
    if not is_inside(root.rect, canvas.viewport.safe):
        yield "it is outside the safe area"
    for parent in root.walk():
        room = parent.rect
        if scrolls(parent):
            top = room.top - parent.scroll
            room = room._replace(top=top, bottom=top + room.height + parent.overflow)
        for box in parent.children:
            if not is_inside(box.rect, room):
                yield f"{name_of(box)} sticks out of its {type(parent).__name__}"


def cut_paragraphs(screen, canvas):
    for box in screen.layout.root.walk():
        if not isinstance(box, Text):
            continue
        if len(box._lines) * canvas.line_height(box._style) > box.rect.height + SLACK:
            yield f"{name_of(box)} is taller than its box"
        for word in ORDINARY_WORD.findall(box.text):
            is_apart = word in box.text.split()  # a long path may be broken anywhere
            if is_apart and not any(word in line for line in box._lines):
                yield f"the word {word!r} is broken in two"


def cut_lines(screen, canvas):
    boxes = list(screen.layout.root.walk())
    scrolling = [box.rect for box in boxes if scrolls(box)]
    leaves = [box.rect for box in boxes if not box.children or isinstance(box, Control)]
    for line in canvas.lines:
        if re.search(r"\S…$", line.text):  # after a space it means "wait"
            yield f"{line.text!r} is cut short"
        is_too_low = line.rect.height < 0.9 * line.size - SLACK
        is_scrolled = any(line.rect.overlaps(rect) for rect in scrolling)
        if line.rect.width < line.width - SLACK or (is_too_low and not is_scrolled):
            yield f"{line.text!r} runs over an edge"
        if not any(is_inside(line.rect, rect, slack=2) for rect in leaves):
            yield f"{line.text!r} is outside its box"


def things_over_the_court(screen, canvas):
    if not isinstance(screen, CourtScreen):
        return
    court = screen.court_box
    for box in screen.layout.root.walk():
        if box is not court and not box.children and overlap(box.rect, court.rect):
            yield f"{name_of(box)} lies over the court"
    for line in canvas.lines:
        is_play = is_inside(line.clip, court.rect)  # it was painted as part of the court
        if not is_play and overlap(line.rect, court.rect):
            yield f"{line.text!r} lies over the court"


def shared_keys(screen, canvas):
    counts = Counter(control.key for control in screen.layout.controls)
    for key, count in counts.items():
        if count > 1:
            yield f"{count} controls have the key {key!r}"


RULES_OF_LINES = (small_text, lines_on_lines, cut_lines)  # which see only what is in sight
RULES = (
    *RULES_OF_LINES,
    small_targets,
    words_of_keys,
    boxes_on_boxes,
    cut_boxes,
    cut_paragraphs,
    things_over_the_court,
    shared_keys,
)
