"""The list of the player's replays."""

import math
import re
from functools import partial
from pathlib import Path

from pong.play.belongings import delete, put_back
from pong.replay.file import ReplayError, load_header
from pong.replay.format import Header
from pong.replay.highlights import clock
from pong.replay.library import KEPT, Library
from pong.storage.aside import last_set_aside
from pong.storage.names import printable
from pong.storage.packs import Version, version_of
from pong.ui.app import App, Browser
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Card, Choice, Control
from pong.ui.kit.pictures import Text
from pong.ui.screens import icons
from pong.ui.screens.backups import change_files
from pong.ui.screens.replays.viewer import open_replay
from pong.ui.screens.screen import Screen

_ROWS_A_PAGE = 60  # more than are kept without a star, so that most players have one page
_HEADERS_A_FRAME = 12  # that are read, so that a long list opens at once
_LOOK_SECONDS = 1.0  # between two looks at the folder
_LONGEST_LABEL = 20  # characters of a file's name
_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-\d\d_")


class ReplaysScreen(Screen):
    """A row for each replay, the newest first, with its star and its bin beside it."""

    title = "Replays"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._library = Library(app.warn)
        self._page = 0
        self._since_look = 0.0  # seconds
        self._headers: dict[tuple[Path, Version], Header | ReplayError] = {}
        self._look()
        self.note = f"The newest {KEPT} are kept, and any that you star."
        if not app.settings.replays.save:
            self.note = "Saving is turned off in the settings."

    # Following the folder.

    @property
    def animated(self) -> bool:
        return bool(self._unread())

    def state(self) -> object:
        return self._versions, self._starred, self._page_count, len(self._headers), self._can_undo

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= _LOOK_SECONDS:  # files come and go, as when a match is taken over
            self._look()
        else:
            self._read_headers()

    def _look(self) -> None:
        """List this page's files, and the stars."""
        self._since_look = 0.0
        paths = self._library.files()
        self._page_count = max(1, math.ceil(len(paths) / _ROWS_A_PAGE))
        self._page = min(self._page, self._page_count - 1)
        first = self._page * _ROWS_A_PAGE
        on_page = paths[first : first + _ROWS_A_PAGE]
        self._versions = [(path, version_of(path)) for path in on_page]
        self._starred = self._library.starred()
        folders = {origin.parent for origin in last_set_aside().values()}
        self._can_undo = folders == {self._library.folder}
        self._read_headers()

    def _unread(self) -> list[tuple[Path, Version]]:
        return [each for each in self._versions if each not in self._headers]

    def _read_headers(self) -> None:
        for path, version in self._unread()[:_HEADERS_A_FRAME]:
            try:
                self._headers[path, version] = load_header(path)
            except ReplayError as error:
                self._headers[path, version] = error

    # What is shown.

    def body(self) -> Box:
        where = "A friend's replay is kept here once you open it and watch it."
        if not self.app.browser:
            folder = printable(str(self._library.folder))
            where = f"Drop a replay on the window to watch it. Yours are in {folder}"
        note = Text(where, style.SMALL, "quiet", "centre")
        if not self._versions:
            nothing = Text("No replays yet", style.HEADING, align="centre")
            return Column(nothing, note, align="middle")
        rows = [self._row(path, version) for path, version in self._versions]
        return Column(self._page_choice(), Column(*rows, note, gap=4, grow=1), gap=4)

    def _page_choice(self) -> Box | None:
        if self._page_count == 1:
            return None
        pages = {page: f"{page + 1} of {self._page_count}" for page in range(self._page_count)}
        return Choice("Page", pages, self._page, self._turn_to)

    def _row(self, path: Path, version: Version) -> Box:
        label = _label_of(path)
        when = Text(label, style.SMALL, "quiet", width=112 * self.app.text_scale)
        summary = _summary(self._headers.get((path, version)), self.app.text_scale)
        card = Card(label, Row(when, summary), partial(open_replay, self.app, path), grow=1)
        card.padding = Control.padding
        controls: dict[str, Control] = {"watch": card, "star": self._star_button(path)}
        if browser := self.app.browser:
            download = partial(self._download, browser, path)
            controls["download"] = icons.IconButton("Download", icons.DOWNLOAD, download, "quiet")
        bin_it = partial(self._delete, path)
        controls["delete"] = icons.IconButton("Delete", icons.BIN, bin_it, "quiet")
        for use, control in controls.items():
            control.key = (use, path)
        return Row(*controls.values(), gap=4)

    def _star_button(self, path: Path) -> Control:
        toggle = partial(self._toggle_star, path)
        if path.name in self._starred:
            return icons.IconButton("Take the star away", icons.STAR, toggle, "right", line_width=4)
        return icons.IconButton("Star", icons.STAR, toggle, "quiet", line_width=1.2)

    # What can be done.

    def actions(self) -> list[Action]:
        actions = []
        if path := self._focused_path():
            star = partial(self._toggle_star, path)
            bin_it = partial(self._delete, path)
            actions.append(Action("star", star, "tab", pad="y", by_touch=False))
            actions.append(Action("delete", bin_it, "delete", pad="x", by_touch=False))
        if browser := self.app.browser:
            actions.append(Action("open a replay", browser.open_file, "o"))
        if self._can_undo:
            actions.append(Action("undo", self._undo, "z", pad="back"))
        return [*actions, self.back_action()]

    def _focused_path(self) -> Path | None:
        """Return the replay in whose row the focus is."""
        if self.focus is None or not isinstance(self.focus.key, tuple):
            return None
        _, path = self.focus.key
        return Path(path)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._look()

    def _toggle_star(self, path: Path) -> None:
        self._library.star(path, path.name not in self._starred)
        self._starred = self._library.starred()

    def _download(self, browser: Browser, path: Path) -> None:
        try:
            browser.download(path.name, path.read_bytes())
        except OSError as error:
            self.app.warn(f"{path.name} can't be read: {error.strerror}.")

    def _delete(self, path: Path) -> None:
        change_files(self.app, partial(delete, self.app, path), "The replay is deleted.")
        self._look()

    def _undo(self) -> None:
        change_files(self.app, partial(put_back, self.app), "The replay is back.")
        self._look()


def _summary(header: Header | ReplayError | None, text_scale: float) -> Box:
    """Return the names, the score and the length, or the fault. None is a file not yet read."""
    if header is None:
        return Box(grow=1)
    if isinstance(header, ReplayError):
        return Text(printable(str(header)), style.NOTE, "bad", "centre", grow=1)
    left_name, right_name = header.shown_names
    left_points, right_points = header.score
    length = clock(header.ticks) if header.winner else f"unfinished\n{clock(header.ticks)}"
    left_style = style.STRONG if header.winner == "left" else style.BODY
    right_style = style.STRONG if header.winner == "right" else style.BODY
    score = f"{left_points} – {right_points}"
    return Row(
        Text(left_name, left_style, "left", "right", grow=1),
        Text(score, style.VALUE, align="centre", width=56 * text_scale),
        Text(right_name, right_style, "right", grow=1),
        Text(length, style.SMALL, "quiet", "right", width=64 * text_scale),
        gap=4,
        grow=1,
    )


def _label_of(path: Path) -> str:
    """Return when a match was saved, or else what its file is called."""
    if stamp := _STAMP.match(path.stem):
        return stamp.expand(r"\1 \2:\3")
    name = printable(path.stem)
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
