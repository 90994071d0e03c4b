"""Playing a file that was dropped or opened; and in a browser, getting files and links out."""

from functools import partial
from pathlib import Path

from pong.content.base import Content
from pong.content.catalogue import catalogue
from pong.content.links import SHARED_KINDS, link_to
from pong.court import CENTRE
from pong.play.series import Series
from pong.players.roster import HUMAN
from pong.settings.faults import SettingsError
from pong.settings.reading import FILE_NAME
from pong.settings.writing import as_file
from pong.storage.installed import OWN, installed
from pong.storage.names import printable
from pong.storage.packs import is_path
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.game import GameScreen
from pong.ui.screens.match import start_match
from pong.ui.screens.replays.viewer import open_replay
from pong.ui.screens.screen import Screen, heading


def open_file(app: App, path: Path) -> None:
    """A replay or a content file is played, or the player is told why not."""
    if not is_path(path.name):
        open_replay(app, path)
        return
    try:
        content = catalogue().at_path(path).content()
    except SettingsError as error:
        app.warn(str(error))
        return
    play = partial(app.attempt, partial(_play, app, content, str(path)))
    app.screen.on_interrupt()  # a match pauses
    games = [
        screen for screen in app.screens if isinstance(screen, GameScreen) and screen.under_way
    ]
    if games:
        games[0].before_losing(f"Play {content.label}", play)
    else:
        play()


def _play(app: App, content: Content, path: str) -> None:
    if content.KIND in ("challenge", "tour"):
        app.go_home()
        app.open(content.KIND, path)
    elif content.KIND == "rival":
        start_match(app, Series((HUMAN, path)))
    else:
        last = app.choices.new_series(app.settings)
        key = "paddle.left" if content.KIND == "paddle" else "match.arena"
        start_match(
            app, Series(last.players, last.names if last.is_named else None, changes={key: path})
        )


class FilesScreen(Screen):
    """Only in a browser, where the player can't get at the game's folders."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.browser
        browser = self._browser = app.browser
        rows: list[Widget] = [
            Button("Open a replay, a content file or settings.toml", browser.open_file),
            Button(
                "Download settings.toml",
                lambda: browser.download(FILE_NAME, as_file(app.settings).encode()),
            ),
        ]
        for path, _ in installed().packs[OWN].files:
            rows.append(Button(f"Download {printable(path.name)}", partial(self._download, path)))
            if catalogue().at_path(path).kind in SHARED_KINDS:
                rows.append(
                    Button(f"Copy a link to {printable(path.stem)}", partial(self._share, path))
                )
        self.menu = Menu(rows, 320, 120, 640, rows=11)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Files and links", "They work in the desktop game too.")
        self.menu.draw(canvas)
        note = "A paddle that you save in the lab is listed here. To download a replay, watch it."
        canvas.text(note, (CENTRE.x, 640), style.NOTE, canvas.theme.quiet, "centre")

    def _download(self, path: Path) -> None:
        self._browser.download(path.name, path.read_bytes())

    def _share(self, path: Path) -> None:
        self.app.attempt(lambda: self._browser.share(link_to(path)))
