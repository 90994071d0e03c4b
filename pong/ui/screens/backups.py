"""Saving a backup, and asking before one is restored."""

from collections.abc import Callable
from functools import partial

from pong.play.belongings import backup_of, describe, file_name_for, restore
from pong.settings.faults import SettingsError
from pong.storage.backup import Backup
from pong.storage.files import data_folder, write_new
from pong.ui.app import App
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.screen import Dialog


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

    def agree() -> None:
        app.go_home()  # first, so that what was under way is set aside with the rest
        change_files(app, partial(restore, app, backup), "The backup is restored.")

    rows = [Widget(line) for line in describe(backup)]
    buttons = [Button("No, keep what I have", app.pop), Button("Yes, restore it", agree)]
    note = "All that you have now will be set aside."
    app.screen.on_interrupt()  # a match pauses
    dialog = Dialog(app, f"Restore from {backup.made}?", note, [*rows, *buttons])
    dialog.menu.focus = len(rows)  # on the harmless answer
    app.push(dialog)


def change_files(app: App, action: Callable[[], object], news: str) -> None:
    """Run an action that changes the player's files, and tell them how it went."""
    app.notices.show("")
    try:
        app.attempt(action)  # which applies any new settings
    except OSError as error:
        app.warn(f"Nothing was changed: {error.strerror}.")
    if not app.notices.text:
        app.notices.show(news)
