"""Each rule of the walk finds its fault, on a screen that was made to have it."""

import pytest

from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Button, Slider, Span
from pong.ui.kit.geometry import Viewport
from pong.ui.kit.pictures import Picture, Text
from pong.ui.kit.style import Style
from pong.ui.screens.game import CourtScreen
from pong.ui.screens.screen import Screen
from tests.ui.test_walk import faults_of
from tests.ui.walk.views import TELLING_VIEWS


def nothing(*_):
    pass


def button(label, **sizing):
    return Button(label, lambda: None, **sizing)


def slider():
    return Slider("Size", Span(0, 1, 0.1), 0, nothing, "0", grow=1)


def out_of_focus(control):
    control.takes_focus = False
    return control


def painted(text, shift=(0, 0), room=None):
    """Return a picture that writes a text this far from its middle."""

    def paint(canvas, rect):
        at = (rect.centre.x + shift[0], rect.centre.y + shift[1])
        canvas.text(text, at, style.BODY, canvas.theme.text, "centre", room=room)

    return Picture(paint, height=40)


class Sample(Screen):
    def __init__(self, app, boxes=list, actions=()):
        super().__init__(app)
        self._boxes = boxes
        self._actions = actions

    def body(self):
        return Column(*self._boxes())

    def actions(self):
        return [*self._actions, self.back_action()]


def report_on(game, screen):
    game.app.push(screen)
    return "\n".join(faults_of(game, TELLING_VIEWS))


def test_a_sound_screen_has_no_fault(windowless):
    screen = Sample(windowless.app, lambda: [Text("Words"), button("Go"), slider()])
    assert report_on(windowless, screen) == ""


FAULTY_BOXES = {
    "too small for a finger": lambda: [button("Go", height=39)],
    "speaks of 'Enter' by touch": lambda: [Text("Press Enter")],
    "'One' lies on 'Two'": lambda: [painted("One", shift=(0, 48)), painted("Two")],
    "Button 'One' lies on Button 'Two'": lambda: [Row(button("One"), button("Two"), gap=-5)],
    "sticks out of its Row": lambda: [Row(Box(width=2000))],
    "taller than its box": lambda: [Text("One\nTwo", height=20)],
    "'Champion' is broken in two": lambda: [Text("Champion", width=40)],
    "is cut short": lambda: [painted("Champion", room=40)],
    "is cut short, far down": lambda: [Box(height=2000), painted("Champion", room=40)],
    "runs over an edge": lambda: [painted("Champion", shift=(-333, 0))],
    "is outside its box": lambda: [painted("Champion", shift=(0, 100))],
    "2 controls have the key 'Go'": lambda: [button("Go"), button("Go")],
    "no arrow leads to Button 'Go'": lambda: [
        Column(Row(slider(), Column(button("Go")))),
        slider(),
    ],
    "is never wholly in sight": lambda: [button("Go", height=2000)],
    "has no room": lambda: [button("Go", width=0)],
    "scrolls within a column": lambda: [Column(Box(height=90), height=50), Box(height=2000)],
    "too little room to be scrolled": lambda: [Column(Box(height=90), height=20)],
    "can't be pressed": lambda: [Row(button("One", width=60), button("Two", width=60), gap=-60)],
    "no arrow scrolls to Text 'Lost'": lambda: [button("Go"), Box(height=2000), Text("Lost")],
    "'go' can't be done by keys or pad": lambda: [out_of_focus(button("Go"))],
}


@pytest.mark.parametrize("fault", FAULTY_BOXES)
def test_a_fault_in_the_boxes(windowless, fault):
    report = report_on(windowless, Sample(windowless.app, FAULTY_BOXES[fault]))
    assert fault.removesuffix(", far down") in report


@pytest.mark.parametrize(
    ("action", "devices"),
    [
        (Action("go", nothing, key="g"), "pad"),
        (Action("go", nothing, pad="x"), "keys or mouse"),
        (Action("go", nothing, key="g", pad="x", by_touch=False), "touch"),
        (Action("", nothing, key="go", pad="x"), "mouse or touch"),
    ],
)
def test_an_action_that_a_device_lacks(windowless, action, devices):
    report = report_on(windowless, Sample(windowless.app, actions=[action]))
    assert report == f"'go' can't be done by {devices}"


def test_an_action_whose_gamepad_button_is_taken(windowless):
    screen = Sample(windowless.app, actions=[Action("go", nothing, key="g", pad="b")])
    assert report_on(windowless, screen) == "'back' can't be done by pad"


def test_small_text(windowless, monkeypatch):
    monkeypatch.setattr("pong.ui.kit.canvas.LEAST_SIZE", 1)
    screen = Sample(windowless.app, lambda: [Text("Tiny", Style(11.5))])
    assert report_on(windowless, screen) == "'Tiny' is too small to read"


def test_a_screen_under_a_notch(windowless):
    class Unsafe(Sample):
        def lay_out(self, ruler, surroundings):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(Viewport, "safe", Viewport.whole)
                super().lay_out(ruler, surroundings)

    assert report_on(windowless, Unsafe(windowless.app)) == "it is outside the safe area"


def test_words_over_the_court(windowless):
    class Covered(CourtScreen):
        draw_court = nothing

        def band(self):
            return painted("Score", shift=(0, 100))

    assert "'Score' lies over the court" in report_on(windowless, Covered(windowless.app))
