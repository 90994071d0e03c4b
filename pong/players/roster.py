"""From a player as the command line names it to one that plays."""

from pong.match.court import Side
from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.players.player import Player

HUMAN = "human"


def make_player(name: str, side: Side, seed: int) -> Player:
    """A new player for one match. A person is made by the window, which has the devices."""
    return Computer(name, side, seed)


def label_of_player(name: str) -> str:
    """What it is called on screen and in tables."""
    return name


def parse_player(text: str, *, human: bool) -> str:
    """The name that `make_player` takes, or a ValueError. `human` says if a person may play."""
    choices = [HUMAN, *LEVELS] if human else list(LEVELS)
    if text.lower() not in choices:
        raise ValueError(f"invalid choice: {text!r} (choose from {', '.join(choices)})")
    return text.lower()
