"""`pong settings`: check the file and show what is in force, or write a new file."""

import argparse
from pathlib import Path

from pong.cli.options import Commands, add_command, open_store, overrides_of
from pong.settings.faults import SettingsError, check
from pong.settings.presets import with_preset
from pong.settings.reading import FILE_NAME, LARGEST_FILE
from pong.settings.schema import Settings
from pong.settings.writing import as_file
from pong.storage.files import write_atomically


def register(commands: Commands) -> None:
    parser = add_command(commands, "settings", "check the settings and print the values", run)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--json", action="store_true", help="print only the values, as JSON")
    mode.add_argument(
        "--init",
        action="store_true",
        help=f"write a commented ./{FILE_NAME} (or the --settings FILE); never overwrites",
    )


def run(options: argparse.Namespace) -> int:
    if options.init:
        _write_new_file(options)
    elif options.json:
        print(open_store(options).current.model_dump_json(indent=2))
    else:
        _print_in_force(options)
    return 0


def _print_in_force(options: argparse.Namespace) -> None:
    """Print the settings in force as TOML, under a comment that says where they came from."""
    store = open_store(options)
    source = store.path.absolute() if store.path else "the defaults (there is no settings file)"
    preset = f", with the preset {store.preset}" if store.preset else ""
    overrides = ", and --set" if overrides_of(options) else ""
    print(f"# In force: {source}{preset}{overrides}\n")
    print(as_file(store.current, comments=False), end="")


def _write_new_file(options: argparse.Namespace) -> None:
    """Write a commented file of the defaults, with --preset and --set laid over them."""
    path = options.settings or Path(FILE_NAME)
    settings = with_preset(Settings(), options.preset)
    settings = check(overrides_of(options).items(), "--set", over=settings)
    _create(path, as_file(settings))
    print(f"Wrote {path.absolute()}")


def _create(path: Path, text: str) -> None:
    """Write a new file. Raises SettingsError if it exists already, or can't be written."""
    try:
        write_atomically(path, text, limit=LARGEST_FILE, overwrite=False)
    except FileExistsError:
        raise SettingsError(path, ["the file exists already, and is left as it is"]) from None
    except OSError as error:
        raise SettingsError(path, [f"the file can't be written ({error.strerror})"]) from None
