"""Whatever the controls are bound to, everything on a screen keeps a key."""

import pytest

from pong.ui.kit.actions import Action
from pong.ui.screens.side_game import SideGameScreen


class AnyGame(SideGameScreen):
    """It knows nothing of clashes."""

    def __init__(self, app):
        super().__init__(app)
        self.done = []

    def draw_court(self, canvas):
        pass

    def actions(self):
        def action(name, text):
            return Action(text, lambda: self.done.append(text), key=name)

        replay = action(self.app.settings.controls.replay, "replay")
        return [Action("aim", key="← →"), action("space", "shoot"), replay, *super().actions()]

    def tick(self):
        if self.app.devices.latest_of(self.app.devices.keys_of("left")):
            self.done.append("move")
        if self.app.devices.is_down("left"):
            self.done.append("aim")


@pytest.mark.parametrize(
    ("control", "name", "presses", "labels", "done"),
    [
        ("pause", "space", ["SPACE"], ["Space", "R"], ["shoot"]),
        ("pause", "left", ["LEFT"], ["Space", "R"], ["aim"]),
        ("replay", "space", ["SPACE", "^SPACE"], ["Space", "Ctrl+Space"], ["shoot", "replay"]),
        ("replay", "left", ["LEFT", "^LEFT"], ["Space", "Ctrl+←"], ["aim", "replay"]),
        ("left_up", "space", ["SPACE", "^SPACE"], ["Ctrl+Space", "R"], ["move", "shoot"]),
    ],
)
def test_both_actions_have_a_key_and_the_hints_say_which(
    game, control, name, presses, labels, done
):
    game.app.change({f"controls.{control}": name})
    game.app.push(screen := AnyGame(game.app))
    game.wait(0.05)
    for press in presses:
        game.press(press)
        game.wait(0.05)
    assert screen.done == done
    shoot, replay = labels
    hints = ["← →", "aim", shoot, "shoot", replay, "replay", "Esc", "pause"]
    assert game.words()[-len(hints) :] == hints
    game.press("ESCAPE")
    assert game.showing == "Pause"


def test_mute_gives_way_and_is_still_there_with_ctrl(game):
    game.app.change({"controls.mute": "space"})
    game.app.push(screen := AnyGame(game.app))
    game.press("SPACE")
    assert (screen.done, game.app.settings.sound.muted) == (["shoot"], False)
    game.press("^SPACE")
    assert (screen.done, game.app.settings.sound.muted) == (["shoot"], True)
