"""Saving a paddle that was shaped in the lab as a file of the player's."""

import re

import tomlkit

from pong.content.catalogue import catalogue
from pong.settings.schema import Settings
from pong.settings.writing import to_toml
from pong.storage.files import write_atomically
from pong.storage.names import clean_name
from pong.storage.packs import own_folder, shipped

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have such a name there


def save_paddle(title: str, settings: Settings, *, overwrite: bool = False) -> str:
    """Save the standard paddle of these settings as a new one, and return its name.

    Raises a ValueError for a title that can't be used, and an OSError if it can't be written.
    """
    title = clean_name(title)
    name = "_".join(re.findall(r"\w+", title.lower()))
    if not name or name in shipped("paddle") or _WINDOWS_DEVICE.fullmatch(name):
        raise ValueError(f"A paddle can't be called “{title}”. Choose another name.")
    deflection = {key: to_toml(value) for key, value in settings.deflection if key != "base_speed"}
    body = {"length": to_toml(settings.paddle.length), "speed": to_toml(settings.paddle.speed)}
    document = {"kind": "paddle", "title": title, "deflection": deflection, "paddle": body}
    path = own_folder("paddle") / f"{name}.toml"
    may_replace = overwrite and catalogue().at_path(path).kind == "paddle"
    write_atomically(path, tomlkit.dumps(document), overwrite=may_replace)
    catalogue().installed.scan()
    return name
