"""`pong link` and `pong open`: handing content over, and taking it in.

A "link" is content packed into a line of text, and a "pack" is a folder or a zip of content files.
An "arrival" is content that has been checked, and waits for the player to keep it. An "entry" is a
content file as read: its `places` are its files, and are empty if it wasn't found.
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pong.cli.options import Commands, add_command, open_store
from pong.cli.screens import open_window
from pong.cli.today import show_dare
from pong.content.catalogue import catalogue
from pong.content.installing import Arrival, arrival_at, arrival_by_link, is_pack
from pong.content.links import link_to, link_to_pack
from pong.content.reading import KINDS
from pong.settings.adopting import is_settings_file
from pong.settings.faults import SettingsError, brief
from pong.settings.reading import load_settings
from pong.storage.backup import is_backup
from pong.storage.packs import is_path

if TYPE_CHECKING:
    from pong.ui.app import App


def register(commands: Commands) -> None:
    link = add_command(commands, "link", "print a link to a content file or a pack", run_link)
    link.add_argument("what", type=_not_empty, metavar="FILE_OR_NAME", help="its path, or its name")
    opener = add_command(commands, "open", "open a link, a file, a pack or a backup", run_open)
    opener.add_argument(
        "what", type=_not_empty, metavar="LINK_OR_FILE_OR_PACK", help="a link may be an address"
    )


def run_link(options: argparse.Namespace) -> int:
    print(_link_for(options.what))
    return 0


def run_open(options: argparse.Namespace) -> int:
    """Open the window, and act as if the file or link had been dropped on it.

    Bad content is reported before the window opens.
    """
    store = open_store(options)
    path = Path(options.what)
    if is_backup(path):
        from pong.play.belongings import open_backup  # slow to import

        open_backup(path)  # only to raise, if it is damaged
        return open_window(store, lambda app: app.screen.on_drop(path))
    if is_pack(path):
        return open_window(store, partial(_take_in, arrival_at(path)))
    if is_path(path.name) and is_settings_file(path):
        load_settings(path)
    elif is_path(path.name):
        catalogue().at_path(path).content()
    elif not os.path.exists(path):  # noqa: PTH110 (this one never raises, even for a long link)
        return open_window(store, _card_of_link(options.what))  # it is no file
    return open_window(store, lambda app: app.screen.on_drop(path))


def _card_of_link(link: str) -> Callable[["App"], None]:
    """Read a link, and return what shows its card. Raises a SettingsError if it is bad."""
    from pong.play.today import dare_in_link  # slow to import

    if dare := dare_in_link(link):
        return partial(show_dare, dare)
    return partial(_take_in, arrival_by_link(link))


def _not_empty(text: str) -> str:
    """Refuse an empty argument, which as a path would mean the whole working folder."""
    if not text:
        raise argparse.ArgumentTypeError("it is empty")
    return text


def _take_in(arrival: Arrival, app: "App") -> None:
    from pong.ui.screens.arrivals import take_in  # slow, and most commands need no screen

    take_in(app, arrival)


def _link_for(name: str) -> str:
    """Return a link to the file with this path or name, or else to the pack of that name."""
    files = catalogue().installed
    if is_path(name) and os.path.exists(name):  # noqa: PTH110
        return link_to(catalogue().at_path(Path(name)))
    entries = [catalogue().find(kind, name) for kind in KINDS.values()]
    found = [entry for entry in entries if entry.places]
    good = [entry for entry in found if not entry.fault]
    if len(good) > 1:
        paths = " or ".join(str(entry.places[0].file) for entry in good)
        raise SettingsError(brief(name), [f"it could mean {paths}; give a path"])
    if good:
        return link_to(good[0])
    if found:  # so that its own fault is raised
        return link_to(catalogue().entry_at(found[0].places[0]))
    if pack := files.pack_called(name.rstrip("/")):
        return link_to_pack(pack)
    raise SettingsError(brief(name), ["there is no content file or pack of that name"])
