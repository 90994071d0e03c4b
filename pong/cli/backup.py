"""`pong backup`: saving all that the player has as one zip. `pong open` restores it."""

import argparse
from pathlib import Path

from pong.cli.options import Commands, add_command, open_store
from pong.storage.files import write_atomically, write_new


def register(commands: Commands) -> None:
    parser = add_command(commands, "backup", "save all your progress and files as one zip", run)
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="default: pong-backup-DATE.zip"
    )


def run(options: argparse.Namespace) -> int:
    """Write the backup to the file that was named, or else to a new one with today's date."""
    from pong.play.belongings import backup_of, describe, file_name_for  # slow to import

    settings_path = open_store(options).path
    backup = backup_of(settings_path)
    path = options.file
    if path:
        write_atomically(path, backup.zipped(), overwrite=False)
    else:
        path = write_new(Path(file_name_for(backup)), backup.zipped())
    print(*describe(backup), sep="\n")
    print(f"Saved to {path}. `pong open` restores it.")
    return 0
