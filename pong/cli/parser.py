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
_MODULES = (
    "screens",
    "today",
    "network",
    "sharing",
    "backup",
    "replay",
    "records",
    "settings",
    "shots",
    "check",
    "schema",
    "simulate",
    "sweep",
    "tournament",
)


class _Parser(argparse.ArgumentParser):
    """A parser that raises OSError if it can't print. argparse would hide that, and exit with 0."""

    def _print_message(self, message: str, file: Any = None) -> None:
        (file or sys.stderr).write(message)


def run(arguments: list[str] | None = None) -> int:
    """Run a command line and return its exit status. Bad input gets a message, not a traceback."""
    _prepare_output()
    if arguments is None:
        arguments = sys.argv[1:]
    try:
        return _run_command(arguments)
    except (SettingsError, RuleError, CodeError) as error:
        _report(error)
        return USER_MISTAKE
    except OSError as error:
        _flush_or_discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # as in `pong shots | head`, which is no fault
            what = error.filename or "input or output failed"
            _report(f"{what}: {error.strerror or error}")
        return 1


def _run_command(arguments: list[str]) -> int:
    """Parse the arguments, run the command that they name, and return its exit status."""
    try:
        options = _parser(with_commands=bool(arguments)).parse_args(arguments)
        status: int = options.run(options)  # each command's parser sets its own `run`
        return status
    finally:
        sys.stdout.flush()  # now, while a failure to write can still be reported


def _prepare_output() -> None:
    """Make sure that both output streams exist, and that any name can be printed."""
    # Python gives None for a stream that was closed at the start. Printing a result to it should
    # fail, so stdout is replaced by a file that is read-only.
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that cp1252 can't spell


def _report(message: object) -> None:
    with suppress(OSError):
        print(f"pong: {message}", file=sys.stderr)
    _flush_or_discard(sys.stderr)


def _flush_or_discard(stream: TextIO) -> None:
    """Flush a stream. If that fails, discard its text, or Python would complain as it exits."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _parser(*, with_commands: bool) -> argparse.ArgumentParser:
    """Build the parser. The commands are slow to import, so the title menu does without them."""
    parser: argparse.ArgumentParser = _Parser(
        prog="pong",
        description="Pong in which the point where the ball meets the paddle decides the shot. "
        "With no command, opens the title menu.",
    )
    parser.add_argument("--version", action="version", version=f"pong {__version__}")
    add_settings_options(parser)
    parser.set_defaults(run=screens.run, settings=None, preset=None)
    commands: Commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    if with_commands:
        for name in _MODULES:
            import_module(f"pong.cli.{name}").register(commands)
    return parser
