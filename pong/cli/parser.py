"""Reading the command line, running its command, and reporting what went wrong."""

import argparse
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, TextIO

from pong.cli import screens
from pong.cli.options import USER_MISTAKE, Commands, add_settings_options
from pong.physics.rule import RuleError
from pong.players.user_code import CodeError
from pong.settings.faults import SettingsError
from pong.version import __version__

# In the order of --help: playing first, then tuning, then study.
_MODULES = "screens network replay records settings shots check simulate sweep tournament"


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: Any = None) -> None:
        (file or sys.stderr).write(message)  # argparse would hide a failure, and exit with 0


def run(arguments: list[str] | None = None) -> int:
    _prepare_output()
    try:
        try:
            arguments = sys.argv[1:] if arguments is None else arguments
            options = _parser(with_commands=bool(arguments)).parse_args(arguments)
            status: int = options.run(options)
        finally:
            sys.stdout.flush()
    except (SettingsError, RuleError, CodeError) as error:
        _report(error)
        return USER_MISTAKE
    except OSError as error:
        _give_up_on(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # as in `pong shots | head`, which is no fault
            _report(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
        return 1
    return status


def _prepare_output() -> None:
    if sys.stdout is None:  # it was closed; a read-only stand-in fails as that would
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that cp1252 can't spell


def _report(message: object) -> None:
    with suppress(OSError):
        print(f"pong: {message}", file=sys.stderr)
    _give_up_on(sys.stderr)


def _give_up_on(stream: TextIO) -> None:
    """If it still fails, drop what it holds, or Python would complain again as it exits."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _parser(*, with_commands: bool) -> argparse.ArgumentParser:
    """The title menu opens sooner without the commands, which take a while to import."""
    parser: argparse.ArgumentParser = _Parser(
        prog="pong",
        description="Pong in which the point where the ball meets the paddle decides the shot. "
        "With no command, opens the title menu.",
    )
    parser.add_argument("--version", action="version", version=f"pong {__version__}")
    add_settings_options(parser)
    parser.set_defaults(run=screens.run, settings=None, preset=None)
    commands: Commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in _MODULES.split() if with_commands else ():
        import_module(f"pong.cli.{name}").register(commands)
    return parser
