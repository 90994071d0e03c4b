"""From a player as the command line names it to one that plays."""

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
    """Where a bot's code is. A person and a level have none."""
    return Source.parse(name, DEFAULT_NAME) if ".py" in name.lower() and not is_path(name) else None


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
        return Path(name).stem if is_path(name) else name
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
    if text.lower() in choices:
        return text.lower()
    if not (is_path(text) or locate("rival", text.lower())):
        names = ", ".join([*choices, *shipped("rival")])
        raise ValueError(
            f"invalid choice: {text!r} (choose from {names}, or give FILE.py[:NAME] or FILE.toml)"
        )
    load_content(PaddleFile, Computer(text).paddle)  # so that a fault in either file is told now
    return text if is_path(text) else text.lower()


def equipped(settings: Settings, left: object, right: object) -> Settings:
    """With the paddle that each rival brings, unless its side has another than the standard."""
    brought = {
        f"paddle.{side}": paddle
        for side, player in zip(SIDES, (left, right), strict=True)
        if (paddle := getattr(player, "paddle", STANDARD))
        != STANDARD
        == getattr(settings.paddle, side)
    }
    return settings.replace(brought) if brought else settings
