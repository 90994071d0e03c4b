"""The commands that open a window."""

import argparse
import sys

from pong.cli.options import USER_MISTAKE, Commands, add_command, add_players, open_store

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
    for name, summary in _SCREENS.items():
        add_command(commands, name, summary, run)


def run(options: argparse.Namespace) -> int:
    store = open_store(options)  # first, so that a bad file is reported with or without a display

    from pong.ui.launch import NoWindowError, launch

    try:
        if options.command == "play":
            launch(store, "play", (options.left, options.right), options.seed)
        else:
            launch(store, options.command)
    except NoWindowError as error:
        print(f"pong: {error}", file=sys.stderr)
        return USER_MISTAKE
    return 0
