"""How a key that is held in a menu repeats."""

from pong.ui.kit.commands import Repeater

SCREEN = object()


def holding_down():
    repeater = Repeater()
    repeater.press("down", SCREEN)
    return repeater


def test_a_held_key_first_repeats_after_four_tenths_of_a_second():
    repeater = holding_down()
    assert [repeater.due(0.1, SCREEN) for _ in range(4)] == [None, None, None, "down"]


def test_a_tap_does_not_repeat_because_its_frame_came_late():
    assert holding_down().due(2, SCREEN) is None
