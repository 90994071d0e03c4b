"""The `pong` command. Each module here adds its commands; only `screens` opens a window."""

import argparse
import os
import sys
from importlib.metadata import version

from pong.cli import screens, settings, shots, simulate
from pong.cli.options import USER_MISTAKE, add_settings_options
from pong.settings.faults import SettingsError


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="pong",
        description="Pong in which the point where the ball meets the paddle decides the shot. "
        "With no command, opens the title menu.",
    )
    parser.add_argument("--version", action="version", version=f"pong {version('contact-pong')}")
    add_settings_options(parser)
    parser.set_defaults(run=screens.run, settings=None, preset=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for module in (screens, settings, shots, simulate):
        module.register(commands)

    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except SettingsError as error:
        print(f"pong: {error}", file=sys.stderr)
        return USER_MISTAKE
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `pong shots | head`; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
