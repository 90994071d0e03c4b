"""The content that a match is played with. A replay or a peer carries it whole, as data."""

import re
from collections.abc import Mapping
from typing import Any, Self

import tomlkit

from pong.content.arenas import Arena
from pong.content.base import Part
from pong.content.cast import STANDARD, PaddleFile
from pong.content.reading import kind_of, load_content
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, Settings
from pong.settings.values import Values, rule_values
from pong.settings.writing import to_toml
from pong.storage.content_files import own_folder, shipped
from pong.storage.files import write_atomically
from pong.storage.names import clean_name


class Setup(Part):
    left: PaddleFile
    right: PaddleFile
    arena: Arena

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """From the files that the settings name, or a SettingsError."""
        left, right = (
            load_content(PaddleFile, name) for name in (settings.paddle.left, settings.paddle.right)
        )
        return cls.model_construct(
            left=left, right=right, arena=load_content(Arena, settings.match.arena)
        )

    @property
    def paddles(self) -> tuple[PaddleFile, PaddleFile]:
        return self.left, self.right

    def swapped(self) -> Self:
        return self.model_construct(left=self.right, right=self.left, arena=self.arena)

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


def shareable_rules(settings: Settings, setup: Setup) -> Values:
    """The settings that decide a match, with no path of this machine's among them."""
    names = (setup.arena.name, setup.left.name, setup.right.name)
    return rule_values(settings) | dict(zip(CONTENT_KEYS, names, strict=True))


def settings_from(rules: Mapping[str, object]) -> Settings:
    """The other way, or a ValueError. A name from elsewhere is never looked up."""
    if not rules.keys() <= set(RULE_KEYS):
        raise ValueError("a key is not that of a rule")
    return Settings().replace({key: rules[key] for key in rules.keys() - CONTENT_KEYS.keys()})


def with_standard_paddles(settings: Settings) -> Settings:
    if settings.paddle.left == settings.paddle.right == STANDARD:
        return settings
    return settings.replace({"paddle.left": STANDARD, "paddle.right": STANDARD})


def save_paddle(title: str, settings: Settings, *, overwrite: bool = False) -> str:
    """The standard paddle as these settings have it, as a file of the player's. Gives its name.

    It raises a ValueError for a name that can't be used, and an OSError if it can't be written.
    """
    title = clean_name(title)
    name = "_".join(re.findall(r"\w+", title.lower()))
    if not name or name in shipped("paddle") or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name):
        raise ValueError(f"A paddle can't be called “{title}”. Choose another name.")
    document = {
        "kind": "paddle",
        "title": title,
        "deflection": {
            key: to_toml(value) for key, value in settings.deflection if key != "base_speed"
        },
        "paddle": {
            "length": to_toml(settings.paddle.length),
            "speed": to_toml(settings.paddle.speed),
        },
    }
    path = own_folder("paddle") / f"{name}.toml"
    write_atomically(
        path, tomlkit.dumps(document), overwrite=overwrite and kind_of(path) == "paddle"
    )
    return name
