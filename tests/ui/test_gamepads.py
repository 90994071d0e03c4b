import pytest
from pyglet.input.base import AbsoluteAxis, Button, Controller, Device
from pyglet.input.controller import Relation


class FakePad(Device):
    """Stands in for the hardware, under pyglet's real Controller."""

    def __init__(self, game):
        super().__init__(None, "fake")
        self.axes = {name: AbsoluteAxis(name, -100, 100) for name in ("leftx", "lefty")}
        self.buttons = {name: Button(name) for name in ("a", "b", "start", "dpup", "dpdown")}
        mapping = {name: Relation("axis", index) for index, name in enumerate(self.axes)}
        mapping |= {name: Relation("button", index) for index, name in enumerate(self.buttons)}
        self.controller = Controller(self, {"name": "fake", "guid": "0"} | mapping)
        game.window.gamepads.on_connect(self.controller)

    def get_controls(self):
        return [*self.axes.values(), *self.buttons.values()]

    def tap(self, *names):
        for name in names:
            self.buttons[name].value = True
            self.buttons[name].value = False


@pytest.mark.parametrize(("tilt", "top"), [(15, 300), (60, 335), (-100, 230)])
def test_the_stick_is_analogue_past_its_dead_zone(game, tilt, top):
    pad = FakePad(game)
    match = game.play("easy", "human")
    pad.axes["lefty"].value = tilt
    game.wait(0.1)
    assert match.paddles[1].top == pytest.approx(top, abs=0.3)


@pytest.mark.parametrize(("first", "tops"), [("left", [230, 370]), ("right", [370, 230])])
def test_two_pads_take_a_paddle_each(game, first, tops):
    one = FakePad(game)
    two = FakePad(game)
    match = game.play(controls__first_gamepad=first)
    one.buttons["dpup"].value = two.buttons["dpdown"].value = True
    game.wait(0.1)
    assert [paddle.top for paddle in match.paddles] == pytest.approx(tops)


def test_a_pad_works_the_menus(game):
    pad = FakePad(game)
    pad.tap("dpdown", "a", "dpdown", "a")
    assert game.screen.activity.series.players == ("human", "tortoise")
    pad.tap("start")
    assert game.showing == "Pause"
    pad.axes["lefty"].value = -100
    pad.axes["lefty"].value = 0
    pad.tap("a")
    assert game.showing == "Title"


def test_unplugging_pauses_and_the_other_pad_keeps_its_side(game):
    one = FakePad(game)
    two = FakePad(game)
    match = game.play()
    game.window.gamepads.on_disconnect(one.controller)
    assert game.showing == "Pause"
    two.tap("start")
    two.buttons["dpup"].value = True
    game.wait(0.1)
    assert [paddle.top for paddle in match.paddles] == pytest.approx([300, 230])


def test_no_gamepad_support_is_no_error(game, monkeypatch):
    def unsupported():
        raise FileNotFoundError("/dev/input")

    monkeypatch.setattr("pyglet.input.ControllerManager", unsupported)
    game.window.gamepads.start()
    assert game.app.devices.gamepads.slots == {}
