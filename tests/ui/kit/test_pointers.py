"""Taps, drags and scrolling, by the mouse and by several fingers at once."""

import pytest

from pong import Vec2
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Button, Slider, Span
from pong.ui.kit.page import Page
from pong.ui.kit.pointers import MOUSE, Pointers
from tests.ui.kit.even_letters import ruler

ON_A = (100, 25)
ON_B = (100, 75)


class Sample(Page):
    """On the left, buttons a and b and then a slider, each 50 high. On the right there is nothing.

    They are in a column that can scroll by 350. The slider's track runs from x = 12 to 212.
    """

    def __init__(self):
        super().__init__()
        self.heard = []
        self.value = 0

    def build(self):
        self.column = Column(
            Button("a", lambda: self.heard.append("a"), height=50),
            Button("b", lambda: self.heard.append("b"), height=50),
            Slider("slider", Span(0, 100, 5), self.value, self._put, "", height=50),
            Box(height=600),
            gap=0,
            width=231,
        )
        return Row(self.column)

    def _put(self, value):
        self.value = value

    def on_press(self, pointer):
        self.heard.append("press")

    def on_release(self, pointer):
        self.heard.append("release")

    def on_cancel(self, pointer):
        self.heard.append("cancel")


class Hand:
    """Fingers on a page, which is laid out after each move as the shell would have it."""

    def __init__(self):
        self.pointers = Pointers()
        self.sample = Sample()

    @property
    def page(self):
        self.sample.lay_out(ruler("touch"), surroundings=None)
        return self.sample

    def down(self, point, finger=0):
        side = "left" if point[0] < 400 else "right"
        self.pointers.down(self.page, finger, Vec2(*point), side)

    def move(self, point, finger=0):
        self.pointers.move(self.page, finger, Vec2(*point))

    def up(self, point, finger=0):
        self.pointers.up(self.page, finger, Vec2(*point))


@pytest.fixture
def hand():
    return Hand()


@pytest.mark.parametrize("pointer", [0, MOUSE])
def test_a_button_takes_the_focus_on_the_press_and_acts_on_the_lift(hand, pointer):
    hand.down(ON_B, pointer)
    assert hand.page.focus.label == "b"
    assert hand.page.heard == []
    hand.up(ON_B, pointer)
    assert hand.page.heard == ["b"]


@pytest.mark.parametrize(("wander", "heard", "scroll"), [(8, ["b"], 0), (9, [], 9)])
def test_a_finger_that_wanders_more_than_eight_points_scrolls(hand, wander, heard, scroll):
    hand.down((100, 75))
    hand.up((100, 75 - wander))
    assert hand.page.heard == heard
    assert hand.page.column.scroll == scroll


def test_a_lift_just_off_the_button_does_nothing(hand):
    hand.down((100, 48))
    hand.up((100, 53))
    assert hand.page.heard == []


def test_each_finger_counts_by_itself(hand):
    hand.down(ON_A, finger=0)
    hand.down(ON_B, finger=1)
    assert hand.pointers.pressed_keys(hand.page) == ["a", "b"]
    hand.up(ON_B, finger=1)
    hand.up(ON_A, finger=0)
    assert hand.page.heard == ["b", "a"]


def test_a_tap_outlives_a_new_build(hand):
    hand.down(ON_A)
    hand.page.refresh()
    hand.up(ON_A)
    assert hand.page.heard == ["a"]


def test_a_press_on_one_screen_is_no_tap_on_the_next(hand):
    hand.down(ON_A)
    first = hand.page
    hand.sample = Sample()
    hand.up(ON_A)
    assert first.heard == hand.page.heard == []


def test_a_cancelled_finger_makes_no_tap(hand):
    hand.down(ON_A, finger=0)
    hand.down((600, 100), finger=1)
    hand.pointers.cancel_all()
    hand.up(ON_A, finger=0)
    assert hand.page.heard == ["press", "cancel"]


def test_a_drag_across_moves_a_slider_by_its_steps_even_from_outside_it(hand):
    hand.down((20, 125))
    hand.move((98, 125))  # 86 of 200 along, and 43 is nearest to 45
    assert hand.page.value == 45
    hand.up((700, 10))
    assert hand.page.value == 100
    assert hand.page.column.scroll == 0


def test_a_drag_up_a_slider_scrolls_and_leaves_its_value(hand):
    hand.down((100, 140))
    hand.move((105, 110))
    hand.up((200, 40))
    assert hand.page.value == 0
    assert hand.page.column.scroll == 100


@pytest.mark.parametrize(("y", "value"), [(110, 0), (140, 50)])
def test_a_tap_sets_a_slider_on_its_track_and_not_on_its_label(hand, y, value):
    hand.down((112, y))
    hand.up((112, y))
    assert hand.page.value == value


def test_a_thumb_keeps_the_half_that_it_began_in(hand):
    hand.down((300, 100), finger=0)
    hand.down((700, 200), finger=1)
    hand.move((500, 150), finger=0)
    assert hand.pointers.thumbs() == {"left": (500, 150), "right": (700, 200)}


def test_a_resting_palm_gives_way_to_a_finger_that_moves(hand):
    hand.down((700, 390), finger=0)
    hand.down((700, 100), finger=1)
    assert hand.pointers.thumbs() == {"right": (700, 390)}
    hand.move((700, 120), finger=1)
    assert hand.pointers.thumbs() == {"right": (700, 120)}


def test_neither_the_mouse_nor_a_finger_on_a_button_is_a_thumb(hand):
    hand.down((700, 100), MOUSE)
    hand.down(ON_A, finger=0)
    assert hand.pointers.thumbs() == {}


def test_the_wheel_scrolls_and_a_new_build_stays_there(hand):
    hand.page.on_scroll(Vec2(*ON_A), 500)
    hand.page.refresh()
    assert hand.page.column.scroll == 350
