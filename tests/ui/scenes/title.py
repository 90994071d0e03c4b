"""The title, and the dialogs and notices that any screen can have."""

from pathlib import Path

from pong.ui.recovery import ErrorScreen
from pong.ui.screens.screen import confirm
from tests.ui.scenes.files import FakeBrowser


class FullScreenBrowser(FakeBrowser):
    allows_full_screen = True

    def switch_full_screen(self):
        pass


def scenes(game):
    app = game.app
    yield "title"
    game.select("More")
    yield "more"
    game.press("ESCAPE", "ESCAPE")
    yield "quit"
    game.select("Stay")
    confirm(app, f"Delete {'W' * 24}?", "It can't be brought back.", "Delete it", app.go_home)
    yield "a question"
    game.press("ESCAPE")

    app.browser = FullScreenBrowser()
    game.title.refresh()
    yield "title in a browser"
    app.push(ErrorScreen(app, app.browser, "A report"))
    yield "an error in a browser"
    game.select("Go on")
    app.browser = None

    app.notices.warn("A long message about a file that could not be read. " * 3)
    yield "title with a long notice"
    Path("settings.toml").write_text("[deflection]\ncone_degrees = 90\n")
    game.restart()
    Path("settings.toml").write_text("[deflection]\ncone_degrees = 500\n")
    game.wait(2, fps=5)
    assert game.app.store.error
    yield "title with a broken settings file"
