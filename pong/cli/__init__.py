"""The `pong` command. Each module here that has `register(commands)` adds its commands."""

import argparse
import os
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version
from types import ModuleType

from pong.cli import screens
from pong.cli.options import USER_MISTAKE, add_settings_options
from pong.physics.rule import RuleError
from pong.players.user_code import CodeError
from pong.settings.faults import SettingsError

# For --help: playing first, then tuning, then study. A module that isn't listed comes last.
_ORDER = "screens practice network replay records settings shots simulate sweep tournament"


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
    for module in _command_modules():
        module.register(commands)

    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except (SettingsError, RuleError, CodeError) as error:
        print(f"pong: {error}", file=sys.stderr)
        return USER_MISTAKE
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `pong shots | head`; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _command_modules() -> list[ModuleType]:
    found = [each.name for each in pkgutil.iter_modules(__path__)]
    names = dict.fromkeys(name for name in _ORDER.split() + found if name in found)
    modules = (import_module(f"{__name__}.{name}") for name in names)
    return [module for module in modules if hasattr(module, "register")]
