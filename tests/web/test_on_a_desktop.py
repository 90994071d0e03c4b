"""The page in a desktop's window, by keys and a mouse. These tests share one tab."""

import pytest

from tests.web.fingerprints import check_fingerprints

LEFT_UP = "game.app.settings.controls.left_up"


def ask_for_a_key(desktop):
    """Open the screen that binds the left player's key for up."""
    desktop.python("game.app.change({'controls.left_up': 'w'})")
    desktop.click("Settings")
    desktop.click("Controls")
    desktop.click("Left paddle up")
    assert desktop.showing == "Rebind"


def test_the_first_frame_tells_of_keys(desktop):
    assert "Enter" in desktop.words()


@pytest.mark.parametrize(("width", "height"), [(400, 800), (1000, 360)])
def test_the_game_fills_a_window_of_any_shape_and_is_never_turned(desktop, width, height):
    desktop.page.set_viewport_size({"width": width, "height": height})
    desktop.frame()
    assert desktop.value("game.shell.canvas.viewport[:2]") == [width, height]
    box = desktop.page.locator("canvas").bounding_box()
    assert box == {"x": 0, "y": 0, "width": width, "height": height}


def test_the_wheel_scrolls_a_list(desktop):
    desktop.page.set_viewport_size({"width": 800, "height": 360})
    desktop.frame()
    desktop.click("Settings")
    x, y = desktop.place_of("deflection.max_scale")
    desktop.page.mouse.move(x, y)
    desktop.page.mouse.wheel(0, 30)
    desktop.until(f"abs(control('deflection.max_scale').rect.centre.y - {y - 30}) < 0.01")


def test_dodge_pauses_when_the_pointer_leaves(desktop):
    desktop.click("More")
    desktop.click("Dodge")
    desktop.wait(0.1)
    desktop.page.mouse.click(*desktop.on_court(640, 360))
    desktop.wait(0.1)
    assert desktop.showing == "Dodge"
    desktop.page.mouse.move(-10, 200)
    assert desktop.showing == "Pause"


@pytest.mark.parametrize(
    ("code", "typed", "name", "label"),
    [("Semicolon", "ö", "key_246", "Ö"), ("NumpadAdd", "+", "key_65451", "Num +")],
)
def test_a_key_with_no_name_is_bound(desktop, code, typed, name, label):
    ask_for_a_key(desktop)
    desktop.press_key(code, typed)
    assert desktop.python(LEFT_UP) == name
    assert label in desktop.words()


@pytest.mark.parametrize("key", ["Control", "CapsLock"])
def test_a_key_that_cannot_be_bound_is_refused_in_words(desktop, key):
    ask_for_a_key(desktop)
    desktop.press(key)
    assert "That key can't be used here." in desktop.words()
    assert desktop.python(LEFT_UP) == "w"


def test_a_gamepad_of_an_unknown_layout_is_told_of_once_and_does_nothing(desktop):
    desktop.page.evaluate("""() => {
        const buttons = Array(16).fill({pressed: true});
        window.pad = {index: 0, mapping: "", axes: [0, 1], buttons};
        navigator.getGamepads = () => [pad];
    }""")
    desktop.frame()
    assert "doesn't know this gamepad's buttons" in desktop.words()
    desktop.python("game.app.notices.show('')")
    desktop.wait(0.5)
    assert desktop.showing == "Title"
    assert desktop.python("game.app.devices.last_used") != "pad"
    assert desktop.python("game.app.notices.text") == ""
    desktop.page.evaluate("delete navigator.getGamepads")


def test_the_fingerprints_are_the_same(desktop):
    check_fingerprints(desktop)
