"""A paddle's file laid over the settings, for use outside a match."""

import os
from dataclasses import dataclass
from typing import Self

from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.physics.tuning import DeflectionSettings
from pong.settings.schema import Settings
from pong.settings.values import Values


@dataclass(frozen=True)
class LoadedPaddle:
    """A paddle as it plays: its file's values, and those of the settings for the rest."""

    deflection: DeflectionSettings
    length: float  # px, before any handicap
    speed: float  # px/s

    @classmethod
    def of(cls, paddle: PaddleFile, settings: Settings) -> Self:
        return cls(
            deflection=paddle.over(settings.deflection),
            length=paddle.own("length", settings.paddle.length),
            speed=paddle.own("speed", settings.paddle.speed),
        )


def load_paddle(
    name_or_path: str | os.PathLike[str], settings: Settings | None = None
) -> LoadedPaddle:
    """Return a paddle, laid over these settings or else over the defaults.

    Raises a ValueError that names the cause if there is no such paddle, or its file has a fault.

    >>> load_paddle("standard").length
    120.0
    """
    paddle = load_content(PaddleFile, os.fspath(name_or_path))
    return LoadedPaddle.of(paddle, settings or Settings())


def paddle_values(paddle: PaddleFile, settings: Settings) -> Values:
    """Return every value that a paddle's file may set, as this one has it over the settings."""
    loaded = LoadedPaddle.of(paddle, settings)
    values = {f"deflection.{name}": value for name, value in loaded.deflection}
    del values["deflection.base_speed"]  # both sides share it
    values["paddle.length"] = loaded.length
    values["paddle.speed"] = loaded.speed
    return values
