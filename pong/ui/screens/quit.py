"""Asks before unsaved settings are lost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pong.ui.screens.dialog import Dialog
from pong.ui.widgets import Button

if TYPE_CHECKING:
    from pong.ui.app import App


class QuitScreen(Dialog):
    def __init__(self, app: App) -> None:
        count = len(app.store.unsaved)
        note = f"{count} settings differ" if count > 1 else "One setting differs"
        buttons = [
            Button("Save and quit", self._save_and_quit),
            Button("Quit without saving", app.close),
            Button("Keep playing", app.pop),
        ]
        super().__init__(app, "Save your changes?", f"{note} from the file.", buttons)

    def _save_and_quit(self) -> None:
        if self.app.save():
            print(self.app.notices.text)  # where it went; the window won't be there to say
            self.app.close()
