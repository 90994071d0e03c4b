"""`pong practice`: the drills."""

from pong.cli import screens
from pong.cli.options import Commands, add_command


def register(commands: Commands) -> None:
    add_command(commands, "practice", "learn to aim, against a ball machine", screens.run)
