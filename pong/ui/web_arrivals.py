"""Opens a link or a file that has come to the web page, or says why it can't."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pong.content.installing import arrival_at, arrival_by_link, is_pack
from pong.play.belongings import open_backup
from pong.play.today import dare_in_link
from pong.replay.file import ReplayError
from pong.replay.library import ReplayArrival
from pong.settings.adopting import is_settings_file
from pong.settings.faults import SettingsError
from pong.settings.reading import load_settings
from pong.storage.backup import is_backup
from pong.storage.packs import is_path
from pong.ui.app import App
from pong.ui.screens.arrivals import offer_settings, take_in, take_in_replay
from pong.ui.screens.backups import offer_backup
from pong.ui.screens.today import TodayScreen


def show_link(app: App, link: str) -> None:
    """Show the card of the content or the day's run that a shared link holds."""
    with _warning_of_failure(app):
        if dare := dare_in_link(link):
            TodayScreen(app, dare).show()
        else:
            take_in(app, arrival_by_link(link))


def show_file(app: App, path: Path) -> None:
    """Show the card of a backup, a pack, a replay, a settings file or a content file."""
    with _warning_of_failure(app):
        if is_backup(path):
            offer_backup(app, open_backup(path))
        elif is_pack(path):
            take_in(app, arrival_at(path))
        elif not is_path(path.name):  # content and settings are known by their suffix
            take_in_replay(app, ReplayArrival(path))
        elif is_settings_file(path):
            offer_settings(app, load_settings(path))
        else:
            take_in(app, arrival_at(path))


@contextmanager
def _warning_of_failure(app: App) -> Iterator[None]:
    try:
        yield
    except ReplayError as error:
        app.warn(f"That file can't be played: {error}.")
    except (SettingsError, OSError) as error:
        app.warn(str(error))
