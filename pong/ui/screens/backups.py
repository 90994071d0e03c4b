"""Saving a backup, and asking before one is restored."""

from collections.abc import Callable, Sequence
from functools import partial

from pong.play.belongings import backup_of, describe, file_name_for, restore
from pong.settings.faults import SettingsError
from pong.storage.backup import Backup
from pong.storage.files import data_folder, write_new
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.offer import OfferScreen


def save_backup(app: App) -> None:
    """Download a backup in a browser, or else write it in the data folder."""
    app.checkpoint()
    try:
        backup = backup_of(app.store.path)
        if app.browser:
            app.browser.download(file_name_for(backup), backup.zipped())
        else:
            path = write_new(data_folder() / "backups" / file_name_for(backup), backup.zipped())
            app.notices.show(f"Saved to {path}")
    except (SettingsError, OSError) as error:
        app.warn(f"No backup was made: {error}")


def offer_backup(app: App, backup: Backup) -> None:
    """Say what a backup holds, and ask before it is restored."""
    BackupCardScreen(app, backup).show()


class BackupCardScreen(OfferScreen):
    """The card of a backup. The harmless answer has the focus."""

    title = "A backup"

    def __init__(self, app: App, backup: Backup) -> None:
        super().__init__(app)
        self.name = f"Restore from {backup.made}?"
        self._backup = backup
        self._lines = describe(backup)

    def picture(self) -> Box:
        lines = [Text(line, style.ROW, align="centre") for line in self._lines]
        return Column(Text("IT HOLDS", style.LABEL, "quiet", "centre"), *lines, align="middle")

    def facts(self) -> Sequence[Box | None]:
        return [
            Text("All that you have now will be set aside. It can be put back from “Your files”.")
        ]

    def answers(self) -> Sequence[Box | None]:
        return [
            Button("No, keep what I have", self.app.pop),
            Button("Yes, restore it", self._restore),
        ]

    def _restore(self) -> None:
        app = self.app
        app.go_home()  # first, so that what was under way is set aside with the rest
        change_files(app, partial(restore, app, self._backup), "The backup is restored.")


def change_files(app: App, action: Callable[[], object], news: str) -> None:
    """Run an action that changes the player's files, and tell them how it went."""
    app.notices.show("")
    try:
        app.attempt(action)  # which applies any new settings
    except OSError as error:
        app.warn(f"Nothing was changed: {error.strerror}.")
    if not app.notices.text:
        app.notices.show(news)
