"""A match against another machine."""

import getpass

from pong.net.packets import plain_name
from pong.play.choices import Choices
from pong.players.roster import HUMAN, label_of_player


def name_for(player: str) -> str:
    """What the rival sees, unless the player gives a name."""
    if player != HUMAN:
        return label_of_player(player)
    try:
        return plain_name(Choices.remembered().names[0] or getpass.getuser())
    except (OSError, KeyError, ImportError):  # an account with no name
        return plain_name("")
