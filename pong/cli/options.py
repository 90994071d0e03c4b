"""What every command shares."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from pong.players.levels import LEVELS
from pong.players.roster import HUMAN, parse_player
from pong.settings.presets import PRESETS
from pong.settings.store import SettingsStore

USER_MISTAKE = 2

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.set_defaults(run=run)
    add_settings_options(parser)
    return parser


def add_settings_options(parser: argparse.ArgumentParser) -> None:
    # SUPPRESS, or a command's default would wipe out a value given before its name.
    parser.add_argument(
        "--settings",
        type=Path,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="use this file, not ./settings.toml or the one in your config folder",
    )
    parser.add_argument(
        "--preset",
        type=str.lower,
        choices=PRESETS,
        default=argparse.SUPPRESS,
        metavar="NAME",
        help=f"lay a preset over the file for this run: {', '.join(PRESETS)}",
    )


def player_type(*, human: bool) -> Callable[[str], str]:
    """The `type` of an argument that names a player."""

    def parse(text: str) -> str:
        try:
            return parse_player(text, human=human)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse


def add_players(
    parser: argparse.ArgumentParser, left: str, right: str, *, human: bool = False
) -> None:
    choices = ", ".join([HUMAN, *LEVELS] if human else LEVELS)
    for side, default in (("left", left), ("right", right)):
        parser.add_argument(
            f"--{side}",
            type=player_type(human=human),
            default=default,
            metavar="P",
            help=f"who plays on the {side}: {choices} or FILE.py[:NAME] (default: {default})",
        )


def open_store(options: argparse.Namespace) -> SettingsStore:
    return SettingsStore(options.settings, options.preset)
