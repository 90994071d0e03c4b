"""The player's replays, a page at a time."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pong.court import CENTRE, FORWARD, INDEX, OTHER, SIDES
from pong.physics.vector import Vec2
from pong.play.belongings import delete, put_back
from pong.replay.file import ReplayError, load_header
from pong.replay.format import Header
from pong.replay.highlights import clock
from pong.replay.library import KEPT, Library
from pong.storage.aside import last_set_aside
from pong.storage.names import printable
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.backups import change_files
from pong.ui.screens.replays.viewer import open_replay
from pong.ui.screens.screen import Screen, heading

_ROWS, _LEFT, _WIDTH = 12, 160, 960
_STAR_X = _LEFT + _WIDTH - 30


class _Row(Button):
    def __init__(self, app: App, path: Path, starred: bool, star: Callable[[], None]) -> None:
        super().__init__(_label_of(path), partial(open_replay, app, path))
        self.path, self.starred, self._star = path, starred, star
        self.header: Header | None = None
        try:
            self.header = load_header(path)
        except ReplayError as error:
            self.fault = str(error)

    def click(self, point: Vec2) -> None:
        (self._star if point.x > _STAR_X - 30 else self.activate)()

    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, focused)
        theme, y, header = canvas.theme, self.rect.centre.y, self.header
        tips = [Vec2(_STAR_X, y) + Vec2(0, -10).rotated(144 * tip) for tip in range(6)]
        canvas.line(tips, theme.right if self.starred else theme.line, 4 if self.starred else 1.5)
        if not header:
            fault = canvas.fitted(self.fault, style.NOTE, 620)
            canvas.text(fault, (_LEFT + 270, y), style.NOTE, theme.bad)
            return
        canvas.text("–", (CENTRE.x, y), style.ROW, theme.quiet, "centre")
        for side in SIDES:
            name, points = header.names[INDEX[side]], header.score[INDEX[side]]
            away, colour = -FORWARD[side], theme.of(side)
            canvas.text(str(points), (CENTRE.x + away * 28, y), style.VALUE, colour, "centre")
            weight = style.VALUE if header.winner == side else style.ROW
            canvas.text(name, (CENTRE.x + away * 60, y), weight, colour, OTHER[side], room=170)
        length = clock(header.ticks) if header.winner else f"unfinished, {clock(header.ticks)}"
        canvas.text(length, (_STAR_X - 40, y), style.BODY, theme.quiet, "right")


class ReplaysScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._library, self._page = Library(app.warn), 0
        self._files, self._since_look = self._library.files(), 0.0
        self._turn(0)

    @property
    def _pages(self) -> int:
        return max(1, -(-len(self._files) // _ROWS))

    def hints(self) -> list[Hint]:
        undo = [Hint("z", "undo", self._undo, pad="back")] if self._can_undo else []
        if not self._rows:
            return [*undo, self.back_hint()]
        pages = [
            Hint("pageup", "newer", partial(self._turn, -1), pad="leftshoulder"),
            Hint("pagedown", "older", partial(self._turn, 1), pad="rightshoulder"),
        ]
        return [
            Hint("↑ ↓", "choose"),
            Hint("Enter", "watch", pad="a"),
            # The pointer would move the focus on its way here, so each row has a star to click.
            Hint("tab", "star", self._star, pad="y", clickable=False),
            Hint("delete", "delete", self._delete, pad="x"),
            *undo,
            *(pages if self._pages > 1 else []),
            self.back_hint(),
        ]

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= 1:  # files come and go, as when a match is taken over
            self._since_look, before, self._files = 0.0, self._files, self._library.files()
            if before != self._files:
                self._turn(0)

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        heading(canvas, "Replays", f"page {self._page + 1} of {self._pages}" * (self._pages > 1))
        self.menu.draw(canvas)
        if not self._rows:
            canvas.text("No replays yet", (CENTRE.x, 320), style.HEADING, theme.text, "centre")
        kept = f"The newest {KEPT} matches are kept, and any that you star."
        if not self.app.settings.replays.save:
            kept = "Saving is turned off in the settings."
        notes = [f"{kept} Drop a replay on the window to watch it.", str(self._library.folder)]
        for line, note in enumerate(notes):
            at = (CENTRE.x, 622 + 24 * line)
            canvas.text(_shortened(note, 130), at, style.SMALL, theme.quiet, "centre")

    def on_command(self, command: Command) -> None:
        past_the_edge = self.menu.focus == (len(self._rows) - 1 if command == "down" else 0)
        if command in ("left", "right"):
            self._turn(1 if command == "right" else -1)
        elif command in ("up", "down") and past_the_edge and self._pages > 1:
            self._turn(1 if command == "down" else -1)
            self.menu.focus = 0 if command == "down" else len(self._rows) - 1
        else:
            super().on_command(command)

    def _turn(self, pages: int) -> None:
        self._page = (self._page + pages) % self._pages
        starred, first = self._library.starred(), self._page * _ROWS
        self._rows = [
            _Row(self.app, path, path.name in starred, self._star)
            for path in self._files[first : first + _ROWS]
        ]
        self.menu = Menu(self._rows, _LEFT, 84, _WIDTH)
        folders = {origin.parent for origin in last_set_aside().values()}
        self._can_undo = folders == {self._library.folder}

    def _star(self) -> None:
        row = self._rows[self.menu.focus]
        row.starred = not row.starred
        self._library.star(row.path, row.starred)

    def _delete(self) -> None:
        path = self._rows[self.menu.focus].path
        change_files(self.app, partial(delete, self.app, path), "The replay is deleted.")
        self._list_again()

    def _undo(self) -> None:
        change_files(self.app, partial(put_back, self.app), "The replay is back.")
        self._list_again()

    def _list_again(self) -> None:
        focus = self.menu.focus
        self._files = self._library.files()
        self._turn(0)
        self.menu.focus = max(0, min(focus, len(self._rows) - 1))


def _label_of(path: Path) -> str:
    """When the match was saved, or else what its file is called."""
    stamp = re.match(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-\d\d_", path.stem)
    return stamp.expand(r"\1  \2:\3") if stamp else _shortened(path.stem, 20)


def _shortened(text: str, most: int) -> str:
    text = printable(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"
