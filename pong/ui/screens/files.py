"""Taking in what was dropped or opened; and the screen that manages the player's files."""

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
from pong.play import belongings
from pong.play.belongings import open_backup
from pong.play.series import Series
from pong.players.roster import HUMAN
from pong.replay.library import Library, ReplayArrival
from pong.settings.adopting import describe_changes
from pong.settings.faults import SettingsError
from pong.settings.reading import FILE_NAME
from pong.settings.schema import Settings
from pong.settings.values import differences
from pong.settings.writing import as_file
from pong.storage import aside
from pong.storage.backup import is_backup
from pong.storage.files import config_folder
from pong.storage.installed import OWN, Place, installed
from pong.storage.names import printable
from pong.storage.packs import Pack, is_path
from pong.ui.app import App, Browser
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.backups import change_files, offer_backup, save_backup
from pong.ui.screens.game import GameScreen
from pong.ui.screens.match import start_match
from pong.ui.screens.replays.viewer import open_replay
from pong.ui.screens.screen import Dialog, Screen, confirm, heading

_MOST_CHANGES_LISTED = 8
_EARLIER_SAVES = Path("/home/earlier")  # in a browser: see web/storage.js


def open_file(app: App, path: Path) -> None:
    """Offer a backup, keep a pack, or play a file where it lies; or else say why not."""
    try:
        if is_backup(path):
            offer_backup(app, open_backup(path))
        elif is_pack(path):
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
    note = f"You have a different {arrival.name}. This has {arrival.summary}."
    _ask_about_name(app, note, partial(_keep, app, arrival))


def take_in_replay(app: App, arrival: ReplayArrival) -> None:
    """Keep a replay and watch it, asking first if its name is taken."""
    library = Library(app.warn)

    def keep(*, replace: bool) -> None:
        try:
            open_replay(app, library.take_in(arrival, replace=replace))
        except OSError as error:
            app.warn(f"{arrival.name} could not be kept: {error.strerror}.")

    if library.name_is_taken(arrival):
        _ask_about_name(app, f"You have a different {arrival.name}.", keep)
    else:
        keep(replace=False)


def _ask_about_name(app: App, note: str, keep: Callable[..., None]) -> None:
    """Ask what to do about a name that is taken, and call `keep` with the answer as `replace`."""
    buttons = [
        _answer(app, "Keep both", partial(keep, replace=False)),
        _answer(app, "Replace the one I have", partial(keep, replace=True)),
        Button("Cancel", app.pop),
    ]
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
    """Lists the player's files and packs, to back up, hand on or delete."""

    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.on_content()

    def on_content(self) -> None:
        rows = [Button("Save a backup of everything", partial(save_backup, self.app))]
        if browser := self.app.browser:
            rows += self._rows_for_browser(browser)
        rows += self._rows_for_set_aside()
        for name, pack in installed().packs.items():
            if name == OWN:
                for file in pack.files:
                    rows += self._rows_for_file(Place(pack, file))
            else:
                rows += self._rows_for_pack(pack)
        focus = min(self.menu.focus, len(rows) - 1)
        self.menu = Menu(rows, 320, 120, 640, rows=11)
        self.menu.focus = focus
        self.menu.show_focus()

    def draw(self, canvas: Canvas) -> None:
        if self.app.browser:
            heading(canvas, "Files and links", "They work in the desktop game too.")
            note = "Paddles saved in the lab are listed here. To download a replay, watch it."
        else:
            heading(canvas, "Files", printable(str(config_folder())))
            note = "Drop a backup, a pack or a file on the window to open it."
        self.menu.draw(canvas)
        canvas.text(note, (CENTRE.x, 640), style.NOTE, canvas.theme.quiet, "centre")

    def _rows_for_browser(self, browser: Browser) -> list[Button]:
        def download_settings() -> None:
            browser.download(FILE_NAME, as_file(self.app.settings).encode())

        rows = [
            Button("Open a backup, a pack's zip, a file or a replay", browser.open_file),
            Button("Download settings.toml", download_settings),
        ]
        for save in belongings.earlier_saves(_EARLIER_SAVES):
            rows += self._rows_for_earlier_save(save)
        return rows

    def _rows_for_earlier_save(self, save: belongings.EarlierSave) -> list[Button]:
        name = f"what was saved at {save.address}"
        return [
            self._row(f"Restore {name}", lambda: offer_backup(self.app, save.backup())),
            self._row_for_good(f"Delete {name}", save.delete_for_good),
        ]

    def _rows_for_set_aside(self) -> list[Button]:
        rows = []
        if origins := list(aside.last_set_aside().values()):
            label = f"Put back {printable(origins[0].name)}"
            if len(origins) > 1:
                label += f" and {len(origins) - 1} more"
            put_back = partial(belongings.put_back, self.app)
            rows.append(Button(label, partial(self._change, put_back, "It is back.")))
        if aside.has_set_aside():
            label = f"Clear what is set aside ({aside.bytes_set_aside() / 1024:.1f} KiB)"
            rows.append(self._row_for_good(label, aside.clear_set_aside))
        return rows

    def _rows_for_file(self, place: Place) -> list[Button]:
        name = printable(place.file.file_name)
        delete_row = self._delete_row(name, place.file.path)
        browser = self.app.browser
        if not browser:
            return [delete_row]

        def download() -> None:
            browser.download(place.file.file_name, text_of(place.file).encode())

        link_row = self._link_row(browser, name, place)
        return [self._row(f"Download {name}", download), link_row, delete_row]

    def _rows_for_pack(self, pack: Pack) -> list[Button]:
        delete_row = self._delete_row(f"the pack {pack.name}", pack.path)
        browser = self.app.browser
        if not browser:
            return [delete_row]

        def download() -> None:
            browser.download(f"{pack.name}.zip", bundle_of_pack(pack).zipped())

        def share() -> None:
            browser.share(link_to_pack(pack))

        rows = [
            self._row(f"Download {pack.name}.zip", download),
            self._row(f"Copy a link to all of {pack.name}", share),
            delete_row,
        ]
        for name, files in pack.by_name.items():
            for file in files:
                rows.append(self._link_row(browser, f"{pack.name}/{name}", Place(pack, file)))
        return rows

    def _link_row(self, browser: Browser, name: str, place: Place) -> Button:
        def share() -> None:
            browser.share(link_to(catalogue().entry_at(place)))

        return self._row(f"Copy a link to {name}", share)

    def _delete_row(self, name: str, path: Path) -> Button:
        delete = partial(belongings.delete, self.app, path)
        news = f"Deleted {name}. You can put it back, near the top of this list."
        return Button(f"Delete {name}", partial(self._change, delete, news))

    def _row_for_good(self, label: str, action: Callable[[], None]) -> Button:
        """Return a button that asks first, as its action can't be undone."""
        act = partial(self._change, action, "It is deleted.")
        ask = partial(confirm, self.app, "Delete for good?", f"{label}.", "Yes, delete", act)
        return Button(label, ask)

    def _row(self, label: str, action: Callable[[], None]) -> Button:
        """Return a button that tells the player of any fault in the files that it reads."""
        return Button(label, partial(self.app.attempt, action))

    def _change(self, action: Callable[[], None], news: str) -> None:
        change_files(self.app, action, news)
        self.on_content()
