"""What every command shares."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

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


def add_players(parser: argparse.ArgumentParser, choices: list[str], left: str, right: str) -> None:
    for side, default in (("left", left), ("right", right)):
        parser.add_argument(
            f"--{side}",
            type=str.lower,
            choices=choices,
            default=default,
            help=f"who plays on the {side} (default: {default})",
        )


def open_store(options: argparse.Namespace) -> SettingsStore:
    return SettingsStore(options.settings, options.preset)
