"""The player's files and packs, to back up, hand on or delete."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pong.content.base import Content
from pong.content.bundles import bundle_of_pack
from pong.content.catalogue import catalogue
from pong.content.links import link_to, link_to_pack
from pong.content.reading import text_of
from pong.play import belongings
from pong.play.belongings import EarlierSave
from pong.replay.file import SUFFIX
from pong.settings.reading import FILE_NAME
from pong.settings.writing import as_file
from pong.storage import aside
from pong.storage.files import config_folder
from pong.storage.installed import OWN, Place, installed
from pong.storage.names import printable
from pong.storage.packs import Pack
from pong.ui.app import App, Browser
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.controls import Button, Card, Choice
from pong.ui.kit.pictures import Text
from pong.ui.screens import icons
from pong.ui.screens.arrivals import play_content
from pong.ui.screens.backups import change_files, offer_backup, save_backup
from pong.ui.screens.previews import THUMBNAIL_WIDTH, thumbnail
from pong.ui.screens.screen import Dialog, Screen, closing, confirm

_EARLIER_SAVES = Path("/home/earlier")  # in a browser: see web/storage.js
_ROWS_A_PAGE = 24  # so that a key costs no more with hundreds of files
_SIDE_WIDTH = 215  # points


class _Item(NamedTuple):
    """One row of the list: a loose file, a pack, or what an older release saved."""

    name: str
    details: str
    open: Callable[[], object]
    delete: Callable[[], object]
    pictured: Content | None = None
    has_fault: bool = False


class FilesScreen(Screen):
    """A row for each file or pack, beside the backup and what has been set aside."""

    title = "Your files"
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.note = "They work in the desktop game too." if app.browser else ""
        self._page = 0
        self.on_content()

    def on_content(self) -> None:
        """Read the rows of this page, and what is set aside."""
        readers = self._item_readers()
        self._page_count = max(1, math.ceil(len(readers) / _ROWS_A_PAGE))
        self._page = min(self._page, self._page_count - 1)
        first = self._page * _ROWS_A_PAGE
        self._items = [read() for read in readers[first : first + _ROWS_A_PAGE]]
        self._last_set_aside = list(aside.last_set_aside().values())
        self._bytes_set_aside = aside.bytes_set_aside() if aside.has_set_aside() else None

    def actions(self) -> list[Action]:
        if not self._last_set_aside:
            return [self.back_action()]
        undo = Action("undo", self._put_back, "z", pad="back")
        return [undo, self.back_action()]

    def body(self) -> Box:
        side = Panel(
            *self._backup_boxes(),
            *self._set_aside_boxes(),
            gap=6,
            width=_SIDE_WIDTH * self.app.text_scale,
        )
        return Row(side, self._list())

    # The side panel.

    def _backup_boxes(self) -> list[Box]:
        app = self.app
        boxes: list[Box] = [Button("Save a backup", partial(save_backup, app), main=True)]
        if app.browser:
            boxes.append(Button("Open a file", app.browser.open_file))
            boxes.append(Button("Download settings", partial(self._download_settings, app.browser)))
        words = "A backup is one zip of your settings, records, replays and files."
        return [*boxes, Text(words, style.SMALL, "quiet")]

    def _set_aside_boxes(self) -> list[Box]:
        if self._bytes_set_aside is None:
            return []
        size = f"{self._bytes_set_aside / 1024:.1f} KiB"
        boxes: list[Box] = [Box(height=4), Text(f"SET ASIDE: {size}", style.LABEL, "quiet")]
        if origins := self._last_set_aside:
            is_replay = origins[0].suffix == SUFFIX  # whose name is long, and says little
            label = "Put back a replay" if is_replay else f"Put back {printable(origins[0].name)}"
            if len(origins) > 1:
                label += f" and {len(origins) - 1} more"
            boxes.append(Button(label, self._put_back))
        what = f"All that is set aside ({size})"
        clear = partial(self._ask_to_delete_for_good, what, aside.clear_set_aside)
        return [*boxes, Button("Clear it all", clear)]

    def _download_settings(self, browser: Browser) -> None:
        browser.download(FILE_NAME, as_file(self.app.settings).encode())

    # The list.

    def _list(self) -> Box:
        if self.app.browser:
            where = "Paddles that you save in the lab, and links that you keep, are listed here."
        else:
            folder = printable(str(config_folder()))
            where = f"Drop a file, a pack or a backup on the window. Yours are in {folder}"
        note = Text(where, style.SMALL, "quiet", "centre")
        if not self._items:
            nothing = Text("No files yet", style.HEADING, align="centre")
            return Column(nothing, note, align="middle", padding=style.MARGIN, grow=1)
        rows = [self._row(number, item) for number, item in enumerate(self._items)]
        return Column(self._page_choice(), Column(*rows, note, gap=4, grow=1), gap=4, grow=1)

    def _page_choice(self) -> Box | None:
        if self._page_count == 1:
            return None
        pages = {page: f"{page + 1} of {self._page_count}" for page in range(self._page_count)}
        return Choice("Page", pages, self._page, self._turn_to)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.on_content()

    def _row(self, number: int, item: _Item) -> Box:
        picture = Box(width=THUMBNAIL_WIDTH)
        if item.pictured:
            picture = thumbnail(item.pictured, self.app.settings)
        words = Column(
            Text(item.name, style.STRONG),
            Text(item.details, style.SMALL, "bad" if item.has_fault else "quiet"),
            gap=0,
            align="middle",
            grow=1,
        )
        card = Card(item.name, Row(picture, words), item.open, grow=1)
        card.key = ("open", self._page, number)  # as files of two kinds may have one name
        delete = icons.IconButton(f"Delete {item.name}", icons.BIN, item.delete, "quiet")
        delete.key = ("delete", self._page, number)
        return Row(card, delete, gap=4)

    def _item_readers(self) -> list[Callable[[], _Item]]:
        """Return a function for each row, so that only the files of one page need be read."""
        readers: list[Callable[[], _Item]] = []
        if self.app.browser:
            saves = belongings.earlier_saves(_EARLIER_SAVES)
            readers += [partial(self._earlier_save_item, save) for save in saves]
        packs = installed().packs
        readers += [partial(self._pack_item, pack) for name, pack in packs.items() if name != OWN]
        loose = packs[OWN]
        return readers + [partial(self._file_item, Place(loose, file)) for file in loose.files]

    def _file_item(self, place: Place) -> _Item:
        name = printable(place.file.file_name)
        entry = catalogue().listed_at(place)
        delete = partial(self._delete, name, place.file.path)
        if entry.fault:
            details = printable(entry.fault.faults[0])
            open_it = partial(self._offer_file, place, None, details)
            return _Item(name, details, open_it, delete, has_fault=True)
        content = entry.content()
        details = f"{content.KIND.capitalize()}: {content.label}"
        open_it = partial(self._offer_file, place, content, details)
        return _Item(name, details, open_it, delete, pictured=content)

    def _pack_item(self, pack: Pack) -> _Item:
        count = len(pack.files)
        details = "A pack of 1 file" if count == 1 else f"A pack of {count} files"
        if pack.unreadable:
            details += f": {printable(pack.unreadable[0].reason)}"
        pictured = None
        if pack.files:
            first = catalogue().listed_at(Place(pack, pack.files[0]))
            pictured = None if first.fault else first.content()
        delete = partial(self._delete, f"the pack {pack.name}", pack.path)
        return _Item(
            name=pack.name,
            details=details,
            open=lambda: self.app.push(PackDialog(self.app, pack, details, delete)),
            delete=delete,
            pictured=pictured,
            has_fault=bool(pack.unreadable),
        )

    def _earlier_save_item(self, save: EarlierSave) -> _Item:
        what = f"What was saved at {save.address}"
        return _Item(
            name=what,
            details="From an older release. Choose it to restore it.",
            open=partial(self.app.attempt, lambda: offer_backup(self.app, save.backup())),
            delete=partial(self._ask_to_delete_for_good, what, save.delete_for_good),
        )

    # What can be done.

    def _offer_file(self, place: Place, content: Content | None, details: str) -> None:
        """Open a dialog with all that can be done with a loose file, which may have a fault."""
        app = self.app
        name = printable(place.file.file_name)
        buttons = []
        if content:
            play = partial(play_content, app, content, content.full_name)
            buttons.append(Button("Play", closing(app, play), main=True))
        if browser := app.browser:
            if content:
                buttons.append(_careful_button(app, "Copy a link", partial(_share, browser, place)))
            buttons.append(_careful_button(app, "Download", partial(_download, browser, place)))
        buttons.append(Button("Delete", closing(app, partial(self._delete, name, place.file.path))))
        app.push(Dialog(app, name, details, buttons))

    def _delete(self, name: str, path: Path) -> None:
        self._change(partial(belongings.delete, self.app, path), f"Deleted {name}.")

    def _put_back(self) -> None:
        self._change(partial(belongings.put_back, self.app), "It is back.")

    def _ask_to_delete_for_good(self, what: str, delete: Callable[[], None]) -> None:
        agree = partial(self._change, delete, "It is deleted.")
        confirm(self.app, "Delete for good?", f"{what} will be gone.", "Yes, delete", agree)

    def _change(self, action: Callable[[], None], news: str) -> None:
        change_files(self.app, action, news)
        self.on_content()


class PackDialog(Dialog):
    """All that can be done with a pack. A link is to the whole of it, or to one of its files."""

    width = 460.0

    def __init__(self, app: App, pack: Pack, details: str, delete: Callable[[], None]) -> None:
        where = "" if app.browser else f", in {printable(str(pack.path))}"
        super().__init__(app, pack.name, details + where)
        self._pack = pack
        self._delete = delete
        self._linked: Place | None = None  # or, with None, the whole pack

    def body(self) -> Box:
        app = self.app
        delete = Button("Delete", closing(app, self._delete))
        browser = app.browser
        if not browser:
            return Column(Button("Keep it", app.pop), delete, gap=6)
        options: dict[Place | None, str] = {None: "the whole pack"}
        for file in self._pack.files:
            options[Place(self._pack, file)] = printable(file.file_name)
        return Column(
            Choice("Link to", options, self._linked, self._choose),
            _careful_button(app, "Copy a link", partial(self._share, browser)),
            _careful_button(app, "Download", partial(self._download, browser)),
            delete,
            gap=6,
        )

    def _choose(self, place: Place | None) -> None:
        self._linked = place

    def _share(self, browser: Browser) -> None:
        if self._linked:
            _share(browser, self._linked)
        else:
            browser.share(link_to_pack(self._pack))

    def _download(self, browser: Browser) -> None:
        browser.download(f"{self._pack.name}.zip", bundle_of_pack(self._pack).zipped())


def _careful_button(app: App, label: str, action: Callable[[], None]) -> Button:
    """Return a button that tells the player of any fault in the files that it reads."""
    return Button(label, partial(app.attempt, action))


def _share(browser: Browser, place: Place) -> None:
    browser.share(link_to(catalogue().entry_at(place)))


def _download(browser: Browser, place: Place) -> None:
    browser.download(place.file.file_name, text_of(place.file).encode())
