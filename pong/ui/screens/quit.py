"""Asks before unsaved settings are lost."""

from pong.ui.app import App
from pong.ui.kit.widgets import Button
from pong.ui.screens.dialog import Dialog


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


def quit_game(app: App) -> None:
    if not app.store.has_unsaved_edits:
        app.close()
    elif not isinstance(app.screen, QuitScreen):
        app.screen.on_interrupt()
        app.push(QuitScreen(app))
