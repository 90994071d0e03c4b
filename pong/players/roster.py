"""These functions turn a player's name, as the command line gives it, into a player."""

from pathlib import Path

from pong.content.cast import STANDARD, PaddleFile
from pong.content.reading import load_content
from pong.court import SIDES, Side
from pong.players.bot import DEFAULT_NAME, Bot
from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.players.player import Player
from pong.players.user_code import Source
from pong.settings.schema import Settings
from pong.storage.content_files import is_path, locate, shipped

HUMAN = "human"
REMOTE = "remote"  # a person at another machine


def source_of(name: str) -> Source | None:
    """Return where a bot's code is, or None if the name is a person's, a level's or a rival's."""
    if ".py" in name.lower() and not is_path(name):  # `is_path` is true of a rival's .toml file
        return Source.parse(name, DEFAULT_NAME)
    return None


def make_player(name: str, side: Side, seed: int) -> Player:
    """Make a bot or a computer for one match. The window makes people, as it has the devices."""
    source = source_of(name)
    if source:
        return Bot(source, side, seed)
    return Computer(name, side, seed)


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
    if not (is_path(text) or locate("rival", text.lower())):
        names = ", ".join([*choices, *shipped("rival")])
        raise ValueError(
            f"invalid choice: {text!r} (choose from {names}, or give FILE.py[:NAME] or FILE.toml)"
        )
    # The rival and its paddle are loaded only so that a fault in either file is told now.
    computer = Computer(text)
    load_content(PaddleFile, computer.paddle)
    return text if is_path(text) else text.lower()


def equipped(settings: Settings, left: object, right: object) -> Settings:
    """Return the settings with the paddle that each rival brings to the match.

    A side whose settings already name a paddle other than the standard one keeps it.
    """
    changes = {}
    for side, player in zip(SIDES, (left, right), strict=True):
        brought = getattr(player, "paddle", STANDARD)  # only the computer brings one
        chosen = getattr(settings.paddle, side)
        if brought != STANDARD and chosen == STANDARD:
            changes[f"paddle.{side}"] = brought
    if not changes:
        return settings
    return settings.replace(changes)
