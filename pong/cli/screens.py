"""The commands that open a window."""

import argparse
import sys
from typing import TYPE_CHECKING, cast

from pong.cli.options import USER_MISTAKE, Commands, add_command, add_players, add_rule, open_store

if TYPE_CHECKING:
    from pong.ui.app import App
    from pong.ui.screens.title import TitleScreen

_SCREENS = {
    "lab": "see the deflection and tune it live",
    "dodge": "keep clear of more and more balls",
    "billiards": "clear the table in the fewest shots",
    "ramps": "draw lines and drop a ball on them",
}


def register(commands: Commands) -> None:
    play = add_command(commands, "play", "go straight into a match", run)
    add_players(play, left="human", right="normal", human=True)
    play.add_argument("--seed", type=int, metavar="N", help="repeat the same serves and pickups")
    screens = {name: add_command(commands, name, text, run) for name, text in _SCREENS.items()}
    add_rule(play)
    add_rule(screens["lab"])


def run(options: argparse.Namespace) -> int:
    store = open_store(options)  # first, so that a bad file is reported with or without a display

    from pong.ui.host.launch import NoWindowError, launch
    from pong.ui.live_rule import LiveRule

    rule = LiveRule(options.rule) if getattr(options, "rule", None) else None

    def start(app: "App") -> None:
        app.rule, title = rule, cast("TitleScreen", app.screen)
        if options.command == "play":
            title.play((options.left, options.right), options.seed)
        elif options.command:
            title.open(options.command)

    try:
        launch(store, start)
    except NoWindowError as error:
        print(f"pong: {error}", file=sys.stderr)
        return USER_MISTAKE
    return 0
