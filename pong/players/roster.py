"""These functions turn a player's name, as the command line gives it, into a player.

A name is a level's (such as "hard"), a rival's (a character, from a TOML file), or a bot's (a
user's Python file). A bot's source is its file, and the name of its function or class.
"""

import re
from pathlib import Path

from pong.content.cast import Rival
from pong.content.catalogue import load_content
from pong.content.setup import Loader, Setup
from pong.court import Side
from pong.players.bot import DEFAULT_NAME, Bot
from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.players.player import Player
from pong.players.user_code import Source
from pong.settings.schema import Settings
from pong.storage.installed import installed
from pong.storage.packs import is_path, shipped

HUMAN = "human"
REMOTE = "remote"  # a person at another machine


def is_bot(name: str) -> bool:
    """Say whether a player's name is of the form FILE.py or FILE.py:NAME.

    >>> [is_bot(name) for name in ("wall.py", "two.py:Shy", "mr.pyro", "sly.py.toml")]
    [True, True, False, False]
    """
    return re.search(r"\.py(:[^/\\]*)?$", name, re.IGNORECASE) is not None and not is_path(name)


def source_of(name: str) -> Source | None:
    """Return where a bot's code is, or None if the name is a person's, a level's or a rival's."""
    return Source.parse(name, DEFAULT_NAME) if is_bot(name) else None


def make_player(name: str, side: Side, seed: int, load: Loader = load_content) -> Player:
    """Make a bot or a computer for one match. The window makes people, as it has the devices."""
    source = source_of(name)
    if source:
        return Bot(source, side, seed)
    return Computer(name if name in LEVELS else load(Rival, name), side, seed)


def label_of_player(name: str) -> str:
    """Return what a player is called on screen and in tables.

    >>> [label_of_player(name) for name in ("hard", "bots/wall.py", "two.py:Shy", "hard.py")]
    ['hard', 'wall', 'two:Shy', 'hard.py']
    """
    source = source_of(name)
    if not source:
        return Path(name).stem if is_path(name) else name
    if source.name != DEFAULT_NAME:
        return f"{source.path.stem}:{source.name}"
    if source.path.stem in (HUMAN, "you", *LEVELS):
        return source.path.name  # with its .py, so that it can't pass for a person or a level
    return source.path.stem


def parse_player(text: str, *, human: bool) -> str:
    """Check a player's name as it was typed, and return it as `make_player` takes it.

    `human` says whether a person may play. Raises ValueError if there is no such player.
    """
    source = source_of(text)
    if source:
        if not source.path.is_file():
            raise source.fault("there is no such file")
        return text
    choices = [HUMAN, *LEVELS] if human else list(LEVELS)
    if text.lower() in choices:
        return text.lower()
    is_file_or_in_a_pack = is_path(text) or "/" in text  # the second is PACK/NAME
    if not (is_file_or_in_a_pack or installed().has("rival", text)):
        names = ", ".join([*choices, *shipped("rival")])
        raise ValueError(
            f"invalid choice: {text!r} (choose from {names}, or give FILE.py[:NAME] or FILE.toml)"
        )
    load_content(Rival, text)  # so that a fault in its file, or its paddle's, is told now
    return text if is_file_or_in_a_pack else text.lower()


def setup_for(
    settings: Settings, left: object, right: object, load: Loader = load_content
) -> Setup:
    """Return the set-up that the settings name, with the paddle that each rival brings."""
    return Setup.of(settings, rival_of(left), rival_of(right), load)


def rival_of(player: object) -> Rival | None:
    """Return the rival that a player is. A person, a level and a bot are none."""
    return player.rival if isinstance(player, Computer) else None
