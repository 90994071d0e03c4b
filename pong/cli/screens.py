"""The commands that open a window."""

import argparse
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from pong.cli.options import (
    USER_MISTAKE,
    Commands,
    add_command,
    add_players,
    add_rule,
    load_rule,
    open_store,
)
from pong.content.catalogue import load_content
from pong.content.reading import KINDS
from pong.content.setup import Setup
from pong.settings.store import SettingsStore

if TYPE_CHECKING:
    from pong.ui.app import App
    from pong.ui.screens.title import TitleScreen

# The commands that go straight to a screen, each with its line in --help.
_SCREENS = {
    "tour": "beat eight rivals, and win their paddles",
    "practice": "drills, puzzle rooms and Survival",
    "lab": "see the deflection and tune it live",
    "dodge": "keep clear of more and more balls",
    "billiards": "clear the table in the fewest shots",
    "ramps": "draw lines and drop a ball on them",
}

# The kind of content, for each command that takes a file.
_FILE_KINDS = {"practice": "challenge", "tour": "tour"}


def register(commands: Commands) -> None:
    play = add_command(commands, "play", "go straight into a match", run)
    add_players(play, left="human", right="normal", human=True)
    play.add_argument("--seed", type=int, metavar="N", help="repeat the same serves and pickups")
    screens = {name: add_command(commands, name, text, run) for name, text in _SCREENS.items()}
    screens["practice"].add_argument("file", nargs="?", metavar="NAME_OR_FILE", help="a challenge")
    screens["tour"].add_argument("file", nargs="?", metavar="FILE", help="a tour of your own")
    add_rule(play)
    add_rule(screens["lab"])


def run(options: argparse.Namespace) -> int:
    """Open the window at the command's screen, or with no command at the title menu."""
    # Every file is read first, so that a bad one is reported with or without a display.
    store = open_store(options)
    rule = load_rule(options)
    file = getattr(options, "file", None)
    if file:
        load_content(KINDS[_FILE_KINDS[options.command]], file)
    if options.command == "play":
        Setup.of(store.current)  # reads the paddles and the arena

    def start(app: "App") -> None:
        app.rule = rule
        title = cast("TitleScreen", app.screen)
        if options.command == "play":
            title.play((options.left, options.right), options.seed)
        elif file:
            title.open(_FILE_KINDS[options.command], file)
        elif options.command:
            title.open(options.command)

    return open_window(store, start)


def open_window(store: SettingsStore, start: Callable[["App"], None]) -> int:
    """Open the window, call `start`, and run the game until it closes. Return the exit status."""
    from pong.ui.host.launch import NoWindowError, launch  # slow, and most commands need no window

    try:
        launch(store, start)
    except NoWindowError as error:
        print(f"pong: {error}", file=sys.stderr)
        return USER_MISTAKE
    return 0
