"""The options that commands share, and the functions that read their values."""

import argparse
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from pong.players.levels import LEVELS
from pong.players.roster import HUMAN, parse_player
from pong.players.user_code import Source
from pong.players.watchdog import interrupting_stuck_code
from pong.settings.presets import PRESETS
from pong.settings.schema import full_key
from pong.settings.store import SettingsStore

if TYPE_CHECKING:
    from pong.ui.reloader import LiveRule

USER_MISTAKE = 2  # the exit status after bad input, as argparse has it
TIME_LIMIT = 5.0  # seconds, after which a bot or a rule counts as stuck
_Value = TypeVar("_Value")
_LONGEST_VALUE = 500  # characters; room for a curve of 17 floats in full

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    """Add a command that calls `run`, and return its parser, which has the settings options.

    A --set after the command's name goes in `set_after`, so that it can't replace one before it.
    """
    sentence = f"{summary[0].upper()}{summary[1:]}."
    parser = commands.add_parser(name, help=summary, description=sentence)
    parser.set_defaults(run=run)
    add_settings_options(parser, set_as="set_after")
    return parser


def add_settings_options(parser: argparse.ArgumentParser, set_as: str = "set_before") -> None:
    """Add --settings, --preset and --set. `set_as` names the attribute that --set fills."""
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
    # One list before the command's name and one after, as argparse would keep only the later.
    parser.add_argument(
        "--set",
        type=_assignment,
        action="append",
        dest=set_as,
        metavar="KEY=VALUE",
        help="change one setting for this run, as in deflection.cone_degrees=60; may be repeated",
    )


def split_assignment(text: str) -> tuple[str, str]:
    """Split KEY=VALUE into the full key and the value's text. KEY may omit its table's name."""
    key, equals_sign, value = (part.strip() for part in text.partition("="))
    if not key or not equals_sign:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form KEY=VALUE")
    return full_key(key), value


def read_value(text: str) -> object:
    """Read a value as the settings file would. Text that isn't TOML is taken as a bare word."""
    if len(text) > _LONGEST_VALUE:
        raise argparse.ArgumentTypeError(f"a value has at most {_LONGEST_VALUE} characters")
    try:
        (value,) = tomllib.loads(f"value = {text.lower()}").values()
    except (ValueError, RecursionError):
        return text
    return value


def _assignment(text: str) -> tuple[str, object]:
    """Read the KEY=VALUE of a --set, as an argparse `type`."""
    key, value = split_assignment(text)
    return key, read_value(value)


def checked(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Wrap a parsing function as an argparse `type`, so that its ValueError's message is shown."""

    def check(text: str) -> _Value:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check


def number_from(low: float, high: float) -> Callable[[str], float]:
    """Return an argparse `type` that accepts a number from `low` to `high`."""

    def parse(text: str) -> float:
        with suppress(ValueError):
            number = float(text)
            if low <= number <= high:
                return number
        raise argparse.ArgumentTypeError(f"must be a number from {low} to {high}, not {text!r}")

    return parse


def add_rule(parser: argparse.ArgumentParser) -> None:
    """Add --rule, which names a user's function that turns a paddle's hit into a shot."""
    parser.add_argument(
        "--rule",
        type=checked(Source.parse),
        metavar="FILE.py:NAME",
        help="your own function in place of the model",
    )


def load_rule(options: argparse.Namespace, seed: int | None = None) -> "LiveRule | None":
    """Load the rule that --rule names, if any, as one that a window reloads when its file changes.

    `seed` is for the rule's random numbers, in a command that has no --seed.
    """
    from pong.ui.reloader import LiveRule

    if not getattr(options, "rule", None):  # not every command has --rule
        return None
    with interrupting_stuck_code(after=TIME_LIMIT):
        return LiveRule(options.rule, getattr(options, "seed", seed))


def add_json_or_csv(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--csv", action="store_true", help="print CSV")


def positive_count(text: str) -> int:
    """Read a whole number of at least 1, as an argparse `type`."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


def player_type(*, human: bool) -> Callable[[str], str]:
    """Return an argparse `type` that accepts a player; a person too, if `human`."""
    return checked(partial(parse_player, human=human))


def add_players(
    parser: argparse.ArgumentParser, left: str, right: str, *, human: bool = False
) -> None:
    """Add --left and --right, with these defaults. `human` lets a person be one of them."""
    choices = ", ".join([HUMAN, *LEVELS] if human else LEVELS)
    for side, default in (("left", left), ("right", right)):
        parser.add_argument(
            f"--{side}",
            type=player_type(human=human),
            default=default,
            metavar="P",
            help=(
                f"who plays on the {side}: {choices}, a rival, "
                f"FILE.py[:NAME] or FILE.toml (default: {default})"
            ),
        )


def open_store(options: argparse.Namespace) -> SettingsStore:
    """Open the settings file, with --preset and --set laid over it."""
    return SettingsStore(options.settings, options.preset, overrides_of(options))


def overrides_of(options: argparse.Namespace) -> dict[str, object]:
    """Return the values that --set gave, by key. Of two for one key, the later counts."""
    before_command = getattr(options, "set_before", None) or []
    after_command = getattr(options, "set_after", None) or []
    return dict(before_command + after_command)
