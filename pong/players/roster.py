"""From a player as the command line names it to one that plays."""

from pong.match.court import Side
from pong.players.bot import DEFAULT_NAME, Bot
from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.players.player import Player
from pong.players.user_code import Source

HUMAN = "human"
REMOTE = "remote"  # a person at another machine


def source_of(name: str) -> Source | None:
    """Where a bot's code is. A person and a level have none."""
    return Source.parse(name, DEFAULT_NAME) if ".py" in name.lower() else None


def make_player(name: str, side: Side, seed: int) -> Player:
    """A new player for one match. A person is made by the window, which has the devices."""
    source = source_of(name)
    return Bot(source, side, seed) if source else Computer(name, side, seed)


def label_of_player(name: str) -> str:
    """What it is called on screen and in tables. A bot never passes for a level or a person.

    >>> [label_of_player(name) for name in ("hard", "bots/wall.py", "two.py:Shy", "hard.py")]
    ['hard', 'wall', 'two:Shy', 'hard.py']
    """
    source = source_of(name)
    if not source:
        return name
    if source.name != DEFAULT_NAME:
        return f"{source.path.stem}:{source.name}"
    return source.path.name if source.path.stem in (HUMAN, "you", *LEVELS) else source.path.stem


def parse_player(text: str, *, human: bool) -> str:
    """The name that `make_player` takes, or a ValueError. `human` says if a person may play."""
    if source := source_of(text):
        if not source.path.is_file():
            raise source.fault("there is no such file")
        return text
    choices = [HUMAN, *LEVELS] if human else list(LEVELS)
    if text.lower() not in choices:
        raise ValueError(
            f"invalid choice: {text!r} (choose from {', '.join(choices)}, or give FILE.py[:NAME])"
        )
    return text.lower()
