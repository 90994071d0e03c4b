"""Taking in what was dropped or opened; and in a browser, getting files and links out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pong.content.base import Content
from pong.content.bundles import bundle_of_pack
from pong.content.catalogue import catalogue
from pong.content.installing import Arrival, arrival_at, is_pack
from pong.content.links import link_to, link_to_pack
from pong.content.reading import text_of
from pong.court import CENTRE
from pong.play.series import Series
from pong.players.roster import HUMAN
from pong.settings.adopting import describe_changes
from pong.settings.faults import SettingsError
from pong.settings.reading import FILE_NAME
from pong.settings.schema import Settings
from pong.settings.values import differences
from pong.settings.writing import as_file
from pong.storage.installed import OWN, Place, installed
from pong.storage.names import printable
from pong.storage.packs import Pack, is_path
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.game import GameScreen
from pong.ui.screens.match import start_match
from pong.ui.screens.replays.viewer import open_replay
from pong.ui.screens.screen import Dialog, Screen, heading

_MOST_CHANGES_LISTED = 8


def open_file(app: App, path: Path) -> None:
    """Keep a pack, or play a replay or a content file where it lies; or else say why not."""
    try:
        if is_pack(path):
            take_in(app, arrival_at(path))
        elif is_path(path.name):
            _offer_to_play(app, catalogue().at_path(path).content(), str(path))
        else:
            open_replay(app, path)
    except (SettingsError, OSError) as error:
        app.warn(str(error))


def take_in(app: App, arrival: Arrival) -> None:
    """Keep what has arrived, asking first if its name is taken. A single thing is then played."""
    if not arrival.name_is_taken:
        _keep(app, arrival, replace=False)
        return
    answers = {
        "Keep both": partial(_keep, app, arrival, replace=False),
        "Replace the one I have": partial(_keep, app, arrival, replace=True),
    }
    buttons = [_answer(app, label, action) for label, action in answers.items()]
    buttons.append(Button("Cancel", app.pop))
    note = f"You have a different {arrival.name}. This has {arrival.summary}."
    app.screen.on_interrupt()  # a match pauses
    app.push(Dialog(app, "That name is taken", note, buttons))


def offer_settings(app: App, settings: Settings) -> None:
    """List what these settings would change, and ask before they are used and saved."""
    changes = differences(app.settings, settings)
    if not changes:
        app.notices.show("That file has the settings that you have now.")
        return

    lines = describe_changes(app.settings, changes)
    rows = [Widget(line) for line in lines[:_MOST_CHANGES_LISTED]]
    if len(lines) > len(rows):
        rows.append(Widget(f"and {len(lines) - len(rows)} more"))
    adopt = partial(app.change, changes)
    buttons = [Button("No, keep mine", app.pop), _answer(app, "Yes, change them", adopt)]
    app.screen.on_interrupt()
    dialog = Dialog(app, "Use this file's settings?", "These would change:", [*rows, *buttons])
    dialog.menu.focus = len(rows)  # on the harmless answer
    app.push(dialog)


def _answer(app: App, label: str, action: Callable[[], object]) -> Button:
    """Return a button that closes its dialog, and then acts."""

    def choose() -> None:
        app.pop()
        action()

    return Button(label, choose)


def _keep(app: App, arrival: Arrival, *, replace: bool) -> None:
    was_kept = arrival.is_kept
    try:
        kept = arrival.keep(replace=replace)
    except (SettingsError, OSError) as error:
        app.warn(f"{arrival.name} could not be kept: {error}")
        return
    if kept.main:
        _offer_to_play(app, kept.main, kept.main.full_name)
    elif was_kept:
        app.notices.show(f"You have this pack already, as {kept.name}.")
    else:
        app.notices.show(f"{kept.name} is in the menus, with {arrival.summary}.")
    if arrival.faults:
        count = len(arrival.faults)
        app.warn(f"{arrival.faults[0]}\nOf the files in {kept.name}, {count} can't be played.")


def _offer_to_play(app: App, content: Content, name: str) -> None:
    """Play the content that has this name or path, asking first if a game is under way."""
    play = partial(app.attempt, partial(_play, app, content.KIND, name))
    app.screen.on_interrupt()  # a match pauses
    for screen in app.screens:
        if isinstance(screen, GameScreen) and screen.under_way:
            screen.before_losing(f"Play {content.label}", play)
            return
    play()


def _play(app: App, kind: str, name: str) -> None:
    if kind in ("challenge", "tour"):
        app.go_home()
        app.open(kind, name)
    elif kind == "rival":
        start_match(app, Series((HUMAN, name)))
    else:
        last = app.choices.next_series(app.settings)
        player_names = last.names if last.is_named else None
        key = "paddle.left" if kind == "paddle" else "match.arena"
        start_match(app, Series(last.players, player_names, changes={key: name}))


class FilesScreen(Screen):
    """Lists the player's files and packs in a browser, where they have no folders to look in."""

    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.browser
        self._browser = app.browser
        self.on_content()

    def on_content(self) -> None:
        rows = [
            Button("Open a pack's zip, a file or a replay", self._browser.open_file),
            Button("Download settings.toml", self._download_settings),
        ]
        for name, pack in installed().packs.items():
            if name == OWN:
                for file in pack.files:
                    rows += self._rows_for_file(Place(pack, file))
            else:
                rows += self._rows_for_pack(pack)
        self.menu = Menu(rows, 320, 120, 640, rows=11)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Files and links", "They work in the desktop game too.")
        self.menu.draw(canvas)
        note = "A paddle that you save in the lab is listed here. To download a replay, watch it."
        canvas.text(note, (CENTRE.x, 640), style.NOTE, canvas.theme.quiet, "centre")

    def _rows_for_file(self, place: Place) -> list[Button]:
        def download() -> None:
            self._browser.download(place.file.file_name, text_of(place.file).encode())

        name = printable(place.file.file_name)
        return [self._row(f"Download {name}", download), self._link_row(name, place)]

    def _rows_for_pack(self, pack: Pack) -> list[Button]:
        def download() -> None:
            self._browser.download(f"{pack.name}.zip", bundle_of_pack(pack).zipped())

        def share() -> None:
            self._browser.share(link_to_pack(pack))

        rows = [
            self._row(f"Download {pack.name}.zip", download),
            self._row(f"Copy a link to all of {pack.name}", share),
        ]
        for name, files in pack.by_name.items():
            rows += [self._link_row(f"{pack.name}/{name}", Place(pack, file)) for file in files]
        return rows

    def _link_row(self, name: str, place: Place) -> Button:
        def share() -> None:
            self._browser.share(link_to(catalogue().entry_at(place)))

        return self._row(f"Copy a link to {name}", share)

    def _row(self, label: str, action: Callable[[], None]) -> Button:
        """Return a button that tells the player of any fault in the files that it reads."""
        return Button(label, partial(self.app.attempt, action))

    def _download_settings(self) -> None:
        self._browser.download(FILE_NAME, as_file(self.app.settings).encode())
