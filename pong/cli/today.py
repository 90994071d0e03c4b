"""`pong today`: the run of Survival that is the same for everyone on one day."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from pong.cli.options import Commands, add_command, open_store
from pong.cli.screens import open_window

if TYPE_CHECKING:
    from pong.play.today import Dare
    from pong.ui.app import App


def register(commands: Commands) -> None:
    parser = add_command(commands, "today", "play today's run, the same for everyone", run)
    parser.add_argument("day", nargs="?", metavar="DATE", help="another day's, as 2026-03-14")
    parser.add_argument("--beat", metavar="N", help="a friend's score, to play against")


def run(options: argparse.Namespace) -> int:
    from pong.play.today import read_dare  # slow, and the other commands don't need it

    dare = read_dare(options.day, options.beat, source="today")
    return open_window(open_store(options), partial(show_dare, dare))


def show_dare(dare: "Dare", app: "App") -> None:
    from pong.ui.screens.today import TodayScreen  # slow, and most commands need no screen

    TodayScreen(app, dare).show()
