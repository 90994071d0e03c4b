"""Each tab of the lab, and its questions."""

from pong import Ball, Vec2
from pong.storage.names import LONGEST_NAME


def scenes(game):
    game.title.open_lab()
    yield "lab"
    game.press("TAB")
    game.app.attempt(lambda: game.app.draft.use_preset("sweet_spot"))
    game.app.notices.show("")
    game.click("Curves")
    game.choose("Speed curve")
    yield "lab, two tunings' curves"
    if "Working" in [control.label for control in game.screen.layout.controls]:
        game.click("Working")
    yield "lab, the working"
    game.press("R")
    match = game.screen.rally.activity.match
    match.serve(Ball(Vec2(80, match.paddles[0].top + 12), Vec2(-480, 0)))
    game.wait(0.2)
    yield "lab, a rally"
    game.press("ESCAPE")
    game.app.attempt(lambda: game.app.draft.use_preset("wild"))
    game.select("Save as a paddle")
    game.type("W" * LONGEST_NAME)
    game.press("ENTER")
    game.screen.bench.place = 1.06
    game.app.notices.show("")
    yield "lab, a paddle with a long name and a clamped shot"
    game.choose("Cone")
    game.press("LEFT", "ESCAPE")
    yield "keep the lab's changes"
    game.select("Discard them")
